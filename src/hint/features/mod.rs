//! What the hint networks are shown, as numbered rows. Training and play share this code.

mod facts;
pub(super) mod layout;
mod moves;
mod past;
mod persona;
mod position;
mod side_effects;
mod situation;
mod step;

pub(crate) use facts::Facts;
pub(crate) use past::{MOVE_FEATURES, POSITION_FEATURES};
pub(crate) use persona::{Persona, Venue};
pub(crate) use situation::Situation;
