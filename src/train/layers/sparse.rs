//! The product of a sparse matrix of ones with a dense one, on any device.
//!
//! Burn's `select` would do, but on a GPU its gradient goes through the indices one after another. Here the gradient
//! is a product too, with the transpose, which is made on the CPU while the batch waits.

use burn::tensor::Tensor;

use super::{Bags, operation::with_gradient};
use crate::{
    net::Cpu,
    train::device::{CpuMatrix, matrix_on},
};

/// A row may be in nearly every bag. Its slopes are summed this many at a time, so that no thread has long to work.
const SEGMENT: u32 = 512;

pub(crate) struct SparseMatrix {
    bags: Bags<u32>,
    /// The bags that each row is in, cut into segments.
    segments: Bags<u32>,
    /// Each row's segments.
    by_row: Bags<u32>,
}

impl SparseMatrix {
    /// For a dense matrix of so many `rows`.
    pub(crate) fn new<Row: Copy + Into<u32>>(bags: Bags<Row>, rows: usize) -> Self {
        let bags = Bags { rows: bags.rows.into_iter().map(Into::into).collect::<Vec<u32>>(), ends: bags.ends };
        let mut places = vec![0; rows];
        for &row in &bags.rows {
            places[row as usize] += 1;
        }
        let (mut segments, mut by_row) = (Bags { rows: vec![0; bags.rows.len()], ends: Vec::new() }, Bags::default());
        let mut end = 0;
        for place in &mut places {
            let (start, first) = (end, segments.len() as u32);
            end += std::mem::replace(place, start);
            segments.ends.extend((start..end).step_by(SEGMENT as usize).map(|from| end.min(from + SEGMENT)));
            by_row.push(first..segments.len() as u32);
        }
        for (bag, rows) in (0..).zip(bags.iter()) {
            for &row in rows {
                segments.rows[places[row as usize] as usize] = bag;
                places[row as usize] += 1;
            }
        }
        Self { bags, segments, by_row }
    }

    /// One that picks these of so many `rows`, each as often as it is named.
    pub(crate) fn picking(picks: impl IntoIterator<Item = usize>, rows: usize) -> Self {
        let mut bags = Bags::default();
        picks.into_iter().for_each(|row| bags.push([row as u32]));
        Self::new(bags, rows)
    }

    /// A row for each bag: the sum of its rows of `dense`.
    pub(crate) fn times(self, dense: Tensor<2>) -> Tensor<2> {
        let Self { bags, segments, by_row } = self;
        let (sums, shape) = (sum_rows(bags, dense.clone().without_autodiff()), dense.dims());
        with_gradient([dense], sums, move |slopes| {
            let is_empty = segments.rows.is_empty();
            [Some(if is_empty {
                Tensor::zeros(shape, &slopes.device())
            } else {
                sum_rows(by_row, sum_rows(segments, slopes))
            })]
        })
    }
}

#[cfg_attr(not(feature = "gpu"), expect(clippy::needless_pass_by_value, reason = "a GPU takes the bags"))]
fn sum_rows(bags: Bags<u32>, dense: Tensor<2>) -> Tensor<2> {
    #[cfg(feature = "gpu")]
    if super::gpu_kernel::is_on_gpu(&dense) {
        return super::gpu_kernel::sum_rows(bags, dense);
    }
    sum_rows_on_cpu(&bags, dense)
}

pub(super) fn sum_rows_on_cpu<Row: Copy + Into<u32>>(bags: &Bags<Row>, dense: Tensor<2>) -> Tensor<2> {
    let (width, device, dense) = (dense.dims()[1], dense.device().without_autodiff(), CpuMatrix::new(dense));
    let sums = Cpu::detect().run_widest(
        #[inline(always)]
        |_| bags.sums(&dense, width),
    );
    matrix_on(&device, sums, width)
}
