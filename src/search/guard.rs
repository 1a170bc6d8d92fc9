//! The guarded hint: the hinted piece moves unless another move is better by a margin.

use super::{RootMove, params::*};
use crate::eval::Score;

/// Handicaps the root moves of the pieces that were not hinted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guard {
    /// In centipawns.
    pub(crate) margin: i32,
}

impl Guard {
    /// The margin must not cost a mate, nor stall progress in a won position.
    pub(super) fn holds_at(score: Score) -> bool {
        !score.is_decisive() && score < Score::WON
    }

    /// When the score has really fallen, the plan has failed and every move gets a fair hearing.
    pub(super) fn survives(self, fall: i32) -> bool {
        fall <= self.margin + ALARMING_FALL
    }

    /// What is added to the move's score before it is compared with the others.
    pub(super) fn bias(self, root_move: &RootMove) -> i32 {
        if root_move.is_hinted { 0 } else { -self.margin }
    }

    /// The extra reduction, in parts of a ply, of a move's probe. It is negative for a natural move.
    pub(super) fn reduction(root_move: &RootMove) -> i32 {
        (root_move.surprise.min(MAX_SURPRISE) - USUAL_SURPRISE) * LMR_PER_SURPRISE
    }
}
