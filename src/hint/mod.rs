//! Which piece a grandmaster would move: two 16-in/16-out networks behind one interface.

mod arithmetic;
mod board;
mod features;
mod model;
mod opinion;
pub(crate) mod paper;
#[cfg(test)]
mod tests;

pub(crate) use arithmetic::{BIT, MAX_WIDTH, WEIGHT_ONE, WIDTH_STEP, log2};
pub(crate) use features::{Facts, MOVE_FEATURES, POSITION_FEATURES, Situation};
pub(crate) use model::Architecture;
pub use model::HintModel;
pub use opinion::{Hint, PieceHint};
