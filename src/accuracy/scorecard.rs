//! A predictor's tallies over a collection, broken down.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Predictor, Question, Tally};
use crate::{
    hint::HintModel,
    motif::{OPENING_PLIES, Phase},
};

/// The width of a band of ratings.
pub(crate) const BAND: u16 = 300;

#[derive(Default, Serialize)]
pub(crate) struct Scorecard {
    pub(crate) overall: Tally,
    pub(crate) after_ply_20: Tally,
    pub(crate) by_phase: BTreeMap<Phase, Tally>,
    /// By the lowest rating of the mover's band. Unrated movers are in none.
    pub(crate) by_rating: BTreeMap<u16, Tally>,
    /// By the lowest percentage of the tenth in which the first piece's probability lies, or the first move's.
    #[serde(rename = "calibration", serialize_with = "values")]
    pub(crate) by_confidence: BTreeMap<u32, Tally>,
    #[serde(rename = "move_calibration", serialize_with = "values")]
    pub(crate) by_move_confidence: BTreeMap<u32, Tally>,
}

fn values<S: Serializer>(tallies: &BTreeMap<u32, Tally>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(tallies.values())
}

impl Scorecard {
    pub(crate) fn add(&mut self, Question { sample, points, .. }: &Question, tally: Tally) {
        let tenth = |probability: f64| 10 * ((10.0 * probability) as u32).min(9);
        self.overall += tally;
        if sample.ply >= OPENING_PLIES {
            self.after_ply_20 += tally;
        }
        *self.by_phase.entry(Phase::of(&sample.situation.position, sample.ply.into())).or_default() += tally;
        if let Some(rating) = points {
            *self.by_rating.entry(rating / BAND * BAND).or_default() += tally;
        }
        *self.by_confidence.entry(tenth(tally.confidence())).or_default() += tally;
        *self.by_move_confidence.entry(tenth(tally.move_confidence())).or_default() += tally;
    }

    fn score(&mut self, predictor: Predictor, questions: &[Question]) {
        questions.iter().zip(predictor.tallies(questions)).for_each(|(question, tally)| self.add(question, tally));
    }
}

/// A net beside the two baselines, and perhaps the forecast that is built on it.
#[derive(Default, Serialize)]
pub(crate) struct Scorecards {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) forecast: Option<Scorecard>,
    pub(crate) model: Scorecard,
    pub(crate) random: Scorecard,
    pub(crate) most_mobile: Scorecard,
}

impl Scorecards {
    pub(crate) fn add(&mut self, model: &HintModel, questions: &[Question]) {
        self.model.score(Predictor::Net(model), questions);
        self.random.score(Predictor::Random, questions);
        self.most_mobile.score(Predictor::MostMobile, questions);
    }
}
