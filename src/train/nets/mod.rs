//! The hint nets and the forecast in Burn, with their losses.

mod board;
mod choices;
mod forecast;
mod hint;
mod paper;
#[cfg(test)]
mod tests;
mod tutor;

pub(crate) use forecast::ForecastLearner;
pub(crate) use hint::HintLearner;
pub(crate) use tutor::Tutor;
