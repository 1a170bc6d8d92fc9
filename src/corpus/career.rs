//! One player's games in the order they were played, out of a collection that need not say whose they are.

use std::{cmp::Reverse, collections::BTreeMap, time::Duration};

use shakmaty::{ByColor, Color};

use super::{
    Briefing, Sample, Selected,
    figures::{Predictor, Tally},
    filter::{is_double, names},
    samples::persona_in,
    samples_of,
};
use crate::{
    chess::Game,
    hint::{HintModel, Mover, Outing, Persona, Repertoire},
    pgn::{Date, Node, Tags},
};

/// The player is in at least this many of a hundred games.
const NEARLY_ALL: usize = 80;
const CANDIDATES: usize = 8;
/// What sites and programs write in place of a name.
const PLACEHOLDERS: [&str; 9] = ["", "?", "nn", "n.n.", "anonymous", "opponent", "white", "black", "touchmove"];
/// The rating is the median of this many of the latest.
const LATEST_RATINGS: usize = 15;
/// With no rating in the tags, it is estimated from this many of the latest moves.
const TELLING_MOVES: usize = 3000;

/// The latest games of a collection, in memory.
#[derive(Default)]
pub(crate) struct Archive {
    games: Vec<Entry>,
    last_day: Option<[u16; 3]>,
    /// How much more often the date rises from one game to the next than it falls. Sites export the newest game first.
    trend: i64,
}

struct Entry {
    /// A game without a date has that of the game before it.
    day: [u16; 3],
    /// All that is kept of its notes.
    clocks: Vec<Option<Duration>>,
    selected: Selected,
}

pub(crate) struct Career {
    pub(crate) name: String,
    /// Oldest first, and never empty.
    pub(crate) games: Vec<Appearance>,
}

pub(crate) struct Appearance {
    pub(crate) game: Game,
    pub(crate) side: Color,
    pub(crate) tags: Tags,
    /// The mover's time after each move, as far as the game's notes were read and give it.
    pub(crate) clocks: Vec<Option<Duration>>,
    /// Its place in the input, as `hint --game` counts.
    pub(crate) number: u64,
    pub(crate) fingerprint: u64,
}

/// No one name is in nearly every game. These are the commonest, with their numbers of games.
#[derive(Debug, PartialEq)]
pub(crate) struct Candidates(pub(crate) Vec<(String, usize)>);

impl Archive {
    pub(crate) fn add(&mut self, mut selected: Selected) {
        let day = selected.tags.date.map(Date::earliest).or(self.last_day);
        self.trend += self.last_day.zip(day).map_or(0, |(last, day)| day.cmp(&last) as i64);
        self.last_day = day;
        let clocks = std::mem::take(&mut selected.tree).nodes.iter().map(Node::clock).collect();
        self.games.push(Entry { day: day.unwrap_or_default(), clocks, selected });
        if self.games.len() >= 2 * Repertoire::MAX_GAMES {
            self.keep_latest();
        }
    }

    fn keep_latest(&mut self) {
        let direction = if self.trend < 0 { -1 } else { 1 };
        self.games.sort_by_key(|Entry { day, selected, .. }| (*day, direction * selected.number as i64));
        self.games.drain(..self.games.len().saturating_sub(Repertoire::MAX_GAMES));
    }

    /// The career of the player that the games were selected for, if `is_chosen`, or else of the one in nearly all.
    pub(crate) fn into_career(mut self, is_chosen: bool) -> Result<Career, Candidates> {
        self.keep_latest();
        let candidates = self.candidates(is_chosen);
        let is_everywhere = |(name, _): &&(String, usize)| {
            let games = self.games.iter().filter(|entry| side_of(name, &entry.selected).is_some()).count();
            100 * games >= NEARLY_ALL * self.games.len()
        };
        let regulars: Vec<&String> = candidates.iter().filter(is_everywhere).map(|(name, _)| name).collect();
        let name = match (&regulars[..], candidates.first()) {
            (_, Some((commonest, _))) if is_chosen => commonest.clone(),
            ([first, others @ ..], _) if others.iter().all(|other| is_same_person(first, other)) => (*first).clone(),
            _ => return Err(Candidates(candidates)),
        };
        let appearance = |Entry { clocks, selected, .. }| {
            let chosen = || selected.cast.find(|persona| is_chosen && persona.is_some());
            let side = side_of(&name, &selected).or_else(chosen)?;
            Some(Appearance {
                game: selected.game,
                side,
                tags: selected.tags,
                clocks,
                number: selected.number,
                fingerprint: selected.fingerprint,
            })
        };
        let games = self.games.into_iter().filter_map(appearance).collect();
        Ok(Career { name, games })
    }

    fn candidates(&self, is_chosen: bool) -> Vec<(String, usize)> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for Selected { tags, cast, .. } in self.games.iter().map(|entry| &entry.selected) {
            for side in Color::ALL.into_iter().filter(|&side| cast.get(side).is_some()) {
                *counts.entry(tags.players.get(side).trim()).or_default() += 1;
            }
        }
        let named = counts.into_iter().filter(|(name, _)| is_chosen || !is_placeholder(name));
        let mut candidates: Vec<_> = named.map(|(name, games)| (name.to_owned(), games)).collect();
        candidates.sort_by_key(|&(_, games)| Reverse(games));
        candidates.truncate(CANDIDATES);
        candidates
    }
}

