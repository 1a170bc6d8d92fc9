//! The wrong move that people like.

use super::{Comparison, Fault, Judge, Severity};
use crate::{
    chess::{Game, Move},
    eval::Score,
    hint::Hint,
    search::Line,
};

/// Up to so many moves are looked at, from this probability on.
const POPULAR: (usize, f64) = (3, 0.1);
/// A quiet move that gives away less than this at a glance of so many nodes gets no closer look. A capture always does, as it may be bait.
const GLANCE: (f64, u64) = (0.02, 40_000);
/// A move that has a tactical answer is worth a warning from this loss on. The engine defends such positions far better than people do.
const LEAST_PUNISHED_LOSS: f64 = 0.035;

pub(crate) struct Trap {
    pub(crate) probability: f64,
    pub(crate) comparison: Comparison,
}

impl Trap {
    /// The likeliest of the popular moves that is a mistake, or less if it has a tactical answer. The `best` line is from a search of
    /// this `depth`.
    pub(crate) fn find(judge: &mut Judge, game: &Game, forecast: &Hint, best: &Line, depth: u32) -> Option<Self> {
        let popular = forecast.moves().filter(|&(mv, probability)| probability >= POPULAR.1 && mv != best.moves[0]);
        let moves: Vec<_> = popular.map(|(mv, _)| mv).take(POPULAR.0).collect();
        let (glanced, losses) = (!moves.is_empty()).then(|| judge.glance(game, &moves, GLANCE.1))?;
        // What the glance has missed itself counts too.
        let missed = glanced.score.loss(best.score);
        let is_suspect = |&(mv, loss): &(Move, f64)| loss + missed >= GLANCE.0 || game.position().is_noisy(mv);
        moves.into_iter().zip(losses).filter(is_suspect).find_map(|(mv, _)| {
            let comparison = judge.beside(game, best, depth, mv);
            let is_punished = comparison.fault.as_ref().is_some_and(Fault::is_punishment);
            let is_wrong =
                Severity::is_grave(comparison.loss()) || is_punished && comparison.loss() >= LEAST_PUNISHED_LOSS;
            (is_wrong && comparison.played.score < Score::WON)
                .then(|| Self { probability: forecast.probability_of(mv), comparison })
        })
    }
}
