//! Reading the arguments of `position`, `go` and `setoption`.

use std::{fmt, num::IntErrorKind, ops::RangeInclusive, str::FromStr, time::Duration};

use shakmaty::{ByColor, CastlingMode, Color};

use crate::{
    chess::{Game, MoveError},
    search::{Clock, Limits},
};

/// The game that `position` describes as far as it is legal, and what was wrong with the rest.
pub(super) fn position(words: &[&str], mode: CastlingMode) -> (Option<Game>, Vec<String>) {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let start = parts.next().unwrap_or_default();
    let start = match start.iter().position(|&word| word == "startpos" || word == "fen").map(|first| &start[first..]) {
        Some(["fen", fields @ ..]) => Game::set_up(&fen_among(fields), mode).map_err(|error| error.to_string()),
        Some([_, rest @ ..]) if rest.iter().any(|word| could_be_data(word)) => {
            Err("moves must follow the word moves".into())
        }
        Some(_) => Ok((Game::new(), None)),
        None => Err("position needs startpos or fen, and then any moves".into()),
    };
    let (mut game, dropped) = match start {
        Ok(start) => start,
        Err(fault) => return (None, vec![format!("{fault}; the position is unchanged")]),
    };
    let play = |text: &&str| {
        game.play(text).err().filter(|error| could_be_data(text) || !matches!(error, MoveError::Unreadable(_)))
    };
    let fault = parts.next().unwrap_or_default().iter().find_map(play);
    let faults = [
        dropped.map(|dropped| dropped.to_string()),
        fault.map(|error| format!("{error}; it and the moves after it are ignored")),
    ];
    (Some(game), faults.into_iter().flatten().collect())
}

/// The protocol says to skip unknown words. But one with a digit is more likely a mistyped move or number.
fn could_be_data(word: &str) -> bool {
    word.contains(|character: char| character.is_ascii_digit())
}

/// The fields as a FEN or an EPD line, or else without the unknown words among them.
fn fen_among(fields: &[&str]) -> String {
    let whole = fields.join(" ");
    let is_field = |word: &&str| {
        could_be_data(word)
            || word.contains('/')
            || word.chars().all(|letter| "-wKQkqABCDEFGHabcdefgh".contains(letter))
    };
    if Game::from_fen(&whole).is_ok() {
        whole
    } else {
        fields.iter().copied().filter(is_field).collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn whole_number<N: FromStr + PartialOrd + fmt::Display>(
    value: &str,
    range: &RangeInclusive<N>,
) -> Result<N, String> {
    let number = value.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("{value:?} is not a whole number from {} to {}", range.start(), range.end()))
}

pub(super) struct Go {
    pub(super) limits: Limits,
    pub(super) opponents_time: Option<Duration>,
    pub(super) ponders: bool,
    /// Whether the answer must wait for `stop`.
    pub(super) is_infinite: bool,
    pub(super) faults: Vec<String>,
}

const GO_FIELDS: [&str; 12] = [
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "ponder",
    "searchmoves",
];

pub(super) fn go(mut words: &[&str], game: &Game) -> Go {
    let mut go =
        Go { limits: Limits::default(), opponents_time: None, ponders: false, is_infinite: false, faults: Vec::new() };
    let mut times = ByColor::default();
    let mut increments = ByColor::<Duration>::default();
    let mut moves_to_go = None;
    while let [field, rest @ ..] = words {
        let (values, next) = rest.split_at(rest.iter().position(|word| GO_FIELDS.contains(word)).unwrap_or(rest.len()));
        words = next;
        let mut number = || {
            let number = values.iter().find_map(|text| amount(text));
            go.faults.extend(number.is_none().then(|| format!("go {field} needs a whole number")));
            number.unwrap_or(0)
        };
        let small = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        match *field {
            "wtime" => times.white = Some(Duration::from_millis(number())),
            "btime" => times.black = Some(Duration::from_millis(number())),
            "winc" => increments.white = Duration::from_millis(number()),
            "binc" => increments.black = Duration::from_millis(number()),
            "movestogo" => moves_to_go = Some(small(number())),
            "depth" => go.limits.depth = Some(small(number())),
            "nodes" => go.limits.nodes = Some(number()),
            "mate" => go.limits.mate = Some(small(number()).max(1)),
            "movetime" => go.limits.movetime = Some(Duration::from_millis(number())),
            "infinite" => go.is_infinite = true,
            "ponder" => go.ponders = true,
            "searchmoves" => go.limits.search_moves.extend(values.iter().filter_map(|text| game.parse_move(text).ok())),
            _ => go.faults.push(format!("go has no field {field:?}")),
        }
    }
    // With only the opponent's clock given, that is the best guess at ours.
    let clock_of = |color: Color| {
        times.get(color).map(|remaining| Clock { remaining, increment: *increments.get(color), moves_to_go })
    };
    go.limits.clock = clock_of(game.turn()).or_else(|| clock_of(!game.turn()));
    go.opponents_time = *times.get(!game.turn());
    let Limits { depth, nodes, mate, movetime, clock, .. } = go.limits;
    go.is_infinite |= depth.is_none() && nodes.is_none() && mate.is_none() && movetime.is_none() && clock.is_none();
    go.limits.analysis = go.is_infinite;
    go
}

/// A negative amount is none at all, and one too large to hold is as good as endless.
fn amount(text: &str) -> Option<u64> {
    match text.parse::<i64>() {
        Ok(number) => Some(number.max(0) as u64),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX as u64),
        Err(error) => (*error.kind() == IntErrorKind::NegOverflow).then_some(0),
    }
}

/// The name and the value in a `setoption` line. The value keeps its inner spaces, as it may be a path.
pub(super) fn option(line: &str) -> Option<(String, &str)> {
    let mut rest = line;
    let words = std::iter::from_fn(|| {
        let trimmed = rest.trim_start();
        let word;
        (word, rest) = trimmed.split_at(trimmed.find(char::is_whitespace).unwrap_or(trimmed.len()));
        Some(word).filter(|word| !word.is_empty())
    });
    let name: Vec<_> = words.skip_while(|&word| word != "name").skip(1).take_while(|&word| word != "value").collect();
    (!name.is_empty()).then(|| (name.join(" "), rest.trim()))
}
