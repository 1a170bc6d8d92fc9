//! One player's games in the order they were played, out of a collection that need not say whose they are.

use std::{cmp::Reverse, collections::BTreeMap, ops::ControlFlow};

use shakmaty::Color;

use super::{
    GameConditions, GameCount, GameRecord, Latest,
    names::{is_placeholder, is_same_person},
};
use crate::{
    chess::Game,
    hint::{OpeningGame, Repertoire},
    pgn::{Tags, Variation},
    rating::Rating,
};

/// The player is in at least this many of a hundred games.
const NEARLY_ALL: usize = 80;
const CANDIDATES: usize = 8;

pub(crate) struct PlayerGamesBuilder(Latest<Entry>);

/// A game with all that is kept of its notes.
struct Entry {
    record: GameRecord,
    ended_on_time: Option<bool>,
}

/// One player's games, in the order in which they were played.
pub struct PlayerGames {
    /// The commonest spelling of their name.
    pub name: String,
    /// Oldest first, and never empty.
    pub(crate) games: Vec<PlayerGame>,
    /// The one name in nearly all the games that are not the player's, which may be another of theirs.
    pub(crate) other_name: Option<String>,
}

pub(crate) struct PlayerGame {
    pub(crate) game: Game,
    pub(crate) side: Color,
    pub(crate) tags: Tags,
    /// The player's, as the tags give it.
    pub(super) rating: Option<Rating>,
    pub(crate) conditions: GameConditions,
    /// `None` if the record does not say how the game ended.
    pub(crate) ended_on_time: Option<bool>,
    /// Its place in the input, as `hint --game` counts.
    pub(crate) number: u64,
    pub(crate) fingerprint: u64,
}

/// The commonest names, with their numbers of games.
type NameCounts = Vec<(String, usize)>;

impl PlayerGamesBuilder {
    pub(crate) fn new() -> Self {
        Self(Latest::new(Repertoire::MAX_GAMES))
    }

    pub(crate) fn add(&mut self, record: GameRecord) -> ControlFlow<()> {
        self.0.add(record, |record| Entry {
            ended_on_time: record.ended_on_time(),
            record: GameRecord { tree: Variation::default(), ..record },
        })
    }

    /// The latest `most` games of the player that they were selected for, if `is_chosen`, or else of the one in nearly
    /// all. The `count` is told of the rest.
    pub(crate) fn finish(self, is_chosen: bool, most: usize, count: &mut GameCount) -> Result<PlayerGames, NameCounts> {
        let entries = self.0.into_games();
        count.keep_only(entries.len(), "older");
        let candidates = candidates(&entries, is_chosen);
        let chosen = candidates.first().filter(|_| is_chosen).map(|(commonest, _)| commonest.clone());
        let name = chosen.or_else(|| regular(&entries, &candidates)).ok_or(candidates)?;
        let (mut games, mut others) = (Vec::new(), Vec::new());
        for entry in entries {
            match entry.side_of(&name).or(entry.record.sides.find(|&is_used| is_chosen && is_used)) {
                Some(side) => games.push(entry.into_player_game(side)),
                None => others.push(entry),
            }
        }
        count.keep_only(games.len(), "other players");
        games.drain(..games.len().saturating_sub(most));
        count.keep_only(games.len(), "older");
        Ok(PlayerGames { name, games, other_name: regular(&others, &self::candidates(&others, false)) })
    }
}

fn candidates(entries: &[Entry], is_chosen: bool) -> NameCounts {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for GameRecord { tags, sides, .. } in entries.iter().map(|entry| &entry.record) {
        for side in Color::ALL.into_iter().filter(|&side| *sides.get(side)) {
            *counts.entry(tags.players.get(side).trim()).or_default() += 1;
        }
    }
    let named = counts.into_iter().filter(|(name, _)| is_chosen || !is_placeholder(name));
    let mut candidates: Vec<_> = named.map(|(name, games)| (name.to_owned(), games)).collect();
    candidates.sort_by_key(|&(_, games)| Reverse(games));
    candidates.truncate(CANDIDATES);
    candidates
}

/// The one person who is in nearly all of the games.
fn regular(entries: &[Entry], candidates: &[(String, usize)]) -> Option<String> {
    let games_of = |name| entries.iter().filter(|entry| entry.side_of(name).is_some()).count();
    let names = candidates.iter().map(|(name, _)| name.as_str());
    let mut regulars = names.filter(|name| 100 * games_of(name) >= NEARLY_ALL * entries.len());
    let first = regulars.next()?;
    regulars.all(|other| is_same_person(first, other)).then(|| first.into())
}

