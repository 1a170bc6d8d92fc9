//! The repertoires in `repertoires.json`, each as PGN. Progress in them is among the drills' cards.

use std::{fmt::Display, sync::OnceLock};

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use crate::{
    app::{
        Collection, Error, GameRecord,
        workspace::{
            cards::Cards,
            given::rating_of,
            library::Index,
            storage::{Document, Files},
            study::{latest_games_of, player_games},
        },
    },
    chess::Key,
    forecast::Nets,
    games::{PlayerRating, RatingOrigin},
    pgn::{Reading, Transcript},
    prepare::{Book, Habits, usual_lines},
    rating::Rating,
    render::{
        repertoire,
        web::{BookView, Side},
    },
};

#[derive(Default, Serialize, Deserialize)]
pub(in crate::app::workspace) struct Repertoires {
    repertoires: Vec<Repertoire>,
}

impl Document for Repertoires {
    const NAME: &str = "repertoires.json";
    const VERSION: u32 = 1;
}

#[derive(Serialize, Deserialize)]
struct Repertoire {
    /// It depends on the side and the moves, so the same is never there twice.
    id: String,
    #[serde(flatten)]
    terms: Terms,
    pgn: String,
}

#[derive(Clone, Serialize, Deserialize)]
struct Terms {
    name: String,
    /// The user's.
    side: Side,
    /// The opponent replies as people of this rating do, and as this player of the library does where that is known.
    rating: Rating,
    player: Option<String>,
}

/// Without PGN, it is made from the user's games.
#[derive(Deserialize)]
pub(in crate::app::workspace) struct NewRepertoire {
    #[serde(flatten)]
    terms: Terms,
    pgn: Option<String>,
}

#[derive(Serialize)]
pub(in crate::app::workspace) struct Listed {
    id: String,
    #[serde(flatten)]
    terms: Terms,
}

#[derive(Serialize)]
pub(in crate::app::workspace) struct Opened {
    #[serde(flatten)]
    repertoire: Repertoire,
    #[serde(flatten)]
    book: BookView,
    #[serde(flatten)]
    cards: Cards,
}

impl Repertoires {
    pub(crate) fn list(self) -> Vec<Listed> {
        self.repertoires.into_iter().map(|Repertoire { id, terms, .. }| Listed { id, terms }).collect()
    }

    pub(crate) fn merge(&mut self, other: Self) {
        for repertoire in other.repertoires {
            let is_known = self.repertoires.iter().any(|own| own.id == repertoire.id);
            self.repertoires.extend((!is_known).then_some(repertoire));
        }
    }

    /// Returns its id. The user has these `own_names`.
    pub(crate) fn add(
        nets: &Nets,
        files: &Files,
        index: &Index,
        own_names: &[String],
        new: NewRepertoire,
    ) -> Result<String, Error> {
        let NewRepertoire { mut terms, pgn } = new;
        // White is the default of both the form and a study's chapters, so only Black is sure to be meant.
        if let Some(text) = &pgn
            && games_in(text)?.iter().all(|record| record.tags.faces(Color::Black))
        {
            terms.side = Side::Black;
        }
        let side = terms.side.into();
        let own_lines = || {
            let user = Habits::of(player_games(files, &latest_games_of(index, own_names), own_names)?, None, None);
            let lines = Some(usual_lines(nets, &user, side)).filter(|lines| !lines.is_empty());
            Ok::<_, Error>(repertoire::of_usual_lines(
                side,
                &lines.ok_or(Error::Refused("no two of your games with that colour begin alike"))?,
            ))
        };
        let pgn = pgn.map_or_else(own_lines, Ok)?;
        let id = format!("{:016x}", Key::hash(u64::from(terms.side == Side::White), pgn.bytes().map(u64::from)));
        let repertoire = Repertoire { id: id.clone(), terms, pgn };
        let book = repertoire.book(nets, &repertoire.anybody()?)?;
        if !book.positions.iter().any(|position| position.game.turn() == side && !position.moves.is_empty()) {
            return Err(Error::Refused("it has no move for that colour"));
        }
        files.update(|all: &mut Self| {
            all.repertoires.retain(|own| own.id != id);
            all.repertoires.insert(0, repertoire);
        })?;
        Ok(id)
    }

    pub(crate) fn open(nets: &Nets, files: &Files, index: &Index, id: &str) -> Result<Opened, Error> {
        let found = files.load::<Self>()?.repertoires.into_iter().find(|own| own.id == id);
        let mut repertoire = found.ok_or(Error::Refused("that repertoire is no longer there"))?;
        let names = repertoire.terms.player.as_slice();
        let opponent = match &latest_games_of(index, names)[..] {
            [] => repertoire.anybody()?,
            games => Habits::of(player_games(files, games, names)?, None, None),
        };
        // Their double goes by the spelling in their games.
        repertoire.terms.player = opponent.name.clone().or(repertoire.terms.player);
        Ok(Opened { book: BookView::new(&repertoire.book(nets, &opponent)?), repertoire, cards: files.load()? })
    }

    pub(crate) fn remove(files: &Files, id: &str) -> Result<(), Error> {
        files.update(|all: &mut Self| all.repertoires.retain(|own| own.id != id))
    }
}

impl Repertoire {
    fn anybody(&self) -> Result<Habits, Error> {
        Ok(Habits::of_anybody(PlayerRating { rating: rating_of(self.terms.rating)?, origin: RatingOrigin::Given }))
    }

    fn book(&self, nets: &Nets, opponent: &Habits) -> Result<Book, Error> {
        Book::new(&games_in(&self.pgn)?, self.terms.side.into(), opponent, &nets.hint)
            .ok_or(Error::Refused("a repertoire has up to 50,000 positions: split it"))
    }
}

fn games_in(pgn: &str) -> Result<Vec<GameRecord>, Error> {
    // A message begins with the name and the number of the line.
    flawless(Collection::from_bytes("line", pgn.as_bytes()))
}

/// The `games` of a file as the text of a repertoire.
pub(crate) fn transcribe(games: Collection) -> Result<String, Error> {
    let text = |GameRecord { tags, game, tree, .. }| {
        Transcript { tags: tags.written, game: &game, tree: &tree, outcome: None }.to_string()
    };
    Ok(flawless(games)?.into_iter().map(text).collect())
}

/// A flaw is an error, as lines would otherwise be missing without a word.
fn flawless(games: Collection) -> Result<Vec<GameRecord>, Error> {
    let flaw = OnceLock::new();
    let on_warning = |found: &dyn Display| drop(flaw.set(found.to_string()));
    let reading = Reading {
        encoding: games.reading.encoding,
        is_strict_on_encoding: true,
        minds_only_moves: true,
        ..Reading::LOSSLESS
    };
    let games = games.with(reading, &on_warning).games();
    match (flaw.get(), games) {
        (Some(flaw), _) => Err(Error::NoGame(flaw.replacen("line:", "line ", 1))),
        (None, Err(Error::NoGame(_))) => Err(Error::Refused("there are no moves in it")),
        (None, games) => games,
    }
}
