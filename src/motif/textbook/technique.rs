//! The methods of the textbook endings, and how their men are counted.

use shakmaty::{Bitboard, Color, Rank, Role, Square};

use crate::chess::Position;

/// From this many centipawns, the score agrees that an ending is won.
pub(super) const WINNING: i32 = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Technique {
    /// The king will catch the pawn. If that is the last, the game is drawn.
    EntersSquare {
        pawn: Square,
        draws: bool,
    },
    OutrunsKing {
        wins: bool,
    },
    TakesKeySquare,
    /// The first and the last of them.
    HeadsForKeySquares([Square; 2]),
    GuardsKeySquares,
    /// Réti's king, which goes for two things at once.
    ChasesBothPawns {
        own: Square,
        other: Square,
    },
    /// Against a rook's pawn, alone or with a bishop of the other colour.
    HoldsCorner {
        has_bishop: bool,
        is_there: bool,
    },
    Lucena(Bridge),
    /// Philidor's defence, before the pawn reaches its sixth rank and after.
    HoldsRank(Rank),
    GoesBehind,
    ChecksFromBehind,
    Mates(MatingForce),
}

/// The steps of the win in Lucena's position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bridge {
    DrivesKingAway,
    Builds,
    StepsOut,
    Shields,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MatingForce {
    Queen,
    Rook,
    /// Two of these.
    Ladder,
    Bishops,
    /// The mate is in one of these corners.
    BishopAndKnight([Square; 2]),
}

/// Whether `side` has just these men beside its king, from the pawn up.
pub(super) fn has_only(position: &Position, side: Color, roles: &[Role]) -> bool {
    position.by_color(side).count() == roles.len() + 1
        && roles
            .iter()
            .all(|&role| position.pieces(side, role).count() == roles.iter().filter(|&&own| own == role).count())
}

/// Whether there is nothing on the board but kings, pawns and these.
pub(super) fn has_at_most(position: &Position, roles: &[Role]) -> bool {
    let allowed =
        roles.iter().chain(&[Role::King, Role::Pawn]).fold(Bitboard::EMPTY, |all, &role| all | position.by_role(role));
    position.occupied() == allowed
}

pub(super) fn queening_square(side: Color, pawn: Square) -> Square {
    Square::from_coords(pawn.file(), (!side).backrank())
}

/// Whether the fifty-move rule leaves so many `moves` more.
pub(super) fn has_time_for(position: &Position, moves: usize) -> bool {
    position.halfmoves() + 2 * moves <= 100
}
