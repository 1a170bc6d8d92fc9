//! What one side expects to gain from the other's errors. It grows with the material that is left to provoke and punish them.
//!
//! A draw is still worth nothing, so an optimist plays on in a worse position, and keeps its pieces.

use shakmaty::{Color, Role};

use super::{Score, is_known_draw};
use crate::chess::{Move, Position, piece_value};

/// Those that a side starts with, in centipawns. Pawns were found to make no difference.
const ALL_PIECES: i32 = 3100;
/// The percentage of the optimism that does not depend on them.
const LASTING: i32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Optimism {
    pub(crate) side: Color,
    /// With all its pieces.
    pub(crate) centipawns: i32,
}

impl Optimism {
    /// What it adds to the score of the side to move.
    #[inline(always)]
    pub(crate) fn at(self, position: &Position) -> i32 {
        let worth = |role: Role| piece_value(role) * position.pieces(self.side, role).count() as i32;
        let pieces: i32 = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(worth).iter().sum();
        let percent =
            if is_known_draw(position) { 0 } else { LASTING + (100 - LASTING) * pieces.min(ALL_PIECES) / ALL_PIECES };
        self.centipawns * percent / if position.turn() == self.side { 100 } else { -100 }
    }

    /// The `score` of a `line` from the `start`, as a search without optimism would give it.
    pub(crate) fn removed_from(self, start: &Position, line: &[Move], score: Score) -> Score {
        let end = start.after_all(line);
        let added = if end.turn() == start.turn() { self.at(&end) } else { -self.at(&end) };
        if score == Score::DRAW { Score::DRAW } else { score.shifted(-added) }
    }
}
