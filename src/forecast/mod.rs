//! What a person will play. People play natural moves that survive a look, and the stronger they are, the further
//! they look.
//!
//! The hint net names the natural moves, and `candidate_search` gives them a short search. What it finds is a `survey`, whose
//! `inputs` the second stage in `net` turns into probabilities.

mod by_rating;
mod candidate_search;
mod forecaster;
mod inputs;
mod net;
mod nets;
mod survey;
#[cfg(test)]
mod tests;

pub use by_rating::ByRating;
pub use forecaster::Forecaster;
pub(crate) use inputs::INPUTS;
pub(crate) use net::SecondStage;
pub use nets::Nets;
pub(crate) use survey::Survey;
