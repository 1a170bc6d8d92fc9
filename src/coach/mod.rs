//! Advising on one position: the move, its reasons, the plan that it serves, and what is wrong with another.

mod advice;
mod fault;
mod insight;
mod judge;
pub(crate) mod plan;

pub(crate) use advice::NaturalMove;
pub use advice::{Advice, AdviceOptions};
pub(crate) use fault::{Fault, FaultKind};
pub(crate) use insight::{Threat, explain};
pub(crate) use judge::{Comparison, Judge, Mistake, Severity};
