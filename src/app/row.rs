//! A position with its player's rating, as a FEN or as a JSON object.

use std::{collections::BTreeMap, time::Duration};

use serde::de::DeserializeOwned;
use serde_json::{Value, value::RawValue};
use shakmaty::CastlingMode;

use super::{Error, RatingSource};
use crate::{
    chess::{Game, strip_move_number},
    games::first_period,
    hint::Conditions,
    rating::{Pool, Rating},
};

const FIELDS: [&str; 10] =
    ["id", "fen", "moves", "elo", "pool", "chess960", "opponent_elo", "time_control", "clock", "opponent_clock"];

pub(crate) type Fields = BTreeMap<String, Box<RawValue>>;

/// What a line of `touchmove predict --positions` says.
///
/// ```
/// use touchmove::{Pool, Rating, app::Row};
///
/// let row = Row::from_json(r#"{"moves": ["e4", "e7e5"], "elo": 900}"#)?;
/// let usual = Row::from_json(r#"{"elo": 1500, "pool": "chesscom-blitz"}"#)?;
/// assert_eq!(row.game.moves().len(), 2);
/// assert_eq!(row.rating(&usual), Some(Rating::new(900, Some(Pool::ChesscomBlitz))));
/// # Ok::<_, touchmove::app::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Row {
    /// From the FEN or the start, with the moves played.
    pub game: Game,
    /// The mover's rating.
    pub points: Option<u16>,
    /// Its pool.
    pub pool: Option<Pool>,
    /// The opponent's rating, in the same pool.
    pub opponent_points: Option<u16>,
    /// Each player's time, and what each move adds.
    pub time_control: Option<[Duration; 2]>,
    /// The mover's time left.
    pub clock: Option<Duration>,
    /// The opponent's.
    pub opponent_clock: Option<Duration>,
    /// Says so, if the FEN has a castling right that only Chess960 would allow.
    pub(crate) dropped_castling: Option<String>,
    pub(crate) unknown_fields: Vec<String>,
}

#[expect(clippy::missing_errors_doc, reason = "each fails if it is given no legal position, or a bad field")]
impl Row {
    /// From a FEN or an EPD line.
    pub fn from_fen(fen: &str, is_chess960: bool) -> Result<Self, Error> {
        let (game, dropped) = Game::set_up(fen, CastlingMode::from_chess960(is_chess960))?;
        Ok(Self { game, dropped_castling: dropped.map(|dropped| dropped.to_string()), ..Self::default() })
    }

