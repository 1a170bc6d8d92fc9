//! The rating to go by: for one move, and for all of a player's games.

use std::collections::BTreeMap;

use shakmaty::{ByColor, Color};

use super::{GameConditions, GameRecord, PlayerGame, PlayerGames, occasion::Occasion};
use crate::{
    chess::Game,
    hint::{Conditions, HintModel},
    rating::{Pool, Rating},
    strength::{Estimate, Evidence, UnratedGame},
};

/// The main pool is that of most of this many of the latest rated games.
const RECENT_GAMES: usize = 1000;
/// A player's usual rating is the median of this many of the latest.
const LATEST_RATINGS: usize = 15;
/// A player's strength is told from this many of their latest games.
const TELLING_GAMES: usize = 40;
/// That of one who has no rating, and has made no choice of move.
const UNKNOWN_RATING: u16 = 1500;

/// Where the rating of the player to move comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RatingSource {
    /// The game's tags, plus so many points.
    Tags(i16),
    /// The same for everybody. Without one, the player is the net's usual one.
    Fixed(Option<Rating>),
}

impl RatingSource {
    pub(crate) fn rates_anybody_in(self, record: &GameRecord) -> bool {
        Color::ALL.into_iter().any(|side| self.rating(record, side).is_some())
    }

    pub(crate) fn rating(self, record: &GameRecord, side: Color) -> Option<Rating> {
        match self {
            Self::Tags(offset) => record.rating(side).map(|rating| rating.shifted(offset)),
            Self::Fixed(rating) => rating,
        }
    }

    /// Those of the move after so many `plies`. Under a fixed rating, the players are equals.
    pub(crate) fn conditions(self, record: &GameRecord, plies: usize) -> Conditions {
        let conditions = record.conditions.after(plies);
        if matches!(self, Self::Tags(_)) { conditions } else { Conditions { lead: 0, ..conditions } }
    }
}

