//! Files: finding and unpacking inputs, caches, and writing that loses nothing.

mod archives;
mod atomic;
mod cache;
mod game_file;
mod inputs;
mod ledger;
mod lock;
mod members;
mod overwrite;

pub use archives::read_pgn;
pub(crate) use atomic::write_atomically;
use atomic::{check_writable, past_links};
pub(crate) use cache::Cache;
pub(crate) use game_file::replace_game;
pub(crate) use inputs::{Input, read_paths};
pub(crate) use ledger::{Entry, Ledger};
pub(crate) use lock::Lock;
pub(crate) use overwrite::{Kind, check_output, is_same_file};
