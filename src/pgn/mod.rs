//! PGN files to games, and back.

mod date;
mod error;
mod outcome;
mod read;
mod tags;
mod write;

pub(crate) use date::Date;
pub use error::{PgnError, SkippedGame};
pub(crate) use outcome::Outcome;
pub use read::read_pgn;
pub(crate) use read::{Found, Record, read_path};
pub(crate) use tags::Tags;
pub(crate) use write::{Note, Transcript};
