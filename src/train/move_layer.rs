//! The `board` net's layer for moves, and its gradient: `logit = relu(piece's rows + move's rows + bias) · query`.
//!
//! It has a row of neurons for every legal move, so it is worked by hand in one pass, and Burn takes what lies on
//! either side of it.

use super::{
    bags::{Bags, add},
    weights::Strip,
};

/// The logit of a choice that does not exist.
pub(super) const IMPOSSIBLE: f32 = -1000.0;
/// A slope this much smaller than the chunk's steepest is lost in rounding. Larger ones must be kept: a position's
/// slopes sum to zero, and without the small ones all its logits are pushed up until the run diverges.
const NEGLIGIBLE: f32 = f32::EPSILON;

/// The legal moves of a chunk of samples.
#[derive(Default)]
pub(super) struct MoveBags {
    /// The rows that all of a piece's moves share, and each move's own.
    pub(super) pieces: Bags,
    pub(super) moves: Bags,
    pub(super) places: Vec<Place>,
}

/// Where a move belongs.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) sample: usize,
    /// Its place among the sample's moves.
    pub(super) column: usize,
    /// Its piece's bag.
    pub(super) piece: usize,
}

/// What the forward pass leaves for the backward one.
pub(super) struct MoveLayer {
    pub(super) bags: MoveBags,
    pub(super) columns: usize,
    width: usize,
    neurons: Vec<f32>,
    query: Vec<f32>,
}

/// The gradient with respect to each input, in its shape.
pub(super) struct Slopes {
    pub(super) pieces: Vec<f32>,
    pub(super) moves: Vec<f32>,
    pub(super) bias: Vec<f32>,
    pub(super) query: Vec<f32>,
}

impl MoveLayer {
    /// Also returns the logits, a row for each sample. `bias` and `query` have a row of `width` for each.
    #[inline(always)]
    pub(super) fn forward(
        bags: MoveBags,
        strips: &[Strip],
        bias: &[f32],
        query: Vec<f32>,
        width: usize,
    ) -> (Self, Vec<f32>) {
        let columns = bags.places.iter().map(|place| place.column + 1).max().unwrap_or(1);
        let mut logits = vec![IMPOSSIBLE; bias.len() / width * columns];
        let pieces = bags.pieces.sums(strips);
        let mut neurons = bags.moves.sums(strips);
        for (place, neurons) in bags.places.iter().zip(neurons.chunks_mut(width)) {
            let shared = pieces[place.piece * width..].iter().zip(&bias[place.sample * width..]);
            for (neuron, (piece, bias)) in neurons.iter_mut().zip(shared) {
                *neuron = (*neuron + piece + bias).max(0.0);
            }
            logits[place.sample * columns + place.column] = dot(neurons, &query[place.sample * width..]);
        }
        (Self { bags, columns, width, neurons, query }, logits)
    }

    #[inline(always)]
    pub(super) fn backward(&mut self, logit_slopes: &[f32]) -> Slopes {
        let width = self.width;
        let least = NEGLIGIBLE * logit_slopes.iter().fold(0.0, |steepest: f32, slope| steepest.max(slope.abs()));
        let mut slopes = Slopes {
            pieces: vec![0.0; self.bags.pieces.len() * width],
            moves: std::mem::take(&mut self.neurons),
            bias: vec![0.0; self.query.len()],
            query: vec![0.0; self.query.len()],
        };
        for (place, neurons) in self.bags.places.iter().zip(slopes.moves.chunks_mut(width)) {
            let slope = logit_slopes[place.sample * self.columns + place.column];
            if slope.abs() <= least {
                neurons.fill(0.0);
                continue;
            }
            let row = place.sample * width;
            for ((neuron, query), query_slope) in
                neurons.iter_mut().zip(&self.query[row..]).zip(&mut slopes.query[row..])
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
