//! The loss of a net that chooses one of several things.

use burn::tensor::{Tensor, loss::cross_entropy_with_logits};

use super::Tape;

/// How much each choice of some samples counts: a row for each sample, and a column for each choice.
pub(crate) struct Targets {
    weights: Vec<f32>,
    columns: usize,
}

impl Targets {
    /// Each sample has a list of its choices' columns and weights.
    pub(crate) fn new<List: IntoIterator<Item = (usize, f32)>>(
        columns: usize,
        samples: impl Iterator<Item = List>,
    ) -> Self {
        let mut weights = Vec::new();
        for list in samples {
            let start = weights.len();
            weights.resize(start + columns, 0.0);
            list.into_iter().for_each(|(column, weight)| weights[start + column] += weight);
        }
        Self { weights, columns }
    }

    /// The mean over the samples.
    pub(crate) fn cross_entropy(self, logits: Tensor<2>, tape: &Tape) -> Tensor<1> {
        cross_entropy_with_logits(logits, tape.constant(self.weights, self.columns))
    }
}
