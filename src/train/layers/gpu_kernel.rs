//! Sums of a matrix's rows on a GPU.

use burn::{
    backend::{Cube, DispatchDevice},
    tensor::{self, DType, Int, TensorData},
};
use burn_cubecl::{
    cubecl::{self, calculate_cube_count_elemwise, prelude::*},
    ops::numeric::empty_device_dtype,
};

use super::Bags;

const ON_GPU: &str = "the caller has checked the device";

pub(super) fn is_on_gpu(matrix: &tensor::Tensor<2>) -> bool {
    matches!(matrix.device().without_autodiff().as_dispatch(), DispatchDevice::Cube(_))
}

/// A thread for each number of `sums`. Neighbours read neighbouring columns, and the order of each sum is fixed.
#[cube(launch)]
fn kernel(dense: &Tensor<f32>, rows: &Tensor<u32>, ends: &Tensor<u32>, sums: &mut Tensor<f32>) {
    let (bag, column) = (ABSOLUTE_POS / sums.shape(1), ABSOLUTE_POS % sums.shape(1));
    if bag < sums.shape(0) {
        let mut start = 0u32;
        if bag > 0 {
            start = ends[bag - 1];
        }
        let (row_stride, offset) = (dense.stride(0), column * dense.stride(1));
        let mut sum = 0.0f32;
        for place in start..ends[bag] {
            sum += dense[rows[place as usize] as usize * row_stride + offset];
        }
        let place = bag * sums.stride(0) + column;
        sums[place] = sum;
    }
}

pub(super) fn sum_rows(bags: Bags<u32>, dense: tensor::Tensor<2>) -> tensor::Tensor<2> {
    let (device, shape) = (dense.device(), [bags.len(), dense.dims()[1]]);
    if bags.rows.is_empty() {
        return tensor::Tensor::zeros(shape, &device);
    }
    let [rows, ends] = [bags.rows, bags.ends].map(|numbers| {
        let length = numbers.len();
        let sent = tensor::Tensor::<1, Int>::from_data(TensorData::new(numbers, [length]), (&device, DType::U32));
        sent.try_into_primitive::<Cube>().expect(ON_GPU).into_tensor_arg()
    });
    let dense = dense.try_into_primitive::<Cube>().expect(ON_GPU);
    let sums = empty_device_dtype(dense.client.clone(), dense.device.clone(), shape.into(), DType::F32);
    let (client, threads) = (&sums.client, shape[0] * shape[1]);
    let group = CubeDim::new(client, threads);
    let groups = calculate_cube_count_elemwise(client, threads, group);
    kernel::launch(client, groups, group, dense.into_tensor_arg(), rows, ends, sums.clone().into_tensor_arg());
    tensor::Tensor::from_primitive::<Cube>(sums)
}
