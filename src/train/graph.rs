//! The computation for one chunk of samples, and its gradient.
//!
//! Burn's embedding layer is far too slow for sparse inputs. So the active rows are summed here and
//! handed to Burn as a leaf, and the leaf's gradient is scattered back to them.

use burn_tensor::{Device, Tensor};

use super::weights::{STRIP, Weights, tensor, values_of};
use crate::net::Cpu;

/// Lists of active rows, one after another.
#[derive(Default)]
pub(super) struct Bags {
    pub(super) rows: Vec<u16>,
    ends: Vec<u32>,
}

impl Bags {
    /// Makes a bag of the rows pushed since the last one.
    #[inline(always)]
    pub(super) fn close(&mut self) {
        self.ends.push(self.rows.len() as u32);
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = &[u16]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.rows[std::mem::replace(&mut start, end as usize)..end as usize])
    }
}

/// A function applied to a sum of rows while it is still in registers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activation {
    None,
    /// `clamp(x, 0, 1)²`
    ScRelu,
}

/// A tensor that Burn differentiates with respect to.
struct Leaf {
    parameter: usize,
    tensor: Tensor<2>,
    /// For a sum of rows: which ones, and the activation.
    sum: Option<(Bags, Activation)>,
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
}

impl<'w> Graph<'w> {
    pub(super) fn new(weights: &'w Weights) -> Self {
        Self { cpu: Cpu::detect(), weights, device: Device::flex().autodiff(), leaves: Vec::new() }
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

    /// A row for each bag: the activation of the sum of its rows of a sparse matrix.
    pub(super) fn sum_rows(&mut self, parameter: usize, bags: Bags, activation: Activation) -> Tensor<2> {
        let strips = &self.weights.0[parameter].strips;
        let mut sums = vec![[0.0; STRIP]; bags.ends.len() * strips.len()];
        self.cpu.run(
            #[inline(always)]
            || {
                for (index, strip) in strips.iter().enumerate() {
                    let table = strip.values.as_chunks::<STRIP>().0;
                    for (rows, out) in bags.iter().zip(sums[index..].iter_mut().step_by(strips.len())) {
                        let mut sum = [0.0_f32; STRIP];
                        for &row in rows {
                            add(&mut sum, &table[usize::from(row)]);
                        }
                        if activation == Activation::ScRelu {
                            for x in &mut sum {
                                *x = x.clamp(0.0, 1.0) * x.clamp(0.0, 1.0);
                            }
                        }
                        *out = sum;
                    }
                }
            },
        );
        self.leaf(parameter, sums.into_flattened(), strips.len() * STRIP, Some((bags, activation)))
    }

    fn leaf(
        &mut self,
        parameter: usize,
        values: Vec<f32>,
        columns: usize,
        sum: Option<(Bags, Activation)>,
    ) -> Tensor<2> {
        let tensor = self.constant(values, columns).require_grad();
        self.leaves.push(Leaf { parameter, tensor: tensor.clone(), sum });
        tensor
    }

    pub(super) fn differentiate(self, loss: &Tensor<1>) -> Vec<Share> {
        let mut gradients = loss.backward();
        let share = |Leaf { parameter, tensor, sum }| {
            let mut values = values_of(tensor.grad_remove(&mut gradients)?);
            let (bags, activation) = sum.unzip();
            if activation == Some(Activation::ScRelu) {
                let outputs = values_of(tensor.inner());
                self.cpu.run(
                    #[inline(always)]
                    || {
                        for (gradient, &output) in values.iter_mut().zip(&outputs) {
                            *gradient *= if output < 1.0 { 2.0 * output.sqrt() } else { 0.0 };
                        }
                    },
                );
            }
            Some(Share { parameter, bags, values })
        };
        self.leaves.into_iter().filter_map(share).collect()
    }
}

#[inline(always)]
pub(super) fn add(sum: &mut [f32], row: &[f32]) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += value;
    }
}
