//! Dates, as tags and flags give them.

use std::{fmt, str::FromStr};

/// A date of which only the year need be known. It is parsed from `1960`, `1960.03` or `1960.03.15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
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

/// As PGN writes it, without what is not known.
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        [self.month, self.day].into_iter().flatten().try_for_each(|part| write!(f, ".{part:02}"))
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
