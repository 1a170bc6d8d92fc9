//! The user's games: plain PGN files under `games/`, with a folder for each source. A file is never changed once it is
//! written, so adding games cannot lose any.

mod adding;
mod entry;
mod index;
mod listing;
mod players;
mod source;

pub use adding::Added;
pub(super) use adding::add;
pub(super) use entry::Entry;
pub(super) use index::{Index, Library};
pub(super) use listing::{Overview, Query, own_names};
pub(super) use players::{Account, Players};
pub use source::Arrival;
pub(super) use source::{copied_file, is_ours, is_played, played_file};
