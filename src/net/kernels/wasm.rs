//! The kernels for WebAssembly's 128-bit vectors.

use std::arch::wasm32::{
    i16x8_add, i16x8_extend_high_i8x16, i16x8_extend_low_i8x16, i16x8_extmul_high_i8x16, i16x8_extmul_low_i8x16,
    i16x8_max, i16x8_min, i16x8_mul, i16x8_shuffle, i16x8_splat, i32x4_add, i32x4_dot_i16x8,
    i32x4_extadd_pairwise_i16x8, i32x4_splat, v128,
};

use bytemuck::{cast, cast_ref};

use super::block::{ACTIVATION_ONE, Block, Bytes};

#[inline(always)]
pub(super) fn dot(neurons: &[Bytes], weights: &[Bytes]) -> i32 {
    let mut sums = i32x4_splat(0);
    for (neurons, weights) in neurons.iter().zip(weights) {
        let [neurons, weights]: [&[v128; 4]; 2] = [cast_ref(neurons), cast_ref(weights)];
        for (&neurons, &weights) in neurons.iter().zip(weights) {
            // No neuron is negative, so two products fit sixteen bits.
            let pairs = i16x8_add(i16x8_extmul_low_i8x16(neurons, weights), i16x8_extmul_high_i8x16(neurons, weights));
            sums = i32x4_add(sums, i32x4_extadd_pairwise_i16x8(pairs));
        }
    }
    total(sums)
}

#[inline(always)]
pub(super) fn screlu_dot(neurons: &[Block], weights: &[Block]) -> i32 {
    let (zero, one) = (i16x8_splat(0), i16x8_splat(ACTIVATION_ONE));
    let mut sums = zero;
    for (neurons, weights) in neurons.iter().zip(weights) {
        let [neurons, weights]: [&[v128; 8]; 2] = [cast_ref(neurons), cast_ref(weights)];
        for (&neurons, &weights) in neurons.iter().zip(weights) {
            let clipped = i16x8_min(i16x8_max(neurons, zero), one);
            sums = i32x4_add(sums, i32x4_dot_i16x8(i16x8_mul(clipped, weights), clipped));
        }
    }
    total(sums)
}

#[inline(always)]
pub(super) fn sum_of_rows(table: &[Bytes], rows: &[u16]) -> Block {
    let mut sums = [[i16x8_splat(0); 2]; 4];
    for &row in rows {
        let quarters: &[v128; 4] = cast_ref(&table[usize::from(row)]);
        for ([low, high], &quarter) in sums.iter_mut().zip(quarters) {
            *low = i16x8_add(*low, i16x8_extend_low_i8x16(quarter));
            *high = i16x8_add(*high, i16x8_extend_high_i8x16(quarter));
        }
    }
    cast(sums)
}

/// Two rows at a time, interleaved for the multiply-add.
#[inline(always)]
pub(super) fn weighted_sum<'a>(terms: &[(u16, i16)], row: impl Fn(u16) -> &'a Block) -> [i32; Block::LANES] {
    let mut sums = [[i32x4_splat(0); 2]; 8];
    for pair in terms.chunks(2) {
        let (first, first_factor) = pair[0];
        let (second, second_factor) = pair.get(1).copied().unwrap_or((first, 0));
        let factors = i32x4_splat(cast([first_factor, second_factor]));
        let [firsts, seconds]: [&[v128; 8]; 2] = [cast_ref(row(first)), cast_ref(row(second))];
        for (([low, high], &first), &second) in sums.iter_mut().zip(firsts).zip(seconds) {
            let lows = i16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(first, second);
            let highs = i16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(first, second);
            *low = i32x4_add(*low, i32x4_dot_i16x8(lows, factors));
            *high = i32x4_add(*high, i32x4_dot_i16x8(highs, factors));
        }
    }
    cast(sums)
}

#[inline(always)]
fn total(sums: v128) -> i32 {
    cast::<_, [i32; 4]>(sums).into_iter().fold(0, i32::wrapping_add)
}
