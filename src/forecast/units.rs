//! How surveys keep probabilities and scores, and how the small nets are shown them.

use crate::eval::Score;

/// A move's score at a depth to which it was not searched.
pub(super) const UNSEARCHED: i16 = i16::MIN;
/// The surprise of a move that does not exist, or was not asked about.
pub(super) const UNASKED: u16 = u16::MAX;
/// Scores beyond this are mates.
pub(super) const MAX_CENTIPAWNS: f32 = 2000.0;
/// Surprises are in these parts of a bit.
const SURPRISE_ONE: f32 = 1024.0;

/// Minus the logarithm of a probability.
pub(super) fn surprise(probability: f64) -> u16 {
    (-probability.log2() as f32 * SURPRISE_ONE).round().min(f32::from(UNASKED - 1)) as u16
}

pub(super) fn bits(surprise: u16) -> f32 {
    f32::from(surprise) / SURPRISE_ONE
}

pub(super) fn probability(surprise: u16) -> f32 {
    (-bits(surprise)).exp2()
}

/// Centipawns within ±2,000, and beyond that mates, the shortest furthest out. From 1,500 on they count a fifth, so that
/// moves still differ in a rout.
pub(super) fn compact(score: Score) -> i16 {
    match score.plies_to_mate() {
        Some(plies) => (3000 - 40 * plies.min(20) as i16) * score.raw().signum() as i16,
        None => ((score.raw() + 4 * score.raw().clamp(-1500, 1500)) / 5).clamp(-2000, 2000) as i16,
    }
}

pub(super) fn flag(holds: bool) -> f32 {
    holds.into()
}

/// Centipawns as people feel them: in proportion near zero, and by their logarithm further out.
pub(super) fn squash(centipawns: f32) -> f32 {
    ((1.0 + centipawns.abs() / 10.0).ln() / 2.0).copysign(centipawns)
}

/// The `parts`, one after another. They fill it exactly.
pub(super) fn joined<const N: usize>(parts: &[&[f32]]) -> [f32; N] {
    parts.concat().try_into().expect("the sizes are constants")
}
