//! What a move or a line does, as typed findings. `render` has the words for them.
//!
//! `geometry` says what a fork and a pin are, and `facts` gathers what can be seen around a move. The rules in `tactical` and `positional` each turn that into a
//! [`Reason`], `rules` ranks them, `line` reads what follows the move, and `reasons` keeps the few that are
//! worth saying. `textbook` knows the basic endings, and `flaw` compares the ends of two lines.

mod facts;
mod flaw;
mod geometry;
mod line;
mod material;
mod phase;
mod positional;
mod reason;
mod reasons;
mod rules;
mod tactical;
mod textbook;

pub(crate) use facts::{MoveFacts, PositionFacts, is_free};
pub(crate) use flaw::Flaw;
pub(crate) use geometry::Placed;
pub(crate) use line::{Combination, Finding, MatePattern, Motif, is_perpetual, motifs};
pub(crate) use material::{MaterialGain, hangs_on, nothing_hangs};
pub(crate) use phase::{OPENING_PLIES, Phase};
pub(crate) use reason::{CheckKind, FileState, Reason, Sector};
pub(crate) use reasons::Reasons;
#[cfg(test)]
pub(crate) use rules::RULES;
pub(crate) use rules::{Tactic, findings};
pub(crate) use textbook::{Bridge, MatingForce, Technique, technique};
