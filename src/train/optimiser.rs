//! Burn's `AdamW`, and the same in one pass for the CPU. Burn's takes a dozen, which there is most of a step.

use burn::{
    optim::{AdamWConfig, AdamWState, AdaptiveMomentumState, Optimizer},
    tensor::Tensor,
};
use rayon::prelude::*;

use super::{
    device::CpuMatrix,
    layers::{STRIP, TableGradient},
    weights::Spec,
};
use crate::net::Cpu;

const BETAS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-8;
/// One piece of parallel work has so many rows of a table, or so many weights of any other matrix.
const TABLE_PART: usize = 256;
const DENSE_PART: usize = 1 << 15;

/// A parameter, and the running means of its gradient and of the gradient's square.
pub(super) type State = [Tensor<2>; 3];

/// The settings of one step.
#[derive(Clone, Copy)]
pub(crate) struct AdamW {
    pub(super) rate: f64,
    pub(super) weight_decay: f32,
    /// 1 for a run's first.
    pub(super) step: u64,
}

impl AdamW {
    /// For one matrix, with the largest weight that quantises.
    fn fitted_to(self, spec: Spec) -> (Self, f32) {
        let (rate, weight_decay) = (self.rate * spec.pace, spec.weight_decay.unwrap_or(self.weight_decay));
        (Self { rate, weight_decay, step: self.step.min(i32::MAX as u64) }, f32::from(spec.limit) / f32::from(spec.one))
    }

    pub(super) fn update(self, [weights, moment_1, moment_2]: State, gradient: Tensor<2>, spec: Spec) -> State {
        let (Self { rate, weight_decay, step }, limit) = self.fitted_to(spec);
        let config = AdamWConfig::new().with_beta_1(BETAS[0]).with_beta_2(BETAS[1]).with_epsilon(EPSILON);
        let momentum = AdaptiveMomentumState { time: step as usize - 1, moment_1, moment_2, max_moment_2: None };
        let (weights, state) =
            config.with_weight_decay(weight_decay).build().step(rate, weights, gradient, Some(AdamWState { momentum }));
        let momentum = state.expect("AdamW always has a state").momentum;
        [weights.clamp(-limit, limit), momentum.moment_1, momentum.moment_2]
    }

    /// The same on the CPU.
    pub(super) fn update_on_cpu(self, state: State, gradient: Tensor<2>, spec: Spec) -> State {
        let gradient = CpuMatrix::new(gradient);
        self.update_parts(
            state,
            spec,
            DENSE_PART,
            #[inline(always)]
            |kernel, part, cells| kernel.apply(cells, &gradient[part * DENSE_PART..]),
        )
    }

    /// The same for a table.
    pub(super) fn update_table(self, state: State, gradient: &TableGradient, spec: Spec) -> State {
        let [rows, columns] = state[0].dims();
        self.update_parts(
            state,
            spec,
            TABLE_PART * columns,
            #[inline(always)]
            |kernel, part, cells| {
                let [weights, means, squares] = cells.map(|values| values.as_chunks_mut::<STRIP>().0);
                let mut cells = weights.iter_mut().zip(means).zip(squares);
                for row in part * TABLE_PART..rows.min((part + 1) * TABLE_PART) {
                    for (slopes, ((weights, means), squares)) in gradient.row(row).zip(&mut cells) {
                        kernel.apply([weights, means, squares], slopes);
                    }
                }
            },
        )
    }

    /// Gives `update` the state in numbered parts of this `size`, on all cores.
    fn update_parts(
        self,
        state: State,
        spec: Spec,
        size: usize,
        update: impl Fn(Kernel, usize, [&mut [f32]; 3]) + Sync,
    ) -> State {
        let (Self { rate, weight_decay, step }, limit) = self.fitted_to(spec);
        let kept = (1.0 - rate * f64::from(weight_decay)) as f32;
        let unbias = BETAS.map(|beta| (1.0 - beta.powi(step as i32)).recip());
        let kernel = Kernel { rate: rate as f32, kept, limit, unbias };
        let mut state = state.map(CpuMatrix::new);
        let [weights, means, squares] = state.each_mut().map(|matrix| matrix.values_mut().par_chunks_mut(size));
        weights.zip(means).zip(squares).enumerate().for_each(|(part, ((weights, means), squares))| {
            Cpu::detect().run_widest(
                #[inline(always)]
                |_| update(kernel, part, [weights, means, squares]),
            );
        });
        state.map(CpuMatrix::into_tensor)
    }
}

#[derive(Clone, Copy)]
struct Kernel {
    rate: f32,
    /// The share of a weight that its decay leaves.
    kept: f32,
    limit: f32,
    unbias: [f32; 2],
}

impl Kernel {
    #[inline(always)]
    fn apply(self, [weights, means, squares]: [&mut [f32]; 3], slopes: &[f32]) {
        let Self { rate, kept, limit, unbias } = self;
        for (((weight, mean), square), &slope) in weights.iter_mut().zip(means).zip(squares).zip(slopes) {
            *mean = flushed(*mean * BETAS[0] + slope * (1.0 - BETAS[0]));
            *square = flushed(*square * BETAS[1] + slope * slope * (1.0 - BETAS[1]));
            let change = *mean * unbias[0] / ((*square * unbias[1]).sqrt() + EPSILON);
            *weight = (*weight * kept - change * rate).max(-limit).min(limit);
        }
    }
}

/// The moments of a row that is seldom active decay into subnormal numbers, which are many times slower to work with.
#[inline(always)]
fn flushed(moment: f32) -> f32 {
    if moment.abs() < 1e-30 { 0.0 } else { moment }
}
