//! The hint networks' fixed-point arithmetic. A hint steers the search, so it must be the same on every CPU.

use bytemuck::Zeroable;

use crate::net::{Block, Cpu, Matrix};

const FRACTION_BITS: u32 = 11;
/// The quantised value of 1 in weights, neurons and logits. Neurons saturate at ±16, far beyond any trained value.
pub(crate) const WEIGHT_ONE: i16 = 1 << FRACTION_BITS;
/// A layer's width is a multiple of the first, up to the second.
pub(crate) const WIDTH_STEP: usize = 32;
pub(crate) const MAX_WIDTH: usize = 1024;

/// A matrix whose rows are filled up with zeros to whole blocks.
#[derive(Debug)]
pub(super) struct Layer {
    pub(super) width: usize,
    blocks: Vec<Block>,
}

impl Layer {
    /// Rows that `matrix` lacks are zero.
    pub(super) fn new(matrix: &Matrix, rows: usize) -> Self {
        let blocks_per_row = matrix.columns.div_ceil(Block::LANES);
        let mut blocks: Vec<Block> = bytemuck::zeroed_vec(rows * blocks_per_row);
        for (row, values) in blocks.chunks_mut(blocks_per_row).zip(matrix.values.chunks(matrix.columns)) {
            bytemuck::cast_slice_mut(row)[..values.len()].copy_from_slice(values);
        }
        Self { width: matrix.columns, blocks }
    }

    /// Room for this layer's outputs.
    pub(super) fn neurons(&self) -> Vec<Block> {
        vec![Block::zeroed(); self.width.div_ceil(Block::LANES)]
    }

