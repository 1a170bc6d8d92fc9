//! Counting the move tree, the standard test of move generation.

use super::Position;

/// The number of move sequences of exactly `depth` plies.
pub(crate) fn perft(position: &Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.legal_moves().len() as u64,
        _ => position.legal_moves().iter().map(|&mv| perft(&position.after(mv), depth - 1)).sum(),
    }
}
