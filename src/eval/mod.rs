//! How good a position is: an NNUE, which is a quantised network that is updated move by move.

mod accumulator;
mod endgame;
mod features;
mod nnue;
mod score;

pub(crate) use accumulator::Evaluator;
pub(crate) use features::{FEATURES, OUTPUT_BUCKETS, Perspective, output_bucket};
pub(crate) use nnue::Nnue;
pub(crate) use score::MAX_PLY;
pub use score::Score;
