//! How good a position is: an incrementally updated, quantised network.

mod accumulator;
mod bare_king;
mod features;
mod network;
mod score;

pub(crate) use accumulator::Evaluator;
pub(crate) use features::{FEATURES, OUTPUT_BUCKETS, Perspective, output_bucket};
pub(crate) use network::EvalNet;
pub(crate) use score::MAX_PLY;
pub use score::Score;
