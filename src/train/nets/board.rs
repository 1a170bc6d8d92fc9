//! The `board` net in Burn. `hint/board.rs` describes it, and computes the same in integers.

use burn_tensor::{Tensor, activation::relu};

use super::choices::{Choices, IMPOSSIBLE, spec};
use crate::train::{
    graph::{Activation, Bags, Graph},
    weights::Spec,
};
use crate::{
    chess::MoveList,
    corpus::Sample,
    hint::{Facts, MOVE_FEATURES, POSITION_FEATURES},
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
        spec("position", [POSITION_FEATURES, first], true),
        spec("context", [first + 1, second], false),
        spec("bias", [first + second + 1, per_move], false),
        spec("query", [first + second + 1, per_move], false),
        spec("moves", [MOVE_FEATURES, per_move], true),
    ]
}

pub(super) fn choices(graph: &mut Graph, samples: &[&Sample]) -> Choices {
    let legal_moves: Vec<MoveList> = samples.iter().map(|sample| sample.situation.position.legal_moves()).collect();
    let longest = legal_moves.iter().map(MoveList::len).max().unwrap_or(1);
    let mut positions = Bags::default();
    let mut moves = Bags::default();
    let mut padding = Vec::new();
    graph.cpu.run(
        #[inline(always)]
        || {
            for (sample, legal_moves) in samples.iter().zip(&legal_moves) {
                let facts = Facts::new(&sample.situation);
                facts.position_rows(&mut positions.rows);
                positions.close();
                // A piece's moves mostly come together, and share its rows.
                let mut piece = None;
                let mut piece_rows = Vec::new();
                for column in 0..longest {
                    if let Some(&mv) = legal_moves.get(column) {
                        if piece != Some(mv.from()) {
                            piece = Some(mv.from());
                            piece_rows.clear();
                            facts.piece_rows(mv.from(), &mut piece_rows);
                        }
                        moves.rows.extend_from_slice(&piece_rows);
                        facts.move_rows(mv, &mut moves.rows);
                    }
                    moves.close();
                    padding.push(if column < legal_moves.len() { 0.0 } else { IMPOSSIBLE });
                }
            }
        },
    );

    let first = relu(graph.sum_rows(POSITION, positions, Activation::None));
    let second = relu(graph.linear(CONTEXT, first.clone()));
    let hidden = Tensor::cat(vec![first, second], 1);
    let bias = graph.linear(BIAS, hidden.clone());
    let query = graph.linear(QUERY, hidden);
    let [count, width] = bias.dims();
    let moves = graph.sum_rows(MOVES, moves, Activation::None).reshape([count, longest, width]);
    let logits = relu(moves + bias.reshape([count, 1, width])).matmul(query.reshape([count, width, 1]));

    let column = |(sample, moves): (&&Sample, &MoveList)| moves.iter().position(|&mv| mv == sample.played).unwrap_or(0);
    Choices {
        logits: logits.reshape([count, longest]) + graph.constant(padding, longest),
        played: samples.iter().zip(&legal_moves).map(column).collect(),
    }
}
