//! The hint inside the tree: a head on the mover's accumulator that says how natural each quiet move is.
//!
//! A move's logit is its piece's output, plus the product with a row for where it lands, plus a bias for what it
//! flees, risks and attacks.

use arrayvec::ArrayVec;
use shakmaty::Bitboard;

use super::{
    FEATURES,
    policy_inputs::{CASES, PolicyInput, PolicyView},
};
use crate::{
    chess::{MAX_MOVES, Move, Position},
    net::{ACTIVATION_ONE, Block, Bytes, Cpu, ModelError, ModelFile},
};

/// For each of some moves, minus the logarithm of its probability among them, in parts of [`Policy::ONE`].
pub(crate) type Surprises = ArrayVec<i16, MAX_MOVES>;

#[derive(Debug)]
pub(crate) struct Policy {
    /// How many of the accumulator's first blocks it reads.
    blocks: usize,
    /// A byte each, as fetching them is most of the head's cost.
    weights: Vec<Bytes>,
    /// For each row, what its bytes are multiples of.
    steps: Vec<i16>,
    biases: Vec<i16>,
}

impl Policy {
    /// By role and square, for leaving and then for landing.
    pub(crate) const ROWS: usize = FEATURES;
    pub(crate) const CASES: usize = CASES;
    /// The quantised value of 1 in the weights, the biases and the logits, which are in nats.
    pub(crate) const ONE: i16 = 64;
    pub(crate) const LIMIT: i16 = 1023;

    /// `None` if the net, whose accumulator is `max_width` wide, has no head.
    pub(super) fn from_file(file: &ModelFile, max_width: usize) -> Result<Option<Self>, ModelError> {
        if !file.matrices.contains_key("policy") {
            return Ok(None);
        }
        let width = file.width("policy", Block::LANES, max_width)?;
        let (mut weights, mut steps) = (Vec::new(), Vec::new());
        for row in file.matrix("policy", [Self::ROWS, width], Self::LIMIT)?.values.chunks(width) {
            let step = row.iter().fold(0, |most, weight| weight.abs().max(most)) / i16::from(i8::MAX) + 1;
            let byte = |weight: i16| (f32::from(weight) / f32::from(step)).round_ties_even() as i8;
            weights.extend(row.as_chunks().0.iter().map(|block| Bytes(block.map(byte))));
            steps.push(step);
        }
        Ok(Some(Self {
            blocks: width / Block::LANES,
            weights,
            steps,
            biases: file.matrix("policy_bias", [1, Self::CASES], Self::LIMIT)?.values.to_vec(),
        }))
    }

    pub(super) fn width(&self) -> usize {
        self.blocks * Block::LANES
    }

    /// How unnatural each of the `quiets` is. `neurons` is room for as much as the mover's `accumulator`.
    #[inline(always)]
    pub(super) fn score(
        &self,
        cpu: Cpu,
        (accumulator, neurons): (&[Block], &mut [Bytes]),
        position: &Position,
        quiets: &[Move],
        surprises: &mut Surprises,
    ) {
        let neurons = &mut neurons[..self.blocks];
        for (neurons, sums) in neurons.iter_mut().zip(accumulator) {
            for (neuron, &sum) in neurons.0.iter_mut().zip(&sums.0) {
                let clipped = sum.clamp(0, ACTIVATION_ONE) as u16;
                *neuron = ((clipped * clipped + 256) / 512) as i8;
            }
        }
        let view = PolicyView::new(position);
        let mut piece_outputs = [0; 64];
        for square in quiets.iter().fold(Bitboard::EMPTY, |movers, quiet| movers.with(quiet.from())) {
            piece_outputs[square as usize] = self.product(cpu, neurons, view.leaving(square));
        }
        surprises.clear();
        for &quiet in quiets {
            let PolicyInput { rows: [_, landing], case } = view.input(quiet);
            let sum = piece_outputs[quiet.from() as usize] + self.product(cpu, neurons, landing);
            let logit = sum / i32::from(i8::MAX) + i32::from(self.biases[usize::from(case)]);
            surprises.push(logit.clamp(-8000, 8000) as i16);
        }
        let total = log_sum_exp(surprises);
        for logit in surprises {
            *logit = total - *logit;
        }
    }

    #[inline(always)]
    fn product(&self, cpu: Cpu, neurons: &[Bytes], row: u16) -> i32 {
        let weights = &self.weights[usize::from(row) * self.blocks..][..self.blocks];
        cpu.dot(neurons, weights) * i32::from(self.steps[usize::from(row)])
    }
}

/// To within a tenth, from integers alone so that every CPU agrees. Powers of two are joined by straight lines.
#[inline(always)]
fn log_sum_exp(logits: &[i16]) -> i16 {
    let highest = logits.iter().copied().fold(-8000, i16::max);
    let mut sum = 0;
    for &logit in logits {
        let bits = (u32::from(highest.abs_diff(logit)) * 369 / 256).min(20 * 64);
        sum += ((128 - bits % 64) << 9) >> (bits / 64);
    }
    let whole = sum.max(1 << 16).ilog2();
    let bits = (whole - 16) * 64 + (sum >> (whole - 6)) % 64;
    highest + (bits * 256 / 369) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_integer_log_sum_exp_is_close_to_the_real_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        for count in (1..60).chain([MAX_MOVES]) {
            let logits: Vec<i16> = (0..count).map(|_| rng.i16(-300..200)).collect();
            let real = logits.iter().map(|&logit| (f64::from(logit) / 64.0).exp()).sum::<f64>().ln();
            assert!((f64::from(log_sum_exp(&logits)) / 64.0 - real).abs() < 0.1, "{logits:?}");
        }
    }
}
