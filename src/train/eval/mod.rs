//! Fitting the evaluation.
//!
//! `net` is the Burn module, and `learner` makes, grows and exports it. It sees far more samples than any other net, so
//! on the CPU its whole gradient is a `kernel` of ours. `lambda_returns` sets the targets, and `interleaved` their order.

mod interleaved;
mod kernel;
mod lambda_returns;
mod learner;
mod net;
mod pass;
mod policy_pass;
mod scatter;
mod snapshot;
mod targets;
#[cfg(test)]
mod tests;

pub(crate) use interleaved::Interleaved;
pub(crate) use lambda_returns::LambdaReturns;
pub(crate) use learner::EvalLearner;
