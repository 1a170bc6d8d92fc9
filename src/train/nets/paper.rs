//! The `paper` net in Burn. `hint/paper.rs` describes it, and computes the same in integers.

use super::choices::{Choices, spec};
use crate::{
    chess::Slot,
    hint::paper::{PAPER_FEATURES, input_rows, output_of},
    samples::Sample,
    train::{bags::Bags, graph::Graph, move_layer::IMPOSSIBLE, weights::Spec},
};

pub(super) const WIDTH: usize = 32;

const INPUT: usize = 0;
const OUTPUT: usize = 1;

pub(super) fn specs(width: usize) -> Vec<Spec> {
    vec![spec("input", [PAPER_FEATURES, width], true), spec("output", [width + 1, Slot::COUNT], false)]
}

pub(super) fn choices(graph: &mut Graph, samples: &[Sample]) -> Choices {
    let mut inputs = Bags::default();
    let mut mask = vec![[IMPOSSIBLE; Slot::COUNT]; samples.len()];
    for (Sample { situation, .. }, mask) in samples.iter().zip(&mut mask) {
        input_rows(situation, &mut inputs.rows);
        inputs.close();
        for mv in situation.position.legal_moves() {
            mask[output_of(situation, mv)] = 0.0;
        }
    }
    let hidden = graph.sum_rows(INPUT, inputs);
    Choices {
        logits: graph.linear(OUTPUT, hidden) + graph.constant(mask.into_flattened(), Slot::COUNT),
        played: samples.iter().map(|sample| output_of(&sample.situation, sample.played)).collect(),
    }
}
