//! Games that come compressed, from a file or from a page.

mod unpack;
mod upload;
mod zstd;

pub use unpack::read_pgn;
pub(crate) use unpack::{is_called_pgn, is_hidden, read_packed};
pub use upload::Upload;
