//! An embedding that sums the rows of each sample's active inputs.

use burn::{
    module::{Module, Param},
    tensor::{Tensor, activation::relu},
};

use super::{Bags, SparseMatrix, Tape, operation::with_gradient, sparse::sum_rows_on_cpu};
use crate::train::device::{CpuMatrix, Device};

/// Its width is a multiple of [`STRIP`](super::STRIP).
#[derive(Module, Debug)]
pub(crate) struct EmbeddingBag {
    pub(super) weight: Param<Tensor<2>>,
}

/// Bags, in the form that a device wants.
pub(crate) enum Lookup {
    Bags(Bags),
    Matrix(SparseMatrix),
}

impl Lookup {
    /// For a table of so many `rows`.
    pub(crate) fn new(bags: Bags, rows: usize, device: &Device) -> Self {
        if device.has_cpu_kernels { Self::Bags(bags) } else { Self::Matrix(SparseMatrix::new(bags, rows)) }
    }
}

impl EmbeddingBag {
    /// A row for each bag: the `relu` of its sum.
    pub(crate) fn rectified(&self, lookup: Lookup, tape: &Tape) -> Tensor<2> {
        let (table, id, tape) = (self.weight.val(), self.weight.id, tape.clone());
        let bags = match lookup {
            Lookup::Matrix(matrix) => return relu(matrix.times(table)),
            Lookup::Bags(bags) => bags,
        };
        let mut sums = CpuMatrix::new(sum_rows_on_cpu(&bags, table.clone()));
        sums.values_mut().iter_mut().for_each(|sum| *sum = sum.max(0.0));
        let neurons = sums.into_tensor();
        with_gradient([table], neurons.clone(), move |slopes| {
            let mut slopes = CpuMatrix::new(slopes);
            for (slope, &neuron) in slopes.values_mut().iter_mut().zip(CpuMatrix::new(neurons).iter()) {
                *slope *= f32::from(neuron > 0.0);
            }
            tape.record(id, bags, slopes.into_tensor());
            [None]
        })
    }
}
