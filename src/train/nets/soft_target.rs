//! Training a hint network on soft targets, which give every move a probability.

use burn_tensor::Tensor;

use super::{HintLearner, choices::cross_entropy};
use crate::{
    hint::{Architecture, paper::output_of},
    net::{ModelError, ModelFile},
    samples::{Sample, SoftTarget},
    train::{
        Assessment, Learner,
        graph::Graph,
        optimiser::AdamW,
        step::descend,
        weights::{Spec, Weights},
    },
};

pub(crate) struct SoftTargetLearner(pub(crate) HintLearner);

impl SoftTargetLearner {
    fn loss(&self, graph: &mut Graph, lessons: &[SoftTarget]) -> Tensor<1> {
        let samples: Vec<Sample> = lessons.iter().map(|lesson| lesson.sample).collect();
        let logits = self.0.choices(graph, &samples).logits;
        let targets = lessons.iter().enumerate().flat_map(|(row, SoftTarget { sample, targets })| {
            let moves = sample.situation.position.legal_moves().into_iter().zip(targets).enumerate();
            moves.map(move |(place, (mv, &target))| match self.0.architecture {
                Architecture::Board => (row, place, target),
                Architecture::Paper => (row, output_of(&sample.situation, mv), target),
            })
        });
        cross_entropy(graph, logits, targets)
    }
}

impl Learner for SoftTargetLearner {
    type Sample = SoftTarget;

    fn specs(&self) -> Vec<Spec> {
        self.0.specs()
    }

    fn train_on(&self, weights: &mut Weights, optimiser: AdamW, batch: &[SoftTarget]) -> f32 {
        descend(weights, optimiser, batch, |graph, chunk| self.loss(graph, chunk))
    }

    fn export(&self, weights: &Weights, _: &[SoftTarget]) -> Result<(ModelFile, Option<Assessment>), ModelError> {
        self.0.export(weights, &[])
    }
}
