//! Positions with their games, for what has to search them.

use fastrand::Rng;

use super::{Question, Tally};
use crate::{chess::Game, forecast::Forecaster, samples::Sample};

pub(crate) struct QuestionInGame {
    /// Up to the question's position.
    pub(crate) game: Game,
    pub(crate) question: Question,
}

impl QuestionInGame {
    pub(crate) fn new(game: &Game, question: &Question) -> Self {
        Self { game: game.truncated(question.sample.ply.into()), question: *question }
    }

    pub(crate) fn put_to(&self, forecaster: &mut Forecaster) -> Tally {
        let Sample { situation, played, .. } = &self.question.sample;
        Tally::of(&forecaster.forecast_for(&self.game, situation, self.question.mover).moves, *played)
    }
}

/// A fair sample of the positions that it is shown, the same on every run.
pub(crate) struct PositionSample {
    size: usize,
    shown: usize,
    rng: Rng,
    pub(crate) questions: Vec<QuestionInGame>,
}

impl PositionSample {
    pub(crate) fn new(size: usize) -> Self {
        Self { size, shown: 0, rng: Rng::with_seed(1), questions: Vec::new() }
    }

    pub(crate) fn show(&mut self, game: &Game, question: &Question) {
        self.shown += 1;
        let place = if self.shown <= self.size { self.shown - 1 } else { self.rng.u64(..self.shown as u64) as usize };
        match self.questions.get_mut(place) {
            Some(drawn) => *drawn = QuestionInGame::new(game, question),
            None if place < self.size => self.questions.push(QuestionInGame::new(game, question)),
            None => {}
        }
    }
}
