//! The forecast's three small nets, which differ only in their inputs and outputs. Each has two hidden layers.
//!
//! They steer no search, so they may compute in floating point.

use std::sync::{Arc, LazyLock};

use crate::{
    hint::{MAX_WIDTH, WEIGHT_ONE, WIDTH_STEP},
    net::{ModelError, ModelFile},
};

/// What a small net forecasts. It displays as its file's architecture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Target {
    /// The move, as the forecast's second stage
    #[strum(serialize = "forecast")]
    Moves,
    /// How long a move takes
    Time,
    /// Who wins
    Outcome,
}

impl Target {
    pub(crate) const fn inputs(self) -> usize {
        match self {
            Self::Moves => 78,
            Self::Time => 37,
            Self::Outcome => 23,
        }
    }

    pub(crate) const fn outputs(self) -> usize {
        match self {
            Self::Moves => 1,
            Self::Time => 22,
            Self::Outcome => 3,
        }
    }
}

#[derive(Debug)]
pub(crate) struct SmallNet {
    layers: [Dense; 3],
}

/// A row of weights for each input, and then the bias.
#[derive(Debug)]
struct Dense {
    width: usize,
    weights: Vec<f32>,
}

impl SmallNet {
    pub(crate) fn builtin(target: Target) -> Arc<Self> {
        static NETS: LazyLock<[Arc<SmallNet>; 3]> = LazyLock::new(|| {
            [Target::Moves, Target::Time, Target::Outcome].map(|target| {
                let net = ModelFile::builtin(target.into()).and_then(|file| SmallNet::from_file(&file, target));
                net.expect("the embedded nets are tested").into()
            })
        });
        NETS[target as usize].clone()
    }

    pub(crate) fn from_file(file: &ModelFile, target: Target) -> Result<Self, ModelError> {
        if file.architecture.parse() != Ok(target) {
            let wanted = if target == Target::Moves {
                "a forecast's second stage".into()
            } else {
                format!("a net for the {target}")
            };
            return Err(file.error(format!("it is a {:?} net, not {wanted}", file.architecture)));
        }
        let width = |name| file.width(name, WIDTH_STEP, MAX_WIDTH);
        let (first, second) = (width("first")?, width("second")?);
        let layer = |name, inputs: usize, width| {
            let values = file.matrix(name, [inputs + 1, width], i16::MAX)?.values.iter();
            Ok(Dense { width, weights: values.map(|&value| f32::from(value) / f32::from(WEIGHT_ONE)).collect() })
        };
        let layers = [
            layer("first", target.inputs(), first)?,
            layer("second", first, second)?,
            layer("output", second, target.outputs())?,
        ];
        Ok(Self { layers })
    }

    pub(crate) fn widths(&self) -> [usize; 2] {
        [self.layers[0].width, self.layers[1].width]
    }

    pub(super) fn logits(&self, inputs: &[f32]) -> Vec<f32> {
        let [first, second, output] = &self.layers;
        let relu = |neurons: Vec<f32>| neurons.into_iter().map(|neuron| neuron.max(0.0));
        output.apply(relu(second.apply(relu(first.apply(inputs.iter().copied())))))
    }
}

impl Dense {
    fn apply(&self, inputs: impl IntoIterator<Item = f32>) -> Vec<f32> {
        let mut sums = vec![0.0; self.width];
        let rows = inputs.into_iter().chain([1.0]).zip(self.weights.chunks(self.width));
        for (input, weights) in rows.filter(|&(input, _)| input != 0.0) {
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += input * weight);
        }
        sums
    }
}

pub(super) fn softmax(logits: &[f32]) -> Vec<f64> {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let weights = logits.iter().map(|logit| f64::from(logit - highest).exp());
    let total: f64 = weights.clone().sum();
    weights.map(|weight| weight / total).collect()
}
