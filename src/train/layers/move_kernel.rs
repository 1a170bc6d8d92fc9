//! The layer for moves on the CPU. It has a row of neurons for every legal move, so it is worked in one pass each way.

use super::{Bags, IMPOSSIBLE, add};
use crate::train::device::CpuMatrix;

/// A slope this much smaller than the chunk's steepest is lost in rounding. Larger ones must be kept: a position's
/// slopes sum to zero, and without the small ones all its logits are pushed up until the run diverges.
const NEGLIGIBLE: f32 = f32::EPSILON;

/// The legal moves of a chunk of samples.
#[derive(Default)]
pub(crate) struct MoveBags {
    /// The rows that all of a piece's moves share, and each move's own.
    pub(crate) pieces: Bags,
    pub(crate) moves: Bags,
    /// One for each move, sample after sample.
    pub(crate) places: Vec<Place>,
}

impl MoveBags {
    /// The most moves that a sample has.
    pub(crate) fn columns(&self) -> usize {
        self.places.iter().map(|place| place.column + 1).max().unwrap_or(1)
    }
}

/// Where a move belongs.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) sample: usize,
    /// Its place among the sample's moves.
    pub(crate) column: usize,
    /// Its piece's bag.
    pub(crate) piece: usize,
}

/// What the forward pass leaves for the backward one.
pub(super) struct MovePass {
    pub(super) bags: MoveBags,
    pub(super) columns: usize,
    width: usize,
    neurons: Vec<f32>,
    query: CpuMatrix,
}

/// The gradient with respect to each input, in its shape.
pub(super) struct Slopes {
    pub(super) pieces: Vec<f32>,
    pub(super) moves: Vec<f32>,
    pub(super) bias: Vec<f32>,
    pub(super) query: Vec<f32>,
}

impl MovePass {
    /// Also returns the logits, a row for each sample. `bias` and `query` have a row of `width` for each.
    #[inline(always)]
    pub(super) fn forward(
        bags: MoveBags,
        table: &[f32],
        bias: &[f32],
        query: CpuMatrix,
        width: usize,
    ) -> (Self, Vec<f32>) {
        let columns = bags.columns();
        let mut logits = vec![IMPOSSIBLE; bias.len() / width * columns];
        let pieces = bags.pieces.sums(table, width);
        let (mut neurons, queries) = (bags.moves.sums(table, width), &query[..]);
        for (place, neurons) in bags.places.iter().zip(neurons.chunks_mut(width)) {
            let shared = pieces[place.piece * width..].iter().zip(&bias[place.sample * width..]);
            for (neuron, (piece, bias)) in neurons.iter_mut().zip(shared) {
                *neuron = (*neuron + piece + bias).max(0.0);
            }
            logits[place.sample * columns + place.column] = dot(neurons, &queries[place.sample * width..]);
        }
        (Self { bags, columns, width, neurons, query }, logits)
    }

    #[inline(always)]
    pub(super) fn backward(&mut self, logit_slopes: &[f32]) -> Slopes {
        let (width, queries) = (self.width, &self.query[..]);
        let least = NEGLIGIBLE * logit_slopes.iter().fold(0.0, |steepest: f32, slope| steepest.max(slope.abs()));
        let mut slopes = Slopes {
            pieces: vec![0.0; self.bags.pieces.len() * width],
            moves: std::mem::take(&mut self.neurons),
            bias: vec![0.0; queries.len()],
            query: vec![0.0; queries.len()],
        };
        for (place, neurons) in self.bags.places.iter().zip(slopes.moves.chunks_mut(width)) {
            let slope = logit_slopes[place.sample * self.columns + place.column];
            if slope.abs() <= least {
                neurons.fill(0.0);
                continue;
            }
            let row = place.sample * width;
            for ((neuron, query), query_slope) in neurons.iter_mut().zip(&queries[row..]).zip(&mut slopes.query[row..])
            {
                *query_slope += slope * *neuron;
                *neuron = if *neuron > 0.0 { slope * query } else { 0.0 };
            }
            add(&mut slopes.pieces[place.piece * width..], neurons);
            add(&mut slopes.bias[row..], neurons);
        }
        slopes
    }
}

/// Summed in lanes, so that it vectorises and is still the same on every CPU.
#[inline(always)]
fn dot(one: &[f32], other: &[f32]) -> f32 {
    let mut lanes = [0.0; 16];
    for (one, other) in one.as_chunks::<16>().0.iter().zip(other.as_chunks::<16>().0) {
        for ((lane, one), other) in lanes.iter_mut().zip(one).zip(other) {
            *lane += one * other;
        }
    }
    lanes.iter().sum()
}
