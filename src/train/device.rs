//! Where a net is trained, and moving numbers there and back.

use std::ops::Deref;

use burn::{
    backend::{Flex, tensor::FloatTensor},
    tensor::{Tensor, TensorData},
};

use super::TrainError;

/// How many samples the CPU takes at a time: few enough that their tensors stay in the cache.
const CPU_CHUNK: usize = 128;
/// For [`Device::chunk`], with any net but a wide `board`.
pub(super) const USUAL_WIDTH: usize = 128;

#[derive(Clone, Debug)]
pub(crate) struct Device {
    burn: burn::tensor::Device,
    pub(crate) name: String,
    /// Whether our kernels for the CPU stand in for Burn's operations.
    pub(super) has_cpu_kernels: bool,
    /// The most that one tensor is to take.
    tensor_bytes: usize,
}

impl Device {
    pub(crate) fn cpu() -> Self {
        let name = format!("the CPU (threads: {})", rayon::current_num_threads());
        Self { burn: burn::tensor::Device::flex(), name, has_cpu_kernels: true, tensor_bytes: 0 }
    }

    /// The CPU, computing just what a GPU does.
    #[cfg(test)]
    pub(super) fn cpu_as_gpu() -> Self {
        Self { has_cpu_kernels: false, ..Self::cpu() }
    }

    /// A real GPU if there is one, or else the CPU.
    pub(crate) fn best() -> Self {
        Self::find_gpu().ok().filter(|&(_, is_real)| is_real).map_or_else(Self::cpu, |(gpu, _)| gpu)
    }

    /// The best that wgpu offers, even if that is only software.
    pub(crate) fn gpu() -> Result<Self, TrainError> {
        Ok(Self::find_gpu()?.0)
    }

    #[cfg(not(feature = "gpu"))]
    fn find_gpu() -> Result<(Self, bool), TrainError> {
        Err(TrainError::NoGpu("this build leaves it out, so install Touchmove again with `--features gpu`".into()))
    }

    /// Also tells whether it is a real one.
    #[cfg(feature = "gpu")]
    fn find_gpu() -> Result<(Self, bool), TrainError> {
        /// A dozen such tensors fit on a small card.
        const TENSOR_BYTES: u64 = 256 << 20;
        let gpu = super::gpu::find().map_err(TrainError::NoGpu)?;
        let name = format!("{}, {}", if gpu.is_software { "a software GPU" } else { "a GPU" }, gpu.name);
        let tensor_bytes = gpu.tensor_bytes.min(TENSOR_BYTES) as usize;
        Ok((Self { burn: gpu.device.clone(), name, has_cpu_kernels: false, tensor_bytes }, !gpu.is_software))
    }

    /// How many samples go through a net at a time, if it has a row of this `width` for each move.
    pub(super) fn chunk(&self, width: usize) -> usize {
        /// More than a chunk's positions have on average.
        const MOVES: usize = 64;
        CPU_CHUNK.max(self.tensor_bytes / (MOVES * width * size_of::<f32>()))
    }

    pub(super) fn add(&self, one: Tensor<2>, other: Tensor<2>) -> Tensor<2> {
        if !self.has_cpu_kernels {
            return one + other;
        }
        let mut sum = CpuMatrix::new(one);
        sum.values_mut().iter_mut().zip(CpuMatrix::new(other).iter()).for_each(|(sum, value)| *sum += value);
        sum.into_tensor()
    }

    pub(super) fn matrix(&self, values: Vec<f32>, columns: usize) -> Tensor<2> {
        matrix_on(&self.burn, values, columns)
    }
}

pub(super) fn matrix_on(device: &burn::tensor::Device, values: Vec<f32>, columns: usize) -> Tensor<2> {
    let shape = [values.len() / columns, columns];
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// Waits for them. It is here that any failure of the work before shows.
pub(super) fn values_of<const D: usize>(tensor: Tensor<D>) -> Result<Vec<f32>, TrainError> {
    let values = tensor.try_into_vec_as();
    #[cfg(feature = "gpu")]
    if let Some(failure) = super::gpu::failure() {
        return Err(TrainError::Device(failure.clone()));
    }
    // The lines after the first are a backtrace.
    values.map_err(|cause| TrainError::Device(cause.to_string().lines().take(1).collect()))
}

/// The numbers of a matrix that is on the CPU, row after row, where they lie.
pub(super) struct CpuMatrix(FloatTensor<Flex>);

impl CpuMatrix {
    pub(super) fn new(tensor: Tensor<2>) -> Self {
        let primitive = tensor.without_autodiff().try_into_primitive::<Flex>();
        Self(primitive.expect("our kernels are given only the CPU's tensors").to_contiguous())
    }

    /// They are copied only if another tensor shares them.
    pub(super) fn values_mut(&mut self) -> &mut [f32] {
        self.0.storage_mut()
    }

    pub(super) fn into_tensor(self) -> Tensor<2> {
        Tensor::from_primitive::<Flex>(self.0)
    }
}

impl Deref for CpuMatrix {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        self.0.storage()
    }
}
