//! The kernels for AVX2 and AVX-512.

use std::arch::x86_64::{__m128i, __m256i, __m512i};

use pulp::x86::{V3, V4};

use super::block::{ACTIVATION_ONE, Block, Bytes};

#[inline(always)]
pub(super) fn screlu_dot_avx2(v3: V3, neurons: &[Block], weights: &[Block]) -> i32 {
    let zero = v3.avx._mm256_setzero_si256();
    let one = v3.avx._mm256_set1_epi16(ACTIVATION_ONE);
    let mut sums = zero;
    for (&neurons, &weights) in neurons.iter().zip(weights) {
        let [neurons, weights]: [[__m256i; 4]; 2] = bytemuck::cast([neurons, weights]);
        for (neurons, weights) in neurons.into_iter().zip(weights) {
            let clipped = v3.avx2._mm256_min_epi16(v3.avx2._mm256_max_epi16(neurons, zero), one);
            let weighted = v3.avx2._mm256_mullo_epi16(clipped, weights);
            sums = v3.avx2._mm256_add_epi32(sums, v3.avx2._mm256_madd_epi16(weighted, clipped));
        }
    }
    bytemuck::cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
}

#[inline(always)]
pub(super) fn screlu_dot_avx512(v4: V4, neurons: &[Block], weights: &[Block]) -> i32 {
    let (foundation, words) = (v4.avx512f, v4.avx512bw);
    let zero = foundation._mm512_setzero_si512();
    let one = foundation._mm512_set1_epi16(ACTIVATION_ONE);
    let mut sums = zero;
    for (&neurons, &weights) in neurons.iter().zip(weights) {
        let [neurons, weights]: [[__m512i; 2]; 2] = bytemuck::cast([neurons, weights]);
        for (neurons, weights) in neurons.into_iter().zip(weights) {
            let clipped = words._mm512_min_epi16(words._mm512_max_epi16(neurons, zero), one);
            let weighted = words._mm512_mullo_epi16(clipped, weights);
            sums = foundation._mm512_add_epi32(sums, words._mm512_madd_epi16(weighted, clipped));
        }
    }
    foundation._mm512_reduce_add_epi32(sums)
}

#[inline(always)]
pub(super) fn dot_avx2(v3: V3, neurons: &[Bytes], weights: &[Bytes]) -> i32 {
    let (avx2, ones) = (v3.avx2, v3.avx._mm256_set1_epi16(1));
    let mut sums = v3.avx._mm256_setzero_si256();
    for (&neurons, &weights) in neurons.iter().zip(weights) {
        let [neurons, weights]: [[__m256i; 2]; 2] = bytemuck::cast([neurons, weights]);
        for (neurons, weights) in neurons.into_iter().zip(weights) {
            sums =
                avx2._mm256_add_epi32(sums, avx2._mm256_madd_epi16(avx2._mm256_maddubs_epi16(neurons, weights), ones));
        }
    }
    bytemuck::cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
}

#[inline(always)]
pub(super) fn sum_of_rows_avx2(v3: V3, table: &[Bytes], rows: &[u16]) -> Block {
    let mut sums = [v3.avx._mm256_setzero_si256(); 4];
    for &row in rows {
        let quarters: &[__m128i; 4] = bytemuck::cast_ref(&table[usize::from(row)]);
        for (sums, &quarter) in sums.iter_mut().zip(quarters) {
            *sums = v3.avx2._mm256_add_epi16(*sums, v3.avx2._mm256_cvtepi8_epi16(quarter));
        }
    }
    bytemuck::cast(sums)
}

/// Two rows at a time, interleaved for the multiply-add.
#[inline(always)]
pub(super) fn weighted_sum_avx2<'a>(
    v3: V3,
    terms: &[(u16, i16)],
    row: impl Fn(u16) -> &'a Block,
) -> [i32; Block::LANES] {
    let avx2 = v3.avx2;
    let mut sums = [[v3.avx._mm256_setzero_si256(); 2]; 4];
    for pair in terms.chunks(2) {
        let (first, first_factor) = pair[0];
        let (second, second_factor) = pair.get(1).copied().unwrap_or((first, 0));
        let factors = v3.avx._mm256_set1_epi32(bytemuck::cast([first_factor, second_factor]));
        let [firsts, seconds]: [&[__m256i; 4]; 2] = [bytemuck::cast_ref(row(first)), bytemuck::cast_ref(row(second))];
        for (([low, high], &first), &second) in sums.iter_mut().zip(firsts).zip(seconds) {
            *low =
                avx2._mm256_add_epi32(*low, avx2._mm256_madd_epi16(avx2._mm256_unpacklo_epi16(first, second), factors));
            *high = avx2
                ._mm256_add_epi32(*high, avx2._mm256_madd_epi16(avx2._mm256_unpackhi_epi16(first, second), factors));
        }
    }
    // The interleaving works within each half of a register, which this undoes.
    for [low, high] in &mut sums {
        (*low, *high) =
            (avx2._mm256_permute2x128_si256::<0x20>(*low, *high), avx2._mm256_permute2x128_si256::<0x31>(*low, *high));
    }
    bytemuck::cast(sums)
}
