//! The `paper` net in Burn. `hint/paper.rs` describes it, and computes the same in integers.

use burn::{module::Module, nn::Linear, tensor::Tensor};

use crate::{
    chess::Slot,
    hint::paper::{PAPER_FEATURES, input_rows, output_of},
    samples::Sample,
    train::{
        Device,
        layers::{Bags, EmbeddingBag, IMPOSSIBLE, Init, Lookup, Tape},
    },
};

pub(super) const WIDTH: usize = 32;

#[derive(Module, Debug)]
pub(crate) struct Paper {
    input: EmbeddingBag,
    output: Linear,
}

impl Paper {
    pub(super) fn new(width: usize, init: &mut Init) -> Self {
        Self { input: init.embedding([PAPER_FEATURES, width], &[]), output: init.linear(width, Slot::COUNT) }
    }

    /// A logit for each slot.
    pub(super) fn forward(&self, Inputs { last_moves, mask }: Inputs, tape: &Tape) -> Tensor<2> {
        self.output.forward(self.input.rectified(last_moves, tape)) + tape.constant(mask, Slot::COUNT)
    }
}

pub(crate) struct Inputs {
    last_moves: Lookup,
    /// Rules out the slots that have no legal move.
    mask: Vec<f32>,
}

impl Inputs {
    pub(super) fn of(samples: &[&Sample], device: &Device) -> Self {
        let mut last_moves = Bags::default();
        let mut mask = vec![[IMPOSSIBLE; Slot::COUNT]; samples.len()];
        for (Sample { situation, .. }, mask) in samples.iter().zip(&mut mask) {
            input_rows(situation, &mut last_moves.rows);
            last_moves.close();
            for mv in situation.position.legal_moves() {
                mask[output_of(situation, mv)] = 0.0;
            }
        }
        Self { last_moves: Lookup::new(last_moves, PAPER_FEATURES, device), mask: mask.into_flattened() }
    }
}
