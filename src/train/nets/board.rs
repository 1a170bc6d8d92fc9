//! The `board` net in Burn. `hint/board.rs` describes it, and computes the same in integers.

use burn_tensor::{Tensor, activation::relu};

use super::choices::{Choices, spec};
use crate::{
    hint::{Facts, MOVE_FEATURES, POSITION_FEATURES, Persona},
    samples::Sample,
    train::{
        bags::Bags,
        graph::Graph,
        move_layer::{MoveBags, Place},
        weights::Spec,
    },
};

/// The position's two hidden layers, and the moves' one.
pub(super) const WIDTHS: [usize; 3] = [256, 64, 64];

const POSITION: usize = 0;
const CONTEXT: usize = 1;
const BIAS: usize = 2;
const QUERY: usize = 3;
const MOVES: usize = 4;

pub(super) fn specs([first, second, per_move]: [usize; 3]) -> Vec<Spec> {
    vec![
        Spec { blank_rows: Persona::ROWS, ..spec("position", [POSITION_FEATURES, first], true) },
        spec("context", [first + 1, second], false),
        spec("bias", [first + second + 1, per_move], false),
        spec("query", [first + second + 1, per_move], false),
        spec("moves", [MOVE_FEATURES, per_move], true),
    ]
}

pub(super) fn choices(graph: &mut Graph, samples: &[Sample]) -> Choices {
    let mut positions = Bags::default();
    let mut moves = MoveBags::default();
    let mut played = vec![0; samples.len()];
    graph.cpu.run(
        #[inline(always)]
        || {
            for (index, sample) in samples.iter().enumerate() {
                let facts = Facts::new(&sample.situation);
                sample.persona.rows(&mut positions.rows);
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
                    if mv == sample.played {
                        played[index] = column;
                    }
                }
            }
        },
    );

    let first = graph.sum_rows(POSITION, positions);
    let second = relu(graph.linear(CONTEXT, first.clone()));
    let hidden = Tensor::cat(vec![first, second], 1);
    let bias = graph.linear(BIAS, hidden.clone());
    let query = graph.linear(QUERY, hidden);
    Choices { logits: graph.score_moves(MOVES, moves, bias, query), played }
}
