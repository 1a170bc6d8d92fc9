//! The chances of a win, draw and loss that a score stands for.
//!
//! The chance of a win is `logistic((score - midpoint) / spread)`, and of a loss the same for the
//! negated score. `benches/fit_wdl.py` fits the constants to the engine's games against itself.

use crate::{chess::Position, eval::Score};

/// In centipawns, with no pieces on the board and with all 32.
const MIDPOINT: [f64; 2] = [159.0, 67.0];
const SPREAD: [f64; 2] = [23.0, 40.0];

pub(super) fn permille(score: Score, position: &Position) -> [u32; 3] {
    let fullness = position.occupied().count() as f64 / 32.0;
    let [midpoint, spread] = [MIDPOINT, SPREAD].map(|[empty, full]| empty + (full - empty) * fullness);
    let chance = |score: Score| (1000.0 / (1.0 + ((midpoint - f64::from(score.raw())) / spread).exp())).round() as u32;
    let (win, loss) = (chance(score), chance(-score));
    [win, 1000 - win - loss, loss]
}
