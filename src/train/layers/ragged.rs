//! Samples that have different numbers of choices.

use burn::tensor::Tensor;

use super::{Bags, SparseMatrix, Tape};

/// The logit of a choice that does not exist.
pub(crate) const IMPOSSIBLE: f32 = -1000.0;

/// Leads from a row for each sample to a row for each choice, and back.
pub(crate) struct Ragged {
    samples: SparseMatrix,
    cells: SparseMatrix,
    mask: Vec<f32>,
    pub(crate) columns: usize,
}

impl Ragged {
    /// From how many choices each sample has.
    pub(crate) fn new(counts: &[usize]) -> Self {
        let columns = counts.iter().copied().max().unwrap_or(1);
        let (mut cells, mut mask, mut choices) = (Bags::<u32>::default(), Vec::new(), 0);
        for &count in counts {
            for column in 0..columns {
                cells.push((column < count).then_some((choices + column) as u32));
                mask.push(if column < count { 0.0 } else { IMPOSSIBLE });
            }
            choices += count;
        }
        let owners = counts.iter().enumerate().flat_map(|(sample, &count)| std::iter::repeat_n(sample, count));
        let samples = SparseMatrix::picking(owners, counts.len());
        Self { samples, cells: SparseMatrix::new(cells, choices), mask, columns }
    }

    /// Each choice's logit is the product of its row of `keys` with its sample's row of `queries`, plus any bias.
    /// They come as a row for each sample.
    pub(crate) fn logits(
        self,
        keys: Tensor<2>,
        queries: Tensor<2>,
        biases: Option<Tensor<2>>,
        tape: &Tape,
    ) -> Tensor<2> {
        let products = (keys * self.samples.times(queries)).sum_dim(1);
        let logits = biases.into_iter().fold(products, Tensor::add);
        self.cells.times(logits).reshape([-1, self.columns as i32]) + tape.constant(self.mask, self.columns)
    }
}
