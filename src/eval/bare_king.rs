//! Against a bare king every position is won, so the net's output is flat. This slopes it towards the mate.

use shakmaty::{Bitboard, Role, Square};

use crate::chess::Position;

const PER_STEP_TO_CORNER: i32 = 40;
const PER_STEP_BETWEEN_KINGS: i32 = 20;

/// Centipawns for the mover: the bare king should be near a corner, and the other king near it.
#[inline(always)]
pub(super) fn mating_drive(position: &Position) -> i32 {
    let winner = match (position.us().more_than_one(), position.them().more_than_one()) {
        (true, false) => position.turn(),
        (false, true) => !position.turn(),
        _ => return 0,
    };
    let hunter = position.king(winner);
    let prey = position.king(!winner);
    let bishops = position.by_role(Role::Bishop);
    let (file, rank) = (prey.file() as i32, prey.rank() as i32);
    let cornered = if position.straight_sliders().any() || bishops.more_than_one() {
        (2 * file - 7).abs() / 2 + (2 * rank - 7).abs() / 2
    } else if bishops.any() && position.by_role(Role::Knight).any() {
        // Only a corner of the bishop's colour will do.
        2 * if bishops.is_subset(Bitboard::DARK_SQUARES) { (file + rank - 7).abs() } else { (file - rank).abs() }
    } else {
        return 0;
    };
    let drive = PER_STEP_TO_CORNER * cornered + PER_STEP_BETWEEN_KINGS * (14 - steps(hunter, prey));
    if winner == position.turn() { drive } else { -drive }
}

#[inline(always)]
fn steps(from: Square, to: Square) -> i32 {
    (from.file().distance(to.file()) + from.rank().distance(to.rank())) as i32
}
