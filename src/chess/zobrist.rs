//! Hash keys for positions.

use std::ops::{BitXor, BitXorAssign};

use shakmaty::{Bitboard, Piece, Role, Square};

/// 0 for a pawn, up to 5 for a king.
#[inline(always)]
pub(crate) const fn role_index(role: Role) -> usize {
    role as usize - 1
}

/// 0 to 11.
#[inline(always)]
pub(crate) const fn piece_index(piece: Piece) -> usize {
    piece.color as usize * 6 + role_index(piece.role)
}

/// A Zobrist hash of a position, or of some of its pieces.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Key(pub(crate) u64);

const CASTLING_ROW: usize = 12;
const EN_PASSANT_ROW: usize = 13;

static KEYS: [[Key; 64]; 14] = {
    let mut keys = [[Key(0); 64]; 14];
    let mut index = 0;
    while index < 14 * 64 {
        keys[index / 64][index % 64] = Key::numbered(index as u64 + 1);
        index += 1;
    }
    keys
};

impl Key {
    pub(crate) const BLACK_TO_MOVE: Self = Self::numbered(1 << 16);

    /// The `SplitMix64` sequence, which a `const` can compute.
    pub(crate) const fn numbered(number: u64) -> Self {
        let mut bits = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// The same on every platform and in every release, unlike the standard library's hashers.
    pub(crate) fn hash(seed: u64, values: impl IntoIterator<Item = u64>) -> u64 {
        values.into_iter().fold(seed, |hash, value| Self::numbered(hash ^ value).0)
    }

    #[inline(always)]
    pub(super) fn piece(piece: Piece, square: Square) -> Self {
        KEYS[piece_index(piece)][square as usize]
    }

    /// What a move that captures nothing does to a position's key, rights aside.
    #[inline(always)]
    pub(crate) fn of_move(piece: Piece, from: Square, to: Square) -> Self {
        Self::BLACK_TO_MOVE ^ Self::piece(piece, from) ^ Self::piece(piece, to)
    }

    #[inline(always)]
    pub(super) fn castling(rooks: Bitboard) -> Self {
        rooks.into_iter().fold(Self(0), |key, rook| key ^ KEYS[CASTLING_ROW][rook as usize])
    }

    #[inline(always)]
    pub(super) fn en_passant(square: Square) -> Self {
        KEYS[EN_PASSANT_ROW][square as usize]
    }
}

impl BitXor for Key {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitXorAssign for Key {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}
