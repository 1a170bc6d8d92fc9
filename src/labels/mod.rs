//! What the evaluation and the forecast's second stage learn from: positions that our own search has scored.

mod label;
mod labeller;

pub(crate) use label::Label;
pub(crate) use labeller::{Labeller, Trust, chunk_rng, survey_game};
