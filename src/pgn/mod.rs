//! PGN files to games, and back.

mod date;
mod error;
mod outcome;
mod read;
mod signature;
mod tags;
mod times;
mod tree;
mod write;

pub use date::Date;
pub(crate) use error::Warning;
pub use error::{PgnError, SkippedGame};
pub(crate) use outcome::Outcome;
#[cfg(any(test, feature = "fuzz"))]
pub(crate) use read::read_all;
pub(crate) use read::{Found, Reading, Record, Stream, Visit, read_stream};
pub(crate) use signature::{Additions, checksum_tag, erase_reviews};
pub(crate) use tags::Tags;
pub(crate) use times::MoveTimes;
pub(crate) use tree::{Node, Note, Variation};
pub(crate) use write::Transcript;
