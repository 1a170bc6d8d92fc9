//! Positions with their games, for what has to search them.

use fastrand::Rng;

use super::Tally;
use crate::{
    chess::Game,
    corpus::{Briefing, Sample, Selected, samples_of},
    forecast::Forecaster,
    hint::Situation,
};

pub(crate) struct Question {
    /// Up to the sample's position.
    pub(crate) game: Game,
    pub(crate) sample: Sample,
}

impl Question {
    pub(crate) fn new(game: &Game, &sample: &Sample) -> Self {
        Self { game: game.truncated(sample.ply.into()), sample }
    }

    /// The same position without the moves that led to it.
    pub(crate) fn bare(self) -> Self {
        let situation = Situation::bare(self.game.position());
        Self { game: self.game.last_plies(0), sample: Sample { situation, ..self.sample } }
    }

    pub(crate) fn put_to(&self, forecaster: &mut Forecaster, briefing: Briefing) -> Tally {
        let Sample { situation, persona, played, .. } = &self.sample;
        Tally::of(&forecaster.forecast_for(&self.game, situation, briefing.mover(*persona)), *played)
    }
}

/// A fair sample of the positions that it is shown, the same on every run.
pub(crate) struct Examination {
    size: usize,
    shown: usize,
    rng: Rng,
    pub(crate) questions: Vec<Question>,
}

impl Examination {
    pub(crate) fn new(size: usize) -> Self {
        Self { size, shown: 0, rng: Rng::with_seed(1), questions: Vec::new() }
    }

    pub(crate) fn show(&mut self, Selected { game, cast, .. }: &Selected) {
        for sample in samples_of(game, *cast) {
            self.shown += 1;
            let place =
                if self.shown <= self.size { self.shown - 1 } else { self.rng.u64(..self.shown as u64) as usize };
            match self.questions.get_mut(place) {
                Some(question) => *question = Question::new(game, &sample),
                None if place < self.size => self.questions.push(Question::new(game, &sample)),
                None => {}
            }
        }
    }
}
