//! The game in progress as `play.json` holds it, from which any tab or any later run goes on.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use super::{
    given::{game_of, rating_of},
    library::played_file,
    storage::Document,
};
use crate::{
    app::{Error, Odds, OpponentModel, Part, Player, PracticeGame, PracticeOptions},
    chess::Key,
    engine::Engine,
    forecast::Nets,
    player::Conclusion,
    rating::Rating,
    render::web::{GameView, Side},
    search::Limits,
};

/// For how many moves the engine at full strength varies its opening.
const VARIETY: u32 = 6;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct PlayFile {
    /// It rises with every move, takeback, ending and new game, so that a tab that is behind can be told.
    pub(super) revision: u64,
    pub(super) game: Option<SavedGame>,
}

impl PlayFile {
    /// The game that began later goes on, or the one that has got further. The other is in the library. A game cannot go
    /// on if its file is among those that are `taken` by another.
    pub(super) fn merge(&mut self, other: Self, taken: &[String]) {
        let progress = |file: &Self| {
            let game = file.game.as_ref()?;
            Some((game.terms.date.clone(), game.terms.time.clone(), game.moves.len(), game.ended.is_some()))
        };
        if progress(&other) > progress(self) && other.game.as_ref().is_some_and(|game| !taken.contains(&game.file())) {
            *self = Self { revision: self.revision.max(other.revision).wrapping_add(1), ..other };
        }
    }
}

impl Document for PlayFile {
    const NAME: &str = "play.json";
    const VERSION: u32 = 1;
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Terms {
    /// The user's.
    pub(super) side: Side,
    /// With neither of these, the engine plays at full strength.
    rating: Option<Rating>,
    pub(super) double: Option<String>,
    /// The user's rating, if the engine at full strength is to play the moves that test them most.
    #[serde(skip_serializing_if = "Option::is_none")]
    against: Option<Rating>,
    start: GameView,
    /// What the engine goes without, in place of that start: `queen,rook`.
    #[serde(skip_serializing_if = "Option::is_none")]
    odds: Option<String>,
    /// `5+3`
    clock: Option<String>,
    warns: bool,
    part: Option<Part>,
    /// When it began, as PGN writes it.
    pub(super) date: String,
    pub(super) time: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SavedGame {
    pub(super) terms: Terms,
    /// The revision with which it began.
    number: u64,
    /// Those after the start, each with the mover's milliseconds after it.
    moves: Vec<(String, Option<u64>)>,
    /// How many milliseconds the side to move has thought.
    thought: u64,
    ended: Option<Ended>,
}

/// The ways in which the side to move ends a game, other than by a move.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Ended {
    Resignation,
    Agreement,
    Time,
}

impl SavedGame {
    pub(super) fn new(terms: Terms, number: u64) -> Self {
        Self { terms, number, moves: Vec::new(), thought: 0, ended: None }
    }

    /// Where it is in the library.
    pub(super) fn file(&self) -> String {
        played_file(&format!("{}-{}", self.terms.date, self.terms.time), self.number)
    }

    pub(super) fn update(&mut self, practice @ PracticeGame { sheet, .. }: &PracticeGame) {
        let (game, millis) = (sheet.game(), |time: Duration| time.as_millis() as u64);
        let played = game.moves().iter().enumerate().skip(self.terms.start.moves.len());
        self.moves = played.map(|(ply, &mv)| (game.uci(mv), sheet.time_after(ply).map(millis))).collect();
        self.thought = millis(practice.taken);
        self.ended = sheet.conclusion().and_then(|conclusion| match conclusion {
            Conclusion::ByRule(_) => None,
            Conclusion::Resignation { .. } => Some(Ended::Resignation),
            Conclusion::Agreement => Some(Ended::Agreement),
            Conclusion::Flag { .. } => Some(Ended::Time),
        });
    }

    /// The `nets` include the double, if the terms name one.
    pub(super) fn resume(&self, nets: &Nets) -> Result<PracticeGame, Error> {
        let terms = &self.terms;
        let mut options = PracticeOptions {
            white: Some(if terms.side == Side::White { Player::Human } else { Player::Engine }),
            rating: terms.rating.map(rating_of).transpose()?,
            against: terms.against.map(rating_of).transpose()?.map(OpponentModel::rated),
            time_control: terms.clock.as_deref().map(str::parse).transpose().map_err(Error::Refused)?,
            warns: terms.warns,
            hand_and_brain: terms.part,
            variety: VARIETY,
            // A browser has no other source of chance.
            seed: Key::hash(self.number, self.file().bytes().map(u64::from).chain([self.moves.len() as u64])) | 1,
            ..PracticeOptions::default()
        };
        // However long the clock, a move holds up every other request about the game.
        options.search.limits = Limits::movetime(Engine::USUAL_TIME);
        let odds = terms.odds.as_deref().map(str::parse::<Odds>).transpose().map_err(Error::Refused)?;
        let start = match odds {
            Some(odds) if terms.start.moves.is_empty() => odds.start(!Color::from(terms.side)),
            Some(_) => return Err(Error::Refused("a game at odds starts from the beginning")),
            None => game_of(&terms.start)?,
        };
        start.ending().map_or(Ok(()), |ending| Err(Error::GameOver(ending)))?;
        let mut practice = PracticeGame::new(nets, start, &options);
        for (text, left) in &self.moves {
            practice.sheet.replay(practice.game().parse_move(text)?, left.map(Duration::from_millis));
        }
        practice.taken = Duration::from_millis(self.thought);
        match self.ended {
            Some(Ended::Resignation) => practice.sheet.resign(),
            Some(Ended::Agreement) => practice.sheet.agree_draw(),
            Some(Ended::Time) => practice.sheet.lose_on_time(),
            None => {}
        }
        Ok(practice)
    }
}
