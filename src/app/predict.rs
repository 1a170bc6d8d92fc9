//! Forecasts, position by position.

use std::ops::Range;

use super::{GameRecord, Prediction, RatingSource};
use crate::{
    chess::Game,
    forecast::Forecaster,
    hint::{Conditions, Mover, Situation},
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
    predict_under(forecaster, game, rating, Conditions::default())
}

/// The same with what is known of the clocks and the opponent. With a clock, it also tells how long each move would take.
///
/// ```
/// use std::time::Duration;
///
/// use touchmove::{Conditions, Forecaster, Game, app};
///
/// let median = |seconds| {
///     let conditions = Conditions::default().with_clocks(Duration::from_secs(seconds), None);
///     let game = Game::from_fen("r2q1rk1/pp2bppp/2n1pn2/3p4/3P1B2/2PB1N2/PP3PPP/R2Q1RK1 w - - 4 15").unwrap();
///     app::predict_under(&mut Forecaster::new(), &game, Some(1500.into()), conditions).thinking_times[0].median()
/// };
/// assert!(median(900) > 3 * median(15));
/// ```
pub fn predict_under(
    forecaster: &mut Forecaster,
    game: &Game,
    rating: Option<Rating>,
    conditions: Conditions,
) -> Prediction {
    if let Some(ending) = game.ending() {
        return Prediction::at(1, game, ending);
    }
    let forecast = forecaster.forecast_for(game, &Situation::of(game).under(conditions), Mover::rated(rating));
    Prediction::new(1, game, None, forecast, &forecaster.nets)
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
            situation.conditions = ratings.conditions(record, ply);
            // A draw that could have been claimed was none, if the game went on.
            if let Some(ending) = played.is_none().then(|| game.ending()).flatten() {
                return Prediction::at(record.number, &game, ending);
            }
            let forecast = forecaster.forecast_for(&game, &situation, Mover::rated(ratings.rating(record, side)));
            Prediction::new(record.number, &game, played, forecast, &forecaster.nets)
        });
        if let Some(played) = played {
            game.push(played);
            situation.play(played);
        }
        prediction
    })
}
