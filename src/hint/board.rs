//! The `board` net, which scores every legal move. A slot's output is the sum over its piece's moves.
//!
//! The position passes through two hidden layers and comes out as a *bias* and a *query* for the
//! moves' own hidden layer: `logit = relu(move's rows + bias) · query`.

use super::{
    Facts, MOVE_FEATURES, POSITION_FEATURES, Situation,
    arithmetic::{accumulate, dense, positive_dot, softmax_weights},
};
use crate::{
    chess::Move,
    net::{Cpu, Matrix, ModelError, ModelFile},
};

const MAX_WIDTH: usize = 1024;

#[derive(Debug)]
pub(super) struct BoardNet {
    position: Matrix,
    /// From the first hidden layer to the second.
    context: Matrix,
    /// From both hidden layers to the bias, and to the query.
    bias: Matrix,
    query: Matrix,
    moves: Matrix,
}

impl BoardNet {
    pub(super) fn from_file(file: &ModelFile) -> Result<Self, ModelError> {
        let width = |name| file.width(name, 32, MAX_WIDTH);
        let (first, second, per_move) = (width("position")?, width("context")?, width("moves")?);
        let matrix = |name, shape| file.matrix(name, shape, i16::MAX).cloned();
        Ok(Self {
            position: matrix("position", [POSITION_FEATURES, first])?,
            context: matrix("context", [first + 1, second])?,
            bias: matrix("bias", [first + second + 1, per_move])?,
            query: matrix("query", [first + second + 1, per_move])?,
            moves: matrix("moves", [MOVE_FEATURES, per_move])?,
        })
    }

    /// A weight for each of `legal_moves`, in proportion to its probability.
    pub(super) fn weigh(&self, situation: &Situation, legal_moves: &[Move]) -> Vec<u64> {
        Cpu::detect().run(
            #[inline(always)]
            || {
                let (facts, mut rows) = (Facts::new(situation), Vec::with_capacity(128));
                let mut hidden = vec![0; self.position.columns];
                facts.position_rows(&mut rows);
                accumulate(&mut hidden, &self.position, &rows);
                hidden.extend(dense(&hidden, &self.context));
                let (bias, query) = (dense(&hidden, &self.bias), dense(&hidden, &self.query));

                let mut logits = Vec::with_capacity(legal_moves.len());
                for &legal in legal_moves {
                    rows.clear();
                    facts.move_rows(legal, &mut rows);
                    hidden.clone_from(&bias);
                    accumulate(&mut hidden, &self.moves, &rows);
                    logits.push(positive_dot(&hidden, &query));
                }
                softmax_weights(&logits)
            },
        )
    }
}
