//! What the hint networks have in common: they choose one of several things.

use burn_tensor::Tensor;

use crate::{hint::WEIGHT_ONE, train::weights::Spec};

/// The logit of a choice that does not exist.
pub(super) const IMPOSSIBLE: f32 = -1000.0;

/// A matrix of a hint net, which starts small enough not to swamp what it feeds.
pub(super) fn spec(name: &'static str, shape: [usize; 2], is_sparse: bool) -> Spec {
    let spread = if is_sparse { 0.05 } else { (shape[0] as f32).sqrt().recip() };
    Spec { name, shape, is_sparse, spread, one: WEIGHT_ONE, limit: i16::MAX, pace: if is_sparse { 1.0 } else { 0.4 } }
}

/// The logits of a chunk, a row for each sample, and the column of what was played in each.
pub(crate) struct Choices {
    pub(crate) logits: Tensor<2>,
    pub(super) played: Vec<usize>,
}
