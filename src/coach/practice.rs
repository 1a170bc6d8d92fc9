//! A practice game: who plays which side, taking moves back, resigning, and the record of it.

use shakmaty::{ByColor, Color};

use super::Elo;
use crate::{
    chess::Game,
    pgn::{Outcome, Transcript},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Player {
    Human,
    Engine,
}

#[derive(Clone)]
pub(crate) struct Practice {
    pub(crate) game: Game,
    players: ByColor<Player>,
    elo: Option<Elo>,
    /// How many moves the game was started with.
    given_plies: usize,
    resigned: Option<Color>,
}

impl Practice {
    pub(crate) fn new(game: Game, players: ByColor<Player>, elo: Option<Elo>) -> Self {
        Self { given_plies: game.moves().len(), game, players, elo, resigned: None }
    }

    pub(crate) fn mover(&self) -> Player {
        *self.players.get(self.game.turn())
    }

    /// The side to show at the bottom of the board.
    pub(crate) fn viewpoint(&self) -> Color {
        Color::from_black(self.players == ByColor { white: Player::Engine, black: Player::Human })
    }

    /// Takes back the last move that a human made, and any answer to it. False if there is none.
    pub(crate) fn undo(&mut self) -> bool {
        let plies = if *self.players.get(!self.game.turn()) == Player::Engine { 2 } else { 1 };
        let kept = self.game.moves().len().checked_sub(plies).filter(|&kept| kept >= self.given_plies);
        kept.inspect(|&kept| self.game = self.game.truncated(kept)).is_some()
    }

    pub(crate) fn resign(&mut self) {
        self.resigned = Some(self.game.turn());
    }

    /// How the game ended, in words, if it has.
    pub(crate) fn ending(&self) -> Option<String> {
        let resignation = self.resigned.map(|loser| format!("{} has resigned", loser.fold_wb("White", "Black")));
        resignation.or_else(|| self.game.ending().map(|ending| ending.to_string()))
    }

    /// The game as PGN, unless nothing has happened in it. `date` is as in `1960.03.15`.
    pub(crate) fn record(&self, date: &str) -> Option<String> {
        let mut tags = vec![("Event".to_owned(), "Practice game".to_owned()), ("Date".into(), date.into())];
        for (side, player) in [("White", self.players.white), ("Black", self.players.black)] {
            tags.push((side.into(), if player == Player::Human { "Human" } else { "Touchmove" }.into()));
            let elo = self.elo.filter(|_| player == Player::Engine);
            tags.extend(elo.map(|elo| (format!("{side}Elo"), elo.rating().to_string())));
        }
        let outcome = self.resigned.map(|loser| Outcome::Win(!loser)).or(self.game.ending().map(Outcome::from));
        let transcript = Transcript { tags, game: &self.game, preface: String::new(), notes: Vec::new(), outcome };
        (self.game.moves().len() > self.given_plies || self.resigned.is_some()).then(|| transcript.to_string())
    }
}
