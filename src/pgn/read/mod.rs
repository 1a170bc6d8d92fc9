//! Files to games. No move is ever dropped or invented: a game is read whole, or skipped with its cause.
//!
//! `source` unpacks, `text` decodes, `split` cuts the text into games and `mainline` plays them.

mod mainline;
mod pairs;
mod source;
mod split;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::{io::Read, ops::ControlFlow, path::Path};

use super::{PgnError, SkippedGame, Tags};
use crate::chess::Game;

/// A game that was read whole.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub(crate) tags: Tags,
    pub(crate) game: Game,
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
pub(crate) fn read_path(path: &Path, visit: Visit) -> Result<ControlFlow<()>, PgnError> {
    source::open_path(path, &mut |stream| read_stream(stream, visit))
}

/// Reads every game of a PGN stream, which may be compressed with zstd, gzip, bzip2 or zip.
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
    read_reader(name, &mut input, &mut visit_found)
}

pub(super) fn read_reader(name: &str, input: &mut dyn Read, visit: Visit) -> Result<(), PgnError> {
    source::open_reader(name, input, &mut |stream| read_stream(stream, visit)).map(drop)
}

fn read_stream(
    source::Stream { name, bytes, is_meant_as_pgn }: source::Stream,
    visit: Visit,
) -> Result<ControlFlow<()>, PgnError> {
    let failed = |cause| PgnError::reading(name, cause);
    let mut text = text::Text::new(bytes).map_err(failed)?;
    if !is_meant_as_pgn && !pairs::occurs_in(text.ahead()) {
        return text.finish().map(|()| visit(Found::OtherFile)).map_err(failed);
    }
    let mut splitter = split::Splitter::new(text);
    while let Some(raw) = splitter.next_game().map_err(failed)? {
        let found = match mainline::play(&raw) {
            Ok(game) => Found::Game(Box::new(Record { tags: raw.tags, game })),
            Err((line, cause)) => Found::Skipped(SkippedGame::new(name, line, cause)),
        };
        if visit(found).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}
