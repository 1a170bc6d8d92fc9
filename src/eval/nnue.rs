//! The NNUE's weights: 768 inputs for each king bucket to an accumulator for each side, through `SCReLU` to one output.

use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

use super::{FEATURES, MAX_KING_BUCKETS, OUTPUT_BUCKETS, Policy};
use crate::net::{ACTIVATION_ONE, Block, Cpu, ModelError, ModelFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    /// The neurons of one side's accumulator.
    pub(crate) width: usize,
    pub(crate) king_buckets: usize,
    /// How many of those neurons the policy head reads: 0 if there is none.
    pub(crate) policy_width: usize,
}

#[derive(Debug)]
pub(crate) struct Nnue {
    /// The hidden layer's width in blocks.
    blocks: usize,
    pub(super) king_buckets: usize,
    /// A row for each feature of each king bucket, and then the bias.
    hidden: Vec<Block>,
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
    pub(crate) const OUTPUT_LIMIT: i16 = 127;
    /// The quantised value of 1 in the output weights, and in the output biases.
    pub(crate) const OUTPUT_ONE: i16 = 128;
    pub(crate) const OUTPUT_BIAS_ONE: i16 = 1024;

    pub(crate) fn load(path: &Path) -> Result<Self, ModelError> {
        Self::from_file(&Self::find_file(path)?)
    }

    pub(crate) fn find_file(path: &Path) -> Result<ModelFile, ModelError> {
        if path == Path::new("builtin") {
            ModelFile::parse("builtin", include_bytes!(env!("TOUCHMOVE_EVAL")))
        } else {
            ModelFile::read(path)
        }
    }

    pub(crate) fn builtin() -> Arc<Self> {
        static NET: LazyLock<Arc<Nnue>> =
            LazyLock::new(|| Arc::new(Nnue::load(Path::new("builtin")).expect("the build embedded an evaluation")));
        Arc::clone(&NET)
    }

    #[cfg(feature = "train")]
    pub(crate) fn shape(&self) -> Shape {
        let policy_width = self.policy.as_ref().map_or(0, Policy::width);
        Shape { width: self.blocks * Block::LANES, king_buckets: self.king_buckets, policy_width }
    }

    pub(crate) fn from_file(file: &ModelFile) -> Result<Self, ModelError> {
        if file.architecture != Self::ARCHITECTURE {
            return Err(file.error(format!("it is a {:?} net, not an evaluation", file.architecture)));
        }
        let width = file.width("hidden", Block::LANES, Self::MAX_WIDTH)?;
        let king_buckets = (file.matrices["hidden"].rows() / FEATURES).next_power_of_two().min(MAX_KING_BUCKETS);
        let hidden = file.matrix("hidden", [king_buckets * FEATURES + 1, width], Self::HIDDEN_LIMIT)?;
        Ok(Self {
            blocks: width / Block::LANES,
            king_buckets,
            hidden: Block::aligned(&hidden.values),
            output: Block::aligned(&file.matrix("output", [OUTPUT_BUCKETS, 2 * width], Self::OUTPUT_LIMIT)?.values),
            output_biases: file.matrix("output_bias", [1, OUTPUT_BUCKETS], i16::MAX)?.values.clone(),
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

    /// The position's value in centipawns, from the mover's neurons and the opponent's.
    #[inline(always)]
    pub(super) fn output(&self, cpu: Cpu, ours: &[Block], theirs: &[Block], bucket: usize) -> i32 {
        const UNIT: i64 = ACTIVATION_ONE as i64 * ACTIVATION_ONE as i64 * Nnue::OUTPUT_ONE as i64;
        let (our_weights, their_weights) = self.output[2 * bucket * self.blocks..].split_at(self.blocks);
        let sum = i64::from(cpu.screlu_dot(ours, our_weights)) + i64::from(cpu.screlu_dot(theirs, their_weights));
        let bias = i64::from(self.output_biases[bucket]) * UNIT / i64::from(Self::OUTPUT_BIAS_ONE);
        ((sum + bias) * i64::from(self.centipawns_per_unit) / UNIT) as i32
    }
}
