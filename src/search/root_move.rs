//! A move at the root.

use arrayvec::ArrayVec;

use crate::{
    chess::Move,
    eval::{MAX_PLY, Score},
};

/// A move that the search may choose, and what it has found out about it.
#[derive(Clone, Debug)]
pub(crate) struct RootMove {
    pub(crate) mv: Move,
    pub(crate) is_hinted: bool,
    /// How unnatural the hint finds the move, in tenths of a bit.
    pub(crate) surprise: i32,
    /// The caller's liking for the move, in centipawns.
    pub(crate) bias: i32,
    /// The tablebases' verdict. A move is only ever compared with those of its own tier.
    pub(crate) tier: i32,
    pub(super) tablebase_score: Option<Score>,
    /// Whether the tier knows how far the next capture or pawn move is, and not just the result.
    pub(super) has_distance: bool,
    /// Without any bias. Like the line, it dates from when the move last led.
    pub(super) score: Score,
    pub(crate) line: ArrayVec<Move, MAX_PLY>,
    /// Whether that score has since been found too high.
    pub(super) has_failed_low: bool,
    pub(super) nodes: u64,
}

impl RootMove {
    pub(crate) fn new(mv: Move) -> Self {
        let line = ArrayVec::from_iter([mv]);
        Self {
            mv,
            is_hinted: false,
            surprise: 0,
            bias: 0,
            tier: 0,
            tablebase_score: None,
            has_distance: false,
            score: Score::DRAW,
            line,
            has_failed_low: false,
            nodes: 0,
        }
    }
}
