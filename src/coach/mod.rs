//! Advising on one position: the move, its reasons, the plan that it serves, and what is wrong with another.

mod advice;
mod fault;
pub(crate) mod plan;

pub(crate) use advice::{Advice, NaturalMove, Objection};
pub(crate) use fault::Fault;
