//! The gradients of tables on the CPU. A chunk uses few of a table's rows, so a whole gradient for each would cost
//! far more than the chunk itself.

use std::sync::mpsc::{self, Receiver, Sender};

use burn::{module::ParamId, tensor::Tensor};
use rayon::prelude::*;

use super::{Bags, STRIP};
use crate::{
    net::Cpu,
    train::device::{CpuMatrix, Device},
};

/// A part of a table's gradient: the slopes of some sums of its rows.
pub(crate) struct Share {
    pub(crate) table: ParamId,
    pub(super) bags: Bags,
    pub(super) slopes: CpuMatrix,
}

/// What a net needs on one chunk's way through it and back.
#[derive(Clone)]
pub(crate) struct Tape {
    device: Device,
    shares: Sender<Share>,
}

impl Tape {
    /// The shares arrive during the backward pass.
    pub(crate) fn new(device: &Device) -> (Self, Receiver<Share>) {
        let (shares, receiver) = mpsc::channel();
        (Self { device: device.clone(), shares }, receiver)
    }

    pub(crate) fn constant(&self, values: Vec<f32>, columns: usize) -> Tensor<2> {
        self.device.matrix(values, columns).autodiff()
    }

    pub(super) fn record(&self, table: ParamId, bags: Bags, slopes: Tensor<2>) {
        let _ = self.shares.send(Share { table, bags, slopes: CpuMatrix::new(slopes) });
    }
}

/// A table's gradient, in [strips](STRIP) that hold only the rows that were used.
pub(crate) struct TableGradient {
    /// Each row's place in a strip. All that were not used share one, of zeros.
    places: Vec<u16>,
    strips: Vec<Vec<f32>>,
}

impl TableGradient {
    /// For a table of this shape.
    pub(crate) fn sum(mut shares: Vec<Share>, [rows, columns]: [usize; 2]) -> Self {
        let (mut places, mut used) = (vec![0; rows], 1);
        for &row in shares.iter().flat_map(|share| &share.bags.rows) {
            places[usize::from(row)] = 1;
        }
        for place in places.iter_mut().filter(|place| **place > 0) {
            (*place, used) = (used, used + 1);
        }
        shares.par_iter_mut().for_each(|share| {
            share.bags.rows.iter_mut().for_each(|row| *row = places[usize::from(*row)]);
        });
        let strips = columns / STRIP;
        let strip = |index| {
            let mut gradient = vec![0.0; usize::from(used) * STRIP];
            Cpu::detect().run_widest(
                #[inline(always)]
                |_| {
                    for share in &shares {
                        share.bags.scatter(&share.slopes, (index, strips), &mut gradient);
                    }
                },
            );
            gradient
        };
        Self { strips: (0..strips).into_par_iter().with_max_len(1).map(strip).collect(), places }
    }

    /// From `strips` that hold all of so many `rows`.
    pub(crate) fn of_all(rows: usize, strips: Vec<Vec<f32>>) -> Self {
        Self { places: (0..rows as u16).collect(), strips }
    }

    /// A row's slopes, strip by strip.
    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = &[f32; STRIP]> {
        let place = usize::from(self.places[row]);
        self.strips.iter().map(move |strip| &strip.as_chunks().0[place])
    }
}
