//! Turns games into what networks learn from, and into accuracy figures.

mod census;
pub(crate) mod datagen;
pub(crate) mod figures;
mod filter;
mod holdout;
mod labels;
mod roster;
mod samples;
mod spool;

pub(crate) use census::{Census, Selected, read_games};
pub(crate) use filter::Filter;
pub(crate) use holdout::Holdout;
pub(crate) use labels::Label;
pub(crate) use roster::Roster;
pub(crate) use samples::{Briefing, Cast, Sample, samples_of};
pub(crate) use spool::Spool;
