//! What is wrong with a move, in words to follow its name.

use shakmaty::Color;

use super::{
    motif::deed,
    reason::{brief_clause, material},
    side,
};
use crate::{
    chess::{Ending, Game, Move, role_name},
    coach::{Comparison, Fault, FaultKind, Severity},
    motif::{Flaw, Reasons},
};

/// Closer scores than this many centipawns are not told apart.
const NOISE: i32 = 8;
/// From so many centipawns on, a side is a little better, clearly better, and winning.
const LEADS: [i32; 3] = [60, 140, 330];

/// `loses a knight after Qa4+ Nc6 Qxb4`, said of `played` in the current position of `game`.
pub(crate) fn fault(game: &Game, played: Move, Fault { kind, refutation, .. }: &Fault) -> String {
    let start = if kind.is_missed_chance() { *game.position() } else { game.position().after(played) };
    let line = |plies: usize| {
        let san = |ply: usize| start.after_all(&refutation[..ply]).san(refutation[ply]).to_string();
        (0..plies.min(refutation.len())).map(san).collect::<Vec<_>>().join(" ")
    };
    match *kind {
        FaultKind::EndsGame(Ending::Repetition) => "repeats the position a third time, which is a draw".into(),
        FaultKind::EndsGame(ending) => format!("leaves the game {ending}"),
        FaultKind::LeavesUnclaimed(ending) => format!("plays on, when the game could be claimed as {ending}"),
        FaultKind::AllowsMate { moves: 1 } => format!("allows {}", line(1)),
        FaultKind::AllowsMate { moves } => format!("allows mate in {moves} after {}", line(1)),
        FaultKind::AllowsPerpetual { plies } => {
            let verb = if start.after_all(&refutation[..plies]).in_check() { "begins" } else { "forces" };
            format!("throws the win away, as {} {verb} a perpetual check", line(plies))
        }
        FaultKind::EndsAttack(role) => {
            format!("allows {}, which takes the {}, and the attack is over", line(1), role_name(role))
        }
        FaultKind::Attack { is_missed } => {
            format!(
                "{} {}, which begins a strong attack on the king",
                if is_missed { "misses" } else { "allows" },
                line(1)
            )
        }
        FaultKind::Loses { ref loss, plies, by, taken } => {
            let how = by.map(|by| format!(", as {} {}", by.san, deed(by.motif, None))).unwrap_or_default();
            let first = taken.map(|taken| format!("takes the {}, but ", role_name(taken))).unwrap_or_default();
            format!("{first}loses {} after {}{how}", material(loss), line(plies))
        }
        FaultKind::Allows(ref reasons) => format!("allows {}{}", line(1), which(reasons)),
        FaultKind::Misses(ref reasons) => format!("misses {}{}", line(1), which(reasons)),
        FaultKind::MissesMaterial { ref gain, plies } => {
            format!("misses {}, which wins {}", line(plies), material(gain))
        }
        FaultKind::Concedes { flaw, plies } => format!("allows {}, when {}", line(plies), state(game.turn(), flaw)),
        FaultKind::Spares { flaw, plies } => format!("misses {}, when {}", line(plies), state(!game.turn(), flaw)),
    }
}

/// `Black has doubled pawns on the c-file`
fn state(sufferer: Color, flaw: Flaw) -> String {
    let (own, other) = (side(sufferer), side(!sufferer));
    match flaw {
        Flaw::KingUnderFire(pieces) => format!("{own}'s king is under fire from {pieces} pieces"),
        Flaw::KingUnsheltered => format!("{own}'s king has little shelter from its pawns"),
        Flaw::CannotCastle => format!("{own}'s king is stuck in the centre"),
        Flaw::EnemyPassedPawn(square) => format!("{other} has a passed pawn on {square}"),
        Flaw::EnemyRookInvades(square) => format!("{other}'s rook has got in on {square}"),
        Flaw::EnemyKnightOnOutpost(square) => format!("{other}'s knight has an outpost on {square}"),
        Flaw::EnemyKingInvades(square) => format!("{other}'s king has advanced to {square}"),
        Flaw::DoubledPawns(file) => format!("{own} has doubled pawns on the {file}-file"),
        Flaw::IsolatedPawn(square) => format!("{own} has an isolated pawn on {square}"),
        Flaw::NoBishopPair => format!("{own} no longer has both bishops"),
        Flaw::Undeveloped(pieces) => {
            format!("{own} is behind in development, with {pieces} minor pieces on the back rank")
        }
    }
}

/// The move's fault, or for a mistake with no known cause how the game then stands, if that is news.
pub(super) fn harm(game: &Game, comparison @ Comparison { best, played, .. }: &Comparison) -> Option<String> {
    if let Some(found) = &comparison.fault {
        return Some(fault(game, played.moves[0], found));
    }
    let [before, after] = [best.score, played.score]
        .map(|score| LEADS.iter().filter(|&&least| score.raw().abs() >= least).count() as i32 * score.raw().signum());
    let &reply = played.moves.get(1).filter(|_| after < before && Severity::is_grave(comparison.loss()))?;
    let (own, other) = (side(game.turn()), side(!game.turn()));
    let standing = match after {
        2.. => format!("{own} better, but no longer winning,"),
        1 => format!("{own} only a little better"),
        0 => "the game about level".into(),
        -1 => format!("{other} a little better"),
        -2 => format!("{other} clearly better"),
        _ => format!("{other} winning"),
    };
    Some(format!("leaves {standing} after {}", game.position().after(played.moves[0]).san(reply)))
}

pub(crate) fn objection(game: &Game, comparison: &Comparison) -> String {
    let (score, best) = (comparison.played.score, comparison.best.score);
    match harm(game, comparison) {
        Some(harm) => harm,
        None if best - score <= NOISE => "was narrowly beaten, but is about as good".into(),
        None if comparison.severity().is_none() => format!("is a little worse, at {score}"),
        None => format!("scores only {score}, against {best}"),
    }
}

/// `, which wins a rook`, or nothing.
pub(super) fn which(reasons: &Reasons) -> String {
    brief_clause(reasons).map(|clause| format!(", which {clause}")).unwrap_or_default()
}
