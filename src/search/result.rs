//! What a search has found.

use std::time::Duration;

use crate::{chess::Move, eval::Score, hint::Hint};

/// What a vote weighs, for each ply of depth, if its thread has the lowest score. Each centipawn above that adds one.
const LEAST_WEIGHT: i32 = 10;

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

/// What a search has found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Analysis {
    /// The network's hint among the moves searched. `None` in [`HintMode::Off`].
    pub hint: Option<Hint>,
    /// The best lines, best first. Empty only if there is no legal move.
    pub lines: Vec<Line>,
    /// Whether the best move is by a hinted piece. False if there is no hint.
    pub followed_hint: bool,
    /// The iteration that the lines come from, in plies.
    pub depth: u32,
    /// The longest line looked at, in plies.
    pub selective_depth: u32,
    /// The number of moves made on the board.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    pub(crate) tablebase_hits: u64,
    pub(crate) hash_permille: u32,
    /// The best score of the last whole iteration with its bias, by which threads are compared.
    pub(crate) merit: Score,
}

impl Analysis {
    pub(crate) fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score)
    }

    /// The move to play, unless there is no legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }

    /// The main thread's report, or a helper's. Each thread votes for its move, by its depth and its score.
    pub(super) fn put_to_vote(self, mut helpers: Vec<Self>) -> Self {
        // A search that is stopped in its first iteration has no score to vote with.
        helpers.retain(|helper| helper.depth > 1);
        if self.lines.len() != 1 || helpers.is_empty() {
            return self;
        }
        let voters = || helpers.iter().chain([&self]);
        let lowest = voters().map(|voter| voter.merit).fold(self.merit, Score::min);
        let weight = |voter: &Self| i64::from(voter.merit - lowest + LEAST_WEIGHT) * i64::from(voter.depth);
        let standing = |candidate: &&Self| {
            let line = &candidate.lines[0];
            let support: i64 = voters().filter(|voter| voter.lines[0].moves[0] == line.moves[0]).map(weight).sum();
            // A proof needs no majority.
            let proof = if line.score.is_decisive() { line.score } else { Score::DRAW };
            (proof, support, candidate.depth)
        };
        voters().max_by_key(standing).unwrap_or(&self).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;

    /// Each voter is a move's number, a depth and a score. The first is the main thread.
    fn winner(voters: &[(usize, u32, Score)]) -> usize {
        let report = |(&(choice, depth, score), nodes): (&(usize, u32, Score), u64)| {
            let line = Line { moves: vec![Game::new().legal_moves()[choice]], score, bound: Bound::Exact };
            Analysis { lines: vec![line], merit: score, depth, nodes, ..Analysis::default() }
        };
        let mut reports: Vec<Analysis> = voters.iter().zip(0..).map(report).collect();
        reports.remove(0).put_to_vote(reports).nodes as usize
    }

    #[test]
    fn threads_vote_by_number_depth_and_score_unless_one_has_a_proof() {
        let cp = Score::estimate;
        assert_eq!(winner(&[(0, 12, cp(5)), (1, 12, cp(5))]), 0);
        assert_eq!(winner(&[(0, 12, cp(5)), (1, 13, cp(5))]), 1);
        assert_eq!(winner(&[(0, 13, cp(5)), (1, 12, cp(25))]), 1);
        assert_eq!(winner(&[(0, 13, cp(8)), (1, 12, cp(5)), (1, 13, cp(5))]), 2);
        assert_eq!(winner(&[(0, 12, cp(5)), (1, 1, cp(900))]), 0);
        let mate = |plies| -Score::mated_at(plies);
        assert_eq!(winner(&[(0, 20, mate(9)), (0, 20, mate(9)), (1, 9, mate(7)), (2, 30, cp(0))]), 2);
    }
}
