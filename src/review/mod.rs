//! Judging games: how each move changed the mover's chances, and why.

mod game;
mod severity;
mod timeline;

pub(crate) use game::{Mistake, Review, ReviewedMove};
pub(crate) use severity::Severity;
