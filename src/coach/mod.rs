//! Advising on one position: the move, its reasons, the plan that it serves, and what is wrong with another.

mod advice;
mod analyst;
mod fault;
mod insight;
pub(crate) mod plan;

pub(crate) use advice::{Advice, NaturalMove, Objection};
pub(crate) use analyst::Analyst;
pub(crate) use fault::{Cause, Fault};
pub(crate) use insight::{Threat, explain};
