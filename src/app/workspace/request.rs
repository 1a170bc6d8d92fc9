//! Everything that a page can ask. `Requests` in `web/shared/types.js` has the same, with the answers.

use std::time::Duration;

use serde::Deserialize;

use super::{
    cards::Card,
    given::{game_of, rating_of},
    library::{Account, Query},
    openings::{NewRepertoire, Target},
    play::Act,
    saved_game::Terms,
    study::Subject,
};
use crate::{
    app::Error,
    chess::Game,
    hint::Conditions,
    rating::{Pool, Rating},
    render::web::{GameView, Side},
};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Request {
    About,

    /// The last of the game's moves may be written in any notation.
    Position {
        game: GameView,
    },
    Forecast(Person),
    Challenge(Person),
    ByRating {
        game: GameView,
        pool: Option<Pool>,
    },
    Lines {
        game: GameView,
        millis: u64,
    },
    Judge {
        game: GameView,
        moves: Vec<String>,
    },
    Lesson {
        game: GameView,
        played: String,
    },
    /// The game of the library with this `id`, or else a FEN or PGN.
    Tree {
        id: Option<String>,
        #[serde(default)]
        text: String,
        path: Option<Vec<String>>,
    },
    Openings {
        words: String,
    },
    Odds {
        odds: String,
        giver: Side,
    },

    Library,
    Games(Query),
    Claim {
        name: String,
        is_mine: bool,
    },
    Account {
        account: Account,
    },
    RemoveSource {
        source: String,
    },

    Review {
        id: String,
    },
    ReviewPage {
        id: String,
    },

    Study {
        subject: Subject,
    },
    StudyGame {
        subject: Subject,
        id: String,
    },
    StudyPage {
        subject: Subject,
    },
    /// The `card` is kept only if the drill's still is as it `was`.
    Card {
        id: String,
        was: Option<Card>,
        card: Card,
    },

    Prepare {
        target: Target,
    },
    PreparationPage {
        target: Target,
    },
    Repertoires,
    Repertoire {
        id: String,
    },
    AddRepertoire(NewRepertoire),
    RemoveRepertoire {
        id: String,
    },

    Doubles,
    MakeDouble {
        names: Vec<String>,
    },
    RemoveDouble {
        id: String,
    },

    CurrentGame,
    NewGame {
        terms: Terms,
    },
    /// The side to move has `thought` for so many milliseconds in all.
    Act {
        revision: u64,
        act: Act,
        thought: u64,
    },
}

/// Somebody who is to move.
#[derive(Deserialize)]
pub(super) struct Person {
    game: GameView,
    rating: Rating,
    /// On each clock.
    seconds: Option<u16>,
}

impl Person {
    pub(super) fn read(&self) -> Result<(Game, Rating, Conditions), Error> {
        let timed = |seconds: u16| Conditions::default().with_clocks(Duration::from_secs(seconds.into()), None);
        Ok((game_of(&self.game)?, rating_of(self.rating)?, self.seconds.map(timed).unwrap_or_default()))
    }
}
