//! What stands behind the pages of the app: requests in, views out, and the user's files in a [`Storage`].
//!
//! No request runs for long, but for making a double. A review, a study or a plan is asked for again until it is done, so a page
//! stops one by not asking.

mod analysis;
mod backup;
mod cards;
mod dispatch;
mod doubles;
mod given;
mod library;
mod openings;
mod play;
mod request;
mod reviews;
mod saved_game;
mod storage;
mod study;

pub use dispatch::Workspace;
pub(crate) use doubles::Tuner;
pub use library::{Added, Arrival};
pub(crate) use openings::transcribe;
pub use storage::{Storage, StoredFile};
