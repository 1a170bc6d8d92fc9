//! The guarded hint: the hinted piece moves unless another move is better by a margin.

use super::{RootMove, params::*};
use crate::eval::Score;

/// Handicaps the root moves of the pieces that were not hinted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guard {
    /// In centipawns.
    pub(crate) margin: i32,
}

impl RootMove {
    pub(super) fn total_bias(&self, guard: Option<Guard>) -> i32 {
        self.bias.saturating_add(guard.map_or(0, |guard| guard.bias(self)))
    }
}

impl Guard {
    /// The margin must not cost a mate, nor stall progress in a won position.
    pub(super) fn holds_at(score: Score) -> bool {
        !score.is_decisive() && score < Score::WON
    }

    /// When the score has really fallen, the plan has failed and every move gets a fair hearing.
    pub(super) fn survives(self, fall: i32) -> bool {
        fall <= self.margin + alarming_fall()
    }

    /// What is added to the move's score before it is compared with the others.
    pub(super) fn bias(self, root_move: &RootMove) -> i32 {
        if root_move.is_hinted { 0 } else { -self.margin }
    }

    /// The extra reduction, in parts of a ply, of a move's probe. It is negative for a natural move.
    pub(super) fn reduction(root_move: &RootMove) -> i32 {
        (root_move.surprise.min(max_surprise()) - usual_surprise()) * lmr_per_surprise()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;

    #[test]
    fn the_guard_is_lifted_by_a_won_or_proven_score_and_by_a_real_fall() {
        let scores = [Score::estimate(-900), Score::WON - 1, Score::WON, Score::mated_at(9)];
        assert_eq!(scores.map(Guard::holds_at), [true, true, false, false]);
        assert_eq!([40, 41].map(|fall| Guard { margin: 10 }.survives(fall)), [true, false]);
    }

    #[test]
    fn a_surprising_move_is_reduced_more_up_to_a_limit() {
        let reduction =
            |surprise| Guard::reduction(&RootMove { surprise, ..RootMove::new(Game::new().legal_moves()[0]) });
        assert_eq!([0, usual_surprise(), max_surprise(), 999].map(reduction), [-360, 0, 1380, 1380]);
    }
}
