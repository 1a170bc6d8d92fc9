//! What became of the games that were read: each is used, or counted with its reason.

use std::{collections::BTreeMap, fmt};

use super::names::{Match, compare, may_be_same_person};

const MAX_LISTED_NAMES: usize = 1000;

/// It displays as the games that were used, and the others by reason.
#[derive(Debug, Default)]
pub struct GameCount {
    /// How many were used.
    pub used: u64,
    skipped: BTreeMap<&'static str, u64>,
    pub(super) other_files: u64,
    /// Games of which only a person's moves are used, and not their opponent's.
    pub(super) against_bots: u64,
    /// The names that `--player` matched, and those that an exact name outranked, with their numbers of games.
    pub(super) matched: Names,
    pub(super) outranked: Names,
}

#[derive(Debug, Default)]
pub(super) struct Names(BTreeMap<String, u64>);

impl GameCount {
    /// Two of the names that answer to the one `wanted`, if they cannot be one person's.
    pub(crate) fn namesakes(&self, wanted: &str) -> Option<[&str; 2]> {
        let matched = self.matched.0.keys().map(String::as_str);
        let names: Vec<&str> = matched.filter(|name| compare(wanted, name, false) != Match::None).collect();
        let mut pairs = names.iter().flat_map(|&one| names.iter().map(move |&other| [one, other]));
        pairs.find(|&[one, other]| one < other && !may_be_same_person(one, other))
    }

    pub(super) fn skip(&mut self, reason: &'static str, games: u64) {
        if games > 0 {
            *self.skipped.entry(reason).or_default() += games;
        }
    }

    /// Counts all but so many of the games as not used after all.
    pub(crate) fn keep_only(&mut self, games: usize, reason: &'static str) {
        let surplus = self.used.saturating_sub(games as u64);
        self.used -= surplus;
        self.skip(reason, surplus);
    }
}

impl Names {
    pub(super) fn count(&mut self, name: &str) {
        let name: String = name.chars().take(80).collect();
        if self.0.len() < MAX_LISTED_NAMES || self.0.contains_key(&name) {
            *self.0.entry(name).or_default() += 1;
        }
    }
}

impl fmt::Display for GameCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "games: {} used, {} skipped", self.used, self.skipped.values().sum::<u64>())?;
        if !self.skipped.is_empty() {
            let reasons: Vec<_> = self.skipped.iter().map(|(reason, count)| format!("{reason}: {count}")).collect();
            write!(f, " ({})", reasons.join(", "))?;
        }
        let asides = [
            ("games in which a BOT's moves are left out", self.against_bots),
            ("files that are not PGN", self.other_files),
        ];
        for (what, count) in asides.into_iter().filter(|&(_, count)| count > 0) {
            write!(f, "; {what}: {count}")?;
        }
        let lists =
            [("players matched", &self.matched), ("like names left out, which another --player adds", &self.outranked)];
        for (what, Names(names)) in lists.into_iter().filter(|(_, names)| !names.0.is_empty()) {
            let names: Vec<_> = names.iter().map(|(name, count)| format!("{name:?} ({count})")).collect();
            write!(f, "\n{what}: {}", names.join(", "))?;
        }
        Ok(())
    }
}
