//! The subcommands that are about the program, not about chess games.

pub(super) mod bench;
pub(super) mod completions;
pub(super) mod perft;
