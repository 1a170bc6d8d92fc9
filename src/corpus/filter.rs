//! Choosing games by their tags.

use shakmaty::{ByColor, Color};

use super::Holdout;
use crate::pgn::{Date, Reading, Tags};

/// Which games, and whose moves in them, to use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub(crate) reading: Reading,
    pub(crate) min_elo: Option<u16>,
    pub(crate) player: Option<String>,
    pub(crate) since: Option<Date>,
    pub(crate) until: Option<Date>,
    pub(crate) drops_duplicates: bool,
    /// Keeps only these games.
    pub(crate) held_out: Option<Holdout>,
}

impl Filter {
    /// The sides whose moves to use, or the reason to leave the game out.
    pub(super) fn select(&self, tags: &Tags) -> Result<ByColor<bool>, &'static str> {
        let sides =
            ByColor::new_with(|color| self.player.as_ref().is_none_or(|player| names(player, tags.players.get(color))));
        if !sides.white && !sides.black {
            return Err("other players");
        }
        if let Some(min_elo) = self.min_elo {
            for color in Color::ALL.into_iter().filter(|&color| *sides.get(color)) {
                if tags.elos.get(color).ok_or("unrated")? < min_elo {
                    return Err("rated too low");
                }
            }
        }
        if self.since.is_some() || self.until.is_some() {
            let date = tags.date.ok_or("undated")?;
            let (first, last) =
                (self.since.map_or([0; 3], Date::earliest), self.until.map_or([u16::MAX; 3], Date::latest));
            if date.latest() < first || date.earliest() > last {
                return Err("outside the dates");
            }
            if date.earliest() < first || date.latest() > last {
                return Err("dated too vaguely");
            }
        }
        Ok(sides)
    }
}

/// Whether it is the name under which `play` saves a player's double.
pub(super) fn is_double(name: &str) -> bool {
    name.trim_end().to_lowercase().ends_with("(touchmove)")
}

/// Whether every word of `query` is a word of `name`, in any order and case. After the query's
/// first match, an initial stands for a whole name: `Mikhail Tal` finds `Tal M`. A double is not its player.
pub(super) fn names(query: &str, name: &str) -> bool {
    let words = |text: &str| {
        let lower = text.to_lowercase();
        lower
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let wanted = words(query);
    let given = words(name);
    let is_initial_of = |initial: &str, word: &str| initial.chars().count() == 1 && word.starts_with(initial);
    let names_touchmove = wanted.iter().any(|word| word == "touchmove");
    let has_whole_word =
        wanted.iter().any(|word| given.contains(word) && (word.chars().count() > 1 || wanted.len() == 1));
    has_whole_word
        && (!is_double(name) || names_touchmove)
        && wanted.iter().all(|word| {
            given.iter().any(|other| other == word || is_initial_of(other, word) || is_initial_of(word, other))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_are_matched_by_whole_words() {
        for (query, name) in [
            ("tal", "Tal M"),
            ("tal", "Tal, Mikhail"),
            ("Mikhail Tal", "Tal,M."),
            ("tal m", "TAL Mikhail"),
            ("réti", "Réti"),
            ("ann touchmove", "Ann (Touchmove)"),
        ] {
            assert!(names(query, name), "{query} in {name}");
        }
        for (query, name) in [
            ("tal", "Talla"),
            ("tal", "Petrosian T"),
            ("Mikhail Tal", "Tal, Anna"),
            ("", "Tal"),
            ("tal m", "T M"),
            ("ann", "Ann (Touchmove)"),
        ] {
            assert!(!names(query, name), "{query} in {name}");
        }
    }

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
            let mut tags = Tags::default();
            tags.date = date.parse().ok();
            assert_eq!(filter.select(&tags).err(), verdict, "{date}");
        }
    }
}
