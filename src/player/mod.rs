//! Choosing moves as somebody would: at a rating, or in a style. It steers play only through the engine's limits.

mod practice;
mod strength;
mod style;

pub(crate) use practice::{Conclusion, Player, Practice};
pub(crate) use strength::Elo;
pub(crate) use style::Style;
