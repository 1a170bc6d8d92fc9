//! The short searches with which the coach checks what it is about to say. No hint or mode colours them.

use crate::{
    chess::{Game, Move},
    eval::Nnue,
    net::Cpu,
    search::{Control, Limits, Line, RootMove, Searcher},
};

const HASH_MEGABYTES: usize = 2;

pub(crate) struct Analyst(Searcher);

impl Analyst {
    pub(crate) fn new() -> Self {
        Self(Searcher::new(Cpu::detect(), Nnue::builtin(), HASH_MEGABYTES).expect("the table is small"))
    }

    /// After this, its answers do not depend on what it was asked before.
    pub(crate) fn forget(&mut self) {
        self.0.clear();
    }

    /// `None` if there is no legal move.
    pub(crate) fn best(&mut self, game: &Game, nodes: u64) -> Option<Line> {
        self.lines(game, 1, nodes).pop()
    }

    /// `None` if the move is not legal.
    pub(crate) fn line_of(&mut self, game: &Game, mv: Move, nodes: u64) -> Option<Line> {
        self.search(game, Vec::from_iter(game.position().is_legal(mv).then_some(mv)), 1, nodes).pop()
    }

    /// Up to `count` of the best lines, the best first.
    pub(crate) fn lines(&mut self, game: &Game, count: usize, nodes: u64) -> Vec<Line> {
        self.search(game, game.legal_moves(), count, nodes)
    }

    /// An iteration is seldom cut short, as that would leave a line with only its first moves.
    fn search(&mut self, game: &Game, moves: Vec<Move>, lines: usize, nodes: u64) -> Vec<Line> {
        let limits = Limits { soft_nodes: Some(nodes * 2 / 3), lines, ..Limits::nodes(4 * nodes) };
        let moves = moves.into_iter().map(RootMove::new).collect();
        self.0.search((game, &limits, &Control::new()), moves, None, &mut |_| {}).lines
    }
}
