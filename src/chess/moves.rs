//! A move packed into sixteen bits.

use std::num::NonZeroU16;

use arrayvec::ArrayString;
use shakmaty::{CastlingMode, CastlingSide, File, Role, Square};

/// A move of the position that it came from. [`Game`](crate::Game) reads and spells moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{}", self.uci(CastlingMode::Chess960))]
pub struct Move(NonZeroU16);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum MoveKind {
    Normal,
    EnPassant,
    /// Stored as king-takes-rook, which is unambiguous in Chess960 too.
    Castle,
    Promotion(Role),
}

const TO_SHIFT: u32 = 6;
const KIND_SHIFT: u32 = 12;
/// Set in every move, so that `Option<Move>` needs no more room.
const PRESENT: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();

impl Move {
    #[inline(always)]
    pub(crate) fn new(from: Square, to: Square, kind: MoveKind) -> Self {
        let kind = match kind {
            MoveKind::Normal => 0,
            MoveKind::EnPassant => 1,
            MoveKind::Castle => 2,
            MoveKind::Promotion(role) => 2 + role as u16,
        };
        Self(PRESENT | (from as u16 | (to as u16) << TO_SHIFT | kind << KIND_SHIFT))
    }

    /// The square that the moving piece leaves.
    #[inline(always)]
    pub fn from(self) -> Square {
        Square::new(u32::from(self.bits() & 63))
    }

    /// The square that the move aims at; for castling, the rook's.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square::new(u32::from(self.bits() >> TO_SHIFT & 63))
    }

    /// What a pawn promotes to.
    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        match self.kind() {
            MoveKind::Promotion(role) => Some(role),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn kind(self) -> MoveKind {
        match self.bits() >> KIND_SHIFT & 7 {
            0 => MoveKind::Normal,
            1 => MoveKind::EnPassant,
            4 => MoveKind::Promotion(Role::Knight),
            5 => MoveKind::Promotion(Role::Bishop),
            6 => MoveKind::Promotion(Role::Rook),
            7 => MoveKind::Promotion(Role::Queen),
            _ => MoveKind::Castle,
        }
    }

    #[inline(always)]
    pub(crate) fn is_castle(self) -> bool {
        self.kind() == MoveKind::Castle
    }

    pub(crate) fn castling_side(self) -> Option<CastlingSide> {
        self.is_castle().then(|| CastlingSide::from_king_side(self.to() > self.from()))
    }

    /// Where the moving piece ends up: unlike [`Self::to`], the king's square for castling.
    #[inline(always)]
    pub(crate) fn landing(self) -> Square {
        if self.is_castle() { self.castled(File::G, File::C) } else { self.to() }
    }

    /// Where the rook ends up if this is castling.
    #[inline(always)]
    pub(crate) fn rook_landing(self) -> Square {
        self.castled(File::F, File::D)
    }

    #[inline(always)]
    fn castled(self, king_side: File, queen_side: File) -> Square {
        let file = if self.to() > self.from() { king_side } else { queen_side };
        Square::from_coords(file, self.from().rank())
    }

    /// The square on which the pawn taken en passant stands.
    #[inline(always)]
    pub(crate) fn en_passant_victim(self) -> Square {
        Square::from_coords(self.to().file(), self.from().rank())
    }

    /// The second square of the move as coordinate notations write it.
    pub(crate) fn written_to(self, mode: CastlingMode) -> Square {
        match mode {
            CastlingMode::Standard => self.landing(),
            CastlingMode::Chess960 => self.to(),
        }
    }

    pub(crate) fn uci(self, mode: CastlingMode) -> ArrayString<5> {
        let mut text = ArrayString::new();
        for square in [self.from(), self.written_to(mode)] {
            text.push(square.file().char());
            text.push(square.rank().char());
        }
        if let Some(role) = self.promotion() {
            text.push(role.char());
        }
        text
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u16 {
        self.0.get()
    }

    /// The inverse of [`Self::bits`]; zero is no move.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }
}

/// Why a written move could not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a move in any notation that we read.
    #[error("unreadable move {0:?}")]
    Unreadable(String),
    /// No legal move fits the text.
    #[error("illegal move {0:?}")]
    Illegal(String),
    /// More than one legal move fits the text.
    #[error("ambiguous move {0:?}: more than one legal move fits it")]
    Ambiguous(String),
}
