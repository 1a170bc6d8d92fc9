//! Text to games. No move is ever dropped or invented: a game is read whole, or its fault is reported.
//!
//! `text` decodes, `split` cuts the text into games, `mainline` plays them, and `notes` adds the rest.

mod draft;
mod mainline;
mod notes;
mod numbering;
mod pairs;
mod split;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::{io::Read, ops::ControlFlow};

use encoding_rs::Encoding;

use super::{
    Outcome, PgnError, SkippedGame, Tags, Variation, Warning,
    error::{Caveat, SkipReason, excerpt},
};
use crate::chess::Game;

/// How to read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    /// Without one, UTF-8, Windows-1252, or UTF-16 that has its byte order mark.
    pub(crate) encoding: Option<&'static Encoding>,
    /// Whether a position with no moves is a game.
    pub(crate) keeps_positions: bool,
    /// Whether to keep every note, and of a game with a bad move the part before it.
    pub(crate) keeps_notes: bool,
    /// Whether text that seems to be in another encoding is an error, as it is where a copy will be kept.
    pub(crate) is_strict_on_encoding: bool,
}

impl Reading {
    /// Keeps all that is written.
    pub(crate) const LOSSLESS: Self =
        Self { encoding: None, keeps_positions: true, keeps_notes: true, is_strict_on_encoding: false };
}

/// A game that was read.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) tags: Tags,
    pub(crate) game: Game,
    /// Empty unless notes are kept. Its main line is then that of `game`.
    pub(crate) tree: Variation,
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

pub(crate) type Visit<'a> = &'a mut dyn FnMut(Found) -> ControlFlow<()>;

/// Bytes that are not compressed.
pub(crate) struct Stream<'a> {
    pub(crate) name: &'a str,
    pub(crate) bytes: &'a mut dyn Read,
    /// False for a file that only lay in a folder or archive, and is not called `.pgn`.
    pub(crate) is_meant_as_pgn: bool,
}

/// Reads until `visit` breaks.
pub(crate) fn read_stream(stream: Stream, reading: Reading, visit: Visit) -> Result<ControlFlow<()>, PgnError> {
    let Stream { name, bytes, is_meant_as_pgn } = stream;
    let failed = |cause| PgnError::reading(name, cause);
    let mut text = text::Text::new(bytes, reading.encoding);
    if !is_meant_as_pgn && !pairs::occurs_in(text.ahead()) {
        let broken_off = text.finish().err().filter(|fault| fault.kind() != text::NOT_TEXT);
        return broken_off.map_or_else(|| Ok(visit(Found::OtherFile)), |fault| Err(failed(fault)));
    }
    if let Some(guess) = text.other_encoding().map(Encoding::name) {
        if reading.is_strict_on_encoding {
            return Err(PgnError::in_encoding(name, guess));
        }
        let _ = visit(Found::Warning(format!(
            "{name:?} seems to be in {guess}: add --encoding {guess} to read its names and comments"
        )));
    }
    let mut splitter = split::Splitter::new(text, reading.keeps_notes);
    while let Some(raw) = splitter.next_game().map_err(failed)? {
        let found = match record(name, raw, reading) {
            Ok(record) => Found::Game(Box::new(record)),
            Err((line, cause)) => Found::Skipped(SkippedGame::new(name, line, cause)),
        };
        if visit(found).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn record(name: &str, mut raw: draft::RawGame, reading: Reading) -> Result<Record, (u64, SkipReason)> {
    let mainline::Played { game, language, dropped, fault } = mainline::play(&raw)?;
    let ratings = raw.tags.unreadable_ratings().map(|(tag, value)| Caveat::Rating(tag, excerpt(value)));
    let results = raw.tags.outcome.zip(raw.outcome).filter(|(tagged, last)| tagged != last);
    let results =
        results.map(|(tagged, last)| Caveat::Result(Outcome::spell(Some(tagged)), Outcome::spell(Some(last))));
    let caveats = dropped.map(Caveat::Castling).into_iter().chain(ratings).chain(results);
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
    Ok(Record { tree: notes::build_tree(&game, &raw.tokens, language), tags: raw.tags, game, warnings })
}

/// All that is found in `text`.
#[cfg(any(test, feature = "fuzz"))]
pub(crate) fn read_all(mut text: &[u8], reading: Reading) -> Result<Vec<Found>, PgnError> {
    let mut all = Vec::new();
    let _ = read_stream(Stream { name: "f", bytes: &mut text, is_meant_as_pgn: true }, reading, &mut |found| {
        all.push(found);
        ControlFlow::Continue(())
    })?;
    Ok(all)
}
