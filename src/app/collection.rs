//! Reading games, and choosing among them.

use std::{fmt::Display, ops::ControlFlow};

use super::{Error, Filter, GameCount, GameRecord, PlayerGames};
use crate::{
    games::{Latest, PlayerGamesBuilder, Selector},
    pgn::{self, PgnError, Reading, Stream, Visit},
};

type Source<'a> = Box<dyn Fn(Reading, Visit) -> Result<ControlFlow<()>, PgnError> + Send + Sync + 'a>;

/// PGN, and which of its games to read. Games keep their tags and notes.
///
/// ```
/// use touchmove::app::{self, Collection};
///
/// let pgn = b"[White \"Ann\"] [Date \"2025.03.02\"] 1. e4 *  [White \"Bo\"] 1. c4 *  [Black \"Ann\"] [Date \"2025.03.01\"] 1. d4 *";
/// let mut collection = Collection::from_bytes("club.pgn", pgn);
/// collection.filter.players.push("ann".into());
/// assert_eq!(collection.games()?.len(), 2);
/// assert_eq!(collection.latest(1)?[0].tags()[0], ("White".into(), "Ann".into()));
/// # Ok::<_, app::Error>(())
/// ```
///
/// Every way of reading fails if the text breaks off or has no usable game.
pub struct Collection<'a> {
    source: Source<'a>,
    pub(crate) reading: Reading,
    /// Which games to use.
    pub filter: Filter,
    /// Is told of each game that is skipped or has a flaw.
    pub on_warning: &'a (dyn Fn(&dyn Display) + Sync),
    /// Is told at the end how many games were used, and why the others were not.
    pub on_note: &'a (dyn Fn(&dyn Display) + Sync),
}

#[expect(clippy::missing_errors_doc, reason = "the type's docs say it once")]
impl<'a> Collection<'a> {
    /// From text that is not compressed. Messages call it `name`.
    pub fn from_bytes(name: &'a str, bytes: &'a [u8]) -> Self {
        Self::new(Box::new(move |reading, visit| {
            pgn::read_stream(Stream { name, bytes: &mut { bytes }, is_meant_as_pgn: true }, reading, visit)
        }))
    }

    pub(crate) fn new(source: Source<'a>) -> Self {
        Self { source, reading: Reading::LOSSLESS, filter: Filter::default(), on_warning: &|_| {}, on_note: &|_| {} }
    }

    /// Reads text that is not UTF-8, Windows-1252 or marked UTF-16. `None` if no encoding has this `name`.
    ///
    /// ```
    /// let games = touchmove::app::Collection::from_bytes("tal.pgn", b"[White \"\xd2\xe0\xeb\xfc\"] 1. e4 *");
    /// assert_eq!(games.in_encoding("windows-1251").unwrap().games()?[0].tags()[0].1, "Таль");
    /// # Ok::<_, touchmove::app::Error>(())
    /// ```
    pub fn in_encoding(mut self, name: &str) -> Option<Self> {
        self.reading.encoding = Some(encoding_rs::Encoding::for_label_no_replacement(name.as_bytes())?);
        Some(self)
    }

    pub(super) fn with(self, reading: Reading, on_warning: &'a (dyn Fn(&dyn Display) + Sync)) -> Self {
        Self { reading, on_warning, ..self }
    }

    /// Leaves out second records of a game, and drills.
    #[must_use]
    pub fn without_copies(mut self) -> Self {
        (self.filter.drops_duplicates, self.filter.drops_drills) = (true, true);
        self
    }

    /// Hands each game to `use_game`, until that breaks or fails.
    pub fn for_each<E: From<Error>>(
        &self,
        mut use_game: impl FnMut(GameRecord) -> Result<ControlFlow<()>, E>,
    ) -> Result<GameCount, E> {
        let mut failure = None;
        let count = self.read(&mut |record| {
            use_game(record).map_err(|error| failure = Some(error)).unwrap_or(ControlFlow::Break(()))
        });
        failure.map_or(Ok(()), Err)?;
        Ok(count.inspect(|count| self.tell(count))?)
    }

    /// All the games.
    pub fn games(&self) -> Result<Vec<GameRecord>, Error> {
        self.latest(usize::MAX)
    }

    /// The last so many that were played, in the order of the input.
    pub fn latest(&self, games: usize) -> Result<Vec<GameRecord>, Error> {
        let mut latest = Latest::new(games);
        let mut count = self.read(&mut |record| latest.add(record, |record| record))?;
        let mut games = latest.into_games();
        games.sort_by_key(|record| record.number);
        count.keep_only(games.len(), "older");
        self.tell(&count);
        Ok(games)
    }

    /// The latest games of the player that the filter names, or else of the one who is in nearly all: at least one, and at
    /// `most` 20,000. It fails too if there is no such player.
    pub fn player_games(mut self, most: usize) -> Result<PlayerGames, Error> {
        self.reading.keeps_positions = false;
        let (collection, mut builder) = (self.without_copies(), PlayerGamesBuilder::new());
        let mut count = collection.read(&mut |record| builder.add(record))?;
        let player = builder.finish(!collection.filter.players.is_empty(), most.max(1), &mut count);
        collection.tell(&count);
        if let Ok(PlayerGames { name, other_name: Some(other), .. }) = &player {
            (collection.on_note)(&format_args!(
                "if {other:?} is {name:?} too, add --player {name:?} --player {other:?}"
            ));
        }
        player.map_err(Error::NoPlayer)
    }

    fn read(&self, on_game: &mut dyn FnMut(GameRecord) -> ControlFlow<()>) -> Result<GameCount, Error> {
        let mut selector = Selector::new(&self.filter, self.on_warning, on_game);
        let read = (self.source)(self.reading, &mut |found| selector.offer(found));
        let count = selector.finish();
        match (read?, self.filter.number) {
            (ControlFlow::Continue(()), Some(number)) => {
                Err(Error::NoGame(format!("there is no game {number}; {count}")))
            }
            _ if count.used == 0 => Err(Error::NoGame(format!("no usable game in the input; {count}"))),
            _ => Ok(count),
        }
    }

    fn tell(&self, count: &GameCount) {
        (self.on_note)(count);
        if let Some([one, other]) = self.filter.players.iter().find_map(|wanted| count.namesakes(wanted)) {
            (self.on_warning)(&format_args!(
                "--player matches several people, such as {one:?} and {other:?}: give more of the name"
            ));
        }
    }
}
