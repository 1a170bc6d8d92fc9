//! One training step: Burn differentiates the loss, chunk by chunk, and its optimiser takes the sum.
//!
//! Burn's embedding layer is far too slow for sparse inputs. So the active rows are summed here and
//! handed to Burn as a leaf, and the leaf's gradient is scattered back to them.

use burn::{
    optim::AdamW,
    tensor::{Device, Tensor},
};
use rayon::prelude::*;

use super::{
    Learner,
    weights::{STRIP, Strip, Weights, tensor, values_of},
};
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
    fn iter(&self) -> impl Iterator<Item = &[u16]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.rows[std::mem::replace(&mut start, end as usize)..end as usize])
    }
}

/// A function applied to a sum of rows while it is still in registers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activation {
    None,
    /// `clamp(x, 0, 1)²`
    SquaredClipped,
}

/// A tensor that Burn differentiates with respect to.
struct Leaf {
    parameter: usize,
    tensor: Tensor<2>,
    /// For a sum of rows: which ones, and the activation.
    sum: Option<(Bags, Activation)>,
}

/// A leaf's share of the gradient: for a sum of rows, one row for each bag.
struct Share {
    parameter: usize,
    bags: Option<Bags>,
    values: Vec<f32>,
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
                        if activation == Activation::SquaredClipped {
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

    fn differentiate(self, loss: &Tensor<1>) -> Vec<Share> {
        let mut gradients = loss.backward();
        let share = |Leaf { parameter, tensor, sum }| {
            let mut values = values_of(tensor.grad_remove(&mut gradients)?);
            let (bags, activation) = sum.unzip();
            if activation == Some(Activation::SquaredClipped) {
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
fn add(sum: &mut [f32], row: &[f32]) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += value;
    }
}

/// Trains on one batch, and returns its mean loss. A loss that is not finite changes nothing.
pub(super) fn train_on<L: Learner>(
    learner: &L,
    weights: &mut Weights,
    optimiser: &AdamW,
    rate: f64,
    batch: &[L::Sample],
) -> f32 {
    let ordered = learner.arrange(batch);
    let differentiate = |chunk: &[&L::Sample]| {
        let mut graph = Graph::new(weights);
        let loss = learner.loss(&mut graph, chunk).div_scalar(batch.len() as f32);
        let shares = graph.differentiate(&loss);
        (loss.into_scalar::<f32>(), shares)
    };
    let (losses, shares): (Vec<f32>, Vec<Vec<Share>>) =
        ordered.par_chunks(L::CHUNK).with_max_len(1).map(differentiate).unzip();
    let loss: f32 = losses.iter().sum();
    if loss.is_finite() {
        weights.0.par_iter_mut().enumerate().for_each(|(number, parameter)| {
            let (spec, strips) = (&parameter.spec, parameter.strips.len());
            parameter.strips.par_iter_mut().enumerate().with_max_len(1).for_each(|(index, strip)| {
                let own = shares.iter().flatten().filter(|share| share.parameter == number);
                strip.step(spec, optimiser, rate, gather(strip, (index, strips), own));
            });
        });
    }
    loss
}

/// The gradient of the strip that is `index` of `strips`, summed in the order of the samples.
fn gather<'s>(strip: &Strip, (index, strips): (usize, usize), shares: impl Iterator<Item = &'s Share>) -> Vec<f32> {
    let mut gradient = vec![0.0; strip.values.len()];
    Cpu::detect().run(
        #[inline(always)]
        || {
            for share in shares {
                let Some(bags) = &share.bags else {
                    add(&mut gradient, &share.values);
                    continue;
                };
                let table = gradient.as_chunks_mut::<STRIP>().0;
                for (rows, &part) in
                    bags.iter().zip(share.values.as_chunks::<STRIP>().0[index..].iter().step_by(strips))
                {
                    for &row in rows {
                        add(&mut table[usize::from(row)], &part);
                    }
                }
            }
        },
    );
    gradient
}
