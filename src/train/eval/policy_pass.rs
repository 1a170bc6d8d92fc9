//! A few labels through the policy head and back. Its loss is the cross-entropy of the move played, among the quiet ones.

use shakmaty::Square;

use super::{
    snapshot::{Lanes, Snapshot, sum_of},
    targets::quiet_choices,
};
use crate::{
    chess::Position,
    eval::{Policy, Shape},
    train::layers::STRIP,
};

pub(super) struct PolicyPass {
    pub(super) loss: f32,
    /// For how many labels the likeliest move was the one played.
    pub(super) named: usize,
    strips: usize,
    /// The squared neurons of each label.
    neurons: Vec<Lanes>,
    /// The rows that took part, each with the slope of its product.
    terms: Vec<(u16, f32)>,
    /// Where each label's terms end.
    ends: Vec<usize>,
    pub(super) biases: [f32; Policy::CASES],
}

impl PolicyPass {
    pub(super) fn new(shape: Shape) -> Self {
        let strips = shape.policy_width / STRIP;
        Self { loss: 0.0, named: 0, strips, neurons: vec![], terms: vec![], ends: vec![], biases: [0.0; Policy::CASES] }
    }

    /// How many labels had a move to learn.
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Adds the loss's slopes in the squared `neurons`, times `weight`, to their `pulls`.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        net: &Snapshot,
        (position, squares): (&Position, [Square; 2]),
        neurons: &[Lanes],
        weight: f32,
        pulls: &mut [Lanes],
    ) {
        let Some((inputs, played)) = quiet_choices(position, squares) else { return };
        let first_neuron = self.neurons.len();
        self.neurons.extend_from_slice(&neurons[..self.strips]);
        let neurons = &mut self.neurons[first_neuron..];
        for neuron in neurons.as_flattened_mut() {
            *neuron *= *neuron;
        }
        let row = |number: u16| &net.policy[usize::from(number) * self.strips..][..self.strips];
        let mut slopes = Vec::with_capacity(inputs.len());
        for moves in inputs.chunk_by(|a, b| a.rows[0] == b.rows[0]) {
            let piece = dot(neurons, row(moves[0].rows[0]));
            for input in moves {
                slopes.push(piece + dot(neurons, row(input.rows[1])) + net.policy_biases[usize::from(input.case)]);
            }
        }
        self.named += usize::from(slopes.iter().enumerate().all(|(at, &logit)| at == played || logit < slopes[played]));
        self.loss += cross_entropy(&mut slopes, played);

        let first_term = self.terms.len();
        let mut slopes = slopes.into_iter();
        for moves in inputs.chunk_by(|a, b| a.rows[0] == b.rows[0]) {
            let mut piece = 0.0;
            for (input, slope) in moves.iter().zip(&mut slopes) {
                self.biases[usize::from(input.case)] += slope;
                self.terms.push((input.rows[1], slope));
                piece += slope;
            }
            self.terms.push((moves[0].rows[0], piece));
        }
        self.ends.push(self.terms.len());
        for (strip, pulls) in pulls[..self.strips].iter_mut().enumerate() {
            let mut sum = *pulls;
            for &(number, slope) in &self.terms[first_term..] {
                add_scaled(&mut sum, &row(number)[strip], weight * slope);
            }
            *pulls = sum;
        }
    }

    /// Adds to the `gradient` of one `strip` of the head's weights.
    #[inline(always)]
    pub(super) fn scatter(&self, strip: usize, gradient: &mut [Lanes]) {
        let mut start = 0;
        for (&neurons, &end) in self.neurons.iter().skip(strip).step_by(self.strips).zip(&self.ends) {
            for &(row, slope) in &self.terms[std::mem::replace(&mut start, end)..end] {
                add_scaled(&mut gradient[usize::from(row)], &neurons, slope);
            }
        }
    }
}

/// Turns the `logits` into its slopes.
fn cross_entropy(logits: &mut [f32], played: usize) -> f32 {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let shortfall = highest - logits[played];
    // Any lower, and the slopes would be subnormal numbers, which are slow.
    for logit in &mut *logits {
        *logit = (*logit - highest).max(-30.0).exp();
    }
    let total: f32 = logits.iter().sum();
    for odds in &mut *logits {
        *odds /= total;
    }
    logits[played] -= 1.0;
    shortfall + total.ln()
}

#[inline(always)]
fn dot(neurons: &[Lanes], row: &[Lanes]) -> f32 {
    sum_of(neurons, row, |neuron, weight| neuron * weight)
}

#[inline(always)]
fn add_scaled(sum: &mut Lanes, row: &Lanes, factor: f32) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += factor * value;
    }
}
