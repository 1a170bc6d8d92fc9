//! How well a net, the forecast or the whole engine names the moves that were played.

mod accuracy;
mod agreement;
mod examination;
mod scorecard;

pub(crate) use accuracy::{OPENING_PLIES, Predictor, Tally};
pub(crate) use agreement::Agreement;
pub(crate) use examination::{Examination, Question};
pub(crate) use scorecard::{BAND, Comparison, Phase, Scorecard};
