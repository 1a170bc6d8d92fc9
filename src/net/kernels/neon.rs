//! The kernels for Arm's NEON.

use std::arch::aarch64::{int8x16_t, int16x8_t, int32x4_t};

use bytemuck::{cast, cast_ref};
use pulp::aarch64::Neon;

use super::block::{ACTIVATION_ONE, Block, Bytes};

/// Several sums, so that a multiply-add need not wait for the last.
type Partials = [int32x4_t; 4];

#[inline(always)]
pub(super) fn dot(Neon { neon }: Neon, neurons: &[Bytes], weights: &[Bytes]) -> i32 {
    let mut sums: Partials = [neon.vdupq_n_s32(0); 4];
    for (neurons, weights) in neurons.iter().zip(weights) {
        let [neurons, weights]: [&[int8x16_t; 4]; 2] = [cast_ref(neurons), cast_ref(weights)];
        for ((sums, &neurons), &weights) in sums.iter_mut().zip(neurons).zip(weights) {
            // No neuron is negative, so two products fit sixteen bits.
            let lows = neon.vmull_s8(neon.vget_low_s8(neurons), neon.vget_low_s8(weights));
            *sums = neon.vpadalq_s16(*sums, neon.vmlal_high_s8(lows, neurons, weights));
        }
    }
    total(sums)
}

#[inline(always)]
pub(super) fn screlu_dot(Neon { neon }: Neon, neurons: &[Block], weights: &[Block]) -> i32 {
    let (zero, one) = (neon.vdupq_n_s16(0), neon.vdupq_n_s16(ACTIVATION_ONE));
    let mut sums: Partials = [neon.vdupq_n_s32(0); 4];
    for (neurons, weights) in neurons.iter().zip(weights) {
        let [neurons, weights]: [&[int16x8_t; 8]; 2] = [cast_ref(neurons), cast_ref(weights)];
        for (index, (&neurons, &weights)) in neurons.iter().zip(weights).enumerate() {
            let clipped = neon.vminq_s16(neon.vmaxq_s16(neurons, zero), one);
            let weighted = neon.vmulq_s16(clipped, weights);
            let [low, high] = &mut sums.as_chunks_mut().0[index % 2];
            *low = neon.vmlal_s16(*low, neon.vget_low_s16(weighted), neon.vget_low_s16(clipped));
            *high = neon.vmlal_high_s16(*high, weighted, clipped);
        }
    }
    total(sums)
}

#[inline(always)]
pub(super) fn sum_of_rows(Neon { neon }: Neon, table: &[Bytes], rows: &[u16]) -> Block {
    let mut sums = [[neon.vdupq_n_s16(0); 2]; 4];
    for &row in rows {
        let quarters: &[int8x16_t; 4] = cast_ref(&table[usize::from(row)]);
        for ([low, high], &quarter) in sums.iter_mut().zip(quarters) {
            *low = neon.vaddw_s8(*low, neon.vget_low_s8(quarter));
            *high = neon.vaddw_high_s8(*high, quarter);
        }
    }
    cast(sums)
}

#[inline(always)]
pub(super) fn weighted_sum<'a>(
    Neon { neon }: Neon,
    terms: &[(u16, i16)],
    row: impl Fn(u16) -> &'a Block,
) -> [i32; Block::LANES] {
    let mut sums = [[neon.vdupq_n_s32(0); 2]; 8];
    for &(number, factor) in terms {
        for ([low, high], &weights) in sums.iter_mut().zip(cast_ref::<_, [int16x8_t; 8]>(row(number))) {
            *low = neon.vmlal_n_s16(*low, neon.vget_low_s16(weights), factor);
            *high = neon.vmlal_high_n_s16(*high, weights, factor);
        }
    }
    cast(sums)
}

#[inline(always)]
fn total(sums: Partials) -> i32 {
    cast::<_, [i32; 16]>(sums).into_iter().fold(0, i32::wrapping_add)
}
