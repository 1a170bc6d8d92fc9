//! The hint networks' fixed-point arithmetic. A hint steers the search, so it must be the same on every CPU.

use crate::net::Matrix;

const FRACTION_BITS: u32 = 11;
/// The quantised value of 1 in weights, neurons and logits.
pub(crate) const WEIGHT_ONE: i16 = 1 << FRACTION_BITS;
/// Neurons saturate far beyond any trained value, so that no model file can overflow a sum.
const MAX_NEURON: i64 = 1 << 24;

/// Adds the `rows` of `table` to `neurons`.
#[inline(always)]
pub(super) fn accumulate(neurons: &mut [i32], table: &Matrix, rows: &[u16]) {
    for &row in rows {
        for (neuron, &weight) in neurons.iter_mut().zip(table.row(row.into())) {
            *neuron += i32::from(weight);
        }
    }
}

/// A dense layer on the positive part of `inputs`. The last row of `weights` is the bias.
#[inline(always)]
pub(super) fn dense(inputs: &[i32], weights: &Matrix) -> Vec<i32> {
    let mut sums: Vec<i64> = weights.row(inputs.len()).iter().map(|&bias| i64::from(bias) << FRACTION_BITS).collect();
    for (index, &input) in inputs.iter().enumerate().filter(|&(_, &input)| input > 0) {
        for (sum, &weight) in sums.iter_mut().zip(weights.row(index)) {
            *sum += i64::from(input) * i64::from(weight);
        }
    }
    sums.into_iter().map(rescale).collect()
}

/// The dot product of the positive part of `inputs` with `weights`.
#[inline(always)]
pub(super) fn positive_dot(inputs: &[i32], weights: &[i32]) -> i32 {
    rescale(inputs.iter().zip(weights).map(|(&input, &weight)| i64::from(input.max(0)) * i64::from(weight)).sum())
}

#[inline(always)]
fn rescale(product: i64) -> i32 {
    (product >> FRACTION_BITS).clamp(-MAX_NEURON, MAX_NEURON) as i32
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
