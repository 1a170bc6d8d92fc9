//! The computation for one chunk of samples, and its gradient.
//!
//! What is sparse is computed beside Burn and handed to it as a leaf, whose gradient is then carried back by hand.

use burn_tensor::{Device, Tensor};

use super::{
    bags::Bags,
    move_layer::{MoveBags, MoveLayer},
    weights::{STRIP, Weights, tensor, values_of},
};
use crate::net::Cpu;

/// A [`MoveLayer`] between the tensors that feed it and the leaf that it feeds.
struct Splice {
    parameter: usize,
    layer: MoveLayer,
    bias: Tensor<2>,
    query: Tensor<2>,
    logits: Tensor<2>,
}

/// A tensor that Burn differentiates with respect to.
struct Leaf {
    parameter: usize,
    tensor: Tensor<2>,
    /// For a sum of rows: which ones.
    bags: Option<Bags>,
}

/// A leaf's share of the gradient: for a sum of rows, one row for each bag.
pub(super) struct Share {
    pub(super) parameter: usize,
    pub(super) bags: Option<Bags>,
    pub(super) values: Vec<f32>,
}

/// Builds the computation for one chunk of samples.
pub(crate) struct Graph<'w> {
    pub(super) cpu: Cpu,
    weights: &'w Weights,
    device: Device,
    leaves: Vec<Leaf>,
    splice: Option<Splice>,
}

impl<'w> Graph<'w> {
    pub(super) fn new(weights: &'w Weights) -> Self {
        Self { cpu: Cpu::detect(), weights, device: Device::flex().autodiff(), leaves: Vec::new(), splice: None }
    }

    pub(super) fn constant(&self, values: Vec<f32>, columns: usize) -> Tensor<2> {
        tensor(values, columns, &self.device)
    }

    /// A dense matrix, by its place in the learner's specs.
    pub(super) fn dense(&mut self, parameter: usize) -> Tensor<2> {
        let strip = &self.weights.0[parameter].strips[0];
        self.leaf(parameter, strip.values.clone(), strip.columns, None)
    }

    /// A dense layer whose last row is its bias.
    pub(super) fn linear(&mut self, parameter: usize, input: Tensor<2>) -> Tensor<2> {
        let ones = Tensor::ones([input.dims()[0], 1], &self.device);
        Tensor::cat(vec![input, ones], 1).matmul(self.dense(parameter))
    }

    /// A row for each bag: the rectified sum of its rows of a sparse matrix.
    pub(super) fn sum_rows(&mut self, parameter: usize, bags: Bags) -> Tensor<2> {
        let strips = &self.weights.0[parameter].strips;
        let sums = self.cpu.run(
            #[inline(always)]
            || {
                let mut sums = bags.sums(strips);
                for sum in &mut sums {
                    *sum = sum.max(0.0);
                }
                sums
            },
        );
        self.leaf(parameter, sums, strips.len() * STRIP, Some(bags))
    }

    /// The logits of a [`MoveLayer`], a row for each sample. They must be all that `bias` and `query` lead to.
    pub(super) fn score_moves(
        &mut self,
        parameter: usize,
        bags: MoveBags,
        bias: Tensor<2>,
        query: Tensor<2>,
    ) -> Tensor<2> {
        let strips = &self.weights.0[parameter].strips;
        let [biases, queries] = [&bias, &query].map(|tensor| values_of(tensor.clone().inner()));
        let (layer, logits) = self.cpu.run(
            #[inline(always)]
            || MoveLayer::forward(bags, strips, &biases, queries, strips.len() * STRIP),
        );
        let logits = self.constant(logits, layer.columns).require_grad();
        self.splice = Some(Splice { parameter, layer, bias, query, logits: logits.clone() });
        logits
    }

    fn leaf(&mut self, parameter: usize, values: Vec<f32>, columns: usize, bags: Option<Bags>) -> Tensor<2> {
        let tensor = self.constant(values, columns).require_grad();
        self.leaves.push(Leaf { parameter, tensor: tensor.clone(), bags });
        tensor
    }

    pub(super) fn differentiate(mut self, loss: &Tensor<1>) -> Vec<Share> {
        let mut gradients = loss.backward();
        let mut shares = Vec::new();
        if let Some(Splice { parameter, mut layer, bias, query, logits }) = self.splice.take()
            && let Some(logit_slopes) = logits.grad_remove(&mut gradients).map(values_of)
        {
            let slopes = self.cpu.run(
                #[inline(always)]
                || layer.backward(&logit_slopes),
            );
            shares.push(Share { parameter, bags: Some(layer.bags.pieces), values: slopes.pieces });
            shares.push(Share { parameter, bags: Some(layer.bags.moves), values: slopes.moves });
            // This has the loss's gradient in all that lies before the splice.
            let weigh = |tensor: Tensor<2>, slopes| tensor.reshape([1, -1]).matmul(self.constant(slopes, 1));
            gradients = (weigh(bias, slopes.bias) + weigh(query, slopes.query)).backward();
        }
        for Leaf { parameter, tensor, bags } in self.leaves {
            let Some(mut values) = tensor.grad_remove(&mut gradients).map(values_of) else { continue };
            if bags.is_some() {
                let outputs = values_of(tensor.inner());
                self.cpu.run(
                    #[inline(always)]
                    || {
                        for (gradient, &output) in values.iter_mut().zip(&outputs) {
                            *gradient *= f32::from(output > 0.0);
                        }
                    },
                );
            }
            shares.push(Share { parameter, bags, values });
        }
        shares
    }
}