impl Default for RatingSource {
    fn default() -> Self {
        Self::Tags(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RatingOrigin {
    Tags,
    Given,
    Estimated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlayerRating {
    pub(crate) rating: Rating,
    pub(crate) origin: RatingOrigin,
}

/// A player's ratings on one scale.
pub(crate) struct RatingHistory {
    /// Each with the index of its game, oldest first, and never empty.
    ratings: Vec<(usize, Rating)>,
    origin: RatingOrigin,
}

impl PlayerGames {
    /// The player's ratings in their main pool, unless `points` are given. A `pool` is the main one if they have
    /// games in it, and is otherwise that of all their tags.
    pub(crate) fn rating_history(
        &mut self,
        model: &HintModel,
        points: Option<u16>,
        pool: Option<Pool>,
    ) -> RatingHistory {
        let everywhere = |rating, origin| RatingHistory {
            ratings: (0..self.games.len()).map(|game| (game, rating)).collect(),
            origin,
        };
        if let Some(points) = points {
            return everywhere(Rating::new(points, pool), RatingOrigin::Given);
        }
        if self.games.iter().all(|game| game.rating.is_none()) {
            let estimate = self.played_at(model, pool).map(|estimate| Rating::new(estimate.rating, estimate.pool));
            return everywhere(estimate.unwrap_or(Rating::new(UNKNOWN_RATING, pool)), RatingOrigin::Estimated);
        }
        if pool.is_some() && self.games.iter().filter_map(|game| game.rating).all(|rating| rating.pool != pool) {
            self.games.iter_mut().filter_map(|game| game.rating.as_mut()).for_each(|rating| rating.pool = pool);
        }
        // Chess960 is rated apart, and counts only for a player who plays nothing else.
        let scale = |game: &PlayerGame| game.rating.map(|rating| (game.is_standard(), rating.pool));
        let scales = self.games.iter().rev().filter_map(scale).filter(|&(_, own)| pool.is_none() || own == pool);
        let mut counts: BTreeMap<_, usize> = BTreeMap::new();
        scales.clone().take(RECENT_GAMES).for_each(|scale| *counts.entry(scale).or_default() += 1);
        let main = scales.rev().max_by_key(|scale| (scale.0, counts.get(scale)));
        let in_main = self.games.iter().enumerate().filter(|(_, game)| scale(game) == main);
        RatingHistory {
            ratings: in_main.filter_map(|(index, game)| Some((index, game.rating?))).collect(),
            origin: RatingOrigin::Tags,
        }
    }

    /// At what rating the latest games were played, in the commonest of their pools unless a `pool` is given. `None` if
    /// the player never had a choice.
    pub(crate) fn played_at(&self, model: &HintModel, pool: Option<Pool>) -> Option<Estimate> {
        let mut rater = PlayerRater::default();
        for PlayerGame { game, tags, conditions, side, .. } in self.games.iter().rev().take(TELLING_GAMES) {
            let (evidence, own_pool) = evidence_in(model, game, &Occasion::of(tags, None), conditions);
            rater.add(evidence.get(*side).as_ref(), own_pool);
        }
        rater.estimate(pool)
    }
}

/// What each side's moves say of their rating, and the game's pool.
fn evidence_in(
    model: &HintModel,
    game: &Game,
    occasion: &Occasion,
    conditions: &GameConditions,
) -> (ByColor<Option<Evidence>>, Option<Pool>) {
    let pool = occasion.pool().filter(|&pool| !occasion.has_old_scale() || pool == Pool::Fide);
    (
        UnratedGame { game, pool, year: occasion.year, conditions: &|plies| conditions.after(plies) }.evidence(model),
        pool,
    )
}

impl GameRecord {
    pub(crate) fn evidence(&self, model: &HintModel) -> (ByColor<Option<Evidence>>, Option<Pool>) {
        evidence_in(model, &self.game, &self.occasion, &self.conditions)
    }
}

/// Adds up one player's games.
#[derive(Default)]
pub(crate) struct PlayerRater {
    sum: Option<Evidence>,
    pools: BTreeMap<Option<Pool>, usize>,
}

impl PlayerRater {
    pub(crate) fn add(&mut self, evidence: Option<&Evidence>, pool: Option<Pool>) {
        let Some(evidence) = evidence else { return };
        self.sum = Some(self.sum.iter().fold(evidence.clone(), Evidence::and));
        *self.pools.entry(pool).or_default() += 1;
    }

    /// In the commonest of the games' pools, unless a `pool` is given.
    pub(crate) fn estimate(&self, pool: Option<Pool>) -> Option<Estimate> {
        let commonest = self.pools.iter().max_by_key(|&(_, games)| games).and_then(|(&pool, _)| pool);
        Some(self.sum.as_ref()?.of_player().estimate(pool.or(commonest)))
    }
}

impl RatingHistory {
    /// One bad evening does not move it.
    pub(crate) fn usual(&self) -> PlayerRating {
        let mut latest: Vec<Rating> =
            self.ratings.iter().rev().take(LATEST_RATINGS).map(|&(_, rating)| rating).collect();
        latest.sort_by_key(|rating| rating.points);
        PlayerRating { rating: latest[latest.len() / 2], origin: self.origin }
    }

    pub(crate) fn latest(&self) -> PlayerRating {
        PlayerRating { rating: self.ratings[self.ratings.len() - 1].1, origin: self.origin }
    }

    /// Whether the player's game with this index is rated on this scale.
    pub(crate) fn covers(&self, index: usize) -> bool {
        self.ratings.binary_search_by_key(&index, |&(game, _)| game).is_ok()
    }

    /// The rating of the player's peers in that game: its own in standard chess, or else the one that the player had
    /// then, which later games do not change.
    pub(crate) fn in_game(&self, index: usize, game: &PlayerGame) -> PlayerRating {
        let earlier = self.ratings.partition_point(|&(rated, _)| rated <= index).saturating_sub(1);
        let own = game.rating.filter(|_| self.origin == RatingOrigin::Tags && game.is_standard());
        PlayerRating { rating: own.unwrap_or(self.ratings[earlier].1), origin: self.origin }
    }
}
