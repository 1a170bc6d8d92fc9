//! From the words of one game to what its reader is given.

use encoding_rs::Encoding;

use super::{draft::RawGame, mainline, notes};
use crate::{
    chess::Game,
    pgn::{
        MoveTimes, Outcome, SkippedGame, Tags, Variation, Warning,
        error::{Caveat, SkipReason, excerpt},
    },
};

/// How to read.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a choice of its own")]
pub(crate) struct Reading {
    /// Without one, UTF-8, Windows-1252, or UTF-16 that has its byte order mark.
    pub(crate) encoding: Option<&'static Encoding>,
    /// Whether a position with no moves is a game.
    pub(crate) keeps_positions: bool,
    /// Whether to keep every note, and of a game with a bad move the part before it.
    pub(crate) keeps_notes: bool,
    /// Whether text that seems to be in another encoding is an error, as it is where a copy will be kept.
    pub(crate) is_strict_on_encoding: bool,
    /// Whether to warn of a variation that is kept as a comment from an illegal move on, and not of a rating or a result.
    pub(crate) minds_only_moves: bool,
    /// Whether to read on all cores, which takes in megabytes before it gives the next game.
    pub(crate) is_parallel: bool,
}

impl Reading {
    /// Keeps all that is written.
    pub(crate) const LOSSLESS: Self = Self {
        encoding: None,
        keeps_positions: true,
        keeps_notes: true,
        is_strict_on_encoding: false,
        minds_only_moves: false,
        is_parallel: false,
    };
}

/// A game that was read.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) tags: Tags,
    pub(crate) game: Game,
    /// Empty unless notes are kept. Its main line is then that of `game`.
    pub(crate) tree: Variation,
    /// One for each move, as far as any has them.
    pub(crate) times: Vec<MoveTimes>,
    pub(crate) warnings: Vec<Warning>,
}

/// What reading comes upon.
#[derive(Debug)]
pub(crate) enum Found {
    Game(Box<Record>),
    Skipped(SkippedGame),
    /// A file in a folder or zip archive that does not hold PGN.
    OtherFile,
    /// About a whole file.
    Warning(String),
}

impl Found {
    /// `name` is the file's.
    pub(super) fn of(name: &str, raw: RawGame, reading: Reading) -> Self {
        match record(name, raw, reading) {
            Ok(record) => Self::Game(Box::new(record)),
            Err((line, cause)) => Self::Skipped(SkippedGame::new(name, line, cause)),
        }
    }
}

fn record(name: &str, mut raw: RawGame, reading: Reading) -> Result<Record, (u64, SkipReason)> {
    let mainline::Played { game, language, dropped, fault } = mainline::play(&raw)?;
    let ratings = raw.tags.unreadable_ratings().map(|(tag, value)| Caveat::Rating(tag, excerpt(value)));
    let results = raw.tags.outcome.zip(raw.outcome).filter(|(tagged, last)| tagged != last);
    let results =
        results.map(|(tagged, last)| Caveat::Result(Outcome::spell(Some(tagged)), Outcome::spell(Some(last))));
    let caveats =
        dropped.map(Caveat::Castling).into_iter().chain(ratings.chain(results).filter(|_| !reading.minds_only_moves));
    let mut warnings: Vec<_> = caveats.map(|caveat| Warning::new(name, raw.first_line, caveat)).collect();
    raw.tags.outcome = raw.outcome.or(raw.tags.outcome);
    // Annotators open with a null move to have somewhere to write.
    let is_worth_keeping = |cause: &SkipReason| {
        !game.moves().is_empty() || reading.keeps_positions && matches!(cause, SkipReason::NullMove(_))
    };
    match fault {
        Some((line, cause)) if reading.keeps_notes && is_worth_keeping(&cause) => {
            warnings.push(Warning::new(name, line, Caveat::CutShort(cause)))
        }
        Some(fault) => return Err(fault),
        None if game.moves().is_empty() && !reading.keeps_positions => {
            return Err((raw.first_line, SkipReason::NoMoves));
        }
        None => {}
    }
    raw.times.truncate(game.moves().len());
    let (tree, illegal) = notes::build_tree(&game, &raw.tokens, language);
    let illegal = illegal.filter(|_| reading.minds_only_moves);
    warnings.extend(illegal.map(|word| Warning::new(name, raw.first_line, Caveat::Variation(excerpt(&word)))));
    Ok(Record { tree, tags: raw.tags, times: raw.times, game, warnings })
}
