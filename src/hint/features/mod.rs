//! What the hint networks are shown, as numbered rows. Training and play share this code.

mod facts;
pub(super) mod layout;
mod moves;
mod position;
mod side_effects;
mod situation;
mod step;

pub(crate) use facts::Facts;
pub(crate) use position::POSITION_FEATURES;
pub(crate) use side_effects::MOVE_FEATURES;
pub(crate) use situation::Situation;
