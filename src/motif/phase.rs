//! The three phases of a game.

use shakmaty::Role;

use crate::chess::Position;

/// Positions up to this ply count as the opening.
pub(crate) const OPENING_PLIES: u16 = 20;
/// With no more knights, bishops, rooks and queens than this on the board, it is an endgame.
const ENDGAME_PIECES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub(crate) fn of(position: &Position, ply: usize) -> Self {
        match (position.occupied() & !position.by_role(Role::Pawn) & !position.by_role(Role::King)).count() {
            ..=ENDGAME_PIECES => Self::Endgame,
            _ if ply < OPENING_PLIES.into() => Self::Opening,
            _ => Self::Middlegame,
        }
    }
}