    /// The outputs in `neurons`, without the filling.
    #[inline(always)]
    pub(super) fn outputs<'n>(&self, neurons: &'n [Block]) -> &'n [i16] {
        &bytemuck::cast_slice(neurons)[..self.width]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, cpu: Cpu, rows: &[u16]) {
        let stride = self.width.div_ceil(Block::LANES);
        for index in 0..stride {
            for &row in rows {
                let lanes = &self.blocks[usize::from(row) * stride + index].0;
                cpu.prefetch(&lanes[0]);
                cpu.prefetch(&lanes[Block::LANES / 2]);
            }
        }
    }

    /// Sets `neurons` to `base` plus these `rows`. An empty `base` is zero.
    #[inline(always)]
    pub(super) fn sum(&self, neurons: &mut [Block], base: &[Block], rows: &[u16]) {
        let stride = neurons.len();
        for (index, neurons) in neurons.iter_mut().enumerate() {
            let mut lanes = base.get(index).map_or([0; Block::LANES], |block| block.0);
            for &row in rows {
                for (lane, &weight) in lanes.iter_mut().zip(&self.blocks[usize::from(row) * stride + index].0) {
                    *lane = lane.saturating_add(weight);
                }
            }
            neurons.0 = lanes;
        }
    }

    /// A dense layer, whose last row is its bias.
    #[inline(always)]
    pub(super) fn apply(&self, neurons: &mut [Block], inputs: &Active) {
        let stride = neurons.len();
        for (index, neurons) in neurons.iter_mut().enumerate() {
            let mut sums =
                self.blocks[self.blocks.len() - stride + index].0.map(|bias| i32::from(bias) << FRACTION_BITS);
            for &(row, input) in &inputs.found[..inputs.count] {
                for (sum, &weight) in sums.iter_mut().zip(&self.blocks[usize::from(row) * stride + index].0) {
                    *sum = sum.wrapping_add(i32::from(input) * i32::from(weight));
                }
            }
            for (neuron, sum) in neurons.0.iter_mut().zip(sums) {
                *neuron = (sum >> FRACTION_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
    }
}

/// The inputs of a dense layer that are above zero, with their places. Most are not.
pub(super) struct Active {
    found: Vec<(u16, i16)>,
    count: usize,
    seen: u16,
}

impl Active {
    pub(super) fn new(inputs: usize) -> Self {
        Self { found: vec![(0, 0); inputs], count: 0, seen: 0 }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        (self.count, self.seen) = (0, 0);
    }

    /// Takes in further inputs. Each is written and only some are kept, as a branch here cannot be predicted.
    #[inline(always)]
    pub(super) fn extend(&mut self, inputs: &[i16]) {
        let (mut count, mut seen) = (self.count, self.seen);
        for &input in inputs {
            self.found[count] = (seen, input);
            (count, seen) = (count + usize::from(input > 0), seen + 1);
        }
        (self.count, self.seen) = (count, seen);
    }
}

/// The dot product of the positive part of `inputs` with `weights`.
#[inline(always)]
pub(super) fn positive_dot(inputs: &[Block], weights: &[Block]) -> i32 {
    let mut sum = 0_i32;
    for (inputs, weights) in inputs.iter().zip(weights) {
        for (&input, &weight) in inputs.0.iter().zip(&weights.0) {
            sum = sum.wrapping_add(i32::from(input.max(0)) * i32::from(weight));
        }
    }
    sum >> FRACTION_BITS
}

/// log2(e) in 16-bit fractions.
const LOG2_E: i64 = 94_548;

/// Weights in proportion to e^logit. The largest is 2^40, and none is zero.
pub(super) fn softmax_weights(logits: &[i32]) -> Vec<u64> {
    let highest = logits.iter().copied().max().unwrap_or(0);
    logits.iter().map(|&logit| weight_of(halvings(highest - logit))).collect()
}

/// Turns logits into surprises: how many times 1 must be halved to reach each probability, in parts of a [`BIT`].
#[inline(always)]
pub(super) fn into_surprises(logits: &mut [i32]) {
    let highest = logits.iter().copied().max().unwrap_or(0);
    let total: u64 = logits.iter().map(|&logit| weight_of(halvings(highest - logit))).sum();
    let least = log2(total) - log2(weight_of(0));
    for logit in logits {
        *logit = (halvings(highest - *logit) + least).clamp(0, i32::MAX.into()) as i32;
    }
}

#[inline(always)]
fn halvings(logit_gap: i32) -> i64 {
    (i64::from(logit_gap) * LOG2_E) >> FRACTION_BITS
}

#[inline(always)]
fn weight_of(halvings: i64) -> u64 {
    /// 2^-x on 0..1, in 16-bit fractions.
    const CUBIC: [i64; 4] = [-2588, 15_125, -45_305, 65_536];
    let fraction = CUBIC.into_iter().fold(0, |sum, term| ((sum * (halvings & 0xffff)) >> 16) + term);
    ((fraction as u64) << 24 >> (halvings >> 16).min(63)).max(1)
}

/// Logarithms are in these parts of a bit.
pub(crate) const BIT: i64 = 1 << 16;

/// The logarithm to base 2, found by repeated squaring.
#[inline]
pub(crate) fn log2(number: u64) -> i64 {
    let whole = number.max(1).ilog2();
    let (mut mantissa, mut log) = ((u128::from(number.max(1)) << 32 >> whole), i64::from(whole));
    for _ in 0..BIT.ilog2() {
        mantissa = (mantissa * mantissa) >> 32;
        let carry = mantissa >> 33;
        (mantissa, log) = (mantissa >> carry, 2 * log + carry as i64);
    }
    log
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_are_right_to_their_last_place() {
        for number in [1, 2, 3, 1000, 1 << 40, u64::MAX] {
            assert!((log2(number) as f64 - (number as f64).log2() * BIT as f64).abs() <= 1.0, "{number}");
        }
    }

    #[test]
    fn weights_follow_the_exponential() {
        for logit in (-20_000..0).step_by(37) {
            let weights = softmax_weights(&[logit, 0]);
            let expected = (f64::from(logit) / f64::from(WEIGHT_ONE)).exp();
            assert!((weights[0] as f64 / weights[1] as f64 / expected - 1.0).abs() < 1e-3, "{logit}");
        }
    }
}
