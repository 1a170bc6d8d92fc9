//! What a game's tags say.

use shakmaty::{ByColor, Color};

use super::{Date, Outcome, outcome::leading_result};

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
    /// A written tag's value, without the question marks that stand for what is unknown.
    pub(crate) fn known(&self, wanted: &str) -> Option<&str> {
        let (_, value) = self.written.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        Some(if value.ends_with('?') { value.trim_end_matches(['?', '.']) } else { value })
            .filter(|known| !known.is_empty())
    }

    /// Whether its board is shown from this `side`, as a study's chapter says.
    pub(crate) fn faces(&self, side: Color) -> bool {
        self.known("Orientation").is_some_and(|name| name.eq_ignore_ascii_case(side.fold_wb("white", "black")))
    }

    /// The rating tags that hold neither a rating nor a sign that there is none.
    pub(super) fn unreadable_ratings(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let says_none = |value: &str| {
            value.chars().all(|mark| "-0.".contains(mark))
                || ["unrated", "none", "n/a", "nan", "null"].iter().any(|word| word.eq_ignore_ascii_case(value))
        };
        let tags = [("WhiteElo", self.elos.white), ("BlackElo", self.elos.black)];
        let unread = tags.into_iter().filter(|(_, rating)| rating.is_none());
        unread.filter_map(|(name, _)| Some((name, self.known(name)?))).filter(move |(_, value)| !says_none(value))
    }

    /// From `Name=value` pairs, in which `_` stands for a space.
    #[cfg(test)]
    pub(crate) fn of(pairs: &str) -> Self {
        let mut tags = Self::default();
        for (name, value) in pairs.split(' ').filter_map(|pair| pair.split_once('=')) {
            if let Some(name) = Name::parse(name) {
                tags.set(name, value);
            }
            tags.written.push((name.into(), value.replace('_', " ")));
        }
        tags
    }

    pub(super) fn set(&mut self, name: Name, value: &str) {
        match name {
            Name::Event | Name::Site => {}
            Name::Date => self.date = value.parse().ok().or(self.date),
            Name::UtcDate => self.date = self.date.or_else(|| value.parse().ok()),
            Name::Player(color) => *self.players.get_mut(color) = unescape(value),
            Name::Elo(color) => *self.elos.get_mut(color) = rating(value),
            Name::Result => self.outcome = leading_result(value).and_then(|(outcome, _)| outcome),
            Name::Fen => self.fen = (!value.is_empty()).then(|| value.into()),
            Name::Variant => self.variant = Some(value.into()),
        }
    }
}

/// Spreadsheets write `1500.0` or `1500,0`, and a provisional rating may be marked with `?` or `P`.
fn rating(value: &str) -> Option<u16> {
    let points: f64 = value.trim_end_matches(['?', 'P', 'p']).replace(',', ".").parse().ok()?;
    (100.0..=5000.0).contains(&points).then(|| points.round() as u16)
}

/// A backslash escapes a quote or another backslash. Anywhere else it is part of the value, as in a Windows path.
pub(super) fn unescape(value: &str) -> String {
    let value = value.replace('\n', " ");
    if !value.contains('\\') {
        return value;
    }
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}
