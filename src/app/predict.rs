//! Forecasts, position by position.

use std::ops::Range;

use super::{GameRecord, Prediction, RatingSource};
use crate::{
    chess::Game,
    forecast::Forecaster,
    hint::{Mover, Situation},
    rating::Rating,
};

/// What a player of this `rating` will do in the current position.
///
/// ```
/// use touchmove::{Forecaster, Game, Pool, Rating, app};
///
/// let rating = Rating::new(900, Some(Pool::ChesscomRapid));
/// let prediction = app::predict(&mut Forecaster::new(), &Game::new(), Some(rating));
/// assert_eq!(serde_json::to_value(&prediction)?["moves"][0]["san"], "e4");
/// # Ok::<_, serde_json::Error>(())
/// ```
pub fn predict(forecaster: &mut Forecaster, game: &Game, rating: Option<Rating>) -> Prediction {
    let forecast = game.ending().is_none().then(|| forecaster.forecast_at(game, rating));
    Prediction::new(1, game, None, forecast.unwrap_or_default())
}

/// The same after each of so many `plies` of a game, where the side to move is one that was chosen. Each is worked out
/// when it is asked for.
///
/// ```
/// use touchmove::{Forecaster, app::{self, Collection, RatingSource}};
///
/// let games = Collection::from_bytes("club.pgn", b"[WhiteElo \"1200\"] 1. e4 e5 *").games()?;
/// let mut forecaster = Forecaster::new();
/// let predictions = app::predict_game(&mut forecaster, &games[0], RatingSource::default(), 0..2);
/// assert!(predictions.map(|prediction| prediction.forecast.moves().len()).eq([20, 20]));
/// # Ok::<_, app::Error>(())
/// ```
pub fn predict_game(
    forecaster: &mut Forecaster,
    record: &GameRecord,
    ratings: RatingSource,
    plies: Range<usize>,
) -> impl Iterator<Item = Prediction> {
    let mut game = record.game.truncated(plies.start);
    let mut situation = Situation::of(&game);
    plies.take_while(|&ply| ply <= record.game.moves().len()).filter_map(move |ply| {
        let (played, side) = (record.game.moves().get(ply).copied(), game.turn());
        let prediction = record.sides.get(side).then(|| {
            // A draw that could have been claimed was none, if the game went on.
            let goes_on = played.is_some() || game.ending().is_none();
            let forecast =
                goes_on.then(|| forecaster.forecast_for(&game, &situation, Mover::rated(ratings.rating(record, side))));
            Prediction::new(record.number, &game, played, forecast.unwrap_or_default())
        });
        if let Some(played) = played {
            game.push(played);
            situation.play(played);
        }
        prediction
    })
}
