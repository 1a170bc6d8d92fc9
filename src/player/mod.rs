//! Choosing moves as somebody would: at a rating, as a player's double, or in a style. It steers play only through the
//! engine's limits.

mod etiquette;
mod person;
mod practice;
mod strength;
mod style;
mod time_control;

pub(crate) use etiquette::Etiquette;
pub(crate) use practice::{Conclusion, Opponent, Player, Practice};
pub(crate) use strength::PLAYABLE_RATINGS;
pub(crate) use style::Style;
pub(crate) use time_control::TimeControl;
