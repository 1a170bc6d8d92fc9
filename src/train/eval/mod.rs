//! Fitting the evaluation. It sees far more samples than any other net, and Burn's overhead would be most of the time, so
//! its gradient is worked by hand.
//!
//! `learner` declares the matrices and takes the steps, `snapshot` is the net as one step reads it, `pass` and
//! `policy_pass` go through it and back, `lambda_returns` sets the targets, and `interleaved` their order.

mod interleaved;
mod lambda_returns;
mod learner;
mod pass;
mod policy_pass;
mod scatter;
mod snapshot;
#[cfg(test)]
mod tests;

pub(crate) use interleaved::Interleaved;
pub(crate) use lambda_returns::LambdaReturns;
pub(crate) use learner::EvalLearner;

/// The matrices, by their place in the specs. `HIDDEN` is what all king buckets share, and `KING` what each adds to it.
const HIDDEN: usize = 0;
const OUTPUT: usize = 1;
const OUTPUT_BIAS: usize = 2;
const KING: usize = 3;
const POLICY: usize = 4;
const POLICY_BIAS: usize = 5;
const PATTERNS: usize = 6;
