//! Choosing moves as somebody would: at a rating, as a player's double, in a style, or against a person. It steers play only through the
//! engine's limits.

mod etiquette;
mod odds;
mod opponent;
mod person;
mod practical_play;
mod scoresheet;
mod second_look;
mod style;
mod time_control;

pub use odds::Odds;
pub(crate) use opponent::Opponent;
pub(crate) use practical_play::PracticalPlay;
pub use scoresheet::Player;
pub(crate) use scoresheet::{Conclusion, Identity, Scoresheet};
pub(crate) use second_look::PLAYABLE_RATINGS;
pub(crate) use style::Style;
pub use time_control::TimeControl;
