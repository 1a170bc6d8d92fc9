//! The forecast's second stage in Burn. `forecast/net.rs` computes the same.

use burn::{
    module::Module,
    nn::Linear,
    tensor::{Tensor, activation::relu},
};
use rayon::prelude::*;

use crate::{
    forecast::{INPUTS, SecondStage, Survey},
    net::{ModelError, ModelFile},
    train::{
        Assessment, Device, Learner,
        device::USUAL_WIDTH,
        gradient::{Chunks, Gradient},
        layers::{IMPOSSIBLE, Init, Tape, Targets},
        weights::{Spec, Weights},
    },
};

#[derive(Module, Debug)]
pub(crate) struct SecondStageNet {
    first: Linear,
    second: Linear,
    output: Linear,
}

impl SecondStageNet {
    /// A logit for each of a survey's rows.
    pub(super) fn forward(&self, Inputs { facts, priors, columns }: Inputs, tape: &Tape) -> Tensor<2> {
        let first = relu(self.first.forward(tape.constant(facts, INPUTS)));
        let second = relu(self.second.forward(first));
        self.output.forward(second).reshape([-1, columns as i32]) + tape.constant(priors, columns)
    }
}

/// Each survey is padded to as many rows as the longest has.
pub(crate) struct Inputs {
    facts: Vec<f32>,
    priors: Vec<f32>,
    columns: usize,
}

impl Inputs {
    pub(super) fn of(surveys: &[Survey]) -> Self {
        let rows: Vec<_> = surveys.iter().map(Survey::rows).collect();
        let columns = rows.iter().map(arrayvec::ArrayVec::len).max().unwrap_or(1);
        let mut facts = vec![[0.0; INPUTS]; surveys.len() * columns];
        let mut priors = vec![IMPOSSIBLE; surveys.len() * columns];
        for (first, rows) in (0..).step_by(columns).zip(&rows) {
            for (cell, row) in (first..).zip(rows) {
                facts[cell] = row.inputs;
                priors[cell] = row.log_probability;
            }
        }
        Self { facts: facts.into_flattened(), priors, columns }
    }
}

pub(crate) struct ForecastLearner {
    pub(crate) widths: [usize; 2],
}

impl Learner for ForecastLearner {
    type Sample = Survey;
    type Net = SecondStageNet;
    type Batch = Chunks<(Inputs, Targets)>;

    fn new_net(&self, init: &mut Init) -> SecondStageNet {
        let [first, second] = self.widths;
        SecondStageNet {
            first: init.linear(INPUTS, first),
            second: init.linear(first, second),
            output: init.linear(second, 1),
        }
    }

    fn spec(&self, _: &str) -> Spec {
        Spec::FORECASTING
    }

    fn prepare(&self, surveys: &[Survey], device: &Device) -> Self::Batch {
        Chunks::new(surveys, device.chunk(USUAL_WIDTH), |surveys| {
            let inputs = Inputs::of(surveys);
            let targets = Targets::new(inputs.columns, surveys.iter().map(|survey| [(survey.played.into(), 1.0)]));
            (inputs, targets)
        })
    }

    fn differentiate(&self, net: &SecondStageNet, batch: Self::Batch, device: &Device) -> Gradient {
        batch.differentiate(net, device, |net, (inputs, targets), tape| {
            targets.cross_entropy(net.forward(inputs, tape), tape)
        })
    }

    fn export(&self, weights: &Weights, held_out: &[Survey]) -> Result<(ModelFile, Option<Assessment>), ModelError> {
        let file = weights.quantised(SecondStage::ARCHITECTURE, |_| Spec::FORECASTING);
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
