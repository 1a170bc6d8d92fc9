//! What a person will play. People play natural moves that survive a look, and the stronger they are, the further
//! they look.
//!
//! The hint net names the natural moves, and `scout` gives them a short search. What it finds is a `survey`, whose
//! `inputs` the second stage in `net` turns into probabilities.

mod forecaster;
mod inputs;
mod ladder;
mod net;
mod scout;
mod survey;
#[cfg(test)]
mod tests;

pub use forecaster::Forecaster;
pub(crate) use inputs::INPUTS;
pub(crate) use ladder::Ladder;
pub(crate) use net::SecondStage;
pub(crate) use survey::Survey;
