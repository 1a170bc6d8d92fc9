//! The integer vector arithmetic of the networks. Sums wrap, so every path gives the same bits.

mod block;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use block::{ACTIVATION_ONE, Block, Bytes};
#[cfg(not(target_feature = "simd128"))]
use portable as baseline;
#[cfg(target_feature = "simd128")]
use wasm as baseline;

use super::Cpu;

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
            return x86::dot_avx2(v3, neurons, weights);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = self.neon {
            return neon::dot(neon, neurons, weights);
        }
        baseline::dot(neurons, weights)
    }

    /// The sum of `clamp(neuron, 0, ACTIVATION_ONE)² × weight`. Weights must lie within ±127, so
    /// that one factor times the weight fits sixteen bits. It is fast only within [`Self::run_widest`].
    #[inline(always)]
    pub(crate) fn screlu_dot(self, neurons: &[Block], weights: &[Block]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(v4) = self.v4 {
            return x86::screlu_dot_avx512(v4, neurons, weights);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.v3 {
            return x86::screlu_dot_avx2(v3, neurons, weights);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = self.neon {
            return neon::screlu_dot(neon, neurons, weights);
        }
        baseline::screlu_dot(neurons, weights)
    }

    /// The sum of these `rows` of `table`. It is fast only within [`Self::run`].
    #[inline(always)]
    pub(crate) fn sum_of_rows(self, table: &[Bytes], rows: &[u16]) -> Block {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.v3 {
            return x86::sum_of_rows_avx2(v3, table, rows);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = self.neon {
            return neon::sum_of_rows(neon, table, rows);
        }
        baseline::sum_of_rows(table, rows)
    }

    /// The sum over `terms`, each a row's number and a factor, of that `row` times the factor.
    #[inline(always)]
    pub(crate) fn weighted_sum<'a>(self, terms: &[(u16, i16)], row: impl Fn(u16) -> &'a Block) -> [i32; Block::LANES] {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = self.v3 {
            return x86::weighted_sum_avx2(v3, terms, row);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = self.neon {
            return neon::weighted_sum(neon, terms, row);
        }
        baseline::weighted_sum(terms, row)
    }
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
