//! Plans. `fuzzy` is their algebra, `strategy` their knowledge, and `planner` tries one with the search.

pub mod fuzzy;
mod planner;
mod strategy;

pub(crate) use planner::{Trial, Verdict};
pub(crate) use strategy::Strategy;
pub use strategy::{Plan, PlanError};
