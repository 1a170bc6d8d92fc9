//! The second stage: two hidden layers, which say how much likelier than under the hint each of a survey's rows is.
//!
//! It steers no search, so it may compute in floating point.

use super::{INPUTS, Survey, inputs::Row};
use crate::{
    hint::{MAX_WIDTH, WEIGHT_ONE, WIDTH_STEP},
    net::{ModelError, ModelFile},
};

#[derive(Debug)]
pub(crate) struct SecondStage {
    layers: [Dense; 3],
}

/// A row of weights for each input, and then the bias.
#[derive(Debug)]
struct Dense {
    width: usize,
    weights: Vec<f32>,
}

impl SecondStage {
    pub(crate) const ARCHITECTURE: &str = "forecast";

    /// The name and shape of each layer, given the widths of the hidden ones.
    pub(crate) fn shapes([first, second]: [usize; 2]) -> [(&'static str, [usize; 2]); 3] {
        [("first", [INPUTS + 1, first]), ("second", [first + 1, second]), ("output", [second + 1, 1])]
    }

    pub(crate) fn from_file(file: &ModelFile) -> Result<Self, ModelError> {
        if file.architecture != Self::ARCHITECTURE {
            return Err(file.error(format!("it is a {:?} net, not a forecast's second stage", file.architecture)));
        }
        let width = |name| file.width(name, WIDTH_STEP, MAX_WIDTH);
        let [first, second, output] = Self::shapes([width("first")?, width("second")?]).map(|(name, shape)| {
            let values = file.matrix(name, shape, i16::MAX)?.values.iter();
            Ok(Dense {
                width: shape[1],
                weights: values.map(|&value| f32::from(value) / f32::from(WEIGHT_ONE)).collect(),
            })
        });
        Ok(Self { layers: [first?, second?, output?] })
    }

    pub(crate) fn widths(&self) -> [usize; 2] {
        [self.layers[0].width, self.layers[1].width]
    }

    /// The probability of each of the survey's rows.
    pub(crate) fn probabilities(&self, survey: &Survey) -> Vec<f64> {
        let logits: Vec<f64> = survey.rows().iter().map(|row| self.logit(row).into()).collect();
        let highest = logits.iter().copied().fold(f64::MIN, f64::max);
        let total: f64 = logits.iter().map(|logit| (logit - highest).exp()).sum();
        logits.iter().map(|logit| (logit - highest).exp() / total).collect()
    }

    fn logit(&self, row: &Row) -> f32 {
        let [first, second, output] = &self.layers;
        let relu = |neurons: Vec<f32>| neurons.into_iter().map(|neuron| neuron.max(0.0));
        row.log_probability + output.apply(relu(second.apply(relu(first.apply(row.inputs)))))[0]
    }
}

impl Dense {
    fn apply(&self, inputs: impl IntoIterator<Item = f32>) -> Vec<f32> {
        let mut sums = vec![0.0; self.width];
        for (input, weights) in inputs.into_iter().chain([1.0]).zip(self.weights.chunks(self.width)) {
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
        }
        sums
    }
}
