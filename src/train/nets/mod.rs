//! Each network in Burn, with its loss.

mod board;
mod choices;
mod eval;
mod forecast;
mod hint;
mod paper;
#[cfg(test)]
mod tests;
mod tutor;

pub(crate) use eval::EvalLearner;
pub(crate) use forecast::ForecastLearner;
pub(crate) use hint::HintLearner;
pub(crate) use tutor::Tutor;
