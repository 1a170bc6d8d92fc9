//! A player's mistakes beside their peers', and whether the two differ by more than chance.

use serde::Serialize;

use super::decision::{Decision, Risk, StoredMistake};

/// A count varies so many times as much as a Poisson count would, as one move stands for all the unlikely ones and a chance is often missed
/// twice running. And the forecast may be off for everybody, by about this share.
const DISPERSION: f64 = 1.2;
const BIAS: f64 = 0.08;
/// A report makes two dozen comparisons, so each must be off by this many standard deviations.
const BEYOND_CHANCE: f64 = 2.55;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Difference {
    Better,
    Worse,
}

/// The player's mistakes and blunders, and those that their peers would make in the same positions. Costs are in points.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Form {
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) moves: usize,
    #[serde(rename = "count")]
    pub(crate) mistakes: usize,
    pub(crate) cost: f64,
    #[serde(rename = "expected_count")]
    pub(crate) expected_mistakes: f64,
    pub(crate) expected_cost: f64,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(number: &usize) -> bool {
    *number == 0
}

impl Form {
    pub(super) fn of<'a>(decisions: impl Iterator<Item = &'a Decision>) -> Self {
        let mut form = Self::default();
        decisions.for_each(|decision| form.add(decision));
        form
    }

    pub(super) fn add(&mut self, decision: &Decision) {
        self.moves += 1;
        decision.risks.iter().for_each(|risk| self.expect(risk));
        decision.mistake.iter().for_each(|mistake| self.count(mistake));
    }

    pub(super) fn expect(&mut self, risk: &Risk) {
        self.expected_mistakes += f64::from(risk.probability);
        self.expected_cost += f64::from(risk.probability * risk.cost);
    }

    pub(super) fn count(&mut self, mistake: &StoredMistake) {
        self.mistakes += 1;
        self.cost += mistake.cost();
    }

    /// How the player's count differs from their peers', if by more than chance.
    pub(crate) fn difference(&self) -> Option<Difference> {
        // The square root of a count is near enough to normal, even where it is small.
        let [own, peers] = [self.mistakes as f64, self.expected_mistakes].map(|count| 2.0 * (count + 0.375).sqrt());
        let deviations = (own - peers) / (DISPERSION + BIAS.powi(2) * self.expected_mistakes).sqrt();
        (deviations.abs() >= BEYOND_CHANCE).then_some(if own < peers { Difference::Better } else { Difference::Worse })
    }
}
