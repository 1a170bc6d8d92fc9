//! The game tree's verdict on a hint: how much each of the likeliest pieces gives away.

use fastrand::Rng;

use crate::{
    chess::{Game, Move},
    eval::{Nnue, Score},
    hint::{Hint, HintModel, Mover, Situation},
    search::{Limits, Line, Searcher},
};

/// Up to this many pieces are searched, and of those after the first only the ones this likely.
const PIECES: usize = 4;
const LEAST_PROBABILITY: f64 = 0.04;
/// In self-play this many plies are drawn from the hint, so that games differ.
const DRAWN_PLIES: usize = 12;
const MAX_GAME_PLIES: usize = 200;
/// A game ends at this score, beyond which no hint changes the result.
const DECIDED_CENTIPAWNS: i32 = 700;

pub(crate) struct Correction {
    pub(crate) situation: Situation,
    /// How many moves came before it in its game.
    pub(crate) ply: u16,
    pub(crate) hint: Hint,
    /// The search's own choice.
    pub(crate) best: (Move, Score),
    /// The best move of each piece that was searched, the hinted one first.
    pub(crate) pieces: Vec<(Move, Score)>,
}

/// A hint is poor if its piece's best move gives away more centipawns than this.
const POOR_HINT: i32 = 10;

impl Correction {
    /// The points that are given away by keeping to the hinted piece.
    pub(crate) fn loss(&self) -> f64 {
        self.pieces[0].1.loss(self.best.1)
    }

    pub(crate) fn is_poor(&self) -> bool {
        self.best.1 - self.pieces[0].1 > POOR_HINT
    }
}

pub(crate) struct Corrector<'a> {
    searcher: Searcher,
    model: &'a HintModel,
    nodes: u64,
}

impl<'a> Corrector<'a> {
    /// The search of all moves finishes the iteration in which it passes `nodes`.
    pub(crate) fn new(model: &'a HintModel, nodes: u64) -> Self {
        Self { searcher: Searcher::short(&Nnue::builtin(), nodes), model, nodes }
    }

    /// The search's choice does not depend on the hint, nor on what was asked before. `None` if only one piece can move.
    pub(crate) fn correct(&mut self, situation: &Situation, ply: u16) -> Option<Correction> {
        self.searcher.clear();
        let correction = self.examine(&Game::at(&situation.position), situation, ply)?;
        (correction.hint.pieces().len() > 1).then_some(correction)
    }

    /// A game in which both sides keep to the hinted piece, as in the `strict` mode.
    pub(crate) fn self_play(&mut self, rng: &mut Rng) -> Vec<Correction> {
        self.searcher.clear();
        let mut game = Game::new();
        let mut situation = Situation::of(&game);
        let mut corrections = Vec::new();
        for ply in 0..MAX_GAME_PLIES {
            let Some(correction) = self.examine(&game, &situation, ply as u16) else { break };
            let drawn = correction.hint.draw(rng).filter(|_| ply < DRAWN_PLIES);
            let mv = drawn.unwrap_or(correction.pieces[0].0);
            let is_decided = correction.pieces[0].1.raw().abs() >= DECIDED_CENTIPAWNS;
            corrections.extend((correction.hint.pieces().len() > 1).then_some(correction));
            game.push(mv);
            situation.play(mv);
            if is_decided || game.ending().is_some() {
                break;
            }
        }
        corrections
    }

    fn examine(&mut self, game: &Game, situation: &Situation, ply: u16) -> Option<Correction> {
        let hint = self.model.hint_for(situation, Mover::Usual);
        let limits = Limits::past_nodes(self.nodes, 10);
        let first = |line: &Line| (line.moves[0], line.score);
        let found = self.searcher.search_among(game, game.legal_moves(), &limits);
        let (best, as_deep) =
            (first(found.lines.first()?), Limits { nodes: limits.nodes, ..Limits::depth(found.depth) });
        let likely = hint.pieces().iter().take(PIECES).enumerate();
        let likely = likely.filter(|(place, piece)| *place == 0 || piece.probability >= LEAST_PROBABILITY);
        let mut pieces = Vec::new();
        for square in likely.map(|(_, piece)| piece.square) {
            let own = hint.moves().map(|(mv, _)| mv).filter(|mv| mv.from() == square);
            let (mv, score) = if square == best.0.from() {
                best
            } else {
                first(self.searcher.search_among(game, own, &as_deep).lines.first()?)
            };
            pieces.push((mv, score.min(best.1)));
        }
        pieces.extend((!pieces.contains(&best)).then_some(best));
        Some(Correction { situation: *situation, ply, hint, best, pieces })
    }
}
