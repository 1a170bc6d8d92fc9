//! What the hint networks are shown, as numbered rows. Training and play share this code.

mod condition_rows;
mod conditions;
mod facts;
pub(super) mod layout;
mod moves;
mod past;
mod persona;
mod position;
mod side_effects;
mod situation;
mod step;

pub(crate) use condition_rows::POSITION_FEATURES;
pub use conditions::Conditions;
pub(crate) use facts::Facts;
pub(crate) use past::MOVE_FEATURES;
pub(crate) use persona::{ONLINE_ERA, Persona, Venue};
pub(crate) use situation::Situation;
