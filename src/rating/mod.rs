//! Ratings. A number means something only in its pool, and a table carries it from one pool to another.

mod pool;
mod table;

use std::{fmt, ops::RangeInclusive};

pub use pool::Pool;

/// A rating in its pool.
///
/// ```
/// use touchmove::{Pool, Rating};
///
/// let rating = Rating::new(1000, Some(Pool::ChesscomBlitz));
/// assert_eq!(rating.in_pool(Pool::LichessBlitz).to_string(), "1425 in Lichess blitz");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Rating {
    /// The number that its player knows.
    #[serde(rename = "rating")]
    pub points: u16,
    /// Without one, the number is Lichess's up to 2400, and FIDE's from 2600.
    pub pool: Option<Pool>,
}

impl Rating {
    /// The numbers that can be asked for.
    pub const RANGE: RangeInclusive<u16> = 100..=3500;

    pub(crate) fn parse_points(text: &str) -> Result<u16, String> {
        let points = text.trim().parse().ok().filter(|&points: &f64| points >= 0.0).map(|points| points.round() as u16);
        let expected = || format!("expected a rating from {} to {}", Self::RANGE.start(), Self::RANGE.end());
        points.filter(|points| Self::RANGE.contains(points)).ok_or_else(expected)
    }

    /// So many points in this pool.
    pub const fn new(points: u16, pool: Option<Pool>) -> Self {
        Self { points, pool }
    }

    /// What the same person would typically be rated in `pool`. A number without a pool is taken for Lichess blitz.
    #[must_use]
    pub fn in_pool(self, pool: Pool) -> Self {
        Self::new(table::convert(self.points, self.pool.unwrap_or(Pool::LichessBlitz), pool), Some(pool))
    }

    pub(crate) fn shifted(self, points: i16) -> Self {
        Self { points: self.points.saturating_add_signed(points), ..self }
    }
}

impl From<u16> for Rating {
    fn from(points: u16) -> Self {
        Self::new(points, None)
    }
}

/// `1500`, or `1500 in Chess.com rapid`
impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pool {
            None => write!(f, "{}", self.points),
            Some(Pool::Fide) => write!(f, "{} by FIDE", self.points),
            Some(pool) => write!(f, "{} in {pool}", self.points),
        }
    }
}
