//! Advising on one position: the move, its reasons, the plan that it serves, and what is wrong with another.

mod advice;
mod comparison;
mod difficulty;
mod doubt;
mod fault;
mod insight;
mod judge;
pub(crate) mod plan;
mod progress;
mod testing_move;
mod trap;

pub use advice::{Advice, AdviceOptions};
pub(crate) use comparison::{Comparison, Mistake, Severity};
pub(crate) use difficulty::Difficulty;
pub(crate) use fault::{Fault, FaultKind};
pub(crate) use insight::{Insight, Threat};
pub(crate) use judge::Judge;
pub(crate) use testing_move::TestingMove;
pub(crate) use trap::Trap;
