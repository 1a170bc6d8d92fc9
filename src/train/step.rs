//! One training step: Burn differentiates the loss, chunk by chunk, and the optimiser takes the sum.

use burn_tensor::Tensor;
use rayon::prelude::*;

use super::{
    bags::add,
    graph::{Graph, Share},
    optimiser::AdamW,
    weights::{Strip, Weights},
};
use crate::net::Cpu;

/// How many samples Burn is given at a time: few enough that its tensors stay in the cache.
const CHUNK: usize = 128;

/// [`Learner::train_on`](super::Learner::train_on) for a net whose `loss` Burn sums over the samples.
pub(super) fn descend<S: Sync>(
    weights: &mut Weights,
    optimiser: AdamW,
    batch: &[S],
    loss: impl Fn(&mut Graph, &[S]) -> Tensor<1> + Sync,
) -> f32 {
    let differentiate = |chunk: &[S]| {
        let mut graph = Graph::new(weights);
        let loss = loss(&mut graph, chunk).div_scalar(batch.len() as f32);
        let shares = graph.differentiate(&loss);
        (loss.into_scalar::<f32>(), shares)
    };
    let (losses, shares): (Vec<f32>, Vec<Vec<Share>>) =
        batch.par_chunks(CHUNK).with_max_len(1).map(differentiate).unzip();
    let loss: f32 = losses.iter().sum();
    if loss.is_finite() {
        weights.0.par_iter_mut().enumerate().for_each(|(number, parameter)| {
            let spec = &parameter.spec;
            let strips = parameter.strips.len();
            parameter.strips.par_iter_mut().enumerate().with_max_len(1).for_each(|(index, strip)| {
                let own = shares.iter().flatten().filter(|share| share.parameter == number);
                let gradient = gather(strip, (index, strips), own);
                optimiser.update(strip, spec, &gradient);
            });
        });
    }
    loss
}

/// The gradient of the strip that has this `place` in its matrix, summed in the order of the samples.
pub(super) fn gather<'s>(strip: &Strip, place: (usize, usize), shares: impl Iterator<Item = &'s Share>) -> Vec<f32> {
    let mut gradient = vec![0.0; strip.values.len()];
    Cpu::detect().run(
        #[inline(always)]
        || {
            for share in shares {
                match &share.bags {
                    Some(bags) => bags.scatter(&share.values, place, &mut gradient),
                    None => add(&mut gradient, &share.values),
                }
            }
        },
    );
    gradient
}
