//! What all the networks share: their file format, and the arithmetic of running them.

mod cpu;
mod file;
mod kernels;
mod migration;

pub(crate) use cpu::Cpu;
pub use file::ModelError;
#[cfg(feature = "train")]
pub(crate) use file::{CHECKPOINT_HEADER_KEY, checksum, own_name};
pub(crate) use file::{Embedded, Matrix, ModelFile, Provenance};
pub(crate) use kernels::{ACTIVATION_ONE, Block, Bytes, add_rows, adjust_row};
#[cfg(feature = "train")]
pub(crate) use migration::migrate;
