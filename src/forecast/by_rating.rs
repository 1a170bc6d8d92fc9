//! One position's forecast at every rating.

use super::Forecaster;
use crate::{
    chess::{Game, Move},
    hint::Hint,
    rating::{Pool, Rating},
};

/// A move is shown if it is this likely somewhere.
const LEAST_PEAK: f64 = 0.03;

/// One position's forecast from 800 to master. It displays as `touchmove hint --by-rating` does, and serialises as its
/// `--json`.
pub struct ByRating {
    pub(crate) game: Game,
    /// The one whose profile was asked, if any.
    pub(crate) player: Option<String>,
    /// Each rating with its forecast, from the lowest. There is none if the game is over.
    pub forecasts: Vec<(Rating, Hint)>,
    /// The engine's move, if it was asked.
    pub best: Option<Move>,
}

impl ByRating {
    /// The highest, which without a pool is a rating over the board.
    pub(crate) const MASTER: Rating = Rating::new(2600, None);

    pub(crate) fn new(forecaster: &mut Forecaster, game: &Game, pool: Option<Pool>) -> Self {
        let ratings = (800..=Self::MASTER.points).step_by(200).map(|points| Rating::new(points, pool));
        let ratings = ratings.filter(|_| game.ending().is_none());
        let forecasts = ratings.map(|rating| (rating, forecaster.forecast_at(game, Some(rating)))).collect();
        let player = forecaster.nets.hint.profile().map(|profile| profile.name.clone());
        Self { game: game.clone(), player, forecasts, best: None }
    }

    /// The moves that matter at some rating, the likeliest at its peak first. The best is always among the `most`.
    pub(crate) fn main_moves(&self, most: usize) -> Vec<Move> {
        let peak = |mv| self.forecasts.iter().map(|(_, forecast)| forecast.probability_of(mv)).fold(0.0, f64::max);
        let moves = self.forecasts.iter().take(1).flat_map(|(_, forecast)| forecast.moves());
        let mut peaks: Vec<_> = moves.map(|(mv, _)| (mv, peak(mv))).collect();
        peaks.sort_by(|one, other| other.1.total_cmp(&one.1));
        let is_best = |mv: Move| Some(mv) == self.best;
        let mut others = 0;
        peaks.retain(|&(mv, peak)| {
            others += usize::from(!is_best(mv));
            is_best(mv) || others < most && peak >= LEAST_PEAK
        });
        peaks.into_iter().map(|(mv, _)| mv).collect()
    }
}
