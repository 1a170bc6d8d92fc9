//! What is wrong with a move, in words to follow its name.

use super::{clause, reason::material};
use crate::{
    chess::{Game, Move},
    coach::{Fault, NaturalMove, Objection},
    motif::Reasons,
};

/// `loses a knight after Qa4+`, said of `played` in the current position of `game`.
pub(crate) fn fault(game: &Game, played: Move, fault: &Fault) -> String {
    let reply = |refutation: &[Move]| game.after(played).san(refutation[0]);
    match fault {
        Fault::EndsGame(ending) => format!("leaves the game {ending}"),
        Fault::AllowsMate { moves: 1, refutation } => format!("allows {}", reply(refutation)),
        Fault::AllowsMate { moves, refutation } => format!("allows mate in {moves} after {}", reply(refutation)),
        Fault::LosesMaterial { loss, refutation } => format!("loses {} after {}", material(loss), reply(refutation)),
        Fault::AllowsBlow { reasons, refutation } => format!("allows {}{}", reply(refutation), which(reasons)),
        Fault::MissesBlow { reasons, missed } => format!("misses {}{}", game.san(missed[0]), which(reasons)),
    }
}

pub(crate) fn objection(game: &Game, NaturalMove { line, objection }: &NaturalMove) -> String {
    match objection {
        Objection::Fault(found) => fault(game, line.moves[0], found),
        Objection::AboutAsGood => "was narrowly beaten, but is about as good".into(),
        Objection::SlightlyWorse => format!("is a little worse, at {}", line.score),
        Objection::Worse { best } => format!("scores only {}, against {best}", line.score),
    }
}

/// `, which wins a rook`, or nothing.
pub(super) fn which(reasons: &Reasons) -> String {
    clause(reasons).map(|clause| format!(", which {clause}")).unwrap_or_default()
}
