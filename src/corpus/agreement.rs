//! How often the whole engine plays the move that was played.

use fastrand::Rng;
use rayon::prelude::*;

use super::Selected;
use crate::{
    chess::{Game, Move},
    engine::Engine,
    search::Limits,
};

/// A fair sample of the positions that it is shown, the same on every run.
pub(crate) struct Examination {
    size: usize,
    shown: usize,
    rng: Rng,
    /// Each game up to its position, and the move that was played there.
    questions: Vec<(Game, Move)>,
}

/// Shares of the positions.
#[derive(Clone, Copy)]
pub(crate) struct Agreement {
    pub(crate) positions: usize,
    pub(crate) same_piece: f64,
    pub(crate) same_move: f64,
    /// How often the engine moved the net's first piece.
    pub(crate) followed_hint: f64,
}

impl Examination {
    pub(crate) fn new(size: usize) -> Self {
        Self { size, shown: 0, rng: Rng::with_seed(1), questions: Vec::new() }
    }

    pub(crate) fn show(&mut self, Selected { game, sides, .. }: &Selected) {
        for (ply, &played) in game.moves().iter().enumerate() {
            if *sides.get(game.start().turn() ^ (ply % 2 == 1)) {
                self.shown += 1;
                let place =
                    if self.shown <= self.size { self.shown - 1 } else { self.rng.u64(..self.shown as u64) as usize };
                match self.questions.get_mut(place) {
                    Some(question) => *question = (game.truncated(ply), played),
                    None if place < self.size => self.questions.push((game.truncated(ply), played)),
                    None => {}
                }
            }
        }
    }

    /// Searches each position afresh, on the threads of the current pool.
    pub(crate) fn sit(
        &self,
        new_engine: impl Fn() -> Engine + Sync + Send,
        limits: &Limits,
        on_answer: impl Fn() + Sync,
    ) -> Agreement {
        let answer = |engine: &mut Engine, (game, played): &(Game, Move)| {
            engine.new_game();
            let best = engine.search(game, limits).best_move();
            let hinted = engine.hint(game).pieces()[0].square;
            on_answer();
            let moves_from = |square| best.is_some_and(|best| best.from() == square);
            [moves_from(played.from()), best == Some(*played), moves_from(hinted)]
        };
        let marks: Vec<[bool; 3]> = self.questions.par_iter().map_init(new_engine, answer).collect();
        let share = |index: usize| marks.iter().filter(|marks| marks[index]).count() as f64 / marks.len() as f64;
        Agreement { positions: marks.len(), same_piece: share(0), same_move: share(1), followed_hint: share(2) }
    }

    pub(crate) fn len(&self) -> usize {
        self.questions.len()
    }
}
