//! The expert's knowledge: how desirable each cell is, from 1 for the best to 6.

use crate::board::{Board, Cell, DIRECTIONS, ray};

/// A quarter of the paper's figure 5.4, whose edge and fourth row are legible. The rest follows its section 4: the
/// ring inside the edge gives the edge away, most of all beside a corner. The ring inside that tempts the opponent to.
const QUARTER: [[u8; 4]; 4] = [[1, 6, 2, 2], [6, 6, 5, 5], [2, 5, 3, 4], [2, 5, 4, 4]];
const CORNERS: [Cell; 4] = [0, 7, 56, 63];
pub const WORST: u8 = 6;

pub fn initial(cell: Cell) -> u8 {
    let fold = |index: usize| index.min(7 - index);
    QUARTER[fold(cell / 8)][fold(cell % 8)]
}

/// The priority of an empty cell for the mover, as the corner and edge moves so far have changed it.
pub fn current(board: &Board, cell: Cell) -> u8 {
    let neighbour = |direction| ray(cell, direction).next();
    let mut neighbours = DIRECTIONS.into_iter().filter_map(neighbour);
    if CORNERS.contains(&cell)
        || neighbours.any(|next| CORNERS.contains(&next) && board.cells[next] == Some(board.turn))
    {
        return 1;
    }
    let along_edge = match (cell / 8, cell % 8) {
        (0 | 7, _) => [(0, 1), (0, -1)],
        (_, 0 | 7) => [(1, 0), (-1, 0)],
        _ => return initial(cell),
    };
    // Beside one enemy disc on an edge, ours would be turned at once. Between two it is safe.
    let enemies =
        along_edge.into_iter().filter_map(neighbour).filter(|&next| board.cells[next] == Some(board.turn.other()));
    if enemies.count() == 1 { initial(cell).max(WORST - 1) } else { initial(cell) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::tests::board;

    #[test]
    fn corner_and_edge_moves_change_the_priorities() {
        let top_row = |cells| (0..8).map(|cell| current(&board(cells), cell)).collect::<Vec<_>>();
        assert_eq!(top_row(""), [1, 6, 2, 2, 2, 2, 6, 1]);
        assert_eq!([1, 8, 9].map(|cell| current(&board("W"), cell)), [1; 3]);
        assert_eq!([current(&board("B"), 9), top_row("..B")[3], top_row("..B.B")[3]], [6, 5, 2]);
    }
}
