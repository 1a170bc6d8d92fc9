//! Neurons and weights, aligned for vector registers.

use bytemuck::{Pod, Zeroable};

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
