//! Each network in Burn, with its loss.

mod board;
mod choices;
pub(super) mod eval;
mod hint;
mod paper;

pub(crate) use eval::EvalLearner;
pub(crate) use hint::HintLearner;
