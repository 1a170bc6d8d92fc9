//! The subcommands that need Burn.

mod progress;
mod run;
pub(super) mod train;
pub(super) mod train_eval;
pub(super) mod train_forecast;
