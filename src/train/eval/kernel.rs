//! The evaluation's gradient on the CPU, by hand. A test holds it to Burn's.

use std::collections::HashMap;

use rayon::prelude::*;

use super::{
    net::Evaluation,
    pass::Pass,
    scatter::scatter,
    snapshot::Snapshot,
    targets::{Goal, POLICY_STEP},
};
use crate::{
    eval::{FEATURES, OUTPUT_BUCKETS, PATTERN_ROWS, Policy, Shape},
    labels::Label,
    net::Cpu,
    train::{
        Device,
        device::CpuMatrix,
        gradient::Gradient,
        layers::{STRIP, TableGradient, add},
        weights::{Parameter, parameters_of},
    },
};

/// The labels of one pass, and of the passes whose slopes are held at once: few enough to stay in the cache.
const PASS: usize = 128;
pub(super) const ROUND: usize = 8 * PASS;

type Strips = Vec<Vec<f32>>;

/// The policy head takes part for one label in every `policy_step`.
pub(super) fn passes(net: &Snapshot, labels: &[Label], goal: Goal, policy_step: usize) -> Vec<Pass> {
    let cpu = Cpu::detect();
    let pass = |labels| {
        cpu.run_widest(
            #[inline(always)]
            |_| Pass::over(net, labels, goal, policy_step),
        )
    };
    labels.par_chunks(PASS).map(pass).collect()
}

pub(super) fn differentiate(net: &Evaluation, shape: Shape, goal: Goal, labels: &[Label], device: &Device) -> Gradient {
    let parameters = parameters_of(net);
    let weights: HashMap<_, _> =
        parameters.iter().map(|Parameter { field, tensor, .. }| (&field[..], CpuMatrix::new(tensor.clone()))).collect();
    let snapshot = Snapshot::of(shape, |field| weights.get(field).map_or(&[], |matrix| matrix));
    let (loss, mut sums) = sums_over(&snapshot, goal, labels);
    let per_label = (labels.len() as f32).recip();
    let loss = device.matrix(vec![loss * per_label], 1).reshape([1]);
    let mut gradient = Gradient { loss, tensors: HashMap::new(), tables: HashMap::new() };
    for Parameter { field, id, tensor } in &parameters {
        let mut strips = sums.remove(&field[..]).expect("the kernel knows every field of the net");
        strips.par_iter_mut().for_each(|strip| strip.iter_mut().for_each(|slope| *slope *= per_label));
        match field.as_str() {
            "output" | "output_bias" | "policy_bias" => {
                gradient.tensors.insert(*id, device.matrix(strips.concat(), tensor.dims()[1]));
            }
            _ => drop(gradient.tables.insert(*id, TableGradient::of_all(tensor.dims()[0], strips))),
        }
    }
    gradient
}

/// The sum of the labels' losses, and its gradient in each field. Only the tables have more than one strip.
fn sums_over(net: &Snapshot, goal: Goal, labels: &[Label]) -> (f32, HashMap<&'static str, Strips>) {
    let Shape { width, king_buckets, policy_width, .. } = net.shape;
    let zeros = |rows: usize, columns: usize| vec![vec![0.0; rows * STRIP]; columns / STRIP];
    let mut merged = zeros(king_buckets * FEATURES + 1, width);
    let mut patterns = zeros(PATTERN_ROWS, net.shape.pattern_width());
    let mut policy = zeros(Policy::ROWS, policy_width);
    let [mut output, mut output_bias, mut policy_bias] =
        [OUTPUT_BUCKETS * 2 * width, OUTPUT_BUCKETS, Policy::CASES].map(|length| vec![0.0; length]);
    let (cpu, mut loss) = (Cpu::detect(), 0.0);
    for round in labels.chunks(ROUND) {
        let passes = passes(net, round, goal, POLICY_STEP);
        scatter(&passes.iter().map(|pass| &pass.sums).collect::<Vec<_>>(), &mut merged);
        scatter(&passes.iter().map(|pass| &pass.patterns).collect::<Vec<_>>(), &mut patterns);
        policy.par_iter_mut().enumerate().for_each(|(strip, gradient)| {
            cpu.run_widest(
                #[inline(always)]
                |_| {
                    for pass in &passes {
                        pass.policy.scatter(strip, gradient.as_chunks_mut().0);
                    }
                },
            )
        });
        for pass in &passes {
            loss += pass.loss;
            add(&mut output, pass.output.as_flattened());
            add(&mut output_bias, &pass.output_biases);
            add(&mut policy_bias, &pass.policy.biases);
        }
    }
    let mut hidden = zeros(FEATURES + 1, width);
    hidden.par_iter_mut().zip(&mut merged).for_each(|(shared, merged)| {
        shared[FEATURES * STRIP..].copy_from_slice(&merged.split_off(king_buckets * FEATURES * STRIP));
        merged.chunks(FEATURES * STRIP).for_each(|bucket| add(shared, bucket));
    });
    let sums = [
        ("hidden", hidden),
        ("king", merged),
        ("patterns", patterns),
        ("policy", policy),
        ("output", vec![output]),
        ("output_bias", vec![output_bias]),
        ("policy_bias", vec![policy_bias]),
    ];
    (loss, sums.into())
}
