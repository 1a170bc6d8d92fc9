//! The NNUE's weights: 768 inputs for each king bucket to an accumulator for each side, through `SCReLU` to one output.
//!
//! The rows of the position's patterns join the first neurons of the side that has just moved, on their way out.

use std::sync::{Arc, LazyLock};

use super::{FEATURES, MAX_KING_BUCKETS, OUTPUT_BUCKETS, PATTERN_ROWS, Patterns, Policy};
use crate::net::{ACTIVATION_ONE, Block, Bytes, Cpu, ModelError, ModelFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// The neurons of one side's accumulator.
    pub(crate) width: usize,
    pub(crate) king_buckets: usize,
    /// How many of those neurons the policy head reads: 0 if there is none.
    pub(crate) policy_width: usize,
    pub(crate) has_patterns: bool,
}

#[cfg(feature = "train")]
impl Shape {
    /// How many neurons the patterns feed.
    pub(crate) fn pattern_width(self) -> usize {
        usize::from(self.has_patterns) * Block::LANES
    }
}

#[derive(Debug)]
pub(crate) struct Nnue {
    /// The hidden layer's width in blocks.
    blocks: usize,
    pub(super) king_buckets: usize,
    /// A row for each feature of each king bucket, and then the bias.
    hidden: Vec<Block>,
    /// A row is one cache line.
    pub(super) patterns: Option<Vec<Bytes>>,
    /// For each bucket, a row for the mover's neurons and one for the opponent's.
    output: Vec<Block>,
    output_biases: Vec<i16>,
    centipawns_per_unit: i16,
    pub(super) policy: Option<Policy>,
}

impl Nnue {
    pub(crate) const ARCHITECTURE: &str = "eval";
    pub(crate) const MAX_WIDTH: usize = 2048;
    /// 32 pieces and the bias cannot overflow a neuron.
    pub(crate) const HIDDEN_LIMIT: i16 = i16::MAX / 33;
    pub(crate) const PATTERN_LIMIT: i16 = 127;
    pub(crate) const OUTPUT_LIMIT: i16 = 127;
    /// The quantised value of 1 in the output weights, and in the output biases.
    pub(crate) const OUTPUT_ONE: i16 = 128;
    pub(crate) const OUTPUT_BIAS_ONE: i16 = 1024;

    pub(crate) fn builtin() -> Arc<Self> {
        static NET: LazyLock<Arc<Nnue>> = LazyLock::new(|| {
            Arc::new(
                ModelFile::builtin(Nnue::ARCHITECTURE)
                    .and_then(|file| Nnue::from_file(&file))
                    .expect("the build embedded an evaluation"),
            )
        });
        Arc::clone(&NET)
    }

    #[cfg(feature = "train")]
    pub(crate) fn shape(&self) -> Shape {
        let policy_width = self.policy.as_ref().map_or(0, Policy::width);
        Shape {
            width: self.blocks * Block::LANES,
            king_buckets: self.king_buckets,
            policy_width,
            has_patterns: self.patterns.is_some(),
        }
    }

    pub(crate) fn from_file(file: &ModelFile) -> Result<Self, ModelError> {
        if file.architecture != Self::ARCHITECTURE {
            return Err(file.error(format!("it is a {:?} net, not an evaluation", file.architecture)));
        }
        let width = file.width("hidden", Block::LANES, Self::MAX_WIDTH)?;
        let king_buckets = (file.matrices["hidden"].rows() / FEATURES).next_power_of_two().min(MAX_KING_BUCKETS);
        let hidden = file.matrix("hidden", [king_buckets * FEATURES + 1, width], Self::HIDDEN_LIMIT)?;
        let patterns = file
            .matrices
            .contains_key("patterns")
            .then(|| file.matrix("patterns", [PATTERN_ROWS, Block::LANES], Self::PATTERN_LIMIT))
            .transpose()?;
        Ok(Self {
            blocks: width / Block::LANES,
            king_buckets,
            hidden: Block::aligned(&hidden.values),
            patterns: patterns.map(|matrix| {
                matrix.values.as_chunks().0.iter().map(|row| Bytes(row.map(|weight| weight as i8))).collect()
            }),
            output: Block::aligned(&file.matrix("output", [OUTPUT_BUCKETS, 2 * width], Self::OUTPUT_LIMIT)?.values),
            output_biases: file.matrix("output_bias", [1, OUTPUT_BUCKETS], i16::MAX)?.values.to_vec(),
            centipawns_per_unit: file.matrix("scale", [1, 1], i16::MAX)?.values[0],
            policy: Policy::from_file(file, width)?,
        })
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.blocks
    }

    #[inline(always)]
    pub(super) fn row(&self, feature: usize) -> &[Block] {
        &self.hidden[feature * self.blocks..][..self.blocks]
    }

    #[inline(always)]
    pub(super) fn hidden(&self) -> &[Block] {
        &self.hidden
    }

    pub(super) fn bias(&self) -> &[Block] {
        self.row(self.king_buckets * FEATURES)
    }

    /// The value in centipawns, from the mover's neurons, the opponent's, and the position's `patterns`.
    #[inline(always)]
    pub(super) fn output(&self, cpu: Cpu, [ours, theirs]: [&[Block]; 2], patterns: &Patterns, bucket: usize) -> i32 {
        const UNIT: i64 = ACTIVATION_ONE as i64 * ACTIVATION_ONE as i64 * Nnue::OUTPUT_ONE as i64;
        let (our_weights, their_weights) = self.output[2 * bucket * self.blocks..].split_at(self.blocks);
        let rest =
            i64::from(cpu.screlu_dot(ours, our_weights)) + i64::from(cpu.screlu_dot(&theirs[1..], &their_weights[1..]));
        let first = patterns.added_to(cpu, &theirs[0], self.patterns.as_deref().unwrap_or_default());
        let sum = rest + i64::from(cpu.screlu_dot(&[first], their_weights));
        let bias = i64::from(self.output_biases[bucket]) * UNIT / i64::from(Self::OUTPUT_BIAS_ONE);
        ((sum + bias) * i64::from(self.centipawns_per_unit) / UNIT) as i32
    }
}
