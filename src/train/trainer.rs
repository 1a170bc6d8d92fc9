//! A net and its optimiser's state. Both stay on their device from step to step.

use std::collections::HashMap;

use burn::{module::ParamId, tensor::Tensor};

use super::{
    Assessment, Device, Learner, TrainError,
    data::rng_for,
    device::values_of,
    gradient::Gradient,
    layers::Init,
    optimiser::AdamW,
    weights::{Parameter, Weights, map_parameters, parameters_of},
};
use crate::net::ModelFile;

pub(super) struct Trainer<'a, L: Learner> {
    pub(super) learner: &'a L,
    pub(super) device: &'a Device,
    /// A step takes it out, so that its numbers are changed where they lie and not copied.
    net: Option<L::Net>,
    moments: HashMap<ParamId, [Tensor<2>; 2]>,
}

impl<'a, L: Learner> Trainer<'a, L> {
    /// With random weights, or those that go on `from` a stored net.
    pub(super) fn new(
        learner: &'a L,
        device: &'a Device,
        seed: u64,
        from: Option<&ModelFile>,
    ) -> Result<Self, TrainError> {
        let net = learner.new_net(&mut Init { rng: rng_for([seed]), device });
        let zeros = |Parameter { id, tensor, .. }| (id, [tensor.zeros_like(), tensor.zeros_like()]);
        let moments = parameters_of(&net).into_iter().map(zeros).collect();
        let mut trainer = Self { learner, device, net: Some(net), moments };
        if let Some(file) = from {
            let mut weights = trainer.weights()?;
            learner.inherit(&mut weights, file)?;
            trainer.set_weights(&weights);
        }
        Ok(trainer)
    }

    /// Trains on one batch, and returns its mean loss. After a loss that is not finite, the net is of no use.
    pub(super) fn step(&mut self, batch: L::Batch, optimiser: AdamW) -> Result<f32, TrainError> {
        let Gradient { loss, mut tensors, tables } = self.learner.differentiate(self.net(), batch, self.device);
        let mut update = |Parameter { field, id, tensor }| {
            let [means, squares] = self.moments.remove(&id).expect("each parameter has moments");
            let (state, spec) = ([tensor, means, squares], self.learner.spec(&field));
            let [tensor, means, squares] = if let Some(gradient) = tables.get(&id) {
                assert!(!tensors.contains_key(&id), "a table is read only through our layers");
                optimiser.update_table(state, gradient, spec)
            } else {
                let gradient = tensors.remove(&id).unwrap_or_else(|| state[0].zeros_like());
                let update = if self.device.has_cpu_kernels { AdamW::update_on_cpu } else { AdamW::update };
                update(optimiser, state, gradient, spec)
            };
            self.moments.insert(id, [means, squares]);
            tensor
        };
        self.net = self.net.take().map(|net| map_parameters(net, &mut update));
        Ok(values_of(loss)?[0])
    }

    pub(super) fn train_on(&mut self, samples: &[L::Sample], optimiser: AdamW) -> Result<f32, TrainError> {
        self.step(self.learner.prepare(samples, self.device), optimiser)
    }

    pub(super) fn export(&self, held_out: &[L::Sample]) -> Result<(ModelFile, Option<Assessment>), TrainError> {
        Ok(self.learner.export(&self.weights()?, held_out)?)
    }

    pub(super) fn weights(&self) -> Result<Weights, TrainError> {
        Weights::read(parameters_of(self.net()))
    }

    pub(super) fn set_weights(&mut self, weights: &Weights) {
        let mut tensors = weights.tensors(&parameters_of(self.net()), self.device).into_iter();
        self.net = self.net.take().map(|net| map_parameters(net, |old| tensors.next().unwrap_or(old.tensor)));
    }

    /// The weights, and the optimiser's two moments.
    pub(super) fn state(&self) -> Result<[Weights; 3], TrainError> {
        let moment = |which: usize| {
            let own =
                |parameter: Parameter| Parameter { tensor: self.moments[&parameter.id][which].clone(), ..parameter };
            Weights::read(parameters_of(self.net()).into_iter().map(own))
        };
        Ok([self.weights()?, moment(0)?, moment(1)?])
    }

    pub(super) fn set_state(&mut self, [weights, means, squares]: &[Weights; 3]) {
        self.set_weights(weights);
        let parameters = parameters_of(self.net());
        let [means, squares] = [means, squares].map(|moments| moments.tensors(&parameters, self.device));
        let moments = means.into_iter().zip(squares).map(Into::into);
        self.moments = parameters.iter().map(|parameter| parameter.id).zip(moments).collect();
    }

    pub(super) fn net(&self) -> &L::Net {
        self.net.as_ref().expect("it is taken only within a step")
    }
}
