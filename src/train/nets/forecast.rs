//! The forecast's small nets in Burn. `forecast/small_net.rs` computes the same.

use burn::{
    module::Module,
    nn::Linear,
    tensor::{Tensor, activation::relu},
};
use rayon::prelude::*;

use crate::{
    forecast::{Example, SmallNet, Survey, Target},
    hint::WEIGHT_ONE,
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
pub(crate) struct ForecastNet {
    first: Linear,
    second: Linear,
    output: Linear,
}

impl ForecastNet {
    /// A row of logits for each example.
    pub(super) fn forward(&self, Inputs { facts, priors, columns }: Inputs, tape: &Tape) -> Tensor<2> {
        let first = relu(self.first.forward(tape.constant(facts, self.first.weight.dims()[0])));
        let second = relu(self.second.forward(first));
        self.output.forward(second).reshape([-1, columns as i32]) + tape.constant(priors, columns)
    }
}

/// Each example is padded to as many outputs as the longest has.
pub(crate) struct Inputs {
    facts: Vec<f32>,
    priors: Vec<f32>,
    columns: usize,
}

impl Inputs {
    pub(super) fn of(examples: &[Option<Example>], target: Target) -> Self {
        let columns = examples.iter().flatten().map(|example| example.priors.len()).max().unwrap_or(target.outputs());
        let size = columns / target.outputs() * target.inputs();
        let (mut facts, mut priors) = (Vec::with_capacity(examples.len() * size), Vec::new());
        for (count, example) in (1..).zip(examples) {
            if let Some(example) = example {
                facts.extend(&example.inputs);
                priors.extend(&example.priors);
            }
            facts.resize(count * size, 0.0);
            priors.resize(count * columns, if example.is_some() { IMPOSSIBLE } else { 0.0 });
        }
        Self { facts, priors, columns }
    }
}

pub(crate) struct ForecastLearner {
    pub(crate) target: Target,
    pub(crate) widths: [usize; 2],
}

impl Learner for ForecastLearner {
    type Sample = Survey;
    type Net = ForecastNet;
    type Batch = Chunks<(Inputs, Targets)>;

    fn new_net(&self, init: &mut Init) -> ForecastNet {
        let [first, second] = self.widths;
        ForecastNet {
            first: init.linear(self.target.inputs(), first),
            second: init.linear(first, second),
            output: init.linear(second, self.target.outputs()),
        }
    }

    fn spec(&self, _: &str) -> Spec {
        Spec::FORECASTING
    }

    /// The net may be narrower. New neurons have no say at first.
    fn inherit(&self, weights: &mut Weights, file: &ModelFile) -> Result<(), ModelError> {
        SmallNet::from_file(file, self.target)?;
        for (name, inputs) in [("first", self.target.inputs()), ("second", self.widths[0]), ("output", self.widths[1])]
        {
            let old = &file.matrices[name];
            weights.overwrite(name, |row, column| {
                let old_row = if row == inputs { Some(old.rows() - 1) } else { (row < old.rows() - 1).then_some(row) };
                let stored = |row| f32::from(old.values[row * old.columns + column]) / f32::from(WEIGHT_ONE);
                (column < old.columns).then(|| old_row.map_or(0.0, stored))
            });
        }
        Ok(())
    }

    fn prepare(&self, surveys: &[Survey], device: &Device) -> Self::Batch {
        Chunks::new(surveys, device.chunk(USUAL_WIDTH), |surveys| {
            let examples: Vec<_> = surveys.iter().map(|survey| survey.example(self.target)).collect();
            let inputs = Inputs::of(&examples, self.target);
            let answers = examples.iter().map(|example| example.as_ref().map(|example| (example.answer, 1.0)));
            let targets = Targets::new(inputs.columns, answers);
            (inputs, targets)
        })
    }

    fn differentiate(&self, net: &ForecastNet, batch: Self::Batch, device: &Device) -> Gradient {
        batch.differentiate(net, device, |net, (inputs, targets), tape| {
            targets.cross_entropy(net.forward(inputs, tape), tape)
        })
    }

    fn export(&self, weights: &Weights, held_out: &[Survey]) -> Result<(ModelFile, Option<Assessment>), ModelError> {
        let file = weights.quantised(self.target.into(), |_| Spec::FORECASTING);
        let net = SmallNet::from_file(&file, self.target)?;
        let mark = |survey: &Survey| {
            let example = survey.example(self.target)?;
            let probabilities = example.probabilities(&net, self.target);
            let right = probabilities[example.answer];
            let is_named = survey.names_played() && probabilities.iter().all(|&other| other <= right);
            Some([-right.ln(), is_named.into()])
        };
        let marks: Vec<[f64; 2]> = held_out.par_iter().filter_map(mark).collect();
        let mean = |which: usize| marks.iter().map(|marks| marks[which]).sum::<f64>() / marks.len() as f64;
        let moves = (self.target == Target::Moves).then(|| mean(1));
        Ok((file, (!marks.is_empty()).then(|| Assessment { loss: mean(0), moves, ..Assessment::default() })))
    }
}
