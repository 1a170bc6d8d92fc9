//! The guarded hint: it decides among the root moves that the search finds about equal.

use super::{Depth, RootMove, params::*};
use crate::eval::Score;

/// Here the greatest handicap is about 10 cp.
const STEADY_DEPTH: Depth = Depth(6);

/// How root moves are handicapped.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Guard {
    /// Each by its surprise, and the less the deeper the search, which can then tell more by itself.
    Surprise,
    /// The same, but no less than at a shallow depth.
    SteadySurprise,
    /// Those of the pieces that were not hinted, by so many centipawns.
    Margin(u16),
}

impl RootMove {
    pub(super) fn total_bias(&self, guard: Option<Guard>, depth: Depth) -> i32 {
        self.bias.saturating_sub(guard.map_or(0, |guard| guard.handicap(self.is_hinted, self.surprise, depth)))
    }
}

impl Guard {
    /// A handicap must not cost a mate, nor stall progress in a won position.
    pub(super) fn holds_at(score: Score) -> bool {
        !score.is_decisive() && score < Score::WON
    }

    /// When the score has really fallen, the plan has failed and every move gets a fair hearing.
    pub(super) fn survives(self, fall: i32, depth: Depth) -> bool {
        fall <= self.handicap(false, i32::MAX, depth) + alarming_fall()
    }

    /// What is taken from a move's score before it is compared with the others.
    fn handicap(self, is_hinted: bool, surprise: i32, depth: Depth) -> i32 {
        match self {
            Self::Surprise => {
                surprise.min(guard_max_surprise()) * guard_weight() / (10 * (depth.0 + guard_depth_offset()))
            }
            Self::SteadySurprise => Self::Surprise.handicap(is_hinted, surprise, depth.min(STEADY_DEPTH)),
            Self::Margin(_) if is_hinted => 0,
            Self::Margin(centipawns) => centipawns.into(),
        }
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
        assert_eq!([40, 41].map(|fall| Guard::Margin(10).survives(fall, Depth(9))), [true, false]);
    }

    #[test]
    fn the_usual_handicap_shrinks_with_depth_and_doubt_and_a_margin_does_not() {
        let handicaps = |guard: Guard| {
            [(40, 4), (40, 20), (5, 20)].map(|(surprise, depth)| guard.handicap(false, surprise, Depth(depth)))
        };
        assert!(handicaps(Guard::Surprise).is_sorted_by(|earlier, later| earlier > later));
        assert_eq!(handicaps(Guard::SteadySurprise), [12, 10, 1]);
        assert_eq!(handicaps(Guard::Margin(10)), [10; 3]);
    }

    #[test]
    fn a_surprising_move_is_reduced_more_up_to_a_limit() {
        let reduction =
            |surprise| Guard::reduction(&RootMove { surprise, ..RootMove::new(Game::new().legal_moves()[0]) });
        assert_eq!([0, usual_surprise(), max_surprise(), 999].map(reduction), [-360, 0, 1380, 1380]);
    }
}
