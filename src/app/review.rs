//! Reviewing one game.

use std::ops::ControlFlow;

use super::{Error, GameRecord, RatingSource, Review};
use crate::{
    forecast::Nets,
    review::{REVIEW_NODES, ReviewBuilder},
    search::Limits,
};

/// How to review.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// The nodes, depth or time for each move. With none, 200,000 nodes.
    pub limits: Limits,
    /// For saying how many players would find a move.
    pub ratings: RatingSource,
}

/// Marks and explains a game's mistakes. After each move, `on_move` is told how many are done.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use touchmove::{Color, Nets, app::{self, Collection, ReviewOptions}};
///
/// let game = Collection::from_bytes("short.pgn", b"1. f3 e5 2. g4 Qh4# 0-1").games()?.remove(0);
/// let (nets, options) = (Nets::default(), ReviewOptions::default());
/// let review = app::review(&nets, game.clone(), &options, |_| ControlFlow::Continue(()))?;
/// assert!(review.performance(Color::White).blunders == 1 && review.pgn().contains("allows Qh4#"));
/// assert!(matches!(app::review(&nets, game, &options, |_| ControlFlow::Break(())), Err(app::Error::Stopped)));
/// # Ok::<_, app::Error>(())
/// ```
///
/// # Errors
/// If `on_move` breaks.
pub fn review(
    nets: &Nets,
    record: GameRecord,
    options: &ReviewOptions,
    mut on_move: impl FnMut(usize) -> ControlFlow<()>,
) -> Result<Review, Error> {
    let mut builder =
        ReviewBuilder::new(nets, record, &options.limits.or(Limits::nodes(REVIEW_NODES)), options.ratings);
    for done in 1..=builder.review.record.game.moves().len() {
        builder.step();
        on_move(done).continue_value().ok_or(Error::Stopped)?;
    }
    builder.step();
    Ok(builder.review)
}
