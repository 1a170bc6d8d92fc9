//! Positions to and from shakmaty, which validates them.

use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, CastlingMode, Chess, Color, EnPassantMode, File, Position as _, PositionError,
    PositionErrorKinds, Setup, Square,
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

/// Castling rights that a FEN gave and the board rules out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a castling right in {0:?} is dropped, as its king or rook is not at home")]
pub(crate) struct DroppedCastling(String);

/// The operations by which an EPD line is known even without its semicolon.
const OPCODES: [&str; 8] = ["bm", "am", "id", "dm", "ce", "c0", "hmvc", "fmvn"];

/// Reads a FEN, Shredder-FEN, X-FEN or EPD line; missing trailing fields take their usual values.
///
/// `KQkq` stand for the standard squares only, unless `mode` or the FEN itself says that this is Chess960.
pub(super) fn parse(text: &str, mode: CastlingMode) -> Result<(Setup, Option<DroppedCastling>), FenError> {
    let error = |cause: String| FenError { fen: text.chars().take(120).collect(), cause };
    let fields = fen_fields(text);
    let mut setup =
        Fen::from_ascii(fields.join(" ").as_bytes()).map_err(|cause| error(cause.to_string()))?.into_setup();
    if setup.pockets.is_some() || setup.remaining_checks.is_some() {
        return Err(error("it belongs to a chess variant".into()));
    }
    let letters = fields.get(2).copied().unwrap_or("-");
    let names_files = letters.contains(|letter: char| matches!(letter.to_ascii_lowercase(), 'a'..='h'));
    let claimed = setup.castling_rights;
    if !mode.is_chess960() && !names_files && !is_starting_array(&setup.board) {
        setup.castling_rights &= standard_rights(&setup.board);
    }
    let setup = validate(setup).map_err(|cause| error(cause.into()))?.to_setup(EnPassantMode::Legal);
    let dropped = (setup.castling_rights != claimed).then(|| DroppedCastling(letters.into()));
    Ok((setup, dropped))
}

/// The fields without any EPD operations, of which `hmvc` and `fmvn` give the counters.
fn fen_fields(text: &str) -> Vec<&str> {
    let mut fields: Vec<&str> = text.split(';').next().unwrap_or_default().split_whitespace().collect();
    let is_opcode =
        |word: &&str| if text.contains(';') { word.starts_with(char::is_alphabetic) } else { OPCODES.contains(word) };
    if let Some(counters) = fields.iter().skip(4).position(is_opcode) {
        fields.truncate(4 + counters);
    }
    if fields.len() == 4 {
        let words = || text.split([' ', '\t', ';']).filter(|word| !word.is_empty());
        let operand =
            |opcode| words().skip_while(|&word| word != opcode).nth(1).filter(|word| word.parse::<u32>().is_ok());
        fields.extend([operand("hmvc").unwrap_or("0"), operand("fmvn").unwrap_or("1")]);
    }
    fields
}

/// The corner rooks whose king is on the e-file.
fn standard_rights(board: &Board) -> Bitboard {
    let at_home = |color: Color| board.by_piece(color.king()).contains(Square::from_coords(File::E, color.backrank()));
    let ranks =
        Color::ALL.into_iter().filter(|&color| at_home(color)).map(|color| Bitboard::from_rank(color.backrank()));
    ranks.fold(Bitboard::EMPTY, |all, rank| all | rank) & Bitboard::CORNERS
}

/// Whether the board is one of Chess960's before the first move, when no king can have moved.
fn is_starting_array(board: &Board) -> bool {
    let mirrored = |square: Square| board.role_at(square) == board.role_at(square.flip_vertical());
    board.occupied() == Bitboard(0xffff_0000_0000_ffff) && board.occupied().into_iter().all(mirrored)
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

    /// Castling rights are given by file where `KQkq` would be read as standard chess's.
    pub(super) fn fen(self, fullmoves: NonZeroU32) -> String {
        let setup = self.to_setup(fullmoves);
        let is_plain =
            setup.castling_rights.is_subset(standard_rights(&setup.board)) || is_starting_array(&setup.board);
        let fen = Fen::try_from_setup(setup).unwrap_or_else(LossyFenError::ignore).to_string();
        if is_plain {
            return fen;
        }
        let files =
            |color: Color| (self.castling_rooks() & color.backrank()).into_iter().rev().map(|rook| rook.file().char());
        let rights: String =
            files(Color::White).map(|file| file.to_ascii_uppercase()).chain(files(Color::Black)).collect();
        let mut fields: Vec<&str> = fen.split(' ').collect();
        fields[2] = &rights;
        fields.join(" ")
    }

    /// The same position for shakmaty's tablebases.
    pub(crate) fn to_chess(self) -> Chess {
        validate(self.to_setup(NonZeroU32::MIN)).expect("legal moves keep a valid position valid")
    }
}
