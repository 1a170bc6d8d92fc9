//! Files to games. No move is ever dropped or invented: a game is read whole, or its fault is reported.
//!
//! `source` unpacks, `text` decodes, `split` cuts the text into games, `mainline` plays them, and `notes` adds the rest.

mod draft;
mod mainline;
mod members;
mod notes;
mod numbering;
mod pairs;
mod source;
mod split;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::{io::Read, ops::ControlFlow, path::Path};

use encoding_rs::Encoding;

use super::{
    PgnError, SkippedGame, Tags, Variation, Warning,
    error::{Cause, Caveat},
};
use crate::chess::Game;

/// How to read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    /// Without one, UTF-8, UTF-16 or Windows-1252.
    pub(crate) encoding: Option<&'static Encoding>,
    /// Whether a position with no moves is a game.
    pub(crate) keeps_positions: bool,
    /// Whether to keep every tag and note, and of a game with a bad move the part before it.
    pub(crate) keeps_notes: bool,
}

impl Reading {
    /// Keeps all that is written.
    pub(crate) const LOSSLESS: Self = Self { encoding: None, keeps_positions: true, keeps_notes: true };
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
}

type Visit<'a> = &'a mut dyn FnMut(Found) -> ControlFlow<()>;

/// Reads a file, a folder, or `-` for standard input, until `visit` breaks.
pub(crate) fn read_path(path: &Path, reading: Reading, visit: Visit) -> Result<ControlFlow<()>, PgnError> {
    source::open_path(path, &mut |stream| read_stream(stream, reading, visit))
}

/// Reads every game of a PGN stream, which may be compressed with zstd, gzip, bzip2, xz or zip.
/// `name` is what messages call the stream.
///
/// ```
/// let mut games = Vec::new();
/// touchmove::read_pgn("club.pgn", "1. e4 e5 2. Nf3 1-0".as_bytes(), |game| games.push(game))?;
/// assert_eq!(games[0].as_ref().map(|game| game.moves().len()), Ok(3));
/// # Ok::<_, touchmove::PgnError>(())
/// ```
///
/// # Errors
/// If the stream cannot be read, or is a truncated or damaged archive. The games before the fault
/// have been visited by then.
pub fn read_pgn(
    name: &str,
    mut input: impl Read,
    mut visit: impl FnMut(Result<Game, SkippedGame>),
) -> Result<(), PgnError> {
    let mut visit_found = |found| {
        match found {
            Found::Game(record) => visit(Ok(record.game)),
            Found::Skipped(skipped) => visit(Err(skipped)),
            Found::OtherFile => {}
        }
        ControlFlow::Continue(())
    };
    read_reader(name, &mut input, Reading::default(), &mut visit_found)
}

pub(crate) fn read_reader(name: &str, input: &mut dyn Read, reading: Reading, visit: Visit) -> Result<(), PgnError> {
    source::open_reader(name, input, &mut |stream| read_stream(stream, reading, visit)).map(drop)
}

fn read_stream(
    source::Stream { name, bytes, is_meant_as_pgn }: source::Stream,
    reading: Reading,
    visit: Visit,
) -> Result<ControlFlow<()>, PgnError> {
    let failed = |cause| PgnError::reading(name, cause);
    let mut text = text::Text::new(bytes, reading.encoding).map_err(failed)?;
    if !is_meant_as_pgn && !pairs::occurs_in(text.ahead()) {
        return text.finish().map(|()| visit(Found::OtherFile)).map_err(failed);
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

fn record(name: &str, raw: draft::RawGame, reading: Reading) -> Result<Record, (u64, Cause)> {
    let mainline::Played { game, language, dropped, fault } = mainline::play(&raw)?;
    let mut warnings =
        Vec::from_iter(dropped.map(|dropped| Warning::new(name, raw.first_line, Caveat::Castling(dropped))));
    match fault {
        Some((line, cause)) if reading.keeps_notes && !game.moves().is_empty() => {
            warnings.push(Warning::new(name, line, Caveat::CutShort(cause)))
        }
        Some(fault) => return Err(fault),
        None if game.moves().is_empty() && !reading.keeps_positions => return Err((raw.first_line, Cause::NoMoves)),
        None => {}
    }
    Ok(Record { tree: notes::grow(&game, &raw.tokens, language), tags: raw.tags, game, warnings })
}
