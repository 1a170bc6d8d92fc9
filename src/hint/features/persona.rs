//! The `board` net's inputs that say who is to move.

use std::ops::Range;

use super::{layout::groups, position::BOARD_FEATURES};
use crate::net::Matrix;

/// Ratings are told in steps of this many points, from the lowest to the highest.
const STEP: u16 = 100;
const LOWEST: u16 = 600;
const HIGHEST: u16 = 3000;
/// The rating that has no row of its own.
const MIDDLE: u16 = 2000;
/// The years that divide the eras of play over the board.
const ERAS: [u16; 7] = [2010, 2004, 1998, 1990, 1975, 1950, 1900];
/// Before this year, online ratings were on another scale.
pub(crate) const ONLINE_ERA: u16 = 2017;

// Each row is a departure from a player rated `MIDDLE`, over the board, today. Neighbouring ratings and eras share all
// their rows but one, so a kind of player with few games borrows from the next.
groups! {
    PERSONA_END after BOARD_FEATURES;
    /// Online, and online before `ONLINE_ERA`.
    ONLINE: [2];
    /// Before each of the `ERAS`.
    BEFORE: [ERAS.len()];
    UNRATED: [1];
    /// Each step between the rating and `MIDDLE`.
    RATING: [((HIGHEST - LOWEST) / STEP) as usize];
}

/// Where a game was played. Ratings are FIDE's over the board, and those of Lichess blitz online.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Venue {
    #[default]
    OverTheBoard,
    Online,
}

/// A kind of player. They are ordered by rating first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Persona {
    pub(crate) rating: Option<u16>,
    pub(crate) venue: Venue,
    /// Without one, today.
    pub(crate) year: Option<u16>,
}

impl Persona {
    /// The matrix in which a model file names its net's usual persona.
    pub(crate) const TENSOR: &str = "persona";
    pub(crate) const ROWS: Range<usize> = BOARD_FEATURES..PERSONA_END;
    pub(crate) const RATING_ROWS: Range<usize> = UNRATED.end()..PERSONA_END;
    pub(crate) const GRANDMASTER: Self = Self::today(Venue::OverTheBoard, 2600);

    pub(crate) const fn today(venue: Venue, rating: u16) -> Self {
        Self { rating: Some(rating), venue, year: None }
    }

    /// One persona for all those that have the same rows.
    pub(crate) fn rounded(self) -> Self {
        let eras = if self.venue == Venue::Online { &[ONLINE_ERA][..] } else { &ERAS };
        Self {
            rating: self.rating.map(|rating| (rating.clamp(LOWEST, HIGHEST) + STEP / 2) / STEP * STEP),
            venue: self.venue,
            year: eras.iter().rfind(|&&end| self.is_before(end)).map(|end| end - 1),
        }
    }

    fn is_before(self, end: u16) -> bool {
        self.year.is_some_and(|year| year < end)
    }

    /// Adds the active input rows.
    pub(crate) fn rows(self, rows: &mut Vec<u16>) {
        match self.venue {
            Venue::Online => {
                rows.extend((0..=usize::from(self.is_before(ONLINE_ERA))).map(|which| ONLINE.row([which])))
            }
            Venue::OverTheBoard => {
                rows.extend((0..ERAS.len()).filter(|&era| self.is_before(ERAS[era])).map(|era| BEFORE.row([era])));
            }
        }
        let Some(rating) = self.rounded().rating else { return rows.push(UNRATED.row([0])) };
        let [own, middle] = [rating, MIDDLE].map(|rating| usize::from((rating - LOWEST) / STEP));
        rows.extend((own.min(middle)..own.max(middle)).map(|step| RATING.row([step])));
    }

    /// As files hold it: the rating, 1 if online, and the year, with 0 for what is unknown.
    pub(crate) fn to_numbers(self) -> [u16; 3] {
        [self.rating.unwrap_or(0), self.venue as u16, self.year.unwrap_or(0)]
    }

    pub(crate) fn to_matrix(self) -> Matrix {
        Matrix { columns: 3, values: self.to_numbers().map(|number| number as i16).to_vec().into() }
    }

    pub(crate) fn from_numbers([rating, venue, year]: [u16; 3]) -> Self {
        let known = |number| (number > 0).then_some(number);
        Self {
            rating: known(rating),
            venue: if venue == 0 { Venue::OverTheBoard } else { Venue::Online },
            year: known(year),
        }
    }
}
