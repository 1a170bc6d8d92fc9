//! A practice game in the terminal.

mod keyboard;
mod rival;
mod scorebook;
mod second;
mod table;

pub(super) use rival::Rival;
pub(super) use scorebook::Scorebook;
pub(super) use second::Second;
pub(super) use table::Table;
