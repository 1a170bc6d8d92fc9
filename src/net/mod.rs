//! What all the networks share: their file format, and the arithmetic of running them.

#![cfg_attr(
    not(target_arch = "x86_64"),
    allow(
        clippy::unused_self,
        clippy::needless_update,
        reason = "not every processor has instruction sets to choose among"
    )
)]

mod container;
mod cpu;
mod file;
mod kernels;
mod migration;

pub(crate) use container::{checksum_of, pack};
pub(crate) use cpu::Cpu;
#[cfg(feature = "train")]
pub(crate) use file::CHECKPOINT_HEADER_KEY;
pub use file::ModelError;
pub(crate) use file::{Matrix, ModelFile, Provenance};
pub(crate) use kernels::{ACTIVATION_ONE, Block, Bytes, add_rows, adjust_row};
#[cfg(feature = "train")]
pub(crate) use migration::migrate;
