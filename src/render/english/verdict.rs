//! What is said of a move that is tried on the board, and of the best one.

use super::{fault::harm, reason::clause};
use crate::{
    chess::{Game, Move},
    coach::Comparison,
    motif::{MoveFacts, PositionFacts, Reasons},
};

/// It may name the better move.
pub(crate) fn on_move(game: &Game, comparison @ Comparison { best, played, .. }: &Comparison) -> String {
    let (mv, san) = (played.moves[0], game.san(played.moves[0]));
    let merits = || Reasons::of(&MoveFacts::searched(&PositionFacts::of(game), played));
    match (comparison.severity(), harm(game, comparison)) {
        (Some(_), Some(harm)) => format!("{san} {harm}."),
        (Some(_), None) => format!("{san} is worse than {}.", game.san(best.moves[0])),
        (None, _) if mv == best.moves[0] => on_best_move(game, mv, &merits()),
        (None, _) if comparison.misses_mate() => format!("{san} wins, but there is a faster mate."),
        (None, _) => format!("{san} is about as good as the best move.{}", because(&merits())),
    }
}

/// The same for somebody who is still looking for the better move.
pub(crate) fn veiled(game: &Game, comparison: &Comparison) -> String {
    let san = game.san(comparison.played.moves[0]);
    match comparison.severity().map(|_| comparison.fault.as_ref()) {
        Some(Some(found)) if found.kind.is_missed_chance() => format!("{san} lets a chance go."),
        Some(None) if harm(game, comparison).is_none() => format!("{san} is worse than it need be."),
        _ => on_move(game, comparison),
    }
}

pub(crate) fn on_best_move(game: &Game, mv: Move, reasons: &Reasons) -> String {
    format!("{} is best.{}", game.san(mv), because(reasons))
}

fn because(reasons: &Reasons) -> String {
    clause(reasons).map(|clause| format!(" It {clause}.")).unwrap_or_default()
}
