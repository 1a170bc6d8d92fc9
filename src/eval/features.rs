//! The evaluation's inputs, for both training and play.

use shakmaty::{Color, File, Piece, Square};

use crate::chess::role_index;

/// Own or enemy, times role, times square.
pub(crate) const FEATURES: usize = 2 * 6 * 64;
pub(crate) const OUTPUT_BUCKETS: usize = 8;

/// Each stage of the game, told by the number of pieces, has output weights of its own.
#[inline(always)]
pub(crate) fn output_bucket(pieces: usize) -> usize {
    (pieces.saturating_sub(1) / 4).min(OUTPUT_BUCKETS - 1)
}

/// The board as one side sees it: its own men at the bottom, and its king on the right-hand half.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Perspective {
    color: Color,
    flip: u8,
}

impl Perspective {
    #[inline(always)]
    pub(crate) fn new(color: Color, king: Square) -> Self {
        Self { color, flip: color.fold_wb(0, 56) | if king.file() < File::E { 7 } else { 0 } }
    }

    #[inline(always)]
    pub(crate) fn feature(self, piece: Piece, square: Square) -> usize {
        (usize::from(piece.color != self.color) * 6 + role_index(piece.role)) * 64
            + usize::from(square as u8 ^ self.flip)
    }
}
