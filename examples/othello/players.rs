//! Inference: choosing a move from the priorities, with or without looking ahead.

use std::cmp::Reverse;

use fastrand::Rng;
use touchmove::reference::{GameState, alpha_beta};

use crate::{
    board::{Board, Cell, Side},
    priorities,
};

/// How many of the best-priority cells the look-ahead tries at each turn.
const WIDTH: usize = 5;
/// What a disc is worth on a cell of each initial priority.
const WORTH: [i32; 6] = [40, 4, 2, 1, -2, -8];
const WIN: i32 = 10_000;

/// The legal cells by priority, then by discs gained, then at random.
pub fn expert(board: &Board, rng: &mut Rng) -> Option<Cell> {
    let mut cells = board.legal_cells();
    rng.shuffle(&mut cells);
    cells.into_iter().min_by_key(|&cell| rank(board, cell))
}

fn rank(board: &Board, cell: Cell) -> (u8, Reverse<usize>) {
    (priorities::current(board, cell), Reverse(board.flips(cell).count()))
}

pub fn look_ahead(board: &Board, depth: u32) -> Option<Cell> {
    alpha_beta(board, depth).best.flatten()
}

/// White is Max, and a pass is a move.
impl GameState for Board {
    type Move = Option<Cell>;

    fn is_max_to_move(&self) -> bool {
        self.turn == Side::White
    }

    fn moves(&self) -> Vec<Option<Cell>> {
        let mut cells = self.legal_cells();
        if cells.is_empty() && self.ending().is_none() {
            return vec![None];
        }
        cells.sort_by_cached_key(|&cell| rank(self, cell));
        cells.into_iter().take(WIDTH).map(Some).collect()
    }

    fn after(&self, played: Option<Cell>) -> Self {
        Board::after(self, played)
    }

    fn value(&self) -> i32 {
        if self.ending().is_some() {
            return WIN * (self.discs(Side::White) - self.discs(Side::Black));
        }
        let worth = |cell: Cell| {
            let worth = WORTH[usize::from(priorities::initial(cell)) - 1];
            self.cells[cell].map_or(0, |side| if side == Side::White { worth } else { -worth })
        };
        (0..64).map(worth).sum()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::tests::board;

    #[test]
    fn the_expert_goes_by_priority_then_by_discs_then_by_chance() {
        let choices =
            |board: Board| (0..40).filter_map(|seed| expert(&board, &mut Rng::with_seed(seed))).collect::<HashSet<_>>();
        assert_eq!(choices(board(".BW..............WBBB")), [0].into());
        assert_eq!(choices(board(&format!("{:.>20}{:.>25}", "BW", "BBW"))), [41].into());
        assert_eq!(choices(Board::new()).len(), 4);
    }
}
