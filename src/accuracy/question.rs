//! A position that a predictor is asked about, and what it is told of the mover.

use crate::{
    games::{GameRecord, RatingSource},
    hint::Mover,
    samples::{Sample, personas_of, samples_of},
};

#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) sample: Sample,
    pub(crate) mover: Mover,
    /// The mover's rating as the tags give it, by which the answers are broken down.
    pub(crate) points: Option<u16>,
}

impl Question {
    pub(crate) fn all_in(record: &GameRecord, source: RatingSource) -> impl Iterator<Item = Self> {
        samples_of(&record.game, personas_of(record)).map(move |mut sample| {
            sample.situation.conditions = source.conditions(record, sample.ply.into());
            let side = sample.situation.position.turn();
            Self { sample, mover: Mover::rated(source.rating(record, side)), points: *record.tags.elos.get(side) }
        })
    }
}

/// The net is told all that it is in training.
impl From<Sample> for Question {
    fn from(sample: Sample) -> Self {
        Self { sample, mover: Mover::Known(sample.persona), points: sample.persona.rating }
    }
}
