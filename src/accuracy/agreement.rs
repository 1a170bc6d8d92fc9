//! How often the whole engine plays the move that was played.

use super::{Question, QuestionInGame};
use crate::{engine::Engine, search::Limits};

/// Counts of positions.
#[derive(Clone, Copy, Default, derive_more::AddAssign)]
pub(crate) struct Agreement {
    pub(crate) positions: u32,
    same_piece: u32,
    same_move: u32,
    /// Where the engine moved the net's first piece.
    followed_hint: u32,
}

impl Agreement {
    /// Searches one position afresh.
    pub(crate) fn on(asked: &QuestionInGame, engine: &mut Engine, limits: &Limits) -> Self {
        let QuestionInGame { game, question: Question { sample, mover, .. } } = asked;
        engine.new_game();
        engine.set_mover(*mover);
        let best = engine.search(game, limits).best_move();
        let moves_from = |square| best.is_some_and(|best| best.from() == square).into();
        Self {
            positions: 1,
            same_piece: moves_from(sample.played.from()),
            same_move: (best == Some(sample.played)).into(),
            followed_hint: moves_from(engine.hint(game).pieces()[0].square),
        }
    }

    /// The shares with the same piece, with the same move, and that followed the hint.
    pub(crate) fn shares(self) -> [f64; 3] {
        [self.same_piece, self.same_move, self.followed_hint].map(|count| f64::from(count) / f64::from(self.positions))
    }
}
