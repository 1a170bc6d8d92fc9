//! Files: finding inputs, loading nets, and writing that loses nothing.

mod atomic;
mod drills;
mod folder;
mod game_file;
mod inputs;
mod ledger;
mod lock;
mod models;
mod overwrite;
mod tablebases;

pub(crate) use atomic::write_atomically;
use atomic::{check_writable, past_links};
pub use folder::Folder;
pub(crate) use game_file::replace_game;
pub(crate) use inputs::{BytesRead, Input, read_paths};
pub(crate) use ledger::{Entry, Ledger};
pub(crate) use lock::Lock;
pub(crate) use models::{hint_file, model_file, own_name};
pub(crate) use overwrite::{Kind, check_output, is_same_file};
