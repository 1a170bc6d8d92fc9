//! The layers that Burn lacks, or is too slow at: sums of a table's rows, and a score for each legal move.
//!
//! Each works in two ways. On the CPU it is one kernel of ours. On a GPU it is Burn's operations around one
//! [`SparseMatrix`] product, which also runs on the CPU, where tests hold the two together.

mod bags;
mod embedding;
#[cfg(feature = "gpu")]
mod gpu_kernel;
mod init;
mod move_kernel;
mod move_layer;
mod operation;
mod ragged;
mod sparse;
mod tape;
mod targets;
#[cfg(test)]
mod tests;

pub(super) use bags::{Bags, STRIP, add};
pub(super) use embedding::{EmbeddingBag, Lookup};
pub(super) use init::Init;
pub(super) use move_kernel::{MoveBags, Place};
pub(super) use move_layer::{MoveLayer, Moves};
pub(super) use ragged::{IMPOSSIBLE, Ragged};
pub(super) use sparse::SparseMatrix;
pub(super) use tape::{Share, TableGradient, Tape};
pub(super) use targets::Targets;
