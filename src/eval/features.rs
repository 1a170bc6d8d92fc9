//! The evaluation's inputs, for both training and play.

use shakmaty::{Color, File, Piece, Square};

use crate::chess::role_index;

/// Own or enemy, times role, times square. Each king bucket has this many rows.
pub(crate) const FEATURES: usize = 2 * 6 * 64;
pub(crate) const OUTPUT_BUCKETS: usize = 8;
pub(crate) const MAX_KING_BUCKETS: usize = 8;

/// By the king's rank, then for the centre files and the wing. A net with half as many buckets joins neighbouring numbers.
const KING_BUCKETS: [[u8; 2]; 8] = [[0, 2], [1, 3], [4, 5], [4, 5], [6, 7], [6, 7], [6, 7], [6, 7]];

/// Each stage of the game, told by the number of pieces, has output weights of its own.
#[inline(always)]
pub(crate) fn output_bucket(pieces: usize) -> usize {
    (pieces.saturating_sub(1) / 4).min(OUTPUT_BUCKETS - 1)
}

/// The board as one side sees it: its own men at the bottom, and its king on the right-hand half, in one of a few buckets.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Perspective {
    color: Color,
    flip: u8,
    bucket: u8,
}

impl Perspective {
    pub(super) const COUNT: usize = 4 * MAX_KING_BUCKETS;

    /// For a net with 1, 2, 4 or 8 `king_buckets`.
    #[inline(always)]
    pub(crate) fn new(color: Color, king: Square, king_buckets: usize) -> Self {
        let flip = color.fold_wb(0, 56) | if king.file() < File::E { 7 } else { 0 };
        let seen = usize::from(king as u8 ^ flip);
        let finest = usize::from(KING_BUCKETS[seen / 8 % 8][seen / 2 % 2]);
        Self { color, flip, bucket: (finest * king_buckets / MAX_KING_BUCKETS) as u8 }
    }

    /// Below [`Self::COUNT`].
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        4 * usize::from(self.bucket) + 2 * self.color as usize + usize::from(self.flip & 1)
    }

    /// The piece's row of the hidden layer.
    #[inline(always)]
    pub(crate) fn feature(self, piece: Piece, square: Square) -> usize {
        FEATURES * usize::from(self.bucket) + self.placement(piece, square)
    }

    /// The same within the bucket. The side's own pieces have the first half.
    #[inline(always)]
    pub(super) fn placement(self, piece: Piece, square: Square) -> usize {
        (usize::from(piece.color != self.color) * 6 + role_index(piece.role)) * 64
            + usize::from(square as u8 ^ self.flip)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_buckets_are_those_that_stored_nets_have() {
        let buckets = |color, king| [1, 2, 4, 8].map(|count| Perspective::new(color, king, count).bucket);
        assert_eq!(buckets(Color::White, Square::E1), [0, 0, 0, 0]);
        assert_eq!(buckets(Color::Black, Square::B8), [0, 0, 1, 2]);
        assert_eq!(buckets(Color::White, Square::H2), [0, 0, 1, 3]);
        assert_eq!(buckets(Color::Black, Square::C5), [0, 1, 2, 4]);
        assert_eq!(buckets(Color::White, Square::A5), [0, 1, 3, 7]);
    }
}
