//! Preparing openings against one opponent.
//!
//! Their `habits` come from their games. The `examiner` searches positions, which the `plan_tree` asks for as it grows towards the lines
//! that should gain most. The `builder` runs that, and makes the `preparation`. A `book` is any repertoire, to be practised.

mod book;
mod builder;
mod examiner;
mod habits;
mod lines;
mod own_habits;
mod plan_tree;
mod preparation;
mod results;
mod side;
#[cfg(test)]
mod tests;
mod weak_spots;

pub(crate) use book::{Book, BookMove, Gap};
pub use builder::{PreparationBuilder, PrepareOptions};
pub(crate) use habits::{Habits, PlayedLine};
pub(crate) use lines::PreparedLine;
pub(crate) use own_habits::{Danger, usual_lines};
pub use preparation::Preparation;
pub(crate) use preparation::{ListedMove, PreparedSide};
pub(crate) use results::Results;
pub(crate) use weak_spots::WeakSpot;
