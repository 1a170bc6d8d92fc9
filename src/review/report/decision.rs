//! What is kept of a player's decisions in a game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::MistakeKind;
use crate::{
    chess::{Game, Move},
    coach::Comparison,
    eval::{Nnue, Score},
    games::{PlayerGame, PlayerRating},
    hint::Opening,
    search::{Bound, Line},
};

/// One of a player's games, with their moves judged beside those that their peers would make.
pub struct AnalysedGame<'a> {
    pub(crate) player_game: &'a PlayerGame,
    /// That of the peers in this game.
    pub(crate) rating: PlayerRating,
    /// Whether the game is rated in the player's main pool.
    pub(crate) is_in_main_pool: bool,
    pub(crate) decisions: Vec<Decision>,
    pub(crate) eval: &'a Arc<Nnue>,
}

/// One of the player's moves, in a position that was not yet lost.
#[derive(Serialize, Deserialize)]
pub(crate) struct Decision {
    /// The move's index in the game.
    pub(super) ply: usize,
    /// The mistakes that the player's peers would make here.
    pub(super) risks: Vec<Risk>,
    pub(super) mistake: Option<StoredMistake>,
}

/// Single precision comes back from the cache's JSON bit for bit, where double may not.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Risk {
    pub(super) kind: MistakeKind,
    pub(super) probability: f32,
    /// In points.
    pub(super) cost: f32,
}

/// A mistake or a blunder.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredMistake {
    pub(super) kind: MistakeKind,
    pub(super) played: StoredLine,
    pub(super) best: StoredLine,
    pub(super) solution: Option<Solution>,
}

/// The one clear answer.
#[derive(Serialize, Deserialize)]
pub(super) struct Solution {
    pub(super) line: StoredLine,
    /// The share of the player's peers who would find its first move.
    pub(super) ease: f32,
    pub(super) difficulty: u16,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredLine(Vec<u16>, i16);

/// A mistake in its game.
#[derive(Clone, Copy)]
pub(crate) struct MistakeInGame<'a> {
    pub(crate) analysed: &'a AnalysedGame<'a>,
    pub(crate) ply: usize,
    pub(super) mistake: &'a StoredMistake,
}

impl StoredLine {
    pub(super) fn of(line: &Line) -> Self {
        Self(line.moves.iter().map(|mv| mv.bits()).collect(), line.score.raw() as i16)
    }

    pub(super) fn line(&self) -> Line {
        let moves = self.0.iter().copied().filter_map(Move::from_bits).collect();
        Line { moves, score: Score::from_raw(self.1), bound: Bound::Exact }
    }
}

impl Decision {
    /// Whether it can belong to this game. One from a file may not.
    pub(crate) fn fits(&self, game: &Game) -> bool {
        let is_legal = |stored: &StoredLine| {
            let (mut game, moves) = (game.truncated(self.ply), stored.line().moves);
            !moves.is_empty() && moves.into_iter().all(|mv| game.play_move(mv).is_ok())
        };
        let lines_are_legal = |StoredMistake { played, best, solution, .. }: &StoredMistake| {
            [played, best].into_iter().chain(solution.iter().map(|solution| &solution.line)).all(is_legal)
        };
        self.ply < game.moves().len() && self.mistake.as_ref().is_none_or(lines_are_legal)
    }
}

impl StoredMistake {
    /// In points.
    pub(super) fn cost(&self) -> f64 {
        Score::from_raw(self.played.1).loss(Score::from_raw(self.best.1))
    }
}

impl<'a> AnalysedGame<'a> {
    pub(crate) fn mistakes(&'a self) -> impl Iterator<Item = MistakeInGame<'a>> {
        let mistake = |decision: &'a Decision| {
            Some(MistakeInGame { analysed: self, ply: decision.ply, mistake: decision.mistake.as_ref()? })
        };
        self.decisions.iter().filter_map(mistake)
    }
}

impl MistakeInGame<'_> {
    pub(crate) fn game_number(self) -> u64 {
        self.analysed.player_game.number
    }

    /// Up to the mistake.
    pub(crate) fn game(self) -> Game {
        self.analysed.player_game.game.truncated(self.ply)
    }

    pub(crate) fn comparison(self) -> Comparison {
        Comparison::new(&self.game(), self.mistake.best.line(), self.mistake.played.line(), self.analysed.eval)
    }

    pub(crate) fn played(self) -> Move {
        self.analysed.player_game.game.moves()[self.ply]
    }
}

/// The player's, from 0 to 1, if any result is known.
pub(super) fn score<'a>(games: impl IntoIterator<Item = &'a AnalysedGame<'a>>) -> Option<f64> {
    Opening::score_of(games.into_iter().filter_map(|game| game.player_game.half_points()))
}
