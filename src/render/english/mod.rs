//! Findings in English.

pub(crate) mod accuracy;
pub(crate) mod advice;
mod correction;
mod fault;
mod motif;
pub(crate) mod practice;
pub(crate) mod preparation;
pub(crate) mod profile;
pub(crate) mod ratings;
mod reason;
pub(crate) mod report;
pub(crate) mod review;
mod technique;
#[cfg(test)]
mod tests;
pub(crate) mod verdict;

pub(crate) use correction::correction;
pub(crate) use fault::{fault, objection};
pub(crate) use reason::{clause, phrase, veiled_clause};
use shakmaty::Color;

pub(crate) const LACKS_PROMOTION: &str = "say what the pawn becomes, as in e8=Q, e7e8q or 57581";
pub(crate) const KNOWS_NO_RATINGS: &str = "this net never saw a rating, so its hints are the same at every one";

pub(crate) fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}
