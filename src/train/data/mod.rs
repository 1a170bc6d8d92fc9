//! Samples on disk, and the order in which a run meets them.

mod balance;
mod dataset;
mod feed;
mod record_files;
mod spool;
#[cfg(test)]
mod tests;

pub(crate) use balance::{Balanced, band_of};
pub(crate) use dataset::Dataset;
pub(super) use dataset::rng_for;
pub(super) use feed::{BatchPlace, Feed};
pub(crate) use record_files::RecordFiles;
pub(crate) use spool::{Spool, SpoolWriter};
