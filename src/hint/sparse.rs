//! A layer of which only a few inputs are active, so that its output is a sum of rows.

use super::arithmetic::Layer;
use crate::net::{Block, Cpu, ModelError, ModelFile};

/// Weights that are all multiples of this, and small enough, are kept in a byte each.
pub(crate) const GRAIN: i16 = 32;
/// So many such weights add up to no more than sixteen bits hold.
const MAX_NARROW_ROWS: usize = 256;

/// A wide net's rows do not fit the cache, and fetching them is most of its time.
#[derive(Debug)]
pub(super) struct SparseLayer {
    width: usize,
    weights: Weights,
}

#[derive(Debug)]
enum Weights {
    Wide(Vec<Block>),
    /// In [`GRAIN`]s.
    Narrow(Vec<NarrowBlock>),
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct NarrowBlock([i8; Block::LANES]);

impl SparseLayer {
    /// The matrix of this name, which must have this shape.
    pub(super) fn load(file: &ModelFile, name: &str, shape @ [rows, width]: [usize; 2]) -> Result<Self, ModelError> {
        let values = &file.matrix(name, shape, i16::MAX)?.values;
        let narrowed = |weight: i16| (weight / GRAIN) as i8;
        if !values.iter().fold(true, |all, &weight| all & (i16::from(narrowed(weight)) * GRAIN == weight)) {
            return Ok(Self { width, weights: Weights::Wide(Layer::load(file, name, shape)?.blocks) });
        }
        let mut blocks = vec![NarrowBlock([0; Block::LANES]); rows * width.div_ceil(Block::LANES)];
        for (block, weights) in blocks.iter_mut().zip(values.chunks(width).flat_map(|row| row.chunks(Block::LANES))) {
            for (narrow, &weight) in block.0.iter_mut().zip(weights) {
                *narrow = narrowed(weight);
            }
        }
        Ok(Self { width, weights: Weights::Narrow(blocks) })
    }

    pub(super) fn neurons(&self) -> Vec<Block> {
        bytemuck::zeroed_vec(self.stride())
    }

    /// The outputs in `neurons`, without the filling.
    #[inline(always)]
    pub(super) fn outputs<'n>(&self, neurons: &'n [Block]) -> &'n [i16] {
        &bytemuck::cast_slice(neurons)[..self.width]
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        self.width.div_ceil(Block::LANES)
    }

    /// Starts loading these `rows` into the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, cpu: Cpu, rows: &[u16]) {
        let stride = self.stride();
        for first in rows.iter().map(|&row| usize::from(row) * stride) {
            match &self.weights {
                Weights::Wide(blocks) => blocks[first..][..stride].iter().for_each(|block| cpu.prefetch_far(block)),
                Weights::Narrow(blocks) => blocks[first..][..stride].iter().for_each(|block| cpu.prefetch_far(block)),
            }
        }
    }

    /// Adds these `rows` to `neurons`, which saturate.
    #[inline(always)]
    pub(super) fn accumulate(&self, neurons: &mut [Block], rows: &[u16]) {
        match &self.weights {
            Weights::Wide(blocks) => add_wide(blocks, neurons, rows),
            // Two blocks are as many as the vector registers hold.
            Weights::Narrow(blocks) if neurons.len().is_multiple_of(2) => add_narrow::<2>(blocks, neurons, rows),
            Weights::Narrow(blocks) => add_narrow::<1>(blocks, neurons, rows),
        }
    }
}

#[inline(always)]
fn add_wide(weights: &[Block], neurons: &mut [Block], rows: &[u16]) {
    let stride = neurons.len();
    for (index, block) in neurons.iter_mut().enumerate() {
        let mut lanes = block.0;
        for &row in rows {
            for (lane, &weight) in lanes.iter_mut().zip(&weights[usize::from(row) * stride + index].0) {
                *lane = lane.saturating_add(weight);
            }
        }
        block.0 = lanes;
    }
}

#[inline(always)]
fn add_narrow<const BLOCKS: usize>(weights: &[NarrowBlock], neurons: &mut [Block], rows: &[u16]) {
    let weights = weights.as_chunks::<BLOCKS>().0;
    let stride = neurons.len() / BLOCKS;
    for rows in rows.chunks(MAX_NARROW_ROWS) {
        for (index, blocks) in neurons.as_chunks_mut::<BLOCKS>().0.iter_mut().enumerate() {
            let mut sums = [[0_i16; Block::LANES]; BLOCKS];
            for &row in rows {
                for (sums, weights) in sums.iter_mut().zip(&weights[usize::from(row) * stride + index]) {
                    for (sum, &weight) in sums.iter_mut().zip(&weights.0) {
                        *sum = sum.wrapping_add(weight.into());
                    }
                }
            }
            for (block, sums) in blocks.iter_mut().zip(&sums) {
                for (neuron, &sum) in block.0.iter_mut().zip(sums) {
                    *neuron = neuron.saturating_add(sum.clamp(i16::MIN / GRAIN, i16::MAX / GRAIN) * GRAIN);
                }
            }
        }
    }
}
