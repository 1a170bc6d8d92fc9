//! Which piece a grandmaster would move: two 16-in/16-out networks behind one interface.

mod arithmetic;
mod board;
mod facts;
mod layout;
mod model;
mod move_features;
mod opinion;
pub(crate) mod paper;
mod position_features;
mod side_effects;
mod situation;
mod step;
#[cfg(test)]
mod tests;
mod upgrade;

pub(crate) use arithmetic::{BIT, MAX_WIDTH, WEIGHT_ONE, WIDTH_STEP, log2};
pub(crate) use facts::Facts;
pub(crate) use model::Architecture;
pub use model::HintModel;
pub(crate) use move_features::DIRECT_FEATURES;
pub use opinion::{Hint, PieceHint};
pub(crate) use position_features::POSITION_FEATURES;
pub(crate) use side_effects::MOVE_FEATURES;
pub(crate) use situation::Situation;
pub(crate) use upgrade::upgraded;
