//! The rating to go by: for one move, and for all of a player's games.

use std::collections::BTreeMap;

use shakmaty::Color;

use super::{GameRecord, PlayerGame, PlayerGames};
use crate::{
    hint::{HintModel, Mover, Situation},
    rating::{Pool, Rating},
};

/// The main pool is that of most of this many of the latest rated games.
const RECENT_GAMES: usize = 1000;
/// A player's usual rating is the median of this many of the latest.
const LATEST_RATINGS: usize = 15;
/// With no rating in the tags, it is estimated from this many of the latest moves.
const TELLING_MOVES: usize = 3000;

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
            return everywhere(self.estimate_rating(model, pool), RatingOrigin::Estimated);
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

    /// The rating at which the player's latest moves are likeliest.
    fn estimate_rating(&self, model: &HintModel, pool: Option<Pool>) -> Rating {
        let mut moves = Vec::new();
        for PlayerGame { game, side, .. } in self.games.iter().rev() {
            let mut situation = Situation::bare(game.start());
            for &played in game.moves() {
                if situation.position.turn() == *side && moves.len() < TELLING_MOVES {
                    moves.push((situation, played));
                }
                situation.play(played);
            }
        }
        let likelihood = |rating| -> f64 {
            let chance =
                |(situation, played): &(_, _)| model.hint_for(situation, Mover::Rated(rating)).probability_of(*played);
            moves.iter().map(chance).map(f64::ln).sum()
        };
        let lowest = Rating::from(800);
        let lowest = pool.map_or(lowest, |pool| lowest.in_pool(pool)).points.next_multiple_of(100);
        let ratings = (lowest..=2700).step_by(100).map(|points| Rating::new(points, pool));
        let likeliest =
            ratings.map(|rating| (likelihood(rating), rating)).max_by(|one, other| one.0.total_cmp(&other.0));
        likeliest.map_or(Rating::new(lowest, pool), |(_, rating)| rating)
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
