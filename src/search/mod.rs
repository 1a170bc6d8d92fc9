//! Alpha-beta and all that serves it.
//!
//! This folder drives a search: `searcher` runs the threads, `deepen` iterates, `root` applies the hint's `guard`, and
//! `time` says when to stop. The tree itself is searched in `tree`.

#![allow(clippy::wildcard_imports, reason = "`params` is a flat list that every step draws on")]

mod deepen;
mod depth;
mod guard;
mod limits;
mod params;
mod probe;
mod result;
mod root;
mod root_move;
mod searcher;
mod short;
mod tablebase;
mod time;
mod transposition;
mod tree;

pub(crate) use depth::Depth;
pub(crate) use guard::Guard;
pub use limits::{Clock, Limits};
#[cfg(feature = "tune")]
pub(crate) use params::{TUNABLES, Tunable};
pub(crate) use probe::Probe;
pub use result::{Analysis, Bound, Line};
pub(crate) use root_move::RootMove;
pub(crate) use searcher::Searcher;
pub use searcher::SetupError;
pub(crate) use tablebase::Tablebases;
pub use time::Control;
