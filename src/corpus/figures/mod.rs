//! How well a net, the forecast or the whole engine names the moves that were played.

mod accuracy;
mod agreement;
mod position_sample;
mod question;
mod scorecard;

pub(crate) use accuracy::{Predictor, Tally};
pub(crate) use agreement::Agreement;
pub(crate) use position_sample::{PositionSample, QuestionInGame};
pub(crate) use question::Question;
pub(crate) use scorecard::{BAND, Comparison, Scorecard};