    /// From an object with any of `fen`, `moves`, `elo`, `pool`, `chess960`, `opponent_elo`, `time_control`, `clock` and `opponent_clock`.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        Self::from_fields(Self::fields(text)?, false)
    }

    pub(crate) fn fields(text: &str) -> Result<Fields, Error> {
        serde_json::from_str(text).map_err(|cause| Error::Row(format!("the line is not a JSON object: {cause}")))
    }

    pub(crate) fn from_fields(mut fields: Fields, is_chess960: bool) -> Result<Self, Error> {
        let has_position = ["fen", "moves"].iter().any(|name| fields.contains_key(*name));
        let is_chess960 = take(&mut fields, "chess960")?.unwrap_or(is_chess960);
        let fen: Option<String> = take(&mut fields, "fen")?;
        let fen = fen.or_else(|| is_chess960.then(|| Game::new().fen()));
        let mut row = fen.map_or_else(|| Ok(Self::default()), |fen| Self::from_fen(&fen, is_chess960))?;
        for (ply, text) in (1..).zip(moves(&mut fields)?) {
            row.game.play(&text).map_err(|cause| Error::Row(format!("move {ply} of \"moves\": {cause}")))?;
        }
        row.points = take_parsed(&mut fields, "elo", Rating::parse_points)?;
        row.opponent_points = take_parsed(&mut fields, "opponent_elo", Rating::parse_points)?;
        row.time_control = take_parsed(&mut fields, "time_control", time_control)?.flatten();
        row.clock = take_parsed(&mut fields, "clock", Self::parse_seconds)?;
        row.opponent_clock = take_parsed(&mut fields, "opponent_clock", Self::parse_seconds)?;
        row.pool = take::<String>(&mut fields, "pool")?.map(|pool| pool.parse()).transpose().map_err(Error::Row)?;
        for name in fields.into_keys().filter(|name| name != "id") {
            if let Some(known) = FIELDS.iter().find(|known| known.eq_ignore_ascii_case(name.trim())) {
                return Err(Error::Row(format!("{name:?} is no field: write it as {known:?}")));
            }
            row.unknown_fields.push(name);
        }
        // It may well be the position, under another name.
        if let Some(name) = row.unknown_fields.first().filter(|_| !has_position) {
            return Err(Error::Row(format!("the field {name:?} is not known, and there is no \"fen\" or \"moves\"")));
        }
        Ok(row)
    }

    /// What was passed over, in words.
    pub fn warnings(&self) -> Vec<String> {
        let fields = self.unknown_fields.iter().map(|name| Self::unknown_field(name));
        let castling =
            self.dropped_castling.iter().map(|right| format!("{right}; if this is Chess960, set \"chess960\""));
        fields.chain(castling).collect()
    }

    pub(crate) fn parse_seconds(text: &str) -> Result<Duration, String> {
        let time = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        time.ok_or_else(|| "expected seconds, such as 41.5".into())
    }

    pub(crate) fn unknown_field(name: &str) -> String {
        format!("the field {name:?} is not known, and is passed over")
    }

    /// Its rating for everybody in some games, or without one those of their tags.
    pub fn rating_source(&self) -> RatingSource {
        self.rating(self).map_or(RatingSource::default(), |rating| RatingSource::Fixed(Some(rating)))
    }

    /// Its own points and pool outrank those of the `usual` row.
    pub fn rating(&self, usual: &Self) -> Option<Rating> {
        Some(Rating::new(self.points.or(usual.points)?, self.pool.or(usual.pool)))
    }

    /// Likewise its clocks, time control and opponent.
    pub fn conditions(&self, usual: &Self) -> Conditions {
        let mut conditions = Conditions::default();
        if let Some([base, increment]) = self.time_control.or(usual.time_control) {
            conditions = conditions.with_time_control(base, increment);
        }
        if let Some(clock) = self.clock.or(usual.clock) {
            conditions = conditions.with_clocks(clock, self.opponent_clock.or(usual.opponent_clock));
        }
        let ratings = self.points.or(usual.points).zip(self.opponent_points.or(usual.opponent_points));
        ratings.map_or(conditions, |(own, other)| conditions.with_ratings(own.into(), other.into()))
    }
}

fn take_parsed<T>(fields: &mut Fields, name: &str, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>, Error> {
    let parsed = take::<Value>(fields, name)?.map(|value| parse(&as_text(&value)));
    parsed.transpose().map_err(|expected| Error::Row(format!("{name:?}: {expected}")))
}

/// As PGN's tag has it, which may also say that there is none.
fn time_control(text: &str) -> Result<Option<[Duration; 2]>, String> {
    let expected = || "expected seconds for the game and for each move, such as \"180+2\"".into();
    if ["-", "?", ""].contains(&text.trim()) { Ok(None) } else { first_period(text).map(Some).ok_or_else(expected) }
}

/// A field that is null is missing.
fn take<T: DeserializeOwned>(fields: &mut Fields, name: &str) -> Result<Option<T>, Error> {
    let value = fields.remove(name).map_or(Ok(Value::Null), |raw| serde_json::from_str(raw.get()));
    value.and_then(serde_json::from_value).map_err(|cause| Error::Row(format!("{name:?}: {cause}")))
}

/// A list, or one text that may have move numbers and a result.
fn moves(fields: &mut Fields) -> Result<Vec<String>, Error> {
    if fields.get("moves").is_none_or(|raw| !raw.get().starts_with('"')) {
        return Ok(take::<Vec<Value>>(fields, "moves")?.iter().flatten().map(as_text).collect());
    }
    let text: String = take(fields, "moves")?.unwrap_or_default();
    let words = text.split_whitespace().filter(|word| !matches!(*word, "1-0" | "0-1" | "1/2-1/2" | "*"));
    // A number with no dot is a numeric move.
    let bare = words.map(|word| if word.contains('.') { strip_move_number(word) } else { word });
    Ok(bare.filter(|word| !word.is_empty()).map(String::from).collect())
}

/// Ratings and numeric moves come with quotes and without.
fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}
