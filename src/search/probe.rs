//! A search that the caller steers, one root move and one depth at a time.

use super::{
    Depth, RootMove,
    tree::{Query, Worker},
};
use crate::eval::Score;

pub(crate) struct Probe<'a>(pub(super) Worker<'a>);

impl Probe<'_> {
    /// The move's score at `depth`, unless the nodes run out first. It is first looked for within `width` centipawns
    /// of the last.
    pub(crate) fn score(&mut self, root_move: &mut RootMove, depth: Depth, width: i32) -> Option<Score> {
        self.best(std::slice::from_mut(root_move), depth, width)
    }

    /// The same for the best of some `moves`, which is brought to the front.
    pub(crate) fn best(&mut self, moves: &mut [RootMove], depth: Depth, width: i32) -> Option<Score> {
        self.0.root_depth = depth;
        self.0.aspiration_search(moves, width);
        (!self.0.is_stopped).then_some(moves[0].score)
    }

    /// Whether one of `moves` scores more than `bar`. That one is brought to the front.
    pub(crate) fn finds_better(&mut self, moves: &mut [RootMove], depth: Depth, bar: Score) -> bool {
        self.0.root_depth = depth;
        !moves.is_empty()
            && self.0.search_root(moves, Query::between(bar, bar + 1, depth), None) > bar
            && !self.0.is_stopped
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.0.nodes
    }
}
