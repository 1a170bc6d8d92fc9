//! Playing against a person, who will not always find the best reply.
//!
//! The `opponent_model` forecasts their `replies`, and the `lookahead` works out what each of our moves should gain by them. Their
//! `track_record` in the game says how far to trust that.

mod lookahead;
mod opponent_model;
mod replies;
#[cfg(test)]
mod tests;
mod track_record;

pub(crate) use lookahead::{Lookahead, Prospect};
pub use opponent_model::OpponentModel;
pub(crate) use track_record::{TrackRecord, Trust};
