//! What the hint nets and the second stage have in common: they choose one of several things.

use burn_tensor::{Tensor, activation::log_softmax};

use crate::{
    hint::WEIGHT_ONE,
    train::{graph::Graph, weights::Spec},
};

/// A matrix of such a net, which starts small enough not to swamp what it feeds.
pub(super) fn spec(name: &'static str, shape: [usize; 2], is_sparse: bool) -> Spec {
    let spread = if is_sparse { 0.05 } else { (shape[0] as f32).sqrt().recip() };
    Spec {
        name,
        shape,
        is_sparse,
        spread,
        blank_rows: [0, 0],
        one: WEIGHT_ONE,
        limit: i16::MAX,
        pace: if is_sparse { 1.0 } else { 0.4 },
    }
}

/// The logits of a chunk, a row for each sample, and the column of what was played in each.
pub(crate) struct Choices {
    pub(crate) logits: Tensor<2>,
    pub(super) played: Vec<usize>,
}

impl Choices {
    /// The summed cross-entropy, in which each sample counts for its `weight`.
    pub(super) fn loss(self, graph: &Graph, weight: impl Fn(usize) -> f32) -> Tensor<1> {
        let targets = self.played.into_iter().enumerate().map(|(row, column)| (row, column, weight(row)));
        cross_entropy(graph, self.logits, targets)
    }
}

/// Each target is a row, a column, and how much that choice counts.
pub(super) fn cross_entropy(
    graph: &Graph,
    logits: Tensor<2>,
    targets: impl Iterator<Item = (usize, usize, f32)>,
) -> Tensor<1> {
    let [rows, columns] = logits.dims();
    let mut weights = vec![0.0; rows * columns];
    for (row, column, weight) in targets {
        weights[row * columns + column] -= weight;
    }
    (log_softmax(logits, 1) * graph.constant(weights, columns)).sum()
}
