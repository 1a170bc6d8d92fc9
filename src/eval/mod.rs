//! How good a position is: an NNUE, which is a quantised network that is updated move by move.

mod accumulator;
mod endgame;
mod features;
mod kpk;
mod nnue;
mod optimism;
mod patterns;
mod policy;
mod policy_inputs;
mod refresh;
mod score;

pub(crate) use accumulator::Evaluator;
pub(crate) use endgame::is_known_draw;
pub(crate) use features::{FEATURES, MAX_KING_BUCKETS, OUTPUT_BUCKETS, Perspective, output_bucket};
pub(crate) use kpk::is_won as is_won_by_pawn;
pub(crate) use nnue::{Nnue, Shape};
pub(crate) use optimism::Optimism;
pub(crate) use patterns::{PATTERN_ROWS, Patterns};
pub(crate) use policy::{Policy, Surprises};
#[cfg(feature = "train")]
pub(crate) use policy_inputs::{PolicyInput, PolicyView};
pub(crate) use score::MAX_PLY;
pub use score::Score;
