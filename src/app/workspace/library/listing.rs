//! The library as the Games screen shows it.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use super::{
    entry::Entry,
    index::{Index, SourceView},
    players::{Account, Players},
};
use crate::{
    app::Speed,
    games::{is_placeholder, is_same_person},
    pgn::Outcome,
    rating::Rating,
    render::web::{BothSides, Side},
    review::OpeningName,
};

const ROWS: usize = 100;
const LISTED_NAMES: usize = 16;
/// A name is taken for the user's if it is in this many of a hundred games.
const NEARLY_ALL: usize = 80;
/// The user's pool is that of most of this many of their latest games.
const RECENT_GAMES: usize = 50;

#[derive(Serialize)]
pub(in crate::app::workspace) struct Overview {
    games: usize,
    /// The user's names, and their latest rating.
    names: Vec<String>,
    rating: Option<Rating>,
    /// The commonest names, with their numbers of games.
    regulars: Vec<(String, usize)>,
    sources: BTreeMap<String, SourceView>,
    accounts: Vec<Account>,
    faults: Vec<String>,
}

impl Overview {
    pub(crate) fn new(index: &Index, players: Players) -> Self {
        let (names, sources) = (own_names(index, &players), index.sources());
        // If an account's games were deleted by hand, all of them are to be fetched again.
        let checked =
            |account: Account| if sources.contains_key(&account.source()) { account } else { account.afresh() };
        Self {
            games: index.games.len(),
            rating: latest_rating(index, &names),
            names,
            regulars: regulars(index),
            accounts: players.accounts.into_iter().map(checked).collect(),
            sources,
            faults: index.faults(),
        }
    }
}

pub(in crate::app::workspace) fn own_names(index: &Index, players: &Players) -> Vec<String> {
    players.names.clone().unwrap_or_else(|| {
        let games = index.games.iter().filter(|entry| !entry.is_practice()).count();
        let mut regulars = regulars(index).into_iter().filter(|(_, own)| 100 * own >= NEARLY_ALL * games);
        regulars.next().filter(|_| regulars.next().is_none()).map(|(name, _)| name).into_iter().collect()
    })
}

/// Each person once, under the commonest spelling of their name.
fn regulars(index: &Index) -> Vec<(String, usize)> {
    let mut counts = HashMap::<&str, usize>::new();
    for name in index.games.iter().filter(|entry| !entry.is_practice()).flat_map(|entry| &entry.names) {
        *counts.entry(name.trim()).or_default() += 1;
    }
    let mut spellings: Vec<_> = counts.into_iter().filter(|(name, _)| !is_placeholder(name)).collect();
    spellings.sort_by_key(|&(name, games)| (Reverse(games), name));
    let mut people = Vec::<(String, usize)>::new();
    for (name, games) in spellings.into_iter().take(4 * LISTED_NAMES) {
        match people.iter_mut().find(|(known, _)| is_same_person(known, name)) {
            Some((_, count)) => *count += games,
            None => people.push((name.into(), games)),
        }
    }
    people.sort_by_key(|&(_, games)| Reverse(games));
    people.truncate(LISTED_NAMES);
    people
}

fn latest_rating(index: &Index, names: &[String]) -> Option<Rating> {
    let ratings = index.games.iter().filter_map(|entry| *entry.ratings.get(entry.side_of(names)?));
    let recent: Vec<Rating> = ratings.take(RECENT_GAMES).collect();
    recent.iter().rev().max_by_key(|rating| recent.iter().filter(|other| other.pool == rating.pool).count()).copied()
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::app::workspace) struct Query {
    /// The user's.
    side: Option<Side>,
    speed: Option<Speed>,
    /// A name without its variation.
    opening: Option<String>,
    result: Option<WantedResult>,
    /// Part of either player's name.
    name: String,
    /// How many rows the page has already.
    skip: usize,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum WantedResult {
    Won,
    Drawn,
    Lost,
    /// Won by that side, whoever played it.
    White,
    Black,
}

#[derive(Serialize)]
pub(in crate::app::workspace) struct Listing<'a> {
    total: usize,
    /// The user's results in the games found.
    lost: usize,
    drawn: usize,
    won: usize,
    /// Those that could be chosen with the other filters as they are, the commonest first.
    openings: Vec<(&'static str, usize)>,
    rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    names: BothSides<&'a str>,
    ratings: BothSides<Option<u16>>,
    side: Option<Side>,
    result: &'static str,
    date: Option<&'a str>,
    speed: Option<Speed>,
    opening: Option<&'static str>,
    moves: usize,
}

impl Query {
    pub(crate) fn run<'a>(&self, index: &'a Index, names: &[String]) -> Listing<'a> {
        let name = self.name.trim().to_lowercase();
        let games = index.games.iter().map(|entry| (&**entry, entry.own_side(names)));
        let mut found: Vec<_> = games.filter(|&(entry, side)| self.admits(entry, side, &name)).collect();
        let family = |entry: &Entry| entry.opening.map(OpeningName::family);
        let mut openings = BTreeMap::<_, usize>::new();
        found.iter().filter_map(|(entry, _)| family(entry)).for_each(|name| *openings.entry(name).or_default() += 1);
        let mut openings = Vec::from_iter(openings);
        openings.sort_by_key(|&(_, games)| Reverse(games));
        found.retain(|(entry, _)| self.opening.is_none() || family(entry) == self.opening.as_deref());
        let [lost, drawn, won] = [0, 1, 2]
            .map(|wanted| found.iter().filter(|&&(entry, side)| half_points(entry, side) == Some(wanted)).count());
        let rows = found.iter().skip(self.skip).take(ROWS).map(|&(entry, side)| Row::new(entry, side)).collect();
        Listing { total: found.len(), lost, drawn, won, openings, rows }
    }

    /// By everything but the opening.
    fn admits(&self, entry: &Entry, side: Option<Color>, name: &str) -> bool {
        let has_result = |wanted| match wanted {
            WantedResult::Won => half_points(entry, side) == Some(2),
            WantedResult::Drawn => entry.outcome == Some(Outcome::Draw),
            WantedResult::Lost => half_points(entry, side) == Some(0),
            WantedResult::White => entry.outcome == Some(Outcome::Win(Color::White)),
            WantedResult::Black => entry.outcome == Some(Outcome::Win(Color::Black)),
        };
        self.side.is_none_or(|wanted| side.map(Side::from) == Some(wanted))
            && self.speed.is_none_or(|wanted| entry.speed == Some(wanted))
            && self.result.is_none_or(has_result)
            && (name.is_empty() || entry.names.iter().any(|player| player.to_lowercase().contains(name)))
    }
}

fn half_points(entry: &Entry, side: Option<Color>) -> Option<u8> {
    Some(entry.outcome?.half_points(side?))
}

impl<'a> Row<'a> {
    fn new(entry: &'a Entry, side: Option<Color>) -> Self {
        Self {
            id: &entry.id,
            names: BothSides::new(|side| entry.names.get(side).as_str()),
            ratings: BothSides::new(|side| entry.ratings.get(side).map(|rating| rating.points)),
            side: side.map(Side::from),
            result: Outcome::spell(entry.outcome),
            date: entry.date.as_deref(),
            speed: entry.speed,
            opening: entry.opening.map(|opening| opening.name),
            moves: entry.plies.div_ceil(2),
        }
    }
}
