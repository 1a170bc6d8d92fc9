//! What is asked of the evaluation.

use shakmaty::Square;

use super::lambda_returns::expected_points;
use crate::{
    chess::{MoveList, Position},
    eval::{PolicyInput, PolicyView},
    labels::Label,
};

/// The policy head needs fewer labels than the evaluation, so it learns from one in this many.
pub(super) const POLICY_STEP: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Goal {
    /// How much of the target is the game's result, where known; the rest is the label's score.
    pub(crate) result_weight: f32,
    /// How far the policy head's loss moves the neurons that it shares with the evaluation.
    pub(crate) policy_weight: f32,
}

impl Goal {
    /// The mover's share of a point.
    #[inline(always)]
    pub(super) fn points(self, label: &Label) -> f32 {
        let expected = expected_points(label);
        label.points().map_or(expected, |points| expected + self.result_weight * (points - expected))
    }
}

/// The quiet moves, and which of them is the one between these `squares`.
#[inline(always)]
pub(super) fn quiet_choices(position: &Position, squares: [Square; 2]) -> Option<(Vec<PolicyInput>, usize)> {
    let mut quiets = MoveList::new();
    position.quiet_moves(&mut quiets);
    let played = quiets.iter().position(|quiet| [quiet.from(), quiet.to()] == squares)?;
    let view = PolicyView::new(position);
    let mut inputs = Vec::with_capacity(quiets.len());
    for &quiet in &quiets {
        inputs.push(view.input(quiet));
    }
    Some((inputs, played))
}
