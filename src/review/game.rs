//! A game with its mistakes marked and explained.

use super::{ReviewedMove, Summary, timeline::Timeline};
use crate::{chess::Move, eval::Score, games::GameRecord, hint::Hint};

/// A game with its mistakes marked and explained. It serialises as `touchmove review --json`.
pub struct Review {
    /// Without what earlier reviews added.
    pub(crate) record: GameRecord,
    pub(crate) timeline: Timeline,
    /// The position before each move, and after the last.
    pub(crate) positions: Vec<ReviewedPosition>,
    pub(crate) moves: Vec<ReviewedMove>,
    pub(crate) summary: Summary,
}

pub(crate) struct ReviewedPosition {
    pub(crate) hint: Hint,
    /// For the side to move.
    pub(crate) score: Score,
    pub(crate) white_score: Score,
    /// Unless there is no legal move.
    pub(crate) best: Option<Move>,
}

impl Review {
    pub(crate) fn is_done(&self) -> bool {
        self.positions.len() > self.record.game.moves().len()
    }

    /// How well that side played.
    pub fn performance(&self, side: shakmaty::Color) -> super::Performance {
        *self.summary.sides.get(side)
    }
}
