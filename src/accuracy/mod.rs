//! How well a net, the forecast or the whole engine names the moves that were played.

mod agreement;
mod position_sample;
mod question;
mod scorecard;
mod tally;

pub(crate) use agreement::Agreement;
pub(crate) use position_sample::{PositionSample, QuestionInGame};
pub(crate) use question::Question;
pub(crate) use scorecard::{BAND, Scorecard, Scorecards};
pub(crate) use tally::{Predictor, Tally};
