//! Working an accumulator out afresh, from the last position that was seen in the same perspective.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Color, Role};

use super::{Nnue, Perspective};
use crate::{
    chess::{Position, piece_index},
    net::{Block, adjust_row},
};

/// For each perspective, a board and its accumulator.
pub(super) struct RefreshCache {
    boards: [[Bitboard; 12]; Perspective::COUNT],
    accumulators: Vec<Block>,
}

impl RefreshCache {
    pub(super) fn new(net: &Nnue) -> Self {
        Self {
            boards: [[Bitboard::EMPTY; 12]; Perspective::COUNT],
            accumulators: net.bias().repeat(Perspective::COUNT),
        }
    }

    #[inline(always)]
    pub(super) fn accumulator(&mut self, net: &Nnue, position: &Position, perspective: Perspective) -> &[Block] {
        let board = &mut self.boards[perspective.index()];
        let [mut added, mut removed] = [const { ArrayVec::<u16, 64>::new_const() }; 2];
        for color in Color::ALL {
            for role in Role::ALL {
                let now = position.pieces(color, role);
                let before = std::mem::replace(&mut board[piece_index(role.of(color))], now);
                for square in now & !before {
                    added.push(perspective.feature(role.of(color), square) as u16);
                }
                for square in before & !now {
                    removed.push(perspective.feature(role.of(color), square) as u16);
                }
            }
        }
        let sum = &mut self.accumulators[perspective.index() * net.blocks()..][..net.blocks()];
        adjust_row(sum, net.hidden(), &added, &removed);
        sum
    }
}
