//! The wrong move that people like.

use super::{Comparison, Fault, Judge, Severity};
use crate::{chess::Game, hint::Hint, search::Line};

/// A move is popular from this probability on.
const POPULAR: f64 = 0.1;
/// One that gives away less than this at a glance of so many nodes gets no closer look.
const GLANCE: (f64, u64) = (0.02, 40_000);

pub(crate) struct Trap {
    pub(crate) probability: f64,
    pub(crate) comparison: Comparison,
}

impl Trap {
    /// The likeliest of the popular moves that is a mistake, or an inaccuracy that has a tactical answer. The `best` line is
    /// from a search of this `depth`.
    pub(crate) fn find(judge: &mut Judge, game: &Game, forecast: &Hint, best: &Line, depth: u32) -> Option<Self> {
        let popular = forecast.moves().filter(|&(mv, probability)| probability >= POPULAR && mv != best.moves[0]);
        let moves: Vec<_> = popular.map(|(mv, _)| mv).collect();
        let (glanced, losses) = (!moves.is_empty()).then(|| judge.glance(game, &moves, GLANCE.1))?;
        // What the glance has missed itself counts too.
        let missed = glanced.score.loss(best.score);
        let suspects = moves.into_iter().zip(losses).filter(|&(_, loss)| loss + missed >= GLANCE.0);
        suspects.into_iter().find_map(|(mv, _)| {
            let comparison = judge.beside(game, best, depth, mv);
            let is_punished = comparison.fault.as_ref().is_some_and(Fault::is_punishment);
            let least = if is_punished { Severity::Inaccuracy } else { Severity::Mistake };
            (Severity::of(comparison.loss()) >= Some(least))
                .then(|| Self { probability: forecast.probability_of(mv), comparison })
        })
    }
}