impl Entry {
    fn side_of(&self, name: &str) -> Option<Color> {
        let GameRecord { tags, sides, .. } = &self.record;
        let side = |matches: fn(&str, &str) -> bool| {
            Color::ALL.into_iter().find(|&side| *sides.get(side) && matches(name, tags.players.get(side).trim()))
        };
        side(str::eq).or_else(|| side(is_same_person))
    }

    fn into_player_game(self, side: Color) -> PlayerGame {
        let Self { record, ended_on_time } = self;
        let rating = record.rating(side);
        let GameRecord { game, tags, conditions, number, fingerprint, .. } = record;
        PlayerGame { game, side, tags, rating, conditions, ended_on_time, number, fingerprint }
    }
}

impl PlayerGame {
    pub(crate) fn id(&self) -> String {
        super::game_id(&self.game, &self.tags)
    }

    pub(super) fn is_standard(&self) -> bool {
        !self.game.castling_mode().is_chess960()
    }

    /// The indices of the player's moves in the game.
    pub(crate) fn own_plies(&self) -> impl Iterator<Item = usize> + use<> {
        (usize::from(self.game.start().turn() != self.side)..self.game.moves().len()).step_by(2)
    }

    pub(crate) fn opening_game(&self) -> OpeningGame {
        OpeningGame::new(&self.game, self.side, self.half_points())
    }

    /// What the player scored, if that is known.
    pub(crate) fn half_points(&self) -> Option<u8> {
        self.tags.outcome.map(|outcome| outcome.half_points(self.side))
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::ByColor;

    use super::*;
    use crate::games::occasion::Occasion;

    /// Each game is `White-Black`, and then perhaps its date.
    fn player_games(games: &[&str]) -> Result<PlayerGames, NameCounts> {
        let mut builder = PlayerGamesBuilder::new();
        for (number, text) in (1..).zip(games) {
            let (players, date) = text.split_once('@').unwrap_or((text, ""));
            let (white, black) = players.split_once('-').unwrap();
            let mut tags = Tags::default();
            tags.players = ByColor { white: white.into(), black: black.into() };
            tags.date = date.parse().ok();
            let (occasion, sides, tree) =
                (Occasion::of(&tags, None), ByColor::new_with(|_| true), Variation::default());
            let (game, conditions) = (Game::new(), GameConditions::default());
            let _ = builder.add(GameRecord { game, tags, tree, occasion, conditions, sides, number, fingerprint: 0 });
        }
        builder.finish(false, usize::MAX, &mut GameCount::default())
    }

    #[test]
    fn the_player_is_the_one_name_in_nearly_every_game() {
        let found = |games: &[&str]| {
            player_games(games).map(|player_games| {
                (
                    player_games.name,
                    player_games.games.iter().map(|player_game| player_game.side.char()).collect::<String>(),
                )
            })
        };
        assert_eq!(found(&["ann-Opponent", "Opponent-ann"]), Ok(("ann".into(), "wb".into())));
        assert_eq!(found(&["ann-bo", "ann_2-Ann", "ann-cy", "ann-di", "bo-cy"]), Ok(("ann".into(), "wbww".into())));
        assert_eq!(found(&["Tal M-a", "b-Tal, Mikhail", "Tal M-c"]), Ok(("Tal M".into(), "wbw".into())));
        assert_eq!(found(&["ann-bo", "bo-ann"]), Err(vec![("ann".into(), 2), ("bo".into(), 2)]));
        assert_eq!(found(&["?-?"]), Err(Vec::new()));
    }

    #[test]
    fn games_are_put_oldest_first_even_within_a_day() {
        let order = |games: &[&str]| -> Vec<u64> {
            player_games(games).unwrap().games.iter().map(|player_game| player_game.number).collect()
        };
        assert_eq!(order(&["a-?@2020.01.01", "a-?@2020.01.01", "a-?", "a-?@2021"]), [1, 2, 3, 4]);
        assert_eq!(order(&["a-?@2021", "a-?@2020.01.01", "a-?@2020.01.01", "a-?"]), [4, 3, 2, 1]);
    }
}
