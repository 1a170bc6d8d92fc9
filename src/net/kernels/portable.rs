//! The kernels for any processor, written so that the compiler finds the vector instructions of NEON and SSE2.

use bytemuck::Zeroable;

use super::block::{ACTIVATION_ONE, Block, Bytes};

#[inline(always)]
pub(super) fn dot(neurons: &[Bytes], weights: &[Bytes]) -> i32 {
    let (neurons, weights): (&[i8], &[i8]) = (bytemuck::cast_slice(neurons), bytemuck::cast_slice(weights));
    neurons
        .iter()
        .zip(weights)
        .fold(0, |sum: i32, (&neuron, &weight)| sum.wrapping_add(i32::from(neuron) * i32::from(weight)))
}

#[inline(always)]
pub(super) fn screlu_dot(neurons: &[Block], weights: &[Block]) -> i32 {
    let (neurons, weights): (&[i16], &[i16]) = (bytemuck::cast_slice(neurons), bytemuck::cast_slice(weights));
    neurons.iter().zip(weights).fold(0, |sum: i32, (&neuron, &weight)| {
        let clipped = neuron.clamp(0, ACTIVATION_ONE);
        sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
    })
}

#[inline(always)]
pub(super) fn sum_of_rows(table: &[Bytes], rows: &[u16]) -> Block {
    let mut sums = Block::zeroed();
    for &row in rows {
        for (sum, &weight) in sums.0.iter_mut().zip(&table[usize::from(row)].0) {
            *sum = sum.wrapping_add(weight.into());
        }
    }
    sums
}

#[inline(always)]
pub(super) fn weighted_sum<'a>(terms: &[(u16, i16)], row: impl Fn(u16) -> &'a Block) -> [i32; Block::LANES] {
    let mut sums = [0_i32; Block::LANES];
    for &(number, factor) in terms {
        for (sum, &weight) in sums.iter_mut().zip(&row(number).0) {
            *sum = sum.wrapping_add(i32::from(factor) * i32::from(weight));
        }
    }
    sums
}
