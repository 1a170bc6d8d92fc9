//! Turns games into what networks learn from, and into accuracy figures.

mod career;
mod census;
mod correction;
pub(crate) mod datagen;
pub(crate) mod figures;
mod filter;
mod holdout;
mod labels;
mod lesson;
mod roster;
mod samples;
mod spool;

pub(crate) use career::{Appearance, Archive, Candidates, Career};
pub(crate) use census::{Census, Selected, read_games};
pub(crate) use correction::{Correction, Corrector};
pub(crate) use filter::Filter;
pub(crate) use holdout::Holdout;
pub(crate) use labels::Label;
pub(crate) use lesson::Lesson;
pub(crate) use roster::Roster;
pub(crate) use samples::{Briefing, Cast, Sample, samples_of};
pub(crate) use spool::Spool;
