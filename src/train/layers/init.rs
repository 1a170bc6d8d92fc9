//! New layers. Their weights are drawn on the CPU, so that a seed gives the same net on every device.

use std::ops::Range;

use burn::{module::Param, nn::Linear, tensor::Tensor};
use fastrand::Rng;

use super::EmbeddingBag;
use crate::train::Device;

/// Small enough that a sum of some dozens of rows does not swamp what it feeds.
const EMBEDDING_SPREAD: f32 = 0.05;

pub(crate) struct Init<'a> {
    pub(crate) rng: Rng,
    pub(crate) device: &'a Device,
}

impl Init<'_> {
    /// Each weight is drawn evenly from ± the `spread` of its row.
    fn draw(&mut self, [rows, columns]: [usize; 2], spread: impl Fn(usize) -> f32) -> Tensor<2> {
        let spreads = (0..rows).flat_map(|row| std::iter::repeat_n(spread(row), columns));
        self.device.matrix(spreads.map(|spread| (2.0 * self.rng.f32() - 1.0) * spread).collect(), columns)
    }

    pub(crate) fn matrix(&mut self, shape: [usize; 2], spread: f32) -> Param<Tensor<2>> {
        Param::from_tensor(self.draw(shape, |_| spread).autodiff())
    }

    pub(crate) fn linear(&mut self, inputs: usize, outputs: usize) -> Linear {
        let spread = ((inputs + 1) as f32).sqrt().recip();
        let weight = self.matrix([inputs, outputs], spread);
        let bias = self.draw([1, outputs], |_| spread).reshape([outputs]);
        Linear { weight, bias: Some(Param::from_tensor(bias.autodiff())) }
    }

    /// The `blank` rows start at zero, so that they do nothing unless they are trained.
    pub(crate) fn embedding(&mut self, shape: [usize; 2], blank: &[Range<usize>]) -> EmbeddingBag {
        let weight =
            self.draw(shape, |row| if blank.iter().any(|rows| rows.contains(&row)) { 0.0 } else { EMBEDDING_SPREAD });
        EmbeddingBag { weight: Param::from_tensor(weight.autodiff()) }
    }
}
