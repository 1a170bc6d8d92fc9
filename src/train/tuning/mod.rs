//! Changing a hint net that is already trained: into one player's double, or by the search's corrections.

mod profile;
mod relearn;

pub(crate) use profile::ProfileFit;
pub(crate) use relearn::RelearnGames;
