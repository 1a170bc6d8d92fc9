//! Alpha-beta and all that serves it.
//!
//! Read from the top down: `searcher` runs the threads, `deepen` iterates, `root` applies the
//! hint's `guard`, and `node` is the outline of the tree search, whose steps are in `prune`,
//! `expand`, `learn` and `quiescence`. `siege` tells them when not to trust their margins.

#![allow(clippy::wildcard_imports, reason = "`params` is a flat list that every step draws on")]

mod clock;
mod deepen;
mod depth;
mod expand;
mod guard;
mod history;
mod learn;
mod limits;
mod node;
mod params;
mod picker;
mod prune;
mod quiescence;
pub mod reference;
mod report;
mod root;
mod searcher;
mod siege;
mod table;
mod tablebase;
mod worker;

pub use clock::Control;
pub(crate) use depth::Depth;
pub(crate) use guard::Guard;
pub use limits::{Clock, Limits};
pub(crate) use report::Report;
pub use report::{Bound, Line};
pub(crate) use root::RootMove;
pub(crate) use searcher::Searcher;
pub use searcher::SetupError;
