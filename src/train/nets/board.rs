//! The `board` net in Burn. `hint/board.rs` describes it, and computes the same in integers.

use burn::{
    module::Module,
    nn::Linear,
    tensor::{Tensor, activation::relu},
};

use crate::{
    hint::{Conditions, Facts, MOVE_FEATURES, POSITION_FEATURES, Persona},
    net::Cpu,
    samples::Sample,
    train::{
        Device,
        layers::{Bags, EmbeddingBag, Init, Lookup, MoveBags, MoveLayer, Moves, Place, Tape},
    },
};

/// The position's two hidden layers, and the moves' one.
pub(super) const WIDTHS: [usize; 3] = [256, 64, 64];

#[derive(Module, Debug)]
pub(crate) struct Board {
    position: EmbeddingBag,
    context: Linear,
    bias: Linear,
    query: Linear,
    moves: MoveLayer,
}

impl Board {
    pub(super) fn new([first, second, per_move]: [usize; 3], init: &mut Init) -> Self {
        Self {
            position: init.embedding([POSITION_FEATURES, first], &[Persona::ROWS, Conditions::ROWS]),
            context: init.linear(first, second),
            bias: init.linear(first + second, per_move),
            query: init.linear(first + second, per_move),
            moves: MoveLayer { table: init.embedding([MOVE_FEATURES, per_move], &[]) },
        }
    }

    /// A logit for each legal move.
    pub(super) fn forward(&self, inputs: Inputs, tape: &Tape) -> Tensor<2> {
        let first = self.position.rectified(inputs.positions, tape);
        let second = relu(self.context.forward(first.clone()));
        let hidden = Tensor::cat(vec![first, second], 1);
        self.moves.forward(inputs.moves, self.bias.forward(hidden.clone()), self.query.forward(hidden), tape)
    }
}

pub(crate) struct Inputs {
    positions: Lookup,
    moves: Moves,
    /// The most moves that a sample has.
    pub(super) columns: usize,
}

impl Inputs {
    pub(super) fn of(samples: &[&Sample], device: &Device) -> Self {
        let mut positions = Bags::default();
        let mut moves = MoveBags::default();
        Cpu::detect().run(
            #[inline(always)]
            || {
                for (index, sample) in samples.iter().enumerate() {
                    let facts = Facts::new(&sample.situation);
                    sample.persona.rows(&mut positions.rows);
                    sample.situation.conditions.or_pace(None).rows(&mut positions.rows);
                    facts.position_rows(&mut positions.rows);
                    positions.close();
                    let mut bags_by_square = [None; 64];
                    for (column, mv) in sample.situation.position.legal_moves().into_iter().enumerate() {
                        let bag = &mut bags_by_square[mv.from() as usize];
                        let piece = bag.unwrap_or(moves.pieces.len());
                        if bag.replace(piece).is_none() {
                            facts.piece_rows(mv.from(), &mut moves.pieces.rows);
                            moves.pieces.close();
                        }
                        facts.move_rows(mv, &mut moves.moves.rows);
                        moves.moves.close();
                        moves.places.push(Place { sample: index, column, piece });
                    }
                }
            },
        );
        Self {
            columns: moves.columns(),
            positions: Lookup::new(positions, POSITION_FEATURES, device),
            moves: Moves::new(moves, MOVE_FEATURES, device),
        }
    }
}
