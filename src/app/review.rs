//! Reviewing one game.

use std::ops::ControlFlow;

use super::{Error, GameRecord, Review, ReviewOptions};
use crate::{forecast::Nets, review::ReviewBuilder};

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
    let (moves, mut is_stopped) = (record.game.moves().len(), false);
    let mut builder = ReviewBuilder::new(nets, record, options);
    // The last position has no move.
    builder.advance(|positions| {
        is_stopped = positions <= moves && on_move(positions).is_break();
        !is_stopped
    });
    if is_stopped { Err(Error::Stopped) } else { Ok(builder.review) }
}
