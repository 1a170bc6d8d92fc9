//! What a person will play. People play natural moves that survive a look, and the stronger they are, the further
//! they look.
//!
//! The hint net names the natural moves, and `candidate_search` gives them a short search. What it finds is a `survey`, whose
//! `inputs` the second stage turns into probabilities. Two more `small_net`s forecast the `thinking_time` and the `chances`.

mod by_rating;
mod candidate_search;
mod chances;
mod example;
mod forecaster;
mod inputs;
mod nets;
mod overview;
mod small_net;
mod survey;
#[cfg(test)]
mod tests;
mod thinking_time;
mod units;

pub use by_rating::ByRating;
pub use chances::Chances;
pub(crate) use example::Example;
pub(crate) use forecaster::Forecast;
pub use forecaster::Forecaster;
pub use nets::Nets;
pub(crate) use small_net::{SmallNet, Target};
pub(crate) use survey::Survey;
pub use thinking_time::ThinkingTime;
