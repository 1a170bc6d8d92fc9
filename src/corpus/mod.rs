//! Turns games into what networks learn from, and into accuracy figures.

pub(crate) mod accuracy;
pub(crate) mod agreement;
mod census;
pub(crate) mod datagen;
mod filter;
mod labels;
mod samples;
pub(crate) mod scorecard;
mod spool;

pub(crate) use census::{Census, Selected, read_games};
pub(crate) use filter::Filter;
pub(crate) use labels::Label;
pub(crate) use samples::{Sample, samples_of};
pub(crate) use spool::Spool;
