//! Whose games they are: names, order, duplicates, speeds and ratings.

mod career;
mod census;
mod clocks;
mod duplicates;
mod filter;
mod holdout;
mod latest;
mod names;
mod occasion;
mod phase;
mod ratings;
mod selector;
mod time_control;

pub(crate) use career::{Appearance, Candidates, Career, CareerBuilder};
pub(crate) use census::Census;
pub(crate) use filter::Filter;
pub(crate) use holdout::Holdout;
pub(crate) use latest::Latest;
pub(crate) use occasion::{DRILL_ANNOTATOR, POOL_TAG, Speed};
pub(crate) use phase::{OPENING_PLIES, Phase};
pub(crate) use ratings::{PlayerRating, RatingHistory, RatingOrigin, RatingSource};
pub(crate) use selector::{SelectedGame, Selector};
