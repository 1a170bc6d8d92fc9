//! What a hint net learns from: the moves of games, and the search's corrections.

mod correction;
mod persona_counts;
mod sample;
mod soft_target;

pub(crate) use correction::{Correction, Corrector};
pub(crate) use persona_counts::PersonaCounts;
pub(crate) use sample::{Personas, Sample, personas_of, samples_of};
pub(crate) use soft_target::SoftTarget;
