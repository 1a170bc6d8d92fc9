//! Findings in English.

pub(crate) mod accuracy;
pub(crate) mod advice;
mod correction;
mod fault;
pub(crate) mod ladder;
pub(crate) mod practice;
pub(crate) mod profile;
mod reason;
mod review;
#[cfg(test)]
mod tests;

pub(crate) use correction::correction;
pub(crate) use fault::objection;
pub(crate) use reason::{clause, phrase, veiled_clause};
pub(crate) use review::{GRANDMASTERS_CHOICE, remark};
use shakmaty::Color;

pub(crate) fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}
