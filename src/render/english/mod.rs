//! Findings in English.

pub(crate) mod accuracy;
pub(crate) mod advice;
mod fault;
pub(crate) mod ladder;
mod reason;
mod review;
#[cfg(test)]
mod tests;

pub(crate) use fault::objection;
pub(crate) use reason::{clause, phrase, veiled_clause};
pub(crate) use review::{GRANDMASTERS_CHOICE, remark};
use shakmaty::Color;

use crate::player::Conclusion;

pub(crate) fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

/// `White has resigned`
pub(crate) fn conclusion(conclusion: Conclusion) -> String {
    match conclusion {
        Conclusion::ByRule(ending) => ending.to_string(),
        Conclusion::Resignation { loser } => format!("{} has resigned", side(loser)),
    }
}
