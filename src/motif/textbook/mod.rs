//! The endings that every course teaches, and the idea of a move in them.
//!
//! A result is claimed only where king and pawn against king is solved, or where the theory and the search's score agree.

mod mates;
mod pawns;
mod rooks;
mod technique;
#[cfg(test)]
mod tests;

pub(super) use pawns::outside_passer;
pub(super) use rooks::{behind_pawn, cuts_off};
pub(crate) use technique::{Bridge, MatingForce, Technique};

use super::MoveFacts;

const RULES: [fn(&MoveFacts) -> Option<Technique>; 7] =
    [mates::basic_mate, rooks::lucena, rooks::philidor, pawns::corner, pawns::reti, pawns::square, pawns::key_squares];

/// The method that the move follows, in an ending that has one.
pub(crate) fn technique(facts: &MoveFacts) -> Option<Technique> {
    let is_quiet = facts.victim.is_none() && facts.played.promotion().is_none();
    (is_quiet && !facts.after.legal_moves().is_empty()).then(|| RULES.iter().find_map(|rule| rule(facts)))?
}
