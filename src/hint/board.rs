//! The `board` net, which scores every legal move. A slot's output is the sum over its piece's moves.
//!
//! The position passes through two hidden layers and comes out as a *bias* and a *query* for the
//! moves' own hidden layer: `logit = relu(move's rows + bias) · query`.

use shakmaty::Bitboard;

use super::{
    Facts, MAX_WIDTH, MOVE_FEATURES, POSITION_FEATURES, Situation, WIDTH_STEP,
    arithmetic::{Layer, positive_dot, softmax_weights},
};
use crate::{
    chess::Move,
    net::{Cpu, ModelError, ModelFile},
};

#[derive(Debug)]
pub(super) struct BoardNet {
    position: Layer,
    /// From the first hidden layer to the second.
    context: Layer,
    /// From both hidden layers to the bias, and to the query.
    bias: Layer,
    query: Layer,
    moves: Layer,
}

impl BoardNet {
    pub(super) fn from_file(file: &ModelFile) -> Result<Self, ModelError> {
        let width = |name| file.width(name, WIDTH_STEP, MAX_WIDTH);
        let first = width("position")?;
        let second = width("context")?;
        let per_move = width("moves")?;
        Ok(Self {
            position: Layer::load(file, "position", [POSITION_FEATURES, first])?,
            context: Layer::load(file, "context", [first + 1, second])?,
            bias: Layer::load(file, "bias", [first + second + 1, per_move])?,
            query: Layer::load(file, "query", [first + second + 1, per_move])?,
            moves: Layer::load(file, "moves", [MOVE_FEATURES, per_move])?,
        })
    }

    /// A weight for each of `legal_moves`, in proportion to its probability.
    pub(super) fn weigh(&self, situation: &Situation, legal_moves: &[Move]) -> Vec<u64> {
        Cpu::detect().run(
            #[inline(always)]
            || {
                let facts = Facts::new(situation);
                let mut rows = Vec::with_capacity(128);
                let mut first = self.position.neurons();
                facts.position_rows(&mut rows);
                self.position.accumulate(&mut first, &rows);
                let first = self.position.outputs(&first);
                let both = [first, self.context.outputs(&self.context.dense(first))].concat();
                let bias = self.bias.dense(&both);
                let query = self.query.dense(&both);

                let mut piece = bias.clone();
                let mut hidden = bias.clone();
                let mut logits = vec![0; legal_moves.len()];
                for from in legal_moves.iter().map(|mv| mv.from()).collect::<Bitboard>() {
                    rows.clear();
                    facts.piece_rows(from, &mut rows);
                    piece.copy_from_slice(&bias);
                    self.moves.accumulate(&mut piece, &rows);
                    for (&mv, logit) in legal_moves.iter().zip(&mut logits).filter(|(mv, _)| mv.from() == from) {
                        rows.clear();
                        facts.move_rows(mv, &mut rows);
                        hidden.copy_from_slice(&piece);
                        self.moves.accumulate(&mut hidden, &rows);
                        *logit = positive_dot(&hidden, &query);
                    }
                }
                softmax_weights(&logits)
            },
        )
    }
}
