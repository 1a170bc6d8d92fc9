//! The methods of the textbook endings, in words to follow a move's name. They never name the square that it goes to.

use shakmaty::Rank;

use crate::motif::{Bridge, MatingForce, Technique};

pub(super) fn method(technique: Technique) -> String {
    match technique {
        Technique::EntersSquare { pawn, draws } => {
            format!(
                "steps into the square of the pawn on {pawn}, and so catches it{}",
                if draws { " and draws" } else { "" }
            )
        }
        Technique::OutrunsKing { wins } => {
            format!("runs with the pawn, as the king is outside its square{}", if wins { ", and wins" } else { "" })
        }
        Technique::TakesKeySquare => {
            "takes one of the pawn's key squares, from which the king sees it home, and wins".into()
        }
        Technique::HeadsForKeySquares([first, last]) => {
            format!("heads for the pawn's key squares, {first} to {last}, and wins")
        }
        Technique::GuardsKeySquares => "keeps the king off the pawn's key squares, and draws".into(),
        Technique::ChasesBothPawns { own, other } => {
            format!(
                "heads for both pawns at once, to catch the one on {other} or help the one on {own}, and draws as in Réti's study"
            )
        }
        Technique::HoldsCorner { is_there: false, .. } => {
            "heads for the corner, from which a bishop of the wrong colour cannot drive the king".into()
        }
        Technique::HoldsCorner { has_bishop: true, .. } => {
            "holds the corner, and draws: the bishop is of the wrong colour to drive the king out".into()
        }
        Technique::HoldsCorner { .. } => "holds the corner, and draws: a rook's pawn cannot drive the king out".into(),
        Technique::Lucena(step) => bridge(step).into(),
        Technique::HoldsRank(rank) => {
            let rank = if rank == Rank::Sixth { "sixth" } else { "third" };
            format!(
                "keeps the king off the {rank} rank, and draws by Philidor's method: once the pawn steps there, the rook checks from behind"
            )
        }
        Technique::ChecksFromBehind => {
            "checks from behind, and draws by Philidor's method: the king has no shelter".into()
        }
        Technique::GoesBehind => {
            "goes to check from behind, and draws by Philidor's method: the pawn no longer shelters its king".into()
        }
        Technique::Mates(force) => mate(force),
    }
}

fn bridge(step: Bridge) -> &'static str {
    match step {
        Bridge::DrivesKingAway => {
            "drives the king a file further off, and wins Lucena's position: next the rook builds a bridge"
        }
        Bridge::Builds => "builds a bridge, and wins Lucena's position: the rook will shield its king from the checks",
        Bridge::StepsOut => "walks towards the bridge, and wins Lucena's position: the rook will block the last check",
        Bridge::Shields => "completes the bridge, and wins Lucena's position: the checks are over",
    }
}

fn mate(force: MatingForce) -> String {
    let plan = match force {
        MatingForce::Queen => "the queen confines the king to an edge, short of stalemate, and her own comes up".into(),
        MatingForce::Rook => "the rook shuts the king in an ever smaller box, with the help of its own".into(),
        MatingForce::Ladder => "one piece holds a line while the other checks on the next, up to the edge".into(),
        MatingForce::Bishops => {
            "the bishops make a wall side by side, and with their king drive the other into a corner".into()
        }
        MatingForce::BishopAndKnight([one, other]) => {
            format!("the king must be driven to a corner of the bishop's colour, {one} or {other}")
        }
    };
    format!("wins by the basic mate: {plan}")
}
