//! The hint nets and the forecast in Burn, with their losses.

mod board;
mod forecast;
mod hint;
mod paper;
mod soft_target;
#[cfg(test)]
mod tests;

pub(crate) use forecast::ForecastLearner;
pub(crate) use hint::HintLearner;
pub(crate) use soft_target::SoftTargetLearner;
