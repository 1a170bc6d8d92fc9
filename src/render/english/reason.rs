//! What a move does, in words to follow its name.

use shakmaty::{CastlingSide, Rank, Role, Square};

use crate::{
    chess::role_name,
    motif::{CheckKind, FileState, MaterialGain, Placed, Reason, Reasons, Sector},
};

/// `develops the knight`
pub(crate) fn phrase(reason: &Reason) -> String {
    veiled_phrase(reason, None)
}

/// `develops the knight and defends the pawn on e5`, unless there is no reason.
pub(crate) fn clause(reasons: &Reasons) -> Option<String> {
    veiled_clause(reasons, None)
}

/// The same without naming the `secret` square, which would give the move away.
pub(crate) fn veiled_clause(reasons: &Reasons, secret: Option<Square>) -> Option<String> {
    let phrases: Vec<String> = reasons.iter().map(|reason| veiled_phrase(reason, secret)).collect();
    match &phrases[..] {
        [] => None,
        [only] => Some(only.clone()),
        [first, last] if !reasons.iter().next().is_some_and(names_two_things) => Some(format!("{first} and {last}")),
        [others @ .., last] => Some(format!("{}, and {last}", others.join(", "))),
    }
}

/// Such a phrase has an "and" of its own.
fn names_two_things(reason: &Reason) -> bool {
    match reason {
        Reason::Wins(gain) => piece_beside_pawn(gain).is_some(),
        other => matches!(other, Reason::Forks(_)),
    }
}

fn veiled_phrase(reason: &Reason, secret: Option<Square>) -> String {
    let on = |square| if Some(square) == secret { String::new() } else { format!(" on {square}") };
    let name = |Placed { role, square }| match role {
        Role::King | Role::Queen => format!("the {}", role_name(role)),
        _ => format!("the {}{}", role_name(role), on(square)),
    };
    match *reason {
        Reason::Checkmates => "gives checkmate".into(),
        Reason::ForcesMate { moves } => format!("forces mate in {moves}"),
        Reason::ThreatensMate(square) => format!("threatens mate{}", on(square)),
        Reason::StopsMate(square) => format!("stops the threat of mate{}", on(square)),
        Reason::Wins(ref gain) => format!("wins {}", material(gain)),
        Reason::Promotes(role) => format!("promotes to a {}", role_name(role)),
        Reason::Captures(role) => format!("takes the {}", role_name(role)),
        Reason::Recaptures(square) => format!("recaptures{}", on(square)),
        Reason::Trades { given, taken, is_ahead } => {
            let when = if is_ahead { " while ahead in material" } else { "" };
            if given == taken {
                format!("trades {}s{when}", role_name(given))
            } else {
                format!("trades {} for {}{when}", role_name(given), role_name(taken))
            }
        }
        Reason::OffersTrade(role) => format!("offers a trade of {}s", role_name(role)),
        Reason::Forks([first, second]) => format!("forks {} and {}", name(first), name(second)),
        Reason::Pins { pinned, shielded } => format!("pins {} to the {}", name(pinned), role_name(shielded)),
        Reason::Checks(CheckKind::Direct) => "gives check".into(),
        Reason::Checks(CheckKind::Discovered) => "uncovers a check".into(),
        Reason::Checks(CheckKind::Double) => "gives double check".into(),
        Reason::EscapesCheck => "gets out of check".into(),
        Reason::BlocksCheck => "blocks the check".into(),
        Reason::Attacks(target) => format!("attacks {}", name(target)),
        Reason::Saves(role) => format!("saves the attacked {}", role_name(role)),
        Reason::Defends(ward) => format!("defends {}", name(ward)),
        Reason::Castles(CastlingSide::KingSide) => "castles kingside".into(),
        Reason::Castles(CastlingSide::QueenSide) => "castles queenside".into(),
        Reason::Develops(role) => format!("develops the {}", role_name(role)),
        Reason::FreesBishop(square) => format!("opens a line for the bishop{}", on(square)),
        Reason::OccupiesCentre => "takes a share of the centre".into(),
        Reason::FightsForCentre(square) => format!("fights for {square} in the centre"),
        Reason::Centralises(role) => format!("brings the {} to the centre", role_name(role)),
        Reason::TakesFile(file, FileState::Open) => format!("takes the open {file}-file"),
        Reason::TakesFile(file, FileState::HalfOpen) => format!("takes the half-open {file}-file"),
        Reason::TakesFile(file, FileState::Contested) => format!("contests the open {file}-file"),
        Reason::TakesFile(file, FileState::Doubled) => format!("doubles rooks on the {file}-file"),
        Reason::InvadesRank(Rank::Second) => "invades the second rank".into(),
        Reason::InvadesRank(_) => "invades the seventh rank".into(),
        Reason::TakesOutpost(square) => format!("takes the outpost{}", on(square)),
        Reason::BreaksAgainst(square) => format!("breaks against the pawn{}", on(square)),
        Reason::PushesPassedPawn => "pushes the passed pawn".into(),
        Reason::MakesPassedPawn => "makes a passed pawn".into(),
        Reason::ActivatesKing => "activates the king".into(),
        Reason::PressesKing => "adds to the pressure around the king".into(),
        Reason::StormsKing => "sends a pawn towards the enemy king".into(),
        Reason::GuardsKing => "helps to guard the king".into(),
        Reason::MakesLuft => "gives the king an escape square".into(),
        Reason::GainsSpace(Sector::Queenside) => "gains space on the queenside".into(),
        Reason::GainsSpace(Sector::Centre) => "gains space in the centre".into(),
        Reason::GainsSpace(Sector::Kingside) => "gains space on the kingside".into(),
        Reason::GainsScope(role) => format!("gives the {} more scope", role_name(role)),
    }
}

/// `a knight`, `the exchange`, `the queen for a rook`
pub(super) fn material(gain: &MaterialGain) -> String {
    let one = |role| format!("{} {}", if role == Role::Queen { "the" } else { "a" }, role_name(role));
    match (&gain.won[..], &gain.lost[..]) {
        ([Role::Rook], [Role::Knight | Role::Bishop]) => "the exchange".into(),
        ([Role::Pawn, Role::Pawn], []) => "two pawns".into(),
        (&[won], []) => one(won),
        (&[won], &[lost]) => format!("{} for {}", one(won), one(lost)),
        _ => piece_beside_pawn(gain).map_or("material".into(), |won| format!("{} and a pawn", one(won))),
    }
}

/// The piece, if a piece and a pawn are won for nothing.
fn piece_beside_pawn(gain: &MaterialGain) -> Option<Role> {
    match (&gain.won[..], &gain.lost[..]) {
        (&[won, Role::Pawn] | &[Role::Pawn, won], []) if won != Role::Pawn => Some(won),
        _ => None,
    }
}
