//! The `paper` net: one input for each of the opponent's pieces, of which only the one that has just
//! moved is active, carrying its numeric move; and one output for each of ours.

use shakmaty::CastlingMode;

use super::{
    MAX_WIDTH, Situation, WIDTH_STEP,
    arithmetic::{Layer, softmax_weights},
    features::layout::groups,
    sparse::SparseLayer,
};
use crate::{
    chess::{Move, NumericMove, Slot},
    net::{Cpu, ModelError, ModelFile},
};

groups! {
    PAPER_FEATURES;
    BIAS: [1];
    /// The active input, then the first two digits of its numeric move.
    FROM: [Slot::COUNT, 64];
    /// The same with the last two.
    TO: [Slot::COUNT, 64];
}

/// Adds the active input rows, for both training and play.
pub(crate) fn input_rows(situation: &Situation, rows: &mut Vec<u16>) {
    rows.push(BIAS.row([0]));
    let Some(last) = situation.recent[0] else { return };
    let numeric = NumericMove::new(last.played, CastlingMode::Standard);
    if let Some(slot) = situation.slots.slot_at(!situation.position.turn(), numeric.to) {
        rows.extend([FROM.row([slot.index(), numeric.from as usize]), TO.row([slot.index(), numeric.to as usize])]);
    }
}

/// The output that stands for the piece that makes `mv`.
pub(crate) fn output_of(situation: &Situation, mv: Move) -> usize {
    situation.slots.slot_at(situation.position.turn(), mv.from()).map_or(0, Slot::index)
}

#[derive(Debug)]
pub(super) struct PaperNet {
    input: SparseLayer,
    output: Layer,
}

impl PaperNet {
    pub(super) fn from_file(file: &ModelFile) -> Result<Self, ModelError> {
        let width = file.width("input", WIDTH_STEP, MAX_WIDTH)?;
        Ok(Self {
            input: SparseLayer::load(file, "input", [PAPER_FEATURES, width])?,
            output: Layer::load(file, "output", [width + 1, Slot::COUNT])?,
        })
    }

    /// The net knows nothing of moves, so each piece's weight is shared evenly among its own.
    pub(super) fn weigh(&self, cpu: Cpu, situation: &Situation, legal_moves: &[Move]) -> Vec<u64> {
        let mut rows = Vec::new();
        let mut hidden = self.input.neurons();
        input_rows(situation, &mut rows);
        self.input.accumulate(&mut hidden, &rows);
        let outputs = self.output.dense(cpu, self.input.outputs(&hidden));
        let outputs = self.output.outputs(&outputs);
        let logits: Vec<_> = legal_moves.iter().map(|&mv| outputs[output_of(situation, mv)].into()).collect();
        let siblings = |mv: &Move| legal_moves.iter().filter(|other| other.from() == mv.from()).count() as u64;
        softmax_weights(&logits)
            .into_iter()
            .zip(legal_moves)
            .map(|(weight, mv)| weight.div_ceil(siblings(mv)))
            .collect()
    }
}
