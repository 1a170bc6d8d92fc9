//! The short searches that forecasts, labels and the coach run. No hint, mode or tablebase colours them.

use std::sync::Arc;

use super::{Analysis, Control, Limits, Line, RootMove, Searcher};
use crate::{
    chess::{Game, Move},
    eval::Nnue,
    net::Cpu,
};

/// The table is emptied often, and is faster the more of it stays in the cache.
const NODES_PER_MEGABYTE: u64 = 100_000;
const MAX_MEGABYTES: u64 = 64;

impl Searcher {
    /// One with a table to suit searches of about so many `nodes`.
    pub(crate) fn short(eval: &Arc<Nnue>, nodes: u64) -> Self {
        Self::new(Cpu::detect(), eval.clone(), Self::short_megabytes(nodes)).expect("the table is small")
    }

    pub(crate) fn short_megabytes(nodes: u64) -> usize {
        nodes.div_ceil(NODES_PER_MEGABYTE).clamp(1, MAX_MEGABYTES) as usize
    }

    /// The `moves` must be legal.
    pub(crate) fn search_among(
        &mut self,
        game: &Game,
        moves: impl IntoIterator<Item = Move>,
        limits: &Limits,
    ) -> Analysis {
        self.search((game, limits, &Control::new()), moves.into_iter().map(RootMove::new).collect(), None, &mut |_| {})
    }

    /// `None` if there is no legal move.
    pub(crate) fn best_line(&mut self, game: &Game, limits: &Limits) -> Option<Line> {
        self.search_among(game, game.position().legal_moves(), limits).lines.pop()
    }

    /// `None` if the move is not legal.
    pub(crate) fn line_of(&mut self, game: &Game, mv: Move, limits: &Limits) -> Option<Line> {
        self.search_among(game, game.position().is_legal(mv).then_some(mv), limits).lines.pop()
    }
}
