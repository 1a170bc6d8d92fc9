//! Reading a collection: the games to use, and a count of all the others by reason.

use std::{
    collections::{BTreeMap, HashSet},
    fmt, mem,
    ops::ControlFlow,
    path::PathBuf,
};

use shakmaty::{ByColor, Color};

use super::{Cast, Filter, filter::names, samples::persona_in};
use crate::{
    chess::{Game, Key},
    pgn::{self, Found, PgnError, Record, Tags, Variation},
};

/// Duplicates are looked for among this many games, which fills a hash set of 300 MB.
const MAX_REMEMBERED_GAMES: usize = 28_000_000;
/// Short games are often played twice, so they count as duplicates only between the same players.
const SHORT_GAME_PLIES: usize = 30;
const MAX_LISTED_PLAYERS: usize = 1000;

/// A game that passed the filter.
pub(crate) struct Selected {
    pub(crate) game: Game,
    pub(crate) tags: Tags,
    /// Empty unless notes are kept.
    pub(crate) tree: Variation,
    pub(crate) cast: Cast,
    /// Its place in the input, from 1, counting the games that were skipped too.
    pub(crate) number: u64,
    /// A hash of the start position and the moves.
    pub(crate) fingerprint: u64,
}

/// What became of the games that were read.
#[derive(Debug, Default)]
pub(crate) struct Census {
    pub(crate) used: u64,
    skipped: BTreeMap<&'static str, u64>,
    other_files: u64,
    /// The names that `--player` matched, with their numbers of games.
    players: BTreeMap<String, u64>,
}

/// Reads `inputs` in order until `on_game` breaks.
pub(crate) fn read_games(
    inputs: &[PathBuf],
    filter: &Filter,
    warn: &mut dyn FnMut(&dyn fmt::Display),
    on_game: &mut dyn FnMut(Selected) -> ControlFlow<()>,
) -> Result<Census, PgnError> {
    let mut census = Census::default();
    let mut seen = HashSet::new();
    let mut visit = |found| {
        match found {
            Found::OtherFile => census.other_files += 1,
            Found::Skipped(skipped) => {
                warn(&skipped);
                census.skip(skipped.reason());
            }
            Found::Game(mut record) => {
                match (mem::take(&mut record.warnings), census.admit(*record, filter, &mut seen)) {
                    (warnings, Ok(selected)) => {
                        for warning in warnings {
                            warn(&warning);
                        }
                        return on_game(selected);
                    }
                    (_, Err(reason)) => census.skip(reason),
                }
            }
        }
        ControlFlow::Continue(())
    };
    for input in inputs {
        if pgn::read_path(input, filter.reading, &mut visit)?.is_break() {
            break;
        }
    }
    Ok(census)
}

impl Census {
    /// Two of the names that `--player` matched, if they cannot be one person's.
    pub(crate) fn namesakes(&self) -> Option<[&str; 2]> {
        let mut pairs = self.players.keys().flat_map(|one| self.players.keys().map(move |other| [one.as_str(), other]));
        pairs.find(|&[one, other]| one < other && !names(one, other) && !names(other, one))
    }

    fn skip(&mut self, reason: &'static str) {
        *self.skipped.entry(reason).or_default() += 1;
    }

    fn admit(
        &mut self,
        Record { tags, game, tree, .. }: Record,
        filter: &Filter,
        seen: &mut HashSet<u64>,
    ) -> Result<Selected, &'static str> {
        let sides = filter.select(&tags)?;
        let fingerprint = hash(game.start().key().0, game.moves().iter().map(|mv| mv.bits().into()));
        if filter.held_out.is_some_and(|holdout| !holdout.contains(fingerprint)) {
            return Err("not held out");
        }
        if filter.drops_duplicates {
            let names = tags.players.iter().flat_map(|name| name.bytes().map(u64::from));
            let identity = if game.moves().len() < SHORT_GAME_PLIES { hash(fingerprint, names) } else { fingerprint };
            if seen.contains(&identity) {
                return Err("duplicate");
            }
            if seen.len() < MAX_REMEMBERED_GAMES {
                seen.insert(identity);
            }
        }
        for color in Color::ALL.into_iter().filter(|&color| *sides.get(color) && filter.player.is_some()) {
            let name: String = tags.players.get(color).chars().take(80).collect();
            if self.players.len() < MAX_LISTED_PLAYERS || self.players.contains_key(&name) {
                *self.players.entry(name).or_default() += 1;
            }
        }
        self.used += 1;
        let cast = ByColor::new_with(|color| sides.get(color).then(|| persona_in(&tags, color)));
        Ok(Selected { game, tags, tree, cast, number: self.used + self.skipped.values().sum::<u64>(), fingerprint })
    }
}

/// The same on every platform and in every release, unlike the standard library's hashers.
fn hash(seed: u64, values: impl Iterator<Item = u64>) -> u64 {
    values.fold(seed, |hash, value| Key::numbered(hash ^ value).0)
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |items: Vec<String>| items.join(", ");
        write!(f, "games: {} used, {} skipped", self.used, self.skipped.values().sum::<u64>())?;
        if !self.skipped.is_empty() {
            write!(
                f,
                " ({})",
                list(self.skipped.iter().map(|(reason, count)| format!("{reason}: {count}")).collect())
            )?;
        }
        if self.other_files > 0 {
            write!(f, "; files that are not PGN: {}", self.other_files)?;
        }
        if !self.players.is_empty() {
            write!(
                f,
                "\nplayers matched: {}",
                list(self.players.iter().map(|(name, count)| format!("{name:?} ({count})")).collect())
            )?;
        }
        Ok(())
    }
}
