//! Explaining moves, and choosing a style. It steers play only through the engine's limits and root bias.
//!
//! The knowledge is in `rules` (what a move does) and `strategy` (which of that serves which plan). `reasons`,
//! `objection` and `planner` draw conclusions from it, and `advice` and `review` gather those for a reader.

mod advice;
pub mod fuzzy;
mod material;
mod objection;
mod page;
mod picture;
mod planner;
mod practice;
mod reasons;
mod review;
mod rules;
mod scene;
mod strategy;
mod strength;
mod style;

pub(crate) use advice::Advice;
pub(crate) use page::ReviewPage;
pub(crate) use picture::Picture;
pub(crate) use planner::Verdict;
pub(crate) use practice::{Player, Practice};
pub(crate) use review::Review;
pub(crate) use strategy::Plan;
pub(crate) use strength::Elo;
pub(crate) use style::Style;
