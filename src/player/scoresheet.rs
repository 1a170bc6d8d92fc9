//! The record of a practice game: who plays which side, the clocks, taking moves back, and the ways to end it.

use std::time::Duration;

use shakmaty::{ByColor, Color};

use super::TimeControl;
use crate::{
    chess::{Ending, Game, Move},
    hint::Conditions,
    pgn::Outcome,
    rating::Rating,
    search::Clock,
};

/// Who makes one side's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
pub enum Player {
    /// A person
    Human,
    /// Touchmove
    Engine,
}

/// Whom the engine plays as.
#[derive(Clone, Default)]
pub(crate) struct Identity {
    /// That of a profile's player.
    pub(crate) name: Option<String>,
    /// None at full strength.
    pub(crate) rating: Option<Rating>,
    pub(crate) is_rating_estimated: bool,
    /// Whether it plays for the other side's errors.
    pub(crate) is_practical: bool,
}

pub(crate) struct Scoresheet {
    game: Game,
    pub(crate) players: ByColor<Player>,
    pub(crate) opponent: Identity,
    pub(crate) time_control: Option<TimeControl>,
    /// How many moves the game was started with.
    given_plies: usize,
    /// In a timed game, the mover's time after each of the other moves.
    times: Vec<Duration>,
    /// Set if the game has ended otherwise than on the board.
    conclusion: Option<Conclusion>,
}

impl Scoresheet {
    /// The name under which a person's games are recorded.
    pub(crate) const HUMAN: &str = "Human";

