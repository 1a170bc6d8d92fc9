//! The least search that gives a score worth having.

use crate::{
    chess::{MoveList, Position},
    eval::{Evaluator, Score},
};

const MAX_PLIES: usize = 6;
/// Of so many captures, as a board full of queens has too many.
const MAX_TRIED: usize = 3;

pub(crate) fn play_out(evaluator: &mut Evaluator, position: &Position, alpha: Score, beta: Score, ply: usize) -> Score {
    let mut best = evaluator.evaluate(position);
    let mut captures = MoveList::new();
    if ply < MAX_PLIES && best < beta {
        position.noisy_moves(&mut captures);
    }
    captures.sort_by_key(|&mv| -position.immediate_gain(mv));
    for mv in captures.into_iter().filter(|&mv| position.see_ge(mv, 0)).take(MAX_TRIED) {
        let after = position.after(mv);
        evaluator.push(position, mv, &after);
        best = best.max(-play_out(evaluator, &after, -beta, -alpha.max(best), ply + 1));
        evaluator.pop();
        if best >= beta {
            break;
        }
    }
    best
}