fn is_placeholder(name: &str) -> bool {
    PLACEHOLDERS.contains(&name.to_lowercase().as_str()) || is_double(name)
}

/// `Tal M` is `Tal, Mikhail`. A user name, which has no spaces, is only itself.
fn is_same_person(one: &str, other: &str) -> bool {
    let are_full_names = [one, other].iter().all(|name| name.contains([' ', ',']) && !is_placeholder(name));
    one.to_lowercase() == other.to_lowercase() || are_full_names && (names(one, other) || names(other, one))
}

fn side_of(name: &str, Selected { tags, cast, .. }: &Selected) -> Option<Color> {
    let side = |matches: fn(&str, &str) -> bool| {
        Color::ALL.into_iter().find(|&side| cast.get(side).is_some() && matches(name, tags.players.get(side).trim()))
    };
    side(str::eq).or_else(|| side(is_same_person))
}

impl Career {
    /// The player as their latest rated games show them.
    pub(crate) fn persona(&self) -> Option<Persona> {
        let personas = self.games.iter().rev().map(|appearance| persona_in(&appearance.tags, appearance.side));
        let mut latest: Vec<_> = personas.filter(|persona| persona.rating.is_some()).take(LATEST_RATINGS).collect();
        latest.sort();
        let (&lowest, &highest) = (Mover::RATINGS.start(), Mover::RATINGS.end());
        let median = *latest.get(latest.len() / 2)?;
        Some(Persona { rating: median.rating.map(|rating| rating.clamp(lowest, highest)), ..median })
    }

    /// The rating at which `model` finds the player's latest moves likeliest.
    pub(crate) fn estimate_rating(&self, model: &HintModel) -> u16 {
        let latest = self.games.iter().rev().flat_map(|appearance| appearance.samples(Persona::default()));
        let samples: Vec<Sample> = latest.take(TELLING_MOVES).collect();
        let loss = |rating| {
            let tallies = Predictor::Net(model, Briefing::Fixed(Mover::Rated(rating))).tallies(&samples);
            (tallies.into_iter().sum::<Tally>().loss(), rating)
        };
        let losses = (800..=2700).step_by(100).map(loss);
        losses.min_by(|one, other| one.0.total_cmp(&other.0)).map_or(1500, |(_, rating)| rating)
    }
}

impl Appearance {
    /// The player's moves, as those of `persona`.
    pub(crate) fn samples(&self, persona: Persona) -> impl Iterator<Item = Sample> {
        samples_of(&self.game, ByColor::new_with(|side| (side == self.side).then_some(persona)))
    }

    /// The indices of the player's moves in the game.
    pub(crate) fn own_plies(&self) -> impl Iterator<Item = usize> + use<> {
        (usize::from(self.game.start().turn() != self.side)..self.game.moves().len()).step_by(2)
    }

    pub(crate) fn outing(&self) -> Outing {
        Outing::new(&self.game, self.side, self.half_points())
    }

    /// What the player scored, if that is known.
    pub(crate) fn half_points(&self) -> Option<u8> {
        self.tags.outcome.map(|outcome| outcome.half_points(self.side))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::Variation;

    /// Each game is `White-Black`, and then perhaps its date. White's rating is its number in the file.
    fn career(games: &[&str]) -> Result<Career, Candidates> {
        let mut archive = Archive::default();
        for (number, text) in (1..).zip(games) {
            let (players, date) = text.split_once('@').unwrap_or((text, ""));
            let (white, black) = players.split_once('-').unwrap();
            let mut tags = Tags::default();
            tags.players = ByColor { white: white.into(), black: black.into() };
            tags.date = date.parse().ok();
            tags.elos.white = Some(number as u16);
            let cast = ByColor::new_with(|_| Some(Persona::default()));
            archive.add(Selected { game: Game::new(), tags, tree: Variation::default(), cast, number, fingerprint: 0 });
        }
        archive.into_career(false)
    }

    #[test]
    fn the_player_is_the_one_name_in_nearly_every_game() {
        let found = |games: &[&str]| {
            career(games).map(|career| {
                (career.name, career.games.iter().map(|appearance| appearance.side.char()).collect::<String>())
            })
        };
        assert_eq!(found(&["ann-Opponent", "Opponent-ann"]), Ok(("ann".into(), "wb".into())));
        assert_eq!(found(&["ann-bo", "ann_2-Ann", "ann-cy", "ann-di", "bo-cy"]), Ok(("ann".into(), "wbww".into())));
        assert_eq!(found(&["Tal M-a", "b-Tal, Mikhail", "Tal M-c"]), Ok(("Tal M".into(), "wbw".into())));
        assert_eq!(found(&["ann-bo", "bo-ann"]), Err(Candidates(vec![("ann".into(), 2), ("bo".into(), 2)])));
        assert_eq!(found(&["?-?"]), Err(Candidates(Vec::new())));
    }

    #[test]
    fn games_are_put_oldest_first_even_within_a_day() {
        let order = |games: &[&str]| -> Vec<u16> {
            career(games).unwrap().games.iter().filter_map(|appearance| appearance.tags.elos.white).collect()
        };
        assert_eq!(order(&["a-?@2020.01.01", "a-?@2020.01.01", "a-?", "a-?@2021"]), [1, 2, 3, 4]);
        assert_eq!(order(&["a-?@2021", "a-?@2020.01.01", "a-?@2020.01.01", "a-?"]), [4, 3, 2, 1]);
    }
}
