//! What a search is asked to do.

use std::time::Duration;

use crate::{
    chess::Move,
    eval::{Optimism, Score},
};

/// When to stop searching, and which root moves to consider. The first limit reached ends the
/// search; with none, it runs until it is stopped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration, in plies.
    pub depth: Option<u32>,
    /// The most moves to make on the board.
    pub nodes: Option<u64>,
    /// The time within which to answer.
    pub movetime: Option<Duration>,
    /// The mover's clock, from which the search budgets its own time.
    pub clock: Option<Clock>,
    /// Stops on finding a mate, for either side, in at most this many moves.
    pub mate: Option<u32>,
    /// Asks for the true order of the moves: a guarded hint does not steer the search.
    pub analysis: bool,
    /// How many best lines to find. Zero means one.
    pub lines: usize,
    /// The only root moves to search. If none of them is legal, all moves are searched.
    pub search_moves: Vec<Move>,
    /// Centipawns by which to favour some root moves. A bias never outweighs a proven result.
    pub bias: Vec<(Move, i32)>,
    /// Whether that bias is all the preference wanted, so that a guarded hint adds none.
    pub(crate) bias_replaces_guard: bool,
    /// Whether a person is to be told the move, who is better served by the usual one than by a few centipawns.
    pub(crate) is_advice: bool,
    /// No new iteration starts after this many nodes.
    pub(crate) soft_nodes: Option<u64>,
    pub(crate) optimism: Option<Optimism>,
}

/// The state of the mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until the next time control, or `None` for sudden death.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A sudden-death clock.
    pub fn new(remaining: Duration, increment: Duration) -> Self {
        Self { remaining, increment, moves_to_go: None }
    }
}

impl Limits {
    /// Searches to this depth.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// Searches this many nodes.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Answers within this time.
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time), ..Self::default() }
    }

    /// Finishes the iteration in which it passes `nodes`, as a line that is cut short has only its first moves, unless
    /// that takes this many `times` as long.
    pub(crate) fn past_nodes(nodes: u64, times: u64) -> Self {
        Self { soft_nodes: Some(nodes), ..Self::nodes(nodes.saturating_mul(times).max(2000)) }
    }

    /// Whole iterations, of about so many nodes on average.
    pub(crate) fn about(nodes: u64) -> Self {
        Self::past_nodes(nodes - nodes / 3, 6)
    }

    /// These, unless they would never end a search.
    pub(crate) fn or(&self, usual: Self) -> Self {
        let is_limited = self.depth.is_some() || self.nodes.is_some() || self.time_in_hand().is_some();
        if is_limited { self.clone() } else { usual }
    }

    pub(crate) fn cap_nodes(&mut self, most: u64) {
        self.nodes = Some(self.nodes.map_or(most, |nodes| nodes.min(most)));
    }

    /// About how long the move may safely take, if there is a limit.
    pub(crate) fn time_in_hand(&self) -> Option<Duration> {
        self.movetime.into_iter().chain(self.clock.map(|clock| clock.remaining / 20)).min()
    }

    pub(super) fn is_wanted_mate(&self, score: Score) -> bool {
        score.mate_in().zip(self.mate).is_some_and(|(found, wanted)| found.unsigned_abs() <= wanted)
    }

    /// Whether an analyst is asking, who wants no hint or style to colour the answer.
    pub(crate) fn wants_true_order(&self) -> bool {
        self.analysis || self.mate.is_some() || self.lines > 1
    }
}
