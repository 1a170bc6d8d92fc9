//! Turns games into what networks learn from, and into accuracy figures.

mod correction;
pub(crate) mod datagen;
pub(crate) mod figures;
mod labels;
mod lesson;
mod roster;
mod samples;
mod spool;

pub(crate) use correction::{Correction, Corrector};
pub(crate) use labels::Label;
pub(crate) use lesson::Lesson;
pub(crate) use roster::Roster;
pub(crate) use samples::{Cast, Sample, cast_of, samples_of};
pub(crate) use spool::Spool;
