//! The forecast's second stage in Burn. `forecast/net.rs` computes the same.

use burn_tensor::activation::relu;
use rayon::prelude::*;

use super::choices::{Choices, spec};
use crate::{
    forecast::{INPUTS, SecondStage, Survey},
    net::{ModelError, ModelFile},
    train::{
        Assessment, Learner,
        graph::Graph,
        move_layer::IMPOSSIBLE,
        optimiser::AdamW,
        step::descend,
        weights::{Spec, Weights},
    },
};

const FIRST: usize = 0;
const SECOND: usize = 1;
const OUTPUT: usize = 2;

pub(crate) struct ForecastLearner {
    pub(crate) widths: [usize; 2],
}

pub(crate) fn choices(graph: &mut Graph, surveys: &[Survey]) -> Choices {
    let rows: Vec<_> = surveys.iter().map(Survey::rows).collect();
    let columns = rows.iter().map(arrayvec::ArrayVec::len).max().unwrap_or(1);
    let mut inputs = vec![[0.0; INPUTS]; surveys.len() * columns];
    let mut priors = vec![IMPOSSIBLE; surveys.len() * columns];
    for (first, rows) in (0..).step_by(columns).zip(&rows) {
        for (cell, row) in (first..).zip(rows) {
            inputs[cell] = row.inputs;
            priors[cell] = row.log_probability;
        }
    }
    let first = relu(graph.linear(FIRST, graph.constant(inputs.into_flattened(), INPUTS)));
    let second = relu(graph.linear(SECOND, first));
    Choices {
        logits: graph.linear(OUTPUT, second).reshape([surveys.len(), columns]) + graph.constant(priors, columns),
        played: surveys.iter().map(|survey| survey.played.into()).collect(),
    }
}

impl Learner for ForecastLearner {
    type Sample = Survey;

    fn specs(&self) -> Vec<Spec> {
        SecondStage::shapes(self.widths).map(|(name, shape)| Spec { pace: 1.0, ..spec(name, shape, false) }).into()
    }

    fn train_on(&self, weights: &mut Weights, optimiser: AdamW, batch: &[Survey]) -> f32 {
        descend(weights, optimiser, batch, |graph, chunk| choices(graph, chunk).loss(graph, |_| 1.0))
    }

    fn export(&self, weights: &Weights, held_out: &[Survey]) -> Result<(ModelFile, Option<Assessment>), ModelError> {
        let file = weights.quantised(SecondStage::ARCHITECTURE);
        let net = SecondStage::from_file(&file)?;
        let mark = |survey: &Survey| {
            let probabilities = net.probabilities(survey);
            let played = probabilities[usize::from(survey.played)];
            let is_named = survey.names_played() && probabilities.iter().all(|&other| other <= played);
            [-played.ln(), is_named.into()]
        };
        let marks: Vec<[f64; 2]> = held_out.par_iter().map(mark).collect();
        let mean = |which: usize| marks.iter().map(|marks| marks[which]).sum::<f64>() / marks.len() as f64;
        Ok((
            file,
            (!marks.is_empty()).then(|| Assessment { loss: mean(0), moves: Some(mean(1)), ..Assessment::default() }),
        ))
    }
}
