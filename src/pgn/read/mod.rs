//! Text to games. No move is ever dropped or invented: a game is read whole, or its fault is reported.
//!
//! `text` decodes, `split` cuts the text into games, `mainline` plays them, and `notes` adds the rest.

mod draft;
mod mainline;
mod notes;
mod numbering;
mod pairs;
mod parallel;
mod record;
mod split;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::{io::Read, ops::ControlFlow};

use encoding_rs::Encoding;

pub(crate) use record::{Found, Reading, Record};

use super::PgnError;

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
    let mut pieces = reading.is_parallel.then(|| parallel::Pieces::new(name, reading));
    while let Some(raw) = splitter.next_game().map_err(failed)? {
        let mut ahead = pieces.iter_mut().flat_map(|pieces| pieces.read_ahead(&mut splitter));
        if visit(Found::of(name, raw, reading)).is_break() || ahead.any(|found| visit(found).is_break()) {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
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
