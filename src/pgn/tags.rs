//! Tag pairs, read as forgivingly as people write them.

use std::str::FromStr;

use shakmaty::{ByColor, Color};

use super::words;
use crate::chess::Ending;

/// A tag is looked for in no more of its line than this.
const MAX_TAG_BYTES: usize = 1 << 16;
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Win(Color),
    Draw,
}

impl Outcome {
    /// As PGN writes a result, which may be unknown.
    pub(crate) fn spell(outcome: Option<Self>) -> &'static str {
        match outcome {
            Some(Self::Win(winner)) => winner.fold_wb("1-0", "0-1"),
            Some(Self::Draw) => "1/2-1/2",
            None => "*",
        }
    }
}

impl From<Ending> for Outcome {
    fn from(ending: Ending) -> Self {
        if let Ending::Checkmate { winner } = ending { Self::Win(winner) } else { Self::Draw }
    }
}

/// A date of which only the year need be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Date {
    year: u16,
    month: Option<u16>,
    day: Option<u16>,
}

impl Date {
    /// The first day that this may be.
    pub(crate) fn earliest(self) -> [u16; 3] {
        [self.year, self.month.unwrap_or(1), self.day.unwrap_or(1)]
    }

    /// The last day that this may be.
    pub(crate) fn latest(self) -> [u16; 3] {
        [self.year, self.month.unwrap_or(12), self.day.unwrap_or(31)]
    }
}

impl FromStr for Date {
    type Err = &'static str;

    /// Of a date that ends in its year only the year is kept, as 01/02/2024 has two readings.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a date such as 1960, 1960.03 or 1960.03.15";
        let year = |part: &str| part.parse().ok().filter(|_| part.len() == 4);
        let within = |part: Option<&&str>, max| match part {
            Some(part) if !part.chars().all(|character| "?0".contains(character)) => {
                part.parse().ok().filter(|&number| number <= max).map(Some).ok_or(EXPECTED)
            }
            _ => Ok(None),
        };
        let parts: Vec<_> = text.trim().split(['.', '-', '/', ' ', 'T']).collect();
        if let Some(year) = parts.first().copied().and_then(year) {
            let month = within(parts.get(1), 12)?;
            return Ok(Self { year, month, day: month.and(within(parts.get(2), 31)?) });
        }
        parts.last().copied().and_then(year).map(|year| Self { year, month: None, day: None }).ok_or(EXPECTED)
    }
}

/// What a file says of a game, apart from its moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    pub(crate) players: ByColor<String>,
    pub(crate) elos: ByColor<Option<u16>>,
    pub(crate) date: Option<Date>,
    pub(crate) outcome: Option<Outcome>,
    pub(super) fen: Option<String>,
    pub(super) variant: Option<String>,
    /// Every tag's name and value, in the file's order.
    pub(crate) written: Vec<(String, String)>,
    /// The comments on the main line, each with the number of plies before it.
    pub(crate) comments: Vec<(usize, String)>,
}

/// The tags that a game has once, so that a second shows where the next game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Name {
    Event,
    Site,
    Date,
    UtcDate,
    Player(Color),
    Elo(Color),
    Result,
    Fen,
    Variant,
}

impl Name {
    pub(super) fn parse(name: &str) -> Option<Self> {
        [
            ("Event", Self::Event),
            ("Site", Self::Site),
            ("Date", Self::Date),
            ("UTCDate", Self::UtcDate),
            ("White", Self::Player(Color::White)),
            ("Black", Self::Player(Color::Black)),
            ("WhiteElo", Self::Elo(Color::White)),
            ("BlackElo", Self::Elo(Color::Black)),
            ("Result", Self::Result),
            ("FEN", Self::Fen),
            ("Variant", Self::Variant),
        ]
        .into_iter()
        .find_map(|(spelling, known)| spelling.eq_ignore_ascii_case(name).then_some(known))
    }
}

