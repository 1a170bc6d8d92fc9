//! How carefully a player of each rating checks a move before playing it.

use std::ops::RangeInclusive;

/// The ratings without a pool at which the engine plays.
pub(crate) const PLAYABLE_RATINGS: RangeInclusive<u16> = 800..=2800;

/// The second look that a move gets.
#[derive(Clone, Copy, Debug)]
pub(super) struct SecondLook {
    /// For each search.
    pub(super) nodes: u64,
    /// A move that gives away `loss` points survives the look with the probability `exp(-strictness * loss)`.
    pub(super) strictness: f64,
}

/// By rating on the online scale. Up to 2100 they are fitted to people's losses, with `benches/ratings.py`.
const LEVELS: [(u16, SecondLook); 6] = [
    (800, SecondLook { nodes: 500, strictness: 0.3 }),
    (1200, SecondLook { nodes: 1000, strictness: 0.5 }),
    (1650, SecondLook { nodes: 2000, strictness: 0.6 }),
    (2100, SecondLook { nodes: 4000, strictness: 2.2 }),
    (2400, SecondLook { nodes: 8000, strictness: 4.0 }),
    (3000, SecondLook { nodes: 30_000, strictness: 25.0 }),
];

impl SecondLook {
    /// `strength` is a rating on the online scale.
    pub(super) fn at(strength: u16) -> Self {
        let upper = LEVELS.iter().position(|&(level, _)| level >= strength).unwrap_or(LEVELS.len() - 1).max(1);
        let [(from, low), (to, high)] = [LEVELS[upper - 1], LEVELS[upper]];
        let share = f64::from(strength.clamp(from, to) - from) / f64::from(to - from);
        Self {
            nodes: low.nodes + ((high.nodes - low.nodes) as f64 * share) as u64,
            strictness: low.strictness + (high.strictness - low.strictness) * share,
        }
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
        assert_eq!([0, 1000, u16::MAX].map(|strength| SecondLook::at(strength).nodes), [500, 750, 30_000]);
    }
}
