//! A practice game: who plays which side, taking moves back, and resigning.

use shakmaty::{ByColor, Color};

use super::Elo;
use crate::{
    chess::{Ending, Game},
    pgn::Outcome,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Player {
    Human,
    Engine,
}

#[derive(Clone)]
pub(crate) struct Practice {
    pub(crate) game: Game,
    pub(crate) players: ByColor<Player>,
    pub(crate) elo: Option<Elo>,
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

    pub(crate) fn conclusion(&self) -> Option<Conclusion> {
        let resignation = self.resigned.map(|loser| Conclusion::Resignation { loser });
        resignation.or_else(|| self.game.ending().map(Conclusion::ByRule))
    }

    /// Whether anything has happened that is worth a record.
    pub(crate) fn has_begun(&self) -> bool {
        self.game.moves().len() > self.given_plies || self.resigned.is_some()
    }
}

/// How a practice game ended.
#[derive(Clone, Copy)]
pub(crate) enum Conclusion {
    ByRule(Ending),
    Resignation { loser: Color },
}

impl From<Conclusion> for Outcome {
    fn from(conclusion: Conclusion) -> Self {
        match conclusion {
            Conclusion::ByRule(ending) => ending.into(),
            Conclusion::Resignation { loser } => Self::Win(!loser),
        }
    }
}
