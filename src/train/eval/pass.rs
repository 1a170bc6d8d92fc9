//! A few labels through the net and back.

use super::{
    lambda_returns::sigmoid,
    policy_pass::PolicyPass,
    scatter::Sums,
    snapshot::{Activity, Lanes, Snapshot},
    targets::Goal,
};
use crate::{chess::Position, eval::OUTPUT_BUCKETS, labels::Label, train::layers::STRIP};

/// The labels' loss, and their share of its gradient.
pub(super) struct Pass {
    /// The squared error in expected result, so that the gap between won and very won counts for little.
    pub(super) loss: f32,
    /// Two for each label.
    pub(super) sums: Sums,
    /// One for each label.
    pub(super) patterns: Sums,
    pub(super) output: Vec<Lanes>,
    pub(super) output_biases: [f32; OUTPUT_BUCKETS],
    pub(super) policy: PolicyPass,
}

impl Pass {
    /// The policy head takes part for one label in every `policy_step`.
    #[inline(always)]
    pub(super) fn over(net: &Snapshot, labels: &[Label], goal: Goal, policy_step: usize) -> Self {
        let mut pass = Self {
            loss: 0.0,
            sums: Sums::new(2 * labels.len(), net.shape.width),
            patterns: Sums::new(labels.len(), net.shape.pattern_width()),
            output: vec![[0.0; STRIP]; net.output.len()],
            output_biases: [0.0; OUTPUT_BUCKETS],
            policy: PolicyPass::new(net.shape),
        };
        let mut activity = Activity::new(net.shape);
        let mut pulls = activity.neurons.clone();
        for (number, label) in labels.iter().enumerate() {
            let Some(position) = Position::from_board(label.board(), label.turn()) else { continue };
            let target = goal.points(label);
            let guess = sigmoid(net.logit(&position, &mut activity));
            pass.loss += (guess - target) * (guess - target);
            pass.pull(net, &activity, 2.0 * (guess - target) * guess * (1.0 - guess), &mut pulls);
            if let Some(played) = label.played().filter(|_| net.shape.policy_width > 0 && number % policy_step == 0) {
                pass.policy.add(net, (&position, played), &activity.neurons, goal.policy_weight, &mut pulls);
            }
            through_activation(pulls.as_flattened_mut(), activity.neurons.as_flattened());
            let (ours, theirs) = pulls.split_at(net.shape.width / STRIP);
            pass.sums.set(2 * number, &activity.rows[0], ours);
            pass.sums.set(2 * number + 1, &activity.rows[1], theirs);
            pass.patterns.set(number, activity.patterns.rows(), &theirs[..net.shape.pattern_width() / STRIP]);
        }
        pass
    }

    /// Carries the loss's `slope` in the logit to the output layer, and sets its `pulls` on the squared neurons.
    #[inline(always)]
    fn pull(&mut self, net: &Snapshot, activity: &Activity, slope: f32, pulls: &mut [Lanes]) {
        let first = activity.bucket * pulls.len();
        self.output_biases[activity.bucket] += slope;
        for (gradient, neuron) in
            self.output[first..].as_flattened_mut().iter_mut().zip(activity.neurons.as_flattened())
        {
            *gradient += slope * neuron * neuron;
        }
        for (pull, weight) in pulls.as_flattened_mut().iter_mut().zip(net.output[first..].as_flattened()) {
            *pull = slope * weight;
        }
    }
}

/// Turns slopes in the squared `neurons` into slopes in their sums.
#[inline(always)]
fn through_activation(slopes: &mut [f32], neurons: &[f32]) {
    for (slope, &neuron) in slopes.iter_mut().zip(neurons) {
        *slope *= if neuron < 0.999 { 2.0 * neuron } else { 0.0 };
    }
}
