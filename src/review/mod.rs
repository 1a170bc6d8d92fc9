//! Judging games: how each move changed the mover's chances, and why.

mod game;
mod openings;
pub(crate) mod report;
mod reviewed_move;
mod summary;
mod timeline;

pub use game::Review;
pub(crate) use game::{REVIEW_NODES, ReviewBuilder};
pub(crate) use openings::OpeningName;
pub(crate) use reviewed_move::{Odds, ReviewedMove};
pub use summary::Performance;
pub(crate) use summary::Summary;
