//! What the search makes of a poor hint.

use crate::{chess::Game, samples::Correction};

/// `game 1, ply 8: the bishop on f8 scores -0.60, and is corrected to Nxe4 (6654), +0.12`
pub(crate) fn correction(number: u64, Correction { situation, ply, hint, best, pieces }: &Correction) -> String {
    let game = Game::at(&situation.position);
    format!(
        "game {number}, ply {}: the {} scores {}, and is corrected to {} ({}), {}",
        u32::from(*ply) + 1,
        hint.pieces()[0],
        pieces[0].1,
        game.san(best.0),
        game.numeric(best.0),
        best.1
    )
}
