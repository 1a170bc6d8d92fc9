//! Which piece a person would move: two 16-in/16-out networks behind one interface.

mod arithmetic;
mod board;
mod features;
mod model;
mod mover;
mod pace;
pub(crate) mod paper;
mod probabilities;
mod repertoire;
mod sparse;
#[cfg(test)]
mod tests;

pub(crate) use arithmetic::{MAX_WIDTH, WEIGHT_ONE, WIDTH_STEP};
pub use features::Conditions;
pub(crate) use features::{Facts, MOVE_FEATURES, ONLINE_ERA, POSITION_FEATURES, Persona, Situation, Venue};
pub use model::HintModel;
pub(crate) use model::{Architecture, Profile};
pub(crate) use mover::Mover;
pub(crate) use pace::Pace;
pub use probabilities::{Hint, PieceHint};
pub(crate) use repertoire::{Opening, OpeningGame, Repertoire};
pub(crate) use sparse::GRAIN;
