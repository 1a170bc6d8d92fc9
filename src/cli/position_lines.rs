//! Positions that come one to a line, as FENs or as JSON. Every line gives a position or the reason why not.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{BufRead, BufReader, Read},
    ops::ControlFlow,
    path::Path,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use serde::de::DeserializeOwned;
use serde_json::{Value, value::RawValue};
use shakmaty::CastlingMode;

use super::{output::warn, position::IF_CHESS960, settings::parse_rating};
use crate::{chess::Game, rating::Pool, store::Input};

/// The forecast does not depend on these.
const UNUSED_FIELDS: [&str; 4] = ["opponent_elo", "time_control", "clock", "opponent_clock"];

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

pub(super) struct Row {
    pub(super) game: Game,
    pub(super) points: Option<u16>,
    pub(super) pool: Option<Pool>,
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

type Fields = BTreeMap<String, Box<RawValue>>;

impl Parser {
    fn row(&mut self, text: &str, id: &mut Option<Box<RawValue>>) -> Result<Row> {
        ensure!(!text.is_empty(), "the line is empty");
        ensure!(!text.contains('\r'), "its lines end in a carriage return alone: save it with line feeds");
        if self.format == Format::Fen {
            return Ok(Row { game: self.set_up(text)?, points: None, pool: None });
        }
        let mut fields: Fields = serde_json::from_str(text).context("the line is not a JSON object")?;
        *id = fields.remove("id");
        let mut game = take::<String>(&mut fields, "fen")?.map_or_else(|| Ok(Game::new()), |fen| self.set_up(&fen))?;
        for (ply, text) in (1..).zip(take::<Vec<Value>>(&mut fields, "moves")?.unwrap_or_default()) {
            game.play(&as_text(&text)).with_context(|| format!("move {ply} of \"moves\""))?;
        }
        let points = take::<Value>(&mut fields, "elo")?.map(|elo| parse_rating(&as_text(&elo)));
        let points = points.transpose().map_err(|expected| anyhow!("\"elo\": {expected}"))?;
        let pool =
            take::<String>(&mut fields, "pool")?.map(|pool| pool.parse()).transpose().map_err(anyhow::Error::msg)?;
        for name in fields.into_keys().filter(|name| !UNUSED_FIELDS.contains(&name.as_str())) {
            if ["id", "fen", "moves", "elo", "pool"].iter().any(|known| known.eq_ignore_ascii_case(name.trim())) {
                bail!("{name:?} is no field: write it as {:?}", name.trim().to_lowercase());
            }
            if self.unknown_fields.len() < 100 && self.unknown_fields.insert(name.clone()) {
                warn(format_args!("{}: the field {name:?} is not known, and is passed over", self.place));
            }
        }
        Ok(Row { game, points, pool })
    }

    fn set_up(&self, fen: &str) -> Result<Game> {
        let (game, dropped) = Game::set_up(fen, self.mode)?;
        if let Some(dropped) = dropped {
            warn(format_args!("{}: {dropped}; {IF_CHESS960}", self.place));
        }
        Ok(game)
    }
}

/// A field that is null is missing.
fn take<T: DeserializeOwned>(fields: &mut Fields, name: &str) -> Result<Option<T>> {
    let value = fields.remove(name).map_or(Ok(Value::Null), |raw| serde_json::from_str(raw.get()));
    value.and_then(serde_json::from_value).with_context(|| format!("{name:?}"))
}

/// Ratings and numeric moves come with quotes and without.
fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}