    pub(crate) fn new(
        game: Game,
        players: ByColor<Player>,
        opponent: Identity,
        time_control: Option<TimeControl>,
    ) -> Self {
        let given_plies = game.moves().len();
        Self { game, players, opponent, time_control, given_plies, times: Vec::new(), conclusion: None }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn mover(&self) -> Player {
        *self.players.get(self.game.turn())
    }

    /// The player who is not to move.
    pub(crate) fn other_player(&self) -> Player {
        *self.players.get(!self.game.turn())
    }

    /// The side to show at the bottom of the board.
    pub(crate) fn viewpoint(&self) -> Color {
        Color::from_black(self.players == ByColor { white: Player::Engine, black: Player::Human })
    }

    /// That side's clock as it stood after the last move.
    pub(crate) fn clock(&self, side: Color) -> Option<Clock> {
        let TimeControl { base, increment } = self.time_control?;
        let latest = self.times.iter().rev().nth(usize::from(side == self.game.turn()));
        Some(Clock::new(latest.copied().unwrap_or(base), increment))
    }

    /// Those of the next move.
    pub(crate) fn conditions(&self) -> Conditions {
        let left = |side| self.clock(side).map(|clock| clock.remaining);
        let (Some(control), Some(own)) = (self.time_control, left(self.game.turn())) else {
            return Conditions::default();
        };
        let paced = Conditions::default().with_time_control(control.base, control.increment);
        // As on the sites, nobody's first move takes time.
        if self.times.len() < 2 { paced } else { paced.with_clocks(own, left(!self.game.turn())) }
    }

    /// The mover's time after the move with this index, if it was played on the clock.
    pub(crate) fn time_after(&self, ply: usize) -> Option<Duration> {
        self.times.get(ply.checked_sub(self.given_plies)?).copied()
    }

    /// Plays a move that took this long, unless the flag has fallen by then.
    pub(crate) fn play(&mut self, mv: Move, taken: Duration) -> bool {
        if let Some(clock) = self.clock(self.game.turn()) {
            let Some(left) = clock.remaining.checked_sub(taken) else {
                self.lose_on_time();
                return false;
            };
            self.times.push(left.saturating_add(clock.increment));
        }
        self.game.push(mv);
        true
    }

    /// Enters a move that was played before the game was put aside, with the mover's time after it.
    pub(crate) fn replay(&mut self, mv: Move, left: Option<Duration>) {
        self.times.extend(self.time_control.map(|control| left.unwrap_or(control.base)));
        self.game.push(mv);
    }

    /// Whether the person who is to move has a move to take back.
    pub(crate) fn can_undo(&self) -> bool {
        self.game.moves().len() >= self.given_plies + self.plies_to_undo()
    }

    fn plies_to_undo(&self) -> usize {
        if self.other_player() == Player::Engine { 2 } else { 1 }
    }

    /// Takes back the last move that a human made, any answer to it, and the time that they took. False if there is none.
    pub(crate) fn undo(&mut self) -> bool {
        if !self.can_undo() {
            return false;
        }
        let kept = self.game.moves().len() - self.plies_to_undo();
        self.game = self.game.truncated(kept);
        self.times.truncate(kept - self.given_plies);
        true
    }

    pub(crate) fn resign(&mut self) {
        let loser = self.game.turn();
        self.conclusion = Some(Conclusion::Resignation { loser, is_lost: self.game.position().can_mate(!loser) });
    }

    pub(crate) fn agree_draw(&mut self) {
        self.conclusion = Some(Conclusion::Agreement);
    }

    pub(crate) fn lose_on_time(&mut self) {
        let late = self.game.turn();
        self.conclusion = Some(Conclusion::Flag { late, is_lost: self.game.position().can_mate(!late) });
    }

    pub(crate) fn conclusion(&self) -> Option<Conclusion> {
        self.conclusion.or_else(|| self.game.ending().map(Conclusion::ByRule))
    }

    /// Whether anything has happened that is worth a record.
    pub(crate) fn has_begun(&self) -> bool {
        self.game.moves().len() > self.given_plies || self.conclusion.is_some()
    }
}

/// How a practice game ended. Nobody loses to a side that lacks the material to mate (FIDE 5.1.2 and 6.9).
#[derive(Clone, Copy)]
pub(crate) enum Conclusion {
    ByRule(Ending),
    Resignation { loser: Color, is_lost: bool },
    Agreement,
    Flag { late: Color, is_lost: bool },
}

impl From<Conclusion> for Outcome {
    fn from(conclusion: Conclusion) -> Self {
        match conclusion {
            Conclusion::ByRule(ending) => ending.into(),
            Conclusion::Resignation { loser, is_lost: true } | Conclusion::Flag { late: loser, is_lost: true } => {
                Self::Win(!loser)
            }
            Conclusion::Agreement | Conclusion::Resignation { .. } | Conclusion::Flag { .. } => Self::Draw,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timed(game: Game) -> Scoresheet {
        Scoresheet::new(game, ByColor::new_with(|_| Player::Human), Identity::default(), "1+2".parse().ok())
    }

    fn play(sheet: &mut Scoresheet, text: &str, seconds: u64) -> bool {
        sheet.play(sheet.game.parse_move(text).unwrap(), Duration::from_secs(seconds))
    }

    #[test]
    fn each_side_has_its_own_time_and_a_move_taken_back_returns_it() {
        let mut sheet = timed(Game::new());
        let seconds = |sheet: &Scoresheet| Color::ALL.map(|side| sheet.clock(side).unwrap().remaining.as_secs());
        assert!(play(&mut sheet, "e4", 10) && play(&mut sheet, "e5", 1) && play(&mut sheet, "Nf3", 52));
        assert_eq!(seconds(&sheet), [2, 61]);
        assert!(sheet.undo());
        assert_eq!(seconds(&sheet), [52, 61]);
    }

    #[test]
    fn a_fallen_flag_or_a_resignation_loses_only_to_a_side_that_could_mate() {
        for (fen, expected) in [
            ("4k3/p7/8/8/8/8/8/R3K3 w", Outcome::Win(Color::Black)),
            ("4k3/n7/8/8/8/8/8/R3K3 w", Outcome::Win(Color::Black)),
            ("4k3/8/8/8/8/8/8/R3K3 w", Outcome::Draw),
            ("4k3/b7/8/8/8/8/8/R3K3 w", Outcome::Draw),
            ("4k3/n7/8/8/8/8/8/Q3K3 w", Outcome::Draw),
        ] {
            let mut sheet = timed(Game::from_fen(fen).unwrap());
            assert!(!play(&mut sheet, "Ke2", 61) && sheet.game.moves().is_empty());
            assert_eq!(sheet.conclusion().map(Outcome::from), Some(expected), "{fen}");
            sheet.resign();
            assert_eq!(sheet.conclusion().map(Outcome::from), Some(expected), "{fen}");
        }
    }
}
