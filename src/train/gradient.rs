//! A batch's loss and its gradient.

use std::collections::HashMap;

use burn::{
    module::{Module, ModuleVisitor, Param, ParamId},
    tensor::{Gradients, Tensor},
};
use rayon::prelude::*;

use super::{
    Device,
    layers::{Share, TableGradient, Tape},
    weights::{Parameter, as_matrix, map_parameters, parameters_of},
};

pub(crate) struct Gradient {
    /// The mean over the batch.
    pub(super) loss: Tensor<1>,
    /// Each in the shape of its [`Parameter`].
    pub(super) tensors: HashMap<ParamId, Tensor<2>>,
    /// Those of the tables on the CPU.
    pub(super) tables: HashMap<ParamId, TableGradient>,
}

/// A batch as a net's inputs, chunk by chunk. Each has its share of the samples.
pub(crate) struct Chunks<Input>(Vec<(Input, f32)>);

impl<Input: Send> Chunks<Input> {
    pub(super) fn new<S: Sync>(samples: &[S], size: usize, input: impl Fn(&[S]) -> Input + Sync) -> Self {
        let chunk = |chunk: &[S]| (input(chunk), chunk.len() as f32 / samples.len() as f32);
        Self(samples.par_chunks(size).with_max_len(1).map(chunk).collect())
    }

    /// `loss` is a chunk's mean. Their gradients are added in order, so the sum is the same on any number of cores.
    pub(super) fn differentiate<Net: Module + Sync>(
        self,
        net: &Net,
        device: &Device,
        loss: impl Fn(&Net, Input, &Tape) -> Tensor<1> + Sync,
    ) -> Gradient {
        let differentiate = |(input, share): (Input, f32)| {
            // Each chunk has a graph of its own, on the same numbers.
            let net = map_parameters(net.clone(), |parameter| parameter.tensor);
            let (tape, shares) = Tape::new(device);
            let loss = loss(&net, input, &tape) * share;
            let mut collector = Collector { gradients: loss.backward(), tensors: Vec::new() };
            net.visit(&mut collector);
            (loss.without_autodiff(), collector.tensors, shares.try_iter().collect::<Vec<_>>())
        };
        let chunks: Vec<_> = if device.has_cpu_kernels {
            self.0.into_par_iter().with_max_len(1).map(differentiate).collect()
        } else {
            self.0.into_iter().map(differentiate).collect()
        };

        let (mut losses, mut tensors) = (Vec::new(), HashMap::new());
        let mut shares: HashMap<ParamId, Vec<Share>> = HashMap::new();
        for (loss, own_tensors, own_shares) in chunks {
            losses.push(loss);
            for share in own_shares {
                shares.entry(share.table).or_default().push(share);
            }
            for (id, tensor) in own_tensors {
                let sum = tensors.remove(&id).into_iter().fold(tensor, |one, other| device.add(one, other));
                tensors.insert(id, sum);
            }
        }
        let own_shares = |Parameter { id, tensor, .. }| Some((id, shares.remove(&id)?, tensor.dims()));
        let tables: Vec<_> = parameters_of(net).into_iter().filter_map(own_shares).collect();
        let tables = tables.into_par_iter().map(|(id, shares, shape)| (id, TableGradient::sum(shares, shape)));
        Gradient { loss: Tensor::cat(losses, 0).sum(), tensors, tables: tables.collect() }
    }
}

struct Collector {
    gradients: Gradients,
    tensors: Vec<(ParamId, Tensor<2>)>,
}

impl ModuleVisitor for Collector {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        self.tensors.extend(param.val().grad_remove(&mut self.gradients).map(|tensor| (param.id, as_matrix(tensor))));
    }
}
