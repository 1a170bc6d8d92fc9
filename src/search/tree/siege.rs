//! Telling when a king is in so much danger that the evaluation cannot be trusted.
//!
//! After a sacrifice the defender is far ahead in material, so every margin says to stop searching, right up to the
//! mate. Under siege the defender's position is therefore not taken on trust, and more of the attacker's checks are tried.

use shakmaty::{Color, attacks};

use crate::{chess::Position, search::params::*};

/// Whether a rook or queen is about, and the mover's king has more squares under fire than it has to flee to.
#[inline(always)]
pub(crate) fn is_besieged(position: &Position) -> bool {
    let around = attacks::king_attacks(position.king(position.turn()));
    let under_fire = (around & position.threats()).count() + usize::from(position.in_check());
    under_fire > flights(position).max(1) && (position.them() & position.straight_sliders()).any()
}

/// What stands in for the net's `centipawns` in a search for the `defender`'s mate.
#[inline(always)]
pub(super) fn mating_estimate(position: &Position, defender: Color, centipawns: i32) -> i32 {
    let freedom = if position.turn() == defender { flights(position) as i32 - mate_usual_flights() } else { 0 };
    centipawns / mate_eval_divisor() + mate_per_flight() * freedom
}

#[inline(always)]
pub(super) fn flights(position: &Position) -> usize {
    (attacks::king_attacks(position.king(position.turn())) & !position.us() & !position.threats()).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;

    #[test]
    fn a_siege_takes_heavy_pieces_and_a_cramped_king() {
        for (fen, expected) in [
            ("6k1/5p1p/6pQ/8/8/8/8/6K1 b", true),
            ("6k1/5ppp/8/8/8/8/8/Q5K1 b", false),
            ("8/8/8/4k3/8/8/8/3R2K1 b", false),
            ("6k1/5p1p/6pB/8/8/8/8/6K1 b", false),
        ] {
            assert_eq!(is_besieged(Game::from_fen(fen).unwrap().position()), expected, "{fen}");
        }
    }
}
