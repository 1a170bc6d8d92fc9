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
mod situation;
#[cfg(test)]
mod tests;

pub(crate) use arithmetic::{BIT, WEIGHT_ONE, log2};
pub(crate) use facts::Facts;
pub(crate) use model::Architecture;
pub use model::HintModel;
pub(crate) use move_features::MOVE_FEATURES;
pub use opinion::{Hint, PieceHint};
pub(crate) use position_features::POSITION_FEATURES;
pub(crate) use situation::Situation;
