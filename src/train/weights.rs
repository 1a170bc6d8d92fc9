//! A network's weights in floating point.

use burn_tensor::{Device, Tensor, TensorData};
use fastrand::Rng;

use crate::net::{Matrix, ModelError, ModelFile};

/// Sparse tables are kept as strips this many columns wide. A strip stays in the cache while it is
/// updated, and strips are the unit of parallel work, so the result is the same on any number of cores.
pub(super) const STRIP: usize = 32;

/// What a learner declares about one of its matrices.
#[derive(Clone, Copy)]
pub(crate) struct Spec {
    pub(super) name: &'static str,
    /// A matrix with no columns is left out of the net.
    pub(super) shape: [usize; 2],
    /// Whether only a few of its rows take part in each sample.
    pub(super) is_sparse: bool,
    /// New weights are drawn evenly from ± this.
    pub(super) spread: f32,
    /// The first and the end of the rows that start at zero instead, so that they do nothing unless they are trained.
    pub(super) blank_rows: [usize; 2],
    /// The quantised value of 1, and the largest that the engine accepts.
    pub(super) one: i16,
    pub(super) limit: i16,
    /// A factor on the learning rate.
    pub(super) pace: f64,
}

/// Some whole columns of a matrix, row after row.
pub(super) struct Strip {
    pub(super) columns: usize,
    pub(super) values: Vec<f32>,
    /// Adam's running means of the gradient and of its square, once a step has been taken.
    pub(super) moments: Option<[Vec<f32>; 2]>,
}

pub(super) struct Parameter {
    pub(super) spec: Spec,
    /// A dense matrix is a single strip.
    pub(super) strips: Vec<Strip>,
}

pub(crate) struct Weights(pub(super) Vec<Parameter>);

pub(super) fn tensor(values: Vec<f32>, columns: usize, device: &Device) -> Tensor<2> {
    let shape = [values.len() / columns, columns];
    Tensor::from_data(TensorData::new(values, shape), device)
}

pub(super) fn values_of<const D: usize>(tensor: Tensor<D>) -> Vec<f32> {
    tensor.into_data().try_into_vec().expect("all our tensors hold f32")
}

impl Weights {
    pub(super) fn random(specs: Vec<Spec>, rng: &mut Rng) -> Self {
        let draw = |spec: Spec| {
            let [first, end] = spec.blank_rows.map(|row| row * spec.shape[1]);
            Parameter::from_fn(spec, |index| {
                if (first..end).contains(&index) { 0.0 } else { (2.0 * rng.f32() - 1.0) * spec.spread }
            })
        };
        Self(specs.into_iter().map(draw).collect())
    }

    pub(super) fn from_file(specs: Vec<Spec>, file: &ModelFile) -> Result<Self, ModelError> {
        let load = |spec: Spec| {
            let values = &file.matrix(spec.name, spec.shape, spec.limit)?.values;
            Ok(Parameter::from_fn(spec, |index| f32::from(values[index]) / f32::from(spec.one)))
        };
        specs.into_iter().map(load).collect::<Result<_, _>>().map(Self)
    }

    /// The weights rounded to integers, as a model file with no provenance yet.
    pub(super) fn quantised(&self, architecture: &str) -> ModelFile {
        let matrices = self
            .0
            .iter()
            .filter(|parameter| !parameter.strips.is_empty())
            .map(|parameter| (parameter.spec.name.to_owned(), parameter.quantised()));
        ModelFile::new(architecture, matrices.collect())
    }
}

impl Parameter {
    /// `value` is given each weight's index in the whole matrix.
    fn from_fn(spec: Spec, mut value: impl FnMut(usize) -> f32) -> Self {
        let [rows, width] = spec.shape;
        let columns = if spec.is_sparse { STRIP } else { width };
        let strip = |first: usize| {
            let values =
                (0..rows * columns).map(|index| value(index / columns * width + first + index % columns)).collect();
            Strip { columns, values, moments: None }
        };
        Self { spec, strips: (0..width).step_by(columns.max(1)).map(strip).collect() }
    }

    /// Gives each weight the `value` for its row and column, if there is one.
    pub(super) fn overwrite(&mut self, value: impl Fn(usize, usize) -> Option<f32>) {
        for (number, Strip { columns, values, .. }) in self.strips.iter_mut().enumerate() {
            for (index, weight) in values.iter_mut().enumerate() {
                *weight = value(index / *columns, number * *columns + index % *columns).unwrap_or(*weight);
            }
        }
    }

    fn quantised(&self) -> Matrix {
        let Spec { shape: [rows, columns], one, limit, .. } = self.spec;
        let row = |row| {
            self.strips.iter().flat_map(move |strip: &Strip| &strip.values[row * strip.columns..][..strip.columns])
        };
        let values =
            (0..rows).flat_map(row).map(|value| ((value * f32::from(one)).round() as i16).clamp(-limit, limit));
        Matrix { columns, values: values.collect() }
    }
}
