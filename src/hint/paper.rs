//! The `paper` net: one input for each of the opponent's pieces, of which only the one that has just
//! moved is active, carrying its numeric move; and one output for each of ours.

use shakmaty::CastlingMode;

use super::{
    Situation,
    arithmetic::{accumulate, dense, softmax_weights},
    layout::groups,
};
use crate::{
    chess::{Move, NumericMove, Slot},
    net::{Matrix, ModelError, ModelFile},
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

/// The output that stands for the piece that makes `legal`.
pub(crate) fn output_of(situation: &Situation, legal: Move) -> usize {
    situation.slots.slot_at(situation.position.turn(), legal.from()).map_or(0, Slot::index)
}

#[derive(Debug)]
pub(super) struct PaperNet {
    input: Matrix,
    output: Matrix,
}

impl PaperNet {
    pub(super) fn from_file(file: &ModelFile) -> Result<Self, ModelError> {
        let width = file.width("input", 32, 1024)?;
        Ok(Self {
            input: file.matrix("input", [PAPER_FEATURES, width], i16::MAX)?.clone(),
            output: file.matrix("output", [width + 1, Slot::COUNT], i16::MAX)?.clone(),
        })
    }

    /// The net knows nothing of moves, so each piece's weight is shared evenly among its own.
    pub(super) fn weigh(&self, situation: &Situation, legal_moves: &[Move]) -> Vec<u64> {
        let (mut rows, mut hidden) = (Vec::new(), vec![0; self.input.columns]);
        input_rows(situation, &mut rows);
        accumulate(&mut hidden, &self.input, &rows);
        let outputs = dense(&hidden, &self.output);
        let logits: Vec<_> = legal_moves.iter().map(|&legal| outputs[output_of(situation, legal)]).collect();
        let siblings = |legal: &Move| legal_moves.iter().filter(|other| other.from() == legal.from()).count() as u64;
        softmax_weights(&logits)
            .into_iter()
            .zip(legal_moves)
            .map(|(weight, legal)| weight.div_ceil(siblings(legal)))
            .collect()
    }
}
