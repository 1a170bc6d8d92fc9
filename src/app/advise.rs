//! Advice on one position.

use super::{Advice, AdviceOptions, ByRating, Error};
use crate::{
    chess::Game,
    engine::SearchOptions,
    forecast::{Forecaster, Nets},
    rating::Pool,
    render::{BoardView, plot::ByRatingPlot, svg},
    search::{Control, Limits},
};

const BEST_MOVE_NODES: u64 = 300_000;

/// Says what a person would play, what the engine would, and why.
///
/// ```
/// use touchmove::{Game, Limits, Nets, app};
///
/// let game = Game::from_fen("6k1/3r3p/8/8/4N3/8/7P/4K3 w")?;
/// let mut options = app::AdviceOptions::default();
/// options.search.limits = Limits::depth(10);
/// let advice = app::advise(&Nets::default(), &game, &options)?;
/// assert_eq!(game.san(advice.best()), "Nf6+");
/// assert!(advice.to_string().contains("forks the king and the rook"));
/// assert_eq!(serde_json::to_value(&advice)?["move"]["numeric"], "5466");
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the game is over.
pub fn advise(nets: &Nets, game: &Game, options: &AdviceOptions) -> Result<Advice, Error> {
    advise_with(nets, game, options, &Control::pondering())
}

/// The same, which another thread can stop through the `control`.
///
/// # Errors
/// If the game is over, or it is stopped.
pub fn advise_with(nets: &Nets, game: &Game, options: &AdviceOptions, control: &Control) -> Result<Advice, Error> {
    game.ending().map_or(Ok(()), |ending| Err(Error::GameOver(ending)))?;
    Advice::seek(nets, game, options, control).ok_or(Error::Stopped)
}

/// Shows how the likeliest moves shift with the rating in a `pool`, and which move the engine would play.
///
/// ```
/// use touchmove::{Forecaster, Game, app};
///
/// let mut game = Game::new();
/// game.play("e4")?;
/// let shift = app::by_rating(&mut Forecaster::new(), &game, None);
/// let likeliest: Vec<_> = shift.forecasts.iter().filter_map(|(_, forecast)| forecast.moves().next()).collect();
/// assert_eq!([game.san(likeliest[0].0), game.san(likeliest[9].0)], ["e5", "c5"]);
/// # Ok::<_, touchmove::MoveError>(())
/// ```
pub fn by_rating(forecaster: &mut Forecaster, game: &Game, pool: Option<Pool>) -> ByRating {
    let search = || forecaster.nets.engine(&SearchOptions::default()).search(game, &Limits::nodes(BEST_MOVE_NODES));
    let best = game.ending().is_none().then(search).and_then(|analysis| analysis.best_move());
    ByRating { best, ..ByRating::new(forecaster, game, pool) }
}

impl Advice {
    /// The board from the mover's side, with the pieces shaded by probability and the move as an arrow.
    pub fn svg(&self) -> String {
        svg::draw(&BoardView::of(&self.game).with_advice(self).seen_by(self.game.turn()), &self.game.fen())
    }
}

impl ByRating {
    /// A curve for each move that matters.
    pub fn svg(&self) -> String {
        ByRatingPlot::new(self).to_string()
    }
}
