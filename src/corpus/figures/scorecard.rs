//! A predictor's tallies over a collection, broken down.

use std::collections::BTreeMap;

use shakmaty::Role;

use super::{OPENING_PLIES, Predictor, Tally};
use crate::{
    chess::Position,
    corpus::{Briefing, Sample},
    hint::HintModel,
};

/// The width of a band of ratings.
pub(crate) const BAND: u16 = 300;
/// With no more knights, bishops, rooks and queens than this on the board, it is an endgame.
const ENDGAME_PIECES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub(crate) fn of(position: &Position, ply: usize) -> Self {
        match (position.occupied() & !position.by_role(Role::Pawn) & !position.by_role(Role::King)).count() {
            ..=ENDGAME_PIECES => Self::Endgame,
            _ if ply < OPENING_PLIES.into() => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}

#[derive(Default)]
pub(crate) struct Scorecard {
    pub(crate) overall: Tally,
    pub(crate) after_opening: Tally,
    pub(crate) by_phase: BTreeMap<Phase, Tally>,
    /// By the lowest rating of the mover's band. Unrated movers are in none.
    pub(crate) by_band: BTreeMap<u16, Tally>,
    /// By the lowest percentage of the tenth in which the first piece's probability lies, or the first move's.
    pub(crate) by_confidence: BTreeMap<u32, Tally>,
    pub(crate) by_move_confidence: BTreeMap<u32, Tally>,
}

impl Scorecard {
    pub(crate) fn add(&mut self, sample: &Sample, tally: Tally) {
        let tenth = |probability: f64| 10 * ((10.0 * probability) as u32).min(9);
        self.overall += tally;
        if sample.ply >= OPENING_PLIES {
            self.after_opening += tally;
        }
        *self.by_phase.entry(Phase::of(&sample.situation.position, sample.ply.into())).or_default() += tally;
        if let Some(rating) = sample.persona.rating {
            *self.by_band.entry(rating / BAND * BAND).or_default() += tally;
        }
        *self.by_confidence.entry(tenth(tally.confidence())).or_default() += tally;
        *self.by_move_confidence.entry(tenth(tally.move_confidence())).or_default() += tally;
    }

    fn score(&mut self, predictor: Predictor, samples: &[Sample]) {
        samples.iter().zip(predictor.tallies(samples)).for_each(|(sample, tally)| self.add(sample, tally));
    }
}

/// A net beside the two baselines, and perhaps the forecast that is built on it.
#[derive(Default)]
pub(crate) struct Comparison {
    pub(crate) forecast: Option<Scorecard>,
    pub(crate) model: Scorecard,
    pub(crate) random: Scorecard,
    pub(crate) most_mobile: Scorecard,
}

impl Comparison {
    pub(crate) fn add(&mut self, model: &HintModel, briefing: Briefing, samples: &[Sample]) {
        self.model.score(Predictor::Net(model, briefing), samples);
        self.random.score(Predictor::Random, samples);
        self.most_mobile.score(Predictor::MostMobile, samples);
    }
}
