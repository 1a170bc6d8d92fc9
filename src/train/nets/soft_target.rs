//! Training a hint network on soft targets, which give every move a probability.

use super::{HintLearner, hint::HintNet};
use crate::{
    net::{ModelError, ModelFile},
    samples::SoftTarget,
    train::{
        Assessment, Device, Learner,
        gradient::{Chunks, Gradient},
        layers::Init,
        weights::{Spec, Weights},
    },
};

pub(crate) struct SoftTargetLearner(pub(crate) HintLearner);

impl Learner for SoftTargetLearner {
    type Sample = SoftTarget;
    type Net = HintNet;
    type Batch = <HintLearner as Learner>::Batch;

    fn new_net(&self, init: &mut Init) -> HintNet {
        self.0.new_net(init)
    }

    fn spec(&self, field: &str) -> Spec {
        self.0.spec(field)
    }

    fn prepare(&self, lessons: &[SoftTarget], device: &Device) -> Self::Batch {
        Chunks::new(lessons, self.0.chunk_size(device), |lessons| {
            let samples: Vec<_> = lessons.iter().map(|lesson| &lesson.sample).collect();
            self.0.chunk(&samples, device, |row, place, _| lessons[row].targets[place])
        })
    }

    fn differentiate(&self, net: &HintNet, batch: Self::Batch, device: &Device) -> Gradient {
        self.0.differentiate(net, batch, device)
    }

    fn export(&self, weights: &Weights, _: &[SoftTarget]) -> Result<(ModelFile, Option<Assessment>), ModelError> {
        self.0.export(weights, &[])
    }
}