impl Tags {
    pub(super) fn set(&mut self, name: Name, value: &str) {
        match name {
            Name::Event | Name::Site => {}
            Name::Date => self.date = value.parse().ok().or(self.date),
            Name::UtcDate => self.date = self.date.or_else(|| value.parse().ok()),
            Name::Player(color) => *self.players.get_mut(color) = unescape(value),
            Name::Elo(color) => {
                *self.elos.get_mut(color) = value.trim_end_matches('?').parse().ok().filter(|&elo| elo > 0)
            }
            Name::Result => self.outcome = words::leading_result(value).and_then(|(outcome, _)| outcome),
            Name::Fen => self.fen = (!value.is_empty()).then(|| value.into()),
            Name::Variant => self.variant = Some(value.into()),
        }
    }
}

/// A backslash escapes a quote or another backslash. Anywhere else it is part of the value, as in a Windows path.
pub(super) fn unescape(value: &str) -> String {
    if !value.contains('\\') {
        return value.into();
    }
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}

/// A tag as it stands in the text.
pub(super) struct Pair<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
    /// How much of the text it takes up.
    pub(super) bytes: usize,
    /// Whether it has both quotes and both brackets, and so can be nothing but a tag.
    pub(super) is_well_formed: bool,
}

/// The tag at the very start of `text`.
pub(super) fn leading_pair(text: &str) -> Option<Pair<'_>> {
    let after_bracket = text.strip_prefix('[')?.trim_start_matches(' ');
    let name_bytes =
        after_bracket.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_-+#=:".contains(byte)).count();
    let (name, rest) = after_bracket.split_at(name_bytes);
    if !name.starts_with(|character: char| character.is_ascii_alphabetic()) {
        return None;
    }
    let rest = rest.trim_start_matches(' ');
    let start = text.len() - rest.len();
    let rest = &rest[..rest.floor_char_boundary(MAX_TAG_BYTES)];
    let closed = rest.strip_prefix(QUOTES).and_then(closing_bracket);
    let end = closed.map_or_else(
        || rest.find([']', '\n']).map_or(rest.len(), |end| end + usize::from(rest[end..].starts_with(']'))),
        |after| rest.len() - after.len(),
    );
    let value = rest[..end].trim_end_matches([']', ' ']);
    let value = value.strip_prefix(QUOTES).unwrap_or(value.trim_matches('\''));
    let value = value.strip_suffix(QUOTES).unwrap_or(value).trim();
    Some(Pair { name: name.trim_end_matches([':', '=']), value, bytes: start + end, is_well_formed: closed.is_some() })
}

/// What follows the `"]` that ends a value. Values hold stray quotes and brackets, so it is the
/// first one after which the line could go on as PGN, or else the line's last.
fn closing_bracket(text: &str) -> Option<&str> {
    let mut last = None;
    for index in memchr::memchr2_iter(b']', b'\n', text.as_bytes()).take_while(|&index| text.as_bytes()[index] == b']')
    {
        if let Some(value) = text[..index].trim_end().strip_suffix(QUOTES) {
            let after = &text[index + 1..];
            let is_escaped = value.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
            let next = after.trim_start_matches(' ').chars().next();
            last = Some(after);
            if next.is_none_or(|next| next == '\n' || !is_escaped && "[{;*0123456789".contains(next)) {
                break;
            }
        }
    }
    last
}

/// Where the first tag that can be nothing else starts in `text`.
pub(super) fn find(text: &str) -> Option<usize> {
    let is_known_tag = |pair: Pair| pair.is_well_formed && Name::parse(pair.name).is_some();
    memchr::memchr_iter(b'[', text.as_bytes()).find(|&index| {
        let name = text[index + 1..].split([' ', '"', '[', '\n']).next();
        name.and_then(Name::parse).is_some() && leading_pair(&text[index..]).is_some_and(is_known_tag)
    })
}

pub(super) fn occurs_in(text: &str) -> bool {
    find(text).is_some()
}
