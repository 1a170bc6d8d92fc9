//! The `AdamW` optimiser, in one pass over the weights. Burn's takes a dozen, which is most of the time for a small batch.

use super::weights::{Spec, Strip};
use crate::net::Cpu;

const BETAS: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-8;

/// The settings of one step.
#[derive(Clone, Copy)]
pub(crate) struct AdamW {
    pub(super) rate: f64,
    pub(super) weight_decay: f32,
    /// 1 for a run's first.
    pub(super) step: u64,
}

impl AdamW {
    /// Steps against `gradient`, and keeps the weights to the range that quantises.
    pub(super) fn update(self, strip: &mut Strip, spec: &Spec, gradient: &[f32]) {
        let rate = self.rate * spec.pace;
        let kept = (1.0 - rate * f64::from(self.weight_decay)) as f32;
        let limit = f32::from(spec.limit) / f32::from(spec.one);
        let unbias = BETAS.map(|beta| (1.0 - beta.powi(self.step.min(i32::MAX as u64) as i32)).recip());
        let [means, squares] = strip.moments.get_or_insert_with(|| [(); 2].map(|()| vec![0.0; gradient.len()]));
        Cpu::detect().run(
            #[inline(always)]
            || {
                // Copies, which the compiler can keep in registers.
                let (rate, kept, limit, unbias) = (rate as f32, kept, limit, unbias);
                for (((value, mean), square), &slope) in strip.values.iter_mut().zip(means).zip(squares).zip(gradient) {
                    *mean = flushed(*mean * BETAS[0] + slope * (1.0 - BETAS[0]));
                    *square = flushed(*square * BETAS[1] + slope * slope * (1.0 - BETAS[1]));
                    let change = *mean * unbias[0] / ((*square * unbias[1]).sqrt() + EPSILON);
                    *value = (*value * kept - change * rate).max(-limit).min(limit);
                }
            },
        );
    }
}

/// The moments of a row that is seldom active decay into subnormal numbers, which are many times slower to work with.
#[inline(always)]
fn flushed(moment: f32) -> f32 {
    if moment.abs() < 1e-30 { 0.0 } else { moment }
}
