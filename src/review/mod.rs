//! Judging games: how each move changed the mover's chances, and why.

mod game;
mod judgement;
mod openings;
pub(crate) mod report;
mod severity;
mod summary;
mod timeline;

pub(crate) use game::{Review, Reviewer};
pub(crate) use judgement::{Mistake, Odds, ReviewedMove};
pub(crate) use openings::OpeningName;
pub(crate) use severity::Severity;
pub(crate) use summary::{Performance, Summary};
