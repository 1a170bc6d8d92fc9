//! One position's forecast at every rating.

use super::Forecaster;
use crate::{
    chess::{Game, Move},
    hint::Hint,
    rating::{Pool, Rating},
};

/// A move is followed up the ladder if it is this likely somewhere, and among this many.
const LEAST_PEAK: f64 = 0.03;
const MOST_MOVES: usize = 6;

pub(crate) struct Ladder {
    /// Each rating with its forecast, from the lowest.
    pub(crate) rungs: Vec<(Rating, Hint)>,
}

impl Ladder {
    /// The top rung, which without a pool is a rating over the board.
    pub(crate) const MASTER: Rating = Rating::new(2600, None);

    pub(crate) fn climb(forecaster: &mut Forecaster, game: &Game, pool: Option<Pool>) -> Self {
        let ratings = (800..=Self::MASTER.points).step_by(200).map(|points| Rating::new(points, pool));
        Self { rungs: ratings.map(|rating| (rating, forecaster.forecast_at(game, Some(rating)))).collect() }
    }

    /// The moves that matter at some rating, the likeliest at its peak first.
    pub(crate) fn main_moves(&self) -> Vec<Move> {
        let peak = |mv| self.rungs.iter().map(|(_, forecast)| forecast.probability_of(mv)).fold(0.0, f64::max);
        let mut peaks: Vec<_> = self
            .rungs
            .iter()
            .take(1)
            .flat_map(|(_, forecast)| forecast.moves())
            .map(|(mv, _)| (mv, peak(mv)))
            .collect();
        peaks.sort_by(|one, other| other.1.total_cmp(&one.1));
        peaks.into_iter().take(MOST_MOVES).filter(|&(_, peak)| peak >= LEAST_PEAK).map(|(mv, _)| mv).collect()
    }
}
