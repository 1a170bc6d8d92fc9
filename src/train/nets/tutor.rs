//! Training a hint network on lessons, which give every move a probability.

use burn_tensor::Tensor;

use super::{HintLearner, choices::cross_entropy};
use crate::{
    corpus::{Lesson, Sample},
    hint::{Architecture, paper::output_of},
    net::{ModelError, ModelFile},
    train::{
        Assessment, Learner,
        graph::Graph,
        optimiser::AdamW,
        step::descend,
        weights::{Spec, Weights},
    },
};

pub(crate) struct Tutor(pub(crate) HintLearner);

impl Tutor {
    fn loss(&self, graph: &mut Graph, lessons: &[Lesson]) -> Tensor<1> {
        let samples: Vec<Sample> = lessons.iter().map(|lesson| lesson.sample).collect();
        let logits = self.0.choices(graph, &samples).logits;
        let targets = lessons.iter().enumerate().flat_map(|(row, Lesson { sample, targets })| {
            let moves = sample.situation.position.legal_moves().into_iter().zip(targets).enumerate();
            moves.map(move |(place, (mv, &target))| match self.0.architecture {
                Architecture::Board => (row, place, target),
                Architecture::Paper => (row, output_of(&sample.situation, mv), target),
            })
        });
        cross_entropy(graph, logits, targets)
    }
}

impl Learner for Tutor {
    type Sample = Lesson;

    fn specs(&self) -> Vec<Spec> {
        self.0.specs()
    }

    fn train_on(&self, weights: &mut Weights, optimiser: AdamW, batch: &[Lesson]) -> f32 {
        descend(weights, optimiser, batch, |graph, chunk| self.loss(graph, chunk))
    }

    fn export(&self, weights: &Weights, _: &[Lesson]) -> Result<(ModelFile, Option<Assessment>), ModelError> {
        self.0.export(weights, &[])
    }
}
