//! Judging games: how each move changed the mover's chances, and why.

mod builder;
mod game;
mod openings;
pub(crate) mod report;
mod reviewed_move;
mod summary;
mod timeline;

pub(crate) use builder::ReviewBuilder;
pub use builder::ReviewOptions;
pub use game::Review;
pub(crate) use openings::OpeningName;
pub(crate) use reviewed_move::{Odds, REVIEW_NODES, ReviewedMove};
pub use summary::Performance;
pub(crate) use summary::Summary;
