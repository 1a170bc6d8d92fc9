//! What a search has found.

use std::time::Duration;

use crate::{chess::Move, eval::Score};

/// How a score relates to the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is the value.
    Exact,
    /// The value is at least the score.
    Lower,
    /// The value is at most the score.
    Upper,
}

impl Bound {
    /// Whether a score with this bound settles on which side of `threshold` the value lies.
    #[inline(always)]
    pub(super) fn settles(self, score: Score, threshold: Score) -> bool {
        match self {
            Self::Exact => true,
            Self::Lower => score >= threshold,
            Self::Upper => score < threshold,
        }
    }
}

/// A root move with the play that the search expects after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The root move, then the best play for both sides. Never empty.
    pub moves: Vec<Move>,
    /// The value of the root move to the side that plays it.
    pub score: Score,
    /// Exact, unless the search stopped while this move was taking the lead.
    pub bound: Bound,
}

/// The state of a search after an iteration.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    /// Best first. Empty only if the root has no legal move.
    pub(crate) lines: Vec<Line>,
    /// The best score of the last whole iteration with its bias, by which threads are compared.
    pub(super) merit: Score,
    pub(crate) depth: u32,
    pub(crate) selective_depth: u32,
    pub(crate) nodes: u64,
    pub(crate) tablebase_hits: u64,
    pub(crate) hash_permille: u32,
    pub(crate) elapsed: Duration,
}
