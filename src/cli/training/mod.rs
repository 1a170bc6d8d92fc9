//! The subcommands that need Burn.

mod device;
pub(super) mod profile;
mod progress;
pub(super) mod relearn;
mod run;
mod spooling;
pub(super) mod train;
pub(super) mod train_eval;
pub(super) mod train_forecast;
