//! What one player does in the opening, by position.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use shakmaty::{ByColor, Color};

use super::Results;
use crate::{
    chess::{Game, Key, Move},
    games::{PlayerGame, PlayerGames, PlayerRating},
    hint::{Hint, HintModel, Repertoire, Situation},
    pgn::Date,
    rating::Pool,
};

/// How much of each game is its opening.
pub(super) const PLIES: usize = 24;
/// A move that was made in so many games is a habit.
pub(super) const REPEATED: usize = 2;

pub(crate) struct Habits {
    /// `None` for anybody of the rating.
    pub(crate) name: Option<String>,
    pub(crate) rating: PlayerRating,
    repertoire: Repertoire,
    sides: ByColor<OpeningTree>,
}

/// The games from the standard start with one colour.
#[derive(Default)]
struct OpeningTree {
    results: Results,
    /// Both sides' moves in each position, the commonest first.
    branches: HashMap<Key, Vec<Branch>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub(crate) mv: Move,
    /// The player's, whoever made the move.
    pub(crate) results: Results,
    pub(crate) latest: Option<Date>,
}

/// A move of the tree, with the commonest way to the position before it.
#[derive(Clone)]
pub(crate) struct PlayedLine {
    pub(crate) before: Game,
    pub(crate) branch: Branch,
}

impl Habits {
    /// The player has their usual rating, unless so many `points` are given.
    pub(crate) fn of(mut player: PlayerGames, points: Option<u16>, pool: Option<Pool>) -> Self {
        let rating = player.rating_history(&HintModel::board(), points, pool).usual();
        let mut sides = ByColor::<OpeningTree>::default();
        for game in player.games.iter().filter(|own| own.game.start() == Game::new().position()) {
            sides.get_mut(game.side).add(game);
        }
        for branches in sides.iter_mut().flat_map(|tree| tree.branches.values_mut()) {
            branches.sort_by_key(|branch| Reverse(branch.results.games));
        }
        let repertoire = Repertoire::new(player.games.iter().map(PlayerGame::opening_game).collect());
        Self { name: Some(player.name), rating, repertoire, sides }
    }

    pub(crate) fn of_anybody(rating: PlayerRating) -> Self {
        Self { name: None, rating, repertoire: Repertoire::new(Vec::new()), sides: ByColor::default() }
    }

    pub(crate) fn results(&self, side: Color) -> Results {
        self.sides.get(side).results
    }

    /// What was played in the current position, when the player had this `side`.
    pub(super) fn branches(&self, side: Color, game: &Game) -> &[Branch] {
        self.sides.get(side).branches.get(&game.position().key()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn branch(&self, side: Color, game: &Game, mv: Move) -> Option<Branch> {
        self.branches(side, game).iter().find(|branch| branch.mv == mv).copied()
    }

    pub(super) fn has_repeated(&self, side: Color, game: &Game, mv: Move) -> bool {
        self.branch(side, game, mv).is_some_and(|branch| branch.results.games >= REPEATED)
    }

    /// What the player will do, where their peers would do as in the `forecast`. Recent games count for more.
    pub(super) fn chances(&self, game: &Game, forecast: Hint) -> Hint {
        self.repertoire.blend(&Situation::bare(game.position()), forecast)
    }

    /// The fewest games, from the `least` on, for which there are no more [`Self::lines`] than the `most`.
    pub(super) fn games_for_lines(&self, side: Color, least: usize, most: usize) -> usize {
        (least..usize::MAX).find(|&games| self.lines(side, games).len() <= most).unwrap_or(least)
    }

    /// The moves of at least so many `games`, each before those that follow it. A position is gone on from only once.
    pub(super) fn lines(&self, side: Color, games: usize) -> Vec<PlayedLine> {
        let (mut lines, mut seen, mut waiting) = (Vec::new(), HashSet::new(), Vec::new());
        let mut reached = Some(Game::new());
        while let Some(game) = reached {
            let branches = if seen.insert(game.position().key()) { self.branches(side, &game) } else { &[] };
            let common = branches.iter().rev().filter(|branch| branch.results.games >= games);
            waiting.extend(common.map(|&branch| PlayedLine { before: game.clone(), branch }));
            reached = waiting.last().map(PlayedLine::after);
            lines.extend(waiting.pop());
        }
        lines
    }
}

impl PlayedLine {
    pub(crate) fn after(&self) -> Game {
        self.before.after(self.branch.mv)
    }
}

impl OpeningTree {
    /// Games come oldest first. A position that comes again in one of them counts once.
    fn add(&mut self, own: &PlayerGame) {
        self.results.add(own);
        let (mut position, mut seen) = (*own.game.start(), HashSet::new());
        for &mv in own.game.moves().iter().take(PLIES) {
            if seen.insert(position.key()) {
                let branches = self.branches.entry(position.key()).or_default();
                let place = branches.iter().position(|branch| branch.mv == mv).unwrap_or_else(|| {
                    branches.push(Branch { mv, results: Results::default(), latest: None });
                    branches.len() - 1
                });
                branches[place].results.add(own);
                branches[place].latest = own.tags.date.or(branches[place].latest);
            }
            position.play(mv);
        }
    }
}
