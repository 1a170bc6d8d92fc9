//! A predictor's tallies over a collection, broken down.

use super::{
    Sample,
    accuracy::{OPENING_PLIES, Predictor, Tally},
};
use crate::hint::HintModel;

#[derive(Default)]
pub(crate) struct Scorecard {
    pub(crate) overall: Tally,
    pub(crate) after_opening: Tally,
    by_confidence: [Tally; 10],
}

impl Scorecard {
    fn add(&mut self, predictor: Predictor, samples: &[Sample]) {
        for (sample, tally) in samples.iter().zip(predictor.tallies(samples)) {
            self.overall += tally;
            self.by_confidence[((10.0 * tally.confidence()) as usize).min(9)] += tally;
            if sample.ply >= OPENING_PLIES {
                self.after_opening += tally;
            }
        }
    }

    /// The tenths of confidence that occur, each with its lower end in percent.
    pub(crate) fn calibration(&self) -> impl Iterator<Item = (u32, &Tally)> {
        (0..).step_by(10).zip(&self.by_confidence).filter(|(_, tally)| tally.positions > 0)
    }
}

/// A net beside the two baselines.
#[derive(Default)]
pub(crate) struct Comparison {
    pub(crate) model: Scorecard,
    pub(crate) random: Scorecard,
    pub(crate) most_mobile: Scorecard,
}

impl Comparison {
    pub(crate) fn add(&mut self, model: &HintModel, samples: &[Sample]) {
        self.model.add(Predictor::Net(model), samples);
        self.random.add(Predictor::Random, samples);
        self.most_mobile.add(Predictor::MostMobile, samples);
    }
}
