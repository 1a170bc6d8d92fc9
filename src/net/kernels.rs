//! The integer vector arithmetic of the networks. Sums wrap, so every path gives the same bits.

use bytemuck::{Pod, Zeroable};

use super::Cpu;

/// The quantised value of a saturated neuron.
pub(crate) const ACTIVATION_ONE: i16 = 255;

/// As many neurons as a few vector registers hold. Layers are whole numbers of blocks wide.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [i16; Block::LANES]);

impl Block {
    pub(crate) const LANES: usize = 64;

    pub(crate) fn aligned(values: &[i16]) -> Vec<Self> {
        values.as_chunks().0.iter().copied().map(Self).collect()
    }
}

/// As many small numbers as a block has neurons.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Bytes(pub(crate) [i8; Block::LANES]);

/// Sets `sum` to `base` plus the `added` rows minus the `removed` ones, in one pass.
#[inline(always)]
pub(crate) fn add_rows<const ADDED: usize, const REMOVED: usize>(
    sum: &mut [Block],
    base: &[Block],
    added: [&[Block]; ADDED],
    removed: [&[Block]; REMOVED],
) {
    for (index, (sum, base)) in sum.iter_mut().zip(base).enumerate() {
        let mut lanes = base.0;
        for row in added {
            for (lane, weight) in lanes.iter_mut().zip(&row[index].0) {
                *lane = lane.wrapping_add(*weight);
            }
        }
        for row in removed {
            for (lane, weight) in lanes.iter_mut().zip(&row[index].0) {
                *lane = lane.wrapping_sub(*weight);
            }
        }
        sum.0 = lanes;
    }
}

/// Adds to `sum` the rows of `table` with the `added` numbers, and takes away the `removed` ones.
#[inline(always)]
pub(crate) fn adjust_row(sum: &mut [Block], table: &[Block], added: &[u16], removed: &[u16]) {
    let blocks = sum.len();
    let (pairs, odd) = sum.as_chunks_mut::<2>();
    for (index, pair) in pairs.iter_mut().enumerate() {
        adjust_tile(pair, (&table[2 * index..], blocks), added, removed);
    }
    for last in odd {
        adjust_tile(std::array::from_mut(last), (&table[blocks - 1..], blocks), added, removed);
    }
}

/// The same for as many columns as stay in registers meanwhile.
#[inline(always)]
fn adjust_tile<const N: usize>(
    tile: &mut [Block; N],
    (table, stride): (&[Block], usize),
    added: &[u16],
    removed: &[u16],
) {
    let mut sum = *tile;
    for &row in added {
        let so_far = sum;
        add_rows(&mut sum, &so_far, [&table[usize::from(row) * stride..][..N]], []);
    }
    for &row in removed {
        let so_far = sum;
        add_rows(&mut sum, &so_far, [], [&table[usize::from(row) * stride..][..N]]);
    }
    *tile = sum;
}

impl Cpu {
    /// The sum of the products. No neuron may be negative. It is fast only within [`Self::run`].
    #[inline(always)]
    pub(crate) fn dot(self, neurons: &[Bytes], weights: &[Bytes]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.v3 {
            return dot_avx2(v3, neurons, weights);
        }
        let (neurons, weights): (&[i8], &[i8]) = (bytemuck::cast_slice(neurons), bytemuck::cast_slice(weights));
        let _ = self;
        neurons
            .iter()
            .zip(weights)
            .fold(0, |sum: i32, (&neuron, &weight)| sum.wrapping_add(i32::from(neuron) * i32::from(weight)))
    }

    /// The sum of `clamp(neuron, 0, ACTIVATION_ONE)² × weight`. Weights must lie within ±127, so
    /// that one factor times the weight fits sixteen bits. It is fast only within [`Self::run_widest`].
    #[inline(always)]
    pub(crate) fn screlu_dot(self, neurons: &[Block], weights: &[Block]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(v4) = self.v4 {
            return screlu_dot_avx512(v4, neurons, weights);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.v3 {
            return screlu_dot_avx2(v3, neurons, weights);
        }
        screlu_dot_portable(neurons, weights)
    }

    /// The sum of these `rows` of `table`. It is fast only within [`Self::run`].
    #[inline(always)]
    pub(crate) fn sum_of_rows(self, table: &[Bytes], rows: &[u16]) -> Block {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.v3 {
            return sum_of_rows_avx2(v3, table, rows);
        }
        let _ = self;
        let mut sums = Block::zeroed();
        for &row in rows {
            for (sum, &weight) in sums.0.iter_mut().zip(&table[usize::from(row)].0) {
                *sum = sum.wrapping_add(weight.into());
            }
        }
        sums
    }

    /// The sum over `terms`, each a row's number and a factor, of that `row` times the factor.
    #[inline(always)]
    pub(crate) fn weighted_sum<'a>(self, terms: &[(u16, i16)], row: impl Fn(u16) -> &'a Block) -> [i32; Block::LANES] {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.v3 {
            return weighted_sum_avx2(v3, terms, row);
        }
        let mut sums = [0_i32; Block::LANES];
        for &(number, factor) in terms {
            for (sum, &weight) in sums.iter_mut().zip(&row(number).0) {
                *sum = sum.wrapping_add(i32::from(factor) * i32::from(weight));
            }
        }
        sums
    }
}

