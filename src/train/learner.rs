//! What the training loop needs to know about a network.

use burn::module::Module;
use fastrand::Rng;

use super::{
    Assessment, Device,
    gradient::Gradient,
    layers::Init,
    weights::{Spec, Weights},
};
use crate::net::{ModelError, ModelFile};

pub(crate) trait Learner: Sync {
    type Sample: Send + Sync;
    type Net: Module;
    /// Samples as the net's inputs.
    type Batch: Send;

    fn new_net(&self, init: &mut Init) -> Self::Net;

    /// For the net's field of this name.
    fn spec(&self, field: &str) -> Spec;

    /// Changes a new net's `weights` into those that go on from a stored one.
    fn inherit(&self, weights: &mut Weights, file: &ModelFile) -> Result<(), ModelError> {
        weights.copy_from(file, |field| self.spec(field))
    }

    /// Varies a sample at random before it is trained on.
    fn augment(&self, _sample: &mut Self::Sample, _rng: &mut Rng) {}

    /// All that needs no weights, and so is done ahead of the device.
    fn prepare(&self, samples: &[Self::Sample], device: &Device) -> Self::Batch;

    fn differentiate(&self, net: &Self::Net, batch: Self::Batch, device: &Device) -> Gradient;

    /// The net as the engine will run it, and how it does on `held_out`, which may be empty.
    fn export(
        &self,
        weights: &Weights,
        held_out: &[Self::Sample],
    ) -> Result<(ModelFile, Option<Assessment>), ModelError>;
}
