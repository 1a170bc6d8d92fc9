//! How much of its budget a move is worth: the likelier a deeper search is to change the verdict, the more.

use super::Severity;
use crate::eval::Score;

/// A loss is uncertain by so many points in a level position, and by this share of its swing besides.
const NOISE: f64 = 0.01;
const SWING_SHARE: f64 = 0.5;
/// What is left of the swing after one more depth.
const SWING_DECAY: f64 = 0.75;
/// The least share for a sound move, an inaccuracy, and a graver one. Their lines must be long enough to explain them.
const LEAST_SHARES: [f64; 3] = [0.025, 0.1, 0.27];

#[derive(Default)]
pub(super) struct Doubt {
    last_loss: Option<f64>,
    /// How much the loss has lately moved from one depth to the next.
    swing: f64,
}

impl Doubt {
    /// The share of the budget that the search should have spent before it stops, given the scores at one more depth.
    pub(super) fn after(&mut self, best: Score, played: Score) -> f64 {
        let loss = played.loss(best);
        let change = (loss - self.last_loss.replace(loss).unwrap_or(loss)).abs();
        self.swing = SWING_DECAY * self.swing + (1.0 - SWING_DECAY) * change;
        let margin = Severity::LEAST_LOSSES.into_iter().map(|(_, least)| (loss - least).abs()).fold(f64::MAX, f64::min);
        // In a game that is decided, a centipawn is worth less.
        let slope: f64 =
            [best, played].map(Score::expectation).map(|points| 2.0 * points * (1.0 - points)).iter().sum();
        let least = LEAST_SHARES[usize::from(Severity::of(loss).is_some()) + usize::from(Severity::is_grave(loss))];
        (-margin / (NOISE * slope + SWING_SHARE * self.swing)).exp().max(least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_near_a_limit_or_one_that_swings_gets_most_of_the_budget() {
        let share = |played: &[i32]| {
            let mut doubt = Doubt::default();
            played.iter().map(|&played| doubt.after(Score::DRAW, Score::estimate(played))).last().unwrap()
        };
        assert!(share(&[0, 0, 0]) < 0.05 && share(&[-900, -900]) < 0.3);
        assert!(share(&[-54, -54]) > 0.9 && share(&[0, -600, 0]) > 0.5);
    }
}
