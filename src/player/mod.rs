//! Choosing moves as somebody would: at a rating, as a player's double, or in a style. It steers play only through the
//! engine's limits.

mod etiquette;
mod opponent;
mod person;
mod scoresheet;
mod second_look;
mod style;
mod time_control;

pub(crate) use opponent::Opponent;
pub use scoresheet::Player;
pub(crate) use scoresheet::{Conclusion, Identity, Scoresheet};
pub(crate) use second_look::PLAYABLE_RATINGS;
pub(crate) use style::Style;
pub use time_control::TimeControl;
