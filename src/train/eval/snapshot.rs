//! The net as one step reads it. Its hidden layer is rounded as the engine's is, which also halves the work of summing it.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;
use rayon::prelude::*;
use shakmaty::Color;

use crate::{
    chess::Position,
    eval::{FEATURES, Nnue, Patterns, Perspective, Shape, output_bucket},
    net::{ACTIVATION_ONE, Block, Bytes, Cpu, adjust_row},
    train::layers::STRIP,
};

/// As many neurons as a strip has columns.
pub(super) type Lanes = [f32; STRIP];

pub(super) struct Snapshot<'w> {
    pub(super) shape: Shape,
    pub(super) hidden: Vec<Block>,
    patterns: Vec<Bytes>,
    pub(super) output: &'w [Lanes],
    output_biases: &'w [f32],
    pub(super) policy: &'w [Lanes],
    pub(super) policy_biases: &'w [f32],
}

/// One position's way through the net: the mover's side, and then the opponent's.
pub(super) struct Activity {
    pub(super) rows: [ArrayVec<u16, 33>; 2],
    pub(super) patterns: Patterns,
    sums: Vec<Block>,
    /// Clipped to 0..=1, and not yet squared.
    pub(super) neurons: Vec<Lanes>,
    pub(super) bucket: usize,
}

impl Activity {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            rows: Default::default(),
            sums: vec![Block::zeroed(); shape.width / Block::LANES],
            patterns: Patterns::NONE,
            neurons: vec![[0.0; STRIP]; 2 * shape.width / STRIP],
            bucket: 0,
        }
    }
}

impl<'w> Snapshot<'w> {
    /// `field` gives the weights of each of the net's fields, and none for one that it lacks.
    pub(super) fn of(shape: Shape, field: impl Fn(&str) -> &'w [f32]) -> Self {
        Self {
            shape,
            hidden: merged(field("hidden"), field("king"), shape),
            patterns: pattern_rows(field("patterns")),
            output: field("output").as_chunks().0,
            output_biases: field("output_bias"),
            policy: field("policy").as_chunks().0,
            policy_biases: field("policy_bias"),
        }
    }

    /// The expected result for the mover, as a logit.
    #[inline(always)]
    pub(super) fn logit(&self, position: &Position, activity: &mut Activity) -> f32 {
        let Activity { rows, patterns, sums, neurons, bucket } = activity;
        let (turn, sides) = (position.turn(), neurons.chunks_mut(self.shape.width / STRIP));
        for ((color, rows), neurons) in [turn, !turn].into_iter().zip(rows).zip(sides) {
            rows.clear();
            rows.extend(hidden_rows(position, color, self.shape));
            sums.fill(Block::zeroed());
            adjust_row(sums, &self.hidden, rows, &[]);
            if color != turn && self.shape.has_patterns {
                patterns.find(Cpu::BASELINE, position, &self.patterns);
                sums[0] = patterns.added_to(Cpu::BASELINE, &sums[0], &self.patterns);
            }
            for (neuron, &sum) in neurons.as_flattened_mut().iter_mut().zip(bytemuck::cast_slice::<_, i16>(sums)) {
                *neuron = f32::from(sum.clamp(0, ACTIVATION_ONE)) * f32::from(ACTIVATION_ONE).recip();
            }
        }
        *bucket = output_bucket(position.occupied().count());
        let weights = &self.output[*bucket * neurons.len()..];
        sum_of(neurons, weights, |neuron, weight| neuron * neuron * weight) + self.output_biases[*bucket]
    }
}

/// The rows of the engine's hidden layer that one side sums: its view of each piece, and the bias.
#[inline(always)]
pub(super) fn hidden_rows(position: &Position, color: Color, shape: Shape) -> impl Iterator<Item = u16> {
    let perspective = Perspective::new(color, position.king(color), shape.king_buckets);
    let pieces = position.placements().map(move |(square, piece)| perspective.feature(piece, square) as u16);
    pieces.chain([(shape.king_buckets * FEATURES) as u16])
}

/// The sum of the `term` for each neuron and its weight, in an order that suits vectors.
#[inline(always)]
pub(super) fn sum_of(neurons: &[Lanes], weights: &[Lanes], term: impl Fn(f32, f32) -> f32) -> f32 {
    let mut sums = [0.0; STRIP];
    for (neurons, weights) in neurons.iter().zip(weights) {
        for lane in 0..STRIP {
            sums[lane] += term(neurons[lane], weights[lane]);
        }
    }
    // Otherwise the compiler narrows the loop above to suit what follows.
    let sums = std::hint::black_box(sums);
    let quarter: [f32; 8] =
        std::array::from_fn(|lane| (sums[lane] + sums[lane + 8]) + (sums[lane + 16] + sums[lane + 24]));
    quarter.iter().sum()
}

/// The engine's hidden layer: each bucket's rows with the shared ones added, and then the bias.
fn merged(shared: &[f32], king: &[f32], shape: Shape) -> Vec<Block> {
    let (bias_row, strips) = (shape.king_buckets * FEATURES, shape.width / STRIP);
    let mut hidden = vec![Block::zeroed(); (bias_row + 1) * shape.width / Block::LANES];
    let cpu = Cpu::detect();
    hidden.par_chunks_mut(shape.width / Block::LANES).enumerate().with_min_len(64).for_each(|(row, blocks)| {
        cpu.run(
            #[inline(always)]
            || {
                let shared_row = if row == bias_row { FEATURES } else { row % FEATURES };
                for (index, rounded) in bytemuck::cast_slice_mut::<_, [i16; STRIP]>(blocks).iter_mut().enumerate() {
                    let shared: Lanes = shared.as_chunks().0[shared_row * strips + index];
                    let own: Lanes = king.as_chunks().0.get(row * strips + index).copied().unwrap_or([0.0; STRIP]);
                    for lane in 0..STRIP {
                        rounded[lane] = quantised(shared[lane] + own[lane], Nnue::HIDDEN_LIMIT);
                    }
                }
            },
        )
    });
    hidden
}

fn pattern_rows(weights: &[f32]) -> Vec<Bytes> {
    let rounded = |weight| quantised(weight, Nnue::PATTERN_LIMIT) as i8;
    weights.as_chunks().0.iter().map(|row| Bytes(row.map(rounded))).collect()
}

#[inline(always)]
fn quantised(weight: f32, limit: i16) -> i16 {
    /// Adding this leaves a small number, rounded, in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    ((weight * f32::from(ACTIVATION_ONE)).clamp(-f32::from(limit), f32::from(limit)) + ROUNDER).to_bits() as i16
}
