//! Positions that come one to a line, as FENs or as JSON. Every line gives a position or the reason why not.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Read},
    ops::ControlFlow,
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytes;
use serde_json::value::RawValue;
use shakmaty::CastlingMode;

use super::{output::warn, position::IF_CHESS960};
use crate::{app::Row, store::Input};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Fen,
    Json,
}

pub(super) struct Line {
    pub(super) number: u64,
    /// Just as it was written.
    pub(super) id: Option<Box<RawValue>>,
    pub(super) row: Result<Row, String>,
}

struct Parser {
    format: Format,
    mode: CastlingMode,
    /// The input's name and the line's number.
    place: String,
    unknown_fields: BTreeSet<String>,
}

/// Each line is handed on before the next is waited for. It fails if none gives a position.
pub(super) fn read(
    path: &Path,
    format: Format,
    mode: CastlingMode,
    mut visit: impl FnMut(Line) -> ControlFlow<()>,
) -> Result<()> {
    let input = Input::named(path);
    let name = input.name();
    let failed = || format!("cannot read {name}");
    let bytes = input.open().with_context(failed)?.with_context(|| format!("{name} is this command's output"))?;
    let mut bytes = BufReader::new(bytes);
    // The decoder waits for three bytes, which a short first line does not have.
    let is_ascii = bytes.fill_buf().with_context(failed)?.first().is_some_and(u8::is_ascii);
    let mut text: Box<dyn BufRead> =
        if is_ascii { Box::new(bytes) } else { Box::new(BufReader::new(DecodeReaderBytes::new(bytes))) };
    // Far more than a FEN with any EPD operations, or than the longest game.
    let (max_bytes, what) = if format == Format::Fen { (64 << 10, "FEN") } else { (1 << 20, "position") };
    let mut parser = Parser { format, mode, place: String::new(), unknown_fields: BTreeSet::new() };
    let mut has_position = false;
    for number in 1.. {
        parser.place = format!("{name}:{number}");
        let (mut line, mut id) = (Vec::new(), None);
        let row = match (&mut text).take(max_bytes).read_until(b'\n', &mut line).with_context(failed)? as u64 {
            0 => break,
            length if length == max_bytes && !line.ends_with(b"\n") => {
                text.skip_until(b'\n').with_context(failed)?;
                Err(anyhow!("the line is longer than {} KiB", max_bytes >> 10))
            }
            _ => parser.row(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim(), &mut id),
        };
        let row = row.map_err(|error| format!("{error:#}"));
        match &row {
            Ok(_) => has_position = true,
            Err(_) if line.trim_ascii().is_empty() => {}
            Err(error) => warn(format_args!("{}: {error}", parser.place)),
        }
        if visit(Line { number, id, row }).is_break() {
            return Ok(());
        }
    }
    ensure!(has_position, "no usable {what} in {name}");
    Ok(())
}

impl Parser {
    fn row(&mut self, text: &str, id: &mut Option<Box<RawValue>>) -> Result<Row> {
        ensure!(!text.is_empty(), "the line is empty");
        ensure!(!text.contains('\r'), "its lines end in a carriage return alone: save it with line feeds");
        let row = if self.format == Format::Fen {
            Row::from_fen(text, self.mode.is_chess960())?
        } else {
            let mut fields = Row::fields(text)?;
            *id = fields.remove("id");
            Row::from_fields(fields, self.mode.is_chess960())?
        };
        if let Some(dropped) = &row.dropped_castling {
            warn(format_args!("{}: {dropped}; {IF_CHESS960}", self.place));
        }
        for name in &row.unknown_fields {
            if self.unknown_fields.len() < 100 && self.unknown_fields.insert(name.clone()) {
                warn(format_args!("{}: {}", self.place, Row::unknown_field(name)));
            }
        }
        Ok(row)
    }
}
