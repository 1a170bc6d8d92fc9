//! How carefully a player of each rating checks a move before playing it.

use std::{num::NonZeroU32, ops::RangeInclusive};

use crate::{eval::Score, hint::Conditions};

/// The ratings without a pool at which the engine plays.
pub(crate) const PLAYABLE_RATINGS: RangeInclusive<u16> = 400..=2800;

/// The second look that a move gets.
#[derive(Clone, Copy, Debug)]
pub(super) struct SecondLook {
    /// For each search.
    pub(super) nodes: u64,
    /// A move that gives away `loss` points survives the look with the probability `exp(-strictness * loss)`.
    strictness: f64,
    /// The forecast's probabilities are raised to this power first. Under 1, unlikely moves are played more often.
    pub(super) focus: f64,
}

const fn level(nodes: u64, strictness: f64, focus: f64) -> SecondLook {
    SecondLook { nodes, strictness, focus }
}

/// By rating on the online scale. From 800 to 2100 they are fitted to people's losses, with `benches/ratings.py`.
const LEVELS: [(u16, SecondLook); 7] = [
    (400, level(300, 0.0, 0.6)),
    (800, level(500, 0.0, 0.83)),
    (1200, level(1000, 0.0, 0.93)),
    (1650, level(2000, 0.25, 1.0)),
    (2100, level(4000, 1.5, 1.0)),
    (2400, level(8000, 3.5, 1.0)),
    (3000, level(30_000, 25.0, 1.0)),
];
/// Where a game is all but decided no move costs a point, so a centipawn always counts as this much of one.
const LEAST_POINTS_PER_CENTIPAWN: f64 = 0.0004;
/// A mate counts as so many.
const MAX_CENTIPAWNS: i32 = 5000;
/// With fewer seconds than this to think with, the look is hastier in proportion.
const UNHURRIED: f32 = 100.0;
/// So many first moves are habit, which the forecast knows as it is.
const HABITUAL_MOVES: u32 = 3;

impl SecondLook {
    /// `strength` is a rating on the online scale.
    pub(super) fn at(strength: u16) -> Self {
        let upper = LEVELS.iter().position(|&(level, _)| level >= strength).unwrap_or(LEVELS.len() - 1).max(1);
        let [(from, low), (to, high)] = [LEVELS[upper - 1], LEVELS[upper]];
        let share = f64::from(strength.clamp(from, to) - from) / f64::from(to - from);
        let between = |low: f64, high: f64| low + (high - low) * share;
        level(
            between(low.nodes as f64, high.nodes as f64) as u64,
            between(low.strictness, high.strictness),
            between(low.focus, high.focus),
        )
    }

    pub(super) fn under(self, conditions: Conditions) -> Self {
        let care = conditions.reserves().map_or(1.0, |[own, _]| (own / UNHURRIED).min(1.0));
        Self { strictness: self.strictness * f64::from(care), ..self }
    }

    pub(super) fn on_move(self, number: NonZeroU32) -> Self {
        if number.get() <= HABITUAL_MOVES { Self { focus: 1.0, ..self } } else { self }
    }

    /// The probability that a move with this `score` is still played.
    pub(super) fn survival(self, score: Score, best: Score) -> f64 {
        let [own, most] = [score, best].map(|score| f64::from(score.raw().clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS)));
        let loss = (best.expectation() - score.expectation()).max(LEAST_POINTS_PER_CENTIPAWN * (most - own));
        (-self.strictness * loss.max(0.0)).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_higher_rating_looks_further_and_forgives_less() {
        let ladder = || (0..=3400).step_by(50).map(SecondLook::at);
        assert!(
            ladder().map(|second_look| second_look.nodes).is_sorted()
                && ladder().map(|second_look| second_look.strictness).is_sorted()
        );
        assert_eq!([0, 1000, u16::MAX].map(|strength| SecondLook::at(strength).nodes), [300, 750, 30_000]);
    }
}
