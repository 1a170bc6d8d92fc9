//! The hint networks' fixed-point arithmetic. A hint steers the search, so it must be the same on every CPU.

use crate::net::{Block, Cpu, ModelError, ModelFile};

const FRACTION_BITS: u32 = 11;
/// The quantised value of 1 in weights, neurons and logits. Neurons saturate at ±16.
pub(crate) const WEIGHT_ONE: i16 = 1 << FRACTION_BITS;
/// A layer's width is a multiple of the first, up to the second.
pub(crate) const WIDTH_STEP: usize = 32;
pub(crate) const MAX_WIDTH: usize = 1024;

/// A matrix whose rows are filled up with zeros to whole blocks.
#[derive(Debug)]
pub(super) struct Layer {
    pub(super) width: usize,
    pub(super) blocks: Vec<Block>,
}

impl Layer {
    /// The matrix of this name, which must have this shape.
    pub(super) fn load(file: &ModelFile, name: &str, [rows, width]: [usize; 2]) -> Result<Self, ModelError> {
        let matrix = file.matrix(name, [rows, width], i16::MAX)?;
        let stride = width.div_ceil(Block::LANES);
        let mut blocks: Vec<Block> = bytemuck::zeroed_vec(rows * stride);
        for (row, values) in blocks.chunks_mut(stride).zip(matrix.values.chunks(width)) {
            bytemuck::cast_slice_mut(row)[..width].copy_from_slice(values);
        }
        Ok(Self { width, blocks })
    }

    /// The outputs in `neurons`, without the filling.
    #[inline(always)]
    pub(super) fn outputs<'n>(&self, neurons: &'n [Block]) -> &'n [i16] {
        &bytemuck::cast_slice(neurons)[..self.width]
    }

    /// A dense layer on the positive ones among `inputs`. Its last row is the bias.
    #[inline(always)]
    pub(super) fn dense(&self, cpu: Cpu, inputs: &[i16]) -> Vec<Block> {
        // Each place is written and only some are kept, as a branch here cannot be predicted.
        let mut active = vec![(0, 0); inputs.len() + 1];
        let mut count = 0;
        for (row, &input) in inputs.iter().enumerate() {
            active[count] = (row as u16, input);
            count += usize::from(input > 0);
        }
        active[count] = (inputs.len() as u16, WEIGHT_ONE);
        let mut neurons: Vec<Block> = bytemuck::zeroed_vec(self.width.div_ceil(Block::LANES));
        let stride = neurons.len();
        for (index, block) in neurons.iter_mut().enumerate() {
            let sums = cpu.weighted_sum(&active[..=count], |row| &self.blocks[usize::from(row) * stride + index]);
            for (neuron, sum) in block.0.iter_mut().zip(sums) {
                *neuron = (sum >> FRACTION_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
        neurons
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

/// Weights in proportion to e^logit. The largest is 2^40, and none is zero.
pub(super) fn softmax_weights(logits: &[i32]) -> Vec<u64> {
    /// log2(e), and a cubic for 2^-x on 0..1, in 16-bit fractions.
    const LOG2_E: i64 = 94_548;
    const CUBIC: [i64; 4] = [-2588, 15_125, -45_305, 65_536];
    let highest = logits.iter().copied().max().unwrap_or(0);
    let weight = |&logit: &i32| {
        let halvings = (i64::from(highest - logit) * LOG2_E) >> FRACTION_BITS;
        let fraction = CUBIC.into_iter().fold(0, |sum, term| ((sum * (halvings & 0xffff)) >> 16) + term);
        ((fraction as u64) << 24 >> (halvings >> 16).min(63)).max(1)
    };
    logits.iter().map(weight).collect()
}

/// Logarithms are in these parts of a bit.
pub(crate) const BIT: i64 = 1 << 16;

/// The logarithm to base 2, found by repeated squaring.
pub(crate) fn log2(number: u64) -> i64 {
    let whole = number.max(1).ilog2();
    let mut mantissa = u128::from(number.max(1)) << 32 >> whole;
    let mut log = i64::from(whole);
    for _ in 0..BIT.ilog2() {
        mantissa = (mantissa * mantissa) >> 32;
        let carry = mantissa >> 33;
        mantissa >>= carry;
        log = 2 * log + carry as i64;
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