/// Written so that the compiler finds the widening multiply-add of NEON and SSE2.
#[inline(always)]
fn screlu_dot_portable(neurons: &[Block], weights: &[Block]) -> i32 {
    let (neurons, weights): (&[i16], &[i16]) = (bytemuck::cast_slice(neurons), bytemuck::cast_slice(weights));
    neurons.iter().zip(weights).fold(0, |sum: i32, (&neuron, &weight)| {
        let clipped = neuron.clamp(0, ACTIVATION_ONE);
        sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
    })
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn screlu_dot_avx2(v3: pulp::x86::V3, neurons: &[Block], weights: &[Block]) -> i32 {
    use std::arch::x86_64::__m256i;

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

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn screlu_dot_avx512(v4: pulp::x86::V4, neurons: &[Block], weights: &[Block]) -> i32 {
    use std::arch::x86_64::__m512i;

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

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn dot_avx2(v3: pulp::x86::V3, neurons: &[Bytes], weights: &[Bytes]) -> i32 {
    use std::arch::x86_64::__m256i;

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

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn sum_of_rows_avx2(v3: pulp::x86::V3, table: &[Bytes], rows: &[u16]) -> Block {
    use std::arch::x86_64::__m128i;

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
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn weighted_sum_avx2<'a>(
    v3: pulp::x86::V3,
    terms: &[(u16, i16)],
    row: impl Fn(u16) -> &'a Block,
) -> [i32; Block::LANES] {
    use std::arch::x86_64::__m256i;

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

#[cfg(test)]
mod tests {
    use super::*;

    fn random_row(rng: &mut fastrand::Rng, limit: i16) -> Vec<Block> {
        (0..3).map(|_| Block(std::array::from_fn(|_| rng.i16(-limit..=limit)))).collect()
    }

    fn lanes(row: &[Block]) -> impl Iterator<Item = i64> {
        row.iter().flat_map(|block| block.0).map(i64::from)
    }

    #[test]
    fn every_path_equals_the_scalar_result() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let [neurons, weights, other] = [600, 127, 900].map(|limit| random_row(&mut rng, limit));
            let dot: i64 = lanes(&neurons).zip(lanes(&weights)).map(|(n, w)| n.clamp(0, 255).pow(2) * w).sum();
            let sum: Vec<_> =
                lanes(&neurons).zip(lanes(&weights)).zip(lanes(&other)).map(|((a, b), c)| a + b - c).collect();
            for cpu in [Cpu::BASELINE, Cpu::detect().without_avx512(), Cpu::detect()] {
                assert_eq!(i64::from(cpu.run_widest(|cpu| cpu.screlu_dot(&neurons, &weights))), dot);
                let [small, signed] =
                    [0, -128].map(|least| [(); 3].map(|()| Bytes(std::array::from_fn(|_| rng.i8(least..)))));
                let pairs = small.iter().flat_map(|bytes| bytes.0).zip(signed.iter().flat_map(|bytes| bytes.0));
                assert_eq!(
                    cpu.run(|| cpu.dot(&small, &signed)),
                    pairs.map(|(n, w)| i32::from(n) * i32::from(w)).sum::<i32>()
                );
                let twice_and_once = |lane: usize| 2 * i16::from(signed[2].0[lane]) + i16::from(signed[0].0[lane]);
                assert_eq!(cpu.run(|| cpu.sum_of_rows(&signed, &[2, 0, 2])).0, std::array::from_fn(twice_and_once));
                let terms = [(2, 300), (0, -7), (1, 2048)];
                let weighted = cpu.run(|| cpu.weighted_sum(&terms, |row| &other[usize::from(row)]));
                let term = |lane: usize, (row, factor): (u16, i16)| {
                    i32::from(other[usize::from(row)].0[lane]) * i32::from(factor)
                };
                assert_eq!(
                    weighted,
                    std::array::from_fn(|lane| terms.map(|each| term(lane, each)).iter().sum::<i32>())
                );
                let mut row = neurons.clone();
                cpu.run_widest(|_| add_rows(&mut row, &neurons, [&weights], [&other]));
                assert_eq!(lanes(&row).collect::<Vec<_>>(), sum);
                let mut adjusted = neurons.clone();
                cpu.run_widest(|_| adjust_row(&mut adjusted, &[&other[..], &weights].concat(), &[1], &[0]));
                assert_eq!(adjusted, row);
            }
        }
    }
}
