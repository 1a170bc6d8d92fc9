//! Positions to and from shakmaty, which validates them.

use std::num::NonZeroU32;

use shakmaty::{
    Board, ByColor, ByRole, CastlingMode, Chess, Color, EnPassantMode, Position as _, PositionError,
    PositionErrorKinds, Setup,
    fen::{Fen, LossyFenError},
};

use super::{Position, Slot};

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN {fen:?}: {cause}")]
pub struct FenError {
    fen: String,
    cause: String,
}

/// Reads a FEN, Shredder-FEN or X-FEN; missing trailing fields take their usual values.
pub(super) fn parse(text: &str) -> Result<Setup, FenError> {
    let error = |cause: String| FenError { fen: text.chars().take(120).collect(), cause };
    let fields = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let setup = Fen::from_ascii(fields.as_bytes()).map_err(|cause| error(cause.to_string()))?.into_setup();
    if setup.pockets.is_some() || setup.remaining_checks.is_some() {
        return Err(error("it belongs to a chess variant".into()));
    }
    let chess = validate(setup).map_err(|cause| error(cause.into()))?;
    Ok(chess.to_setup(EnPassantMode::Legal))
}

/// Accepts composed positions, and drops castling and en passant rights that the board rules out.
fn validate(setup: Setup) -> Result<Chess, &'static str> {
    if Color::ALL.iter().any(|&color| setup.board.by_color(color).count() > Slot::COUNT) {
        return Err("too much material: a side has more than 16 pieces");
    }
    let checked = setup
        .position::<Chess>(CastlingMode::Chess960)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_too_much_material)
        .or_else(PositionError::ignore_impossible_check);
    checked.map_err(|error| {
        let causes = [
            (PositionErrorKinds::EMPTY_BOARD, "the board is empty"),
            (PositionErrorKinds::MISSING_KING, "a king is missing"),
            (PositionErrorKinds::TOO_MANY_KINGS, "a side has more than one king"),
            (PositionErrorKinds::PAWNS_ON_BACKRANK, "a pawn stands on the first or last rank"),
            (PositionErrorKinds::OPPOSITE_CHECK, "the side that is not to move is in check"),
        ];
        let cause = causes.into_iter().find(|&(kind, _)| error.kinds().contains(kind));
        cause.map_or("the position is illegal", |(_, cause)| cause)
    })
}

impl Position {
    pub(super) fn to_setup(self, fullmoves: NonZeroU32) -> Setup {
        let by_role = ByRole::new_with(|role| self.by_role(role));
        let by_color = ByColor::new_with(|color| self.by_color(color));
        Setup {
            board: Board::try_from_bitboards(by_role, by_color).unwrap_or_else(|_| Board::empty()),
            turn: self.turn(),
            castling_rights: self.castling_rooks(),
            ep_square: self.en_passant(),
            halfmoves: self.halfmoves() as u32,
            fullmoves,
            ..Setup::empty()
        }
    }

    pub(super) fn fen(self, fullmoves: NonZeroU32) -> String {
        Fen::try_from_setup(self.to_setup(fullmoves)).unwrap_or_else(LossyFenError::ignore).to_string()
    }

    /// The same position for shakmaty's tablebases.
    pub(crate) fn to_chess(self) -> Chess {
        validate(self.to_setup(NonZeroU32::MIN)).expect("legal moves keep a valid position valid")
    }
}
