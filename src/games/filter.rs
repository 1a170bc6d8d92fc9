//! Choosing games by their tags.

use shakmaty::Color;

use super::{DRILL_ANNOTATOR, GameRecord, Holdout, Speed};
use crate::{pgn::Date, rating::Pool};

/// Which games, and whose moves in them, to use.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// One person's names. With none, everybody's moves are used.
    pub players: Vec<String>,
    /// The least rating of those whose moves are used.
    pub min_elo: Option<u16>,
    /// The first day.
    pub since: Option<Date>,
    /// The last day.
    pub until: Option<Date>,
    /// With none, every speed is kept.
    pub speeds: Vec<Speed>,
    /// Keeps only the game with this place in the input.
    pub number: Option<u64>,
    /// Keeps only these games.
    pub(crate) held_out: Option<Holdout>,
    /// The pool of the tags' ratings, whatever the site.
    pub pool: Option<Pool>,
    pub(crate) drops_duplicates: bool,
    pub(crate) drops_drills: bool,
    /// Leaves out the moves of programs, unless they are asked for by name.
    pub(crate) drops_bots: bool,
}

impl Filter {
    /// Fails with the reason to leave the game out.
    pub(super) fn check(&self, record: &GameRecord) -> Result<(), &'static str> {
        let GameRecord { tags, sides, occasion, .. } = record;
        if self.drops_drills && tags.known("Annotator") == Some(DRILL_ANNOTATOR) {
            return Err("drills");
        }
        if let Some(min_elo) = self.min_elo {
            for color in Color::ALL.into_iter().filter(|&color| *sides.get(color)) {
                if tags.elos.get(color).ok_or("unrated")? < min_elo {
                    return Err("rated too low");
                }
            }
        }
        if !self.speeds.is_empty() && !self.speeds.contains(&occasion.speed.ok_or("speed unknown")?) {
            return Err("other speeds");
        }
        if self.held_out.is_some_and(|holdout| !holdout.contains(record.fingerprint)) {
            return Err("not held out");
        }
        self.check_date(tags.date)
    }

    fn check_date(&self, date: Option<Date>) -> Result<(), &'static str> {
        if self.since.is_none() && self.until.is_none() {
            return Ok(());
        }
        let date = date.ok_or("undated")?;
        let (first, last) = (self.since.map_or([0; 3], Date::earliest), self.until.map_or([u16::MAX; 3], Date::latest));
        if date.latest() < first || date.earliest() > last {
            return Err("outside the dates");
        }
        if date.earliest() < first || date.latest() > last { Err("dated too vaguely") } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_kept_only_if_its_date_is_surely_in_range() {
        let filter = Filter { since: "1960.06".parse().ok(), until: "1961".parse().ok(), ..Filter::default() };
        for (date, verdict) in [
            ("1960.06.??", None),
            ("1961.??.??", None),
            ("31/12/1961", None),
            ("1960-05-31", Some("outside the dates")),
            ("1962.01.01", Some("outside the dates")),
            ("1960.??.??", Some("dated too vaguely")),
            ("????.??.??", Some("undated")),
        ] {
            assert_eq!(filter.check_date(date.parse().ok()).err(), verdict, "{date}");
        }
    }
}
