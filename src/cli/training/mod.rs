//! The subcommands that need Burn.

pub(super) mod profile;
mod progress;
pub(super) mod relearn;
mod run;
pub(super) mod train;
pub(super) mod train_eval;
pub(super) mod train_forecast;
