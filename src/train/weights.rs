//! A Burn module's parameters, as the matrices of our files.
//!
//! Each field of a net is one matrix, of that name. If the field has several parameters, as a `Linear` has its weight
//! and then its bias, they are its rows in that order.

use burn::{
    module::{Module, ModuleMapper, Param, ParamId},
    tensor::Tensor,
};

use super::{Device, TrainError, device::values_of};
use crate::{
    hint::WEIGHT_ONE,
    net::{Matrix, ModelError, ModelFile},
};

/// How one matrix is trained and stored.
#[derive(Clone, Copy)]
pub(crate) struct Spec {
    /// The quantised value of 1, and the largest that the engine accepts.
    pub(super) one: i16,
    pub(super) limit: i16,
    /// A factor on the learning rate.
    pub(super) pace: f64,
    /// In place of the run's.
    pub(super) weight_decay: Option<f32>,
}

impl Spec {
    /// That of the hint nets and the second stage.
    pub(super) const FORECASTING: Self = Self { one: WEIGHT_ONE, limit: i16::MAX, pace: 1.0, weight_decay: None };
}

/// A parameter as a matrix on its device, outside any graph. A bias is one row.
#[derive(Clone)]
pub(super) struct Parameter {
    pub(super) field: String,
    pub(super) id: ParamId,
    pub(super) tensor: Tensor<2>,
}

pub(super) fn as_matrix<const D: usize>(tensor: Tensor<D>) -> Tensor<2> {
    let columns = tensor.dims()[D - 1];
    tensor.reshape([-1, columns as i32])
}

/// The net with each parameter replaced, as the start of a new graph.
pub(super) fn map_parameters<M: Module>(net: M, change: impl FnMut(Parameter) -> Tensor<2>) -> M {
    struct Mapper<F> {
        /// An enum's variant is no field.
        path: Vec<Option<String>>,
        change: F,
    }

    impl<F: FnMut(Parameter) -> Tensor<2>> ModuleMapper for Mapper<F> {
        fn enter_module(&mut self, name: &str, container: &str) {
            self.path.push((!container.starts_with("Enum:")).then(|| name.into()));
        }

        fn exit_module(&mut self, _: &str, _: &str) {
            self.path.pop();
        }

        fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
            let (id, tensor, mapper) = param.consume();
            let shape = tensor.dims();
            let tensor = as_matrix(tensor.without_autodiff());
            let field = self.path.iter().flatten().next().cloned().unwrap_or_default();
            let tensor = (self.change)(Parameter { field, id, tensor });
            Param::from_mapped_value(id, tensor.reshape(shape).autodiff().require_grad(), mapper)
        }
    }

    net.map(&mut Mapper { path: Vec::new(), change })
}

pub(super) fn parameters_of<M: Module>(net: &M) -> Vec<Parameter> {
    let mut parameters = Vec::new();
    map_parameters(net.clone(), |parameter| parameters.push_mut(parameter).tensor.clone());
    parameters
}

/// A field of a net, in memory.
#[derive(Clone)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) columns: usize,
    pub(super) values: Vec<f32>,
}

/// All of a net's fields, in their order.
#[derive(Clone)]
pub(crate) struct Weights(pub(super) Vec<Layer>);

impl Weights {
    pub(super) fn read(parameters: impl IntoIterator<Item = Parameter>) -> Result<Self, TrainError> {
        let mut layers: Vec<Layer> = Vec::new();
        for Parameter { field, tensor, .. } in parameters {
            let (columns, values) = (tensor.dims()[1], values_of(tensor)?);
            match layers.last_mut().filter(|last| last.name == field) {
                Some(last) => last.values.extend(values),
                None => layers.push(Layer { name: field, columns, values }),
            }
        }
        Ok(Self(layers))
    }

    /// The inverse of [`Self::read`]: a tensor on `device` in the shape of each of the `parameters`.
    pub(super) fn tensors(&self, parameters: &[Parameter], device: &Device) -> Vec<Tensor<2>> {
        let mut values = self.0.iter().flat_map(|layer| &layer.values).copied();
        let shapes = parameters.iter().map(|parameter| parameter.tensor.dims());
        shapes.map(|[rows, columns]| device.matrix(values.by_ref().take(rows * columns).collect(), columns)).collect()
    }

    /// Empty if the net has no such field.
    pub(super) fn values(&self, name: &str) -> &[f32] {
        self.0.iter().find(|layer| layer.name == name).map_or(&[], |layer| &layer.values)
    }

    /// Gives each weight of one field the `value` for its row and column, if there is one.
    pub(super) fn overwrite(&mut self, name: &str, value: impl Fn(usize, usize) -> Option<f32>) {
        for Layer { columns, values, .. } in self.0.iter_mut().filter(|layer| layer.name == name) {
            for (index, weight) in values.iter_mut().enumerate() {
                *weight = value(index / *columns, index % *columns).unwrap_or(*weight);
            }
        }
    }

    /// Takes those of a stored net of the same shape.
    pub(super) fn copy_from(&mut self, file: &ModelFile, spec: impl Fn(&str) -> Spec) -> Result<(), ModelError> {
        for Layer { name, columns, values } in &mut self.0 {
            let Spec { one, limit, .. } = spec(name);
            let stored = &file.matrix(name, [values.len() / *columns, *columns], limit)?.values;
            *values = stored.iter().map(|&value| f32::from(value) / f32::from(one)).collect();
        }
        Ok(())
    }

    /// The weights rounded to integers, as a model file with no provenance yet.
    pub(super) fn quantised(&self, architecture: &str, spec: impl Fn(&str) -> Spec) -> ModelFile {
        let matrix = |Layer { name, columns, values }: &Layer| {
            let Spec { one, limit, .. } = spec(name);
            let values = values.iter().map(|value| ((value * f32::from(one)).round() as i16).clamp(-limit, limit));
            (name.clone(), Matrix { columns: *columns, values: values.collect() })
        };
        ModelFile::new(architecture, self.0.iter().map(matrix).collect())
    }
}
