//! The rules of Othello. As in the paper, White moves first.

use std::fmt;

/// From 0 for a1, at the top left, to 63 for h8.
pub type Cell = usize;

pub const DIRECTIONS: [(isize, isize); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    White,
    Black,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    BoardFull,
    WipedOut,
    NoMoves,
}

#[derive(Clone, Copy)]
pub struct Board {
    pub cells: [Option<Side>; 64],
    pub turn: Side,
}

/// The cells in a direction, nearest first.
pub fn ray(cell: Cell, (down, right): (isize, isize)) -> impl Iterator<Item = Cell> {
    let within = |index: usize, step| index.checked_add_signed(step).filter(|&index| index < 8);
    std::iter::successors(Some(cell), move |&cell| Some(8 * within(cell / 8, down)? + within(cell % 8, right)?)).skip(1)
}

pub fn name(cell: Cell) -> String {
    format!("{}{}", char::from(b'a' + (cell % 8) as u8), cell / 8 + 1)
}

impl Board {
    pub fn new() -> Self {
        let mut cells = [None; 64];
        [cells[27], cells[28], cells[35], cells[36]] = [Side::Black, Side::White, Side::White, Side::Black].map(Some);
        Self { cells, turn: Side::White }
    }

    /// The discs that the mover would turn by playing on `cell`.
    pub fn flips(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        DIRECTIONS.into_iter().filter(move |_| self.cells[cell].is_none()).flat_map(move |direction| {
            let run = ray(cell, direction).take_while(|&next| self.cells[next] == Some(self.turn.other())).count();
            let is_closed = ray(cell, direction).nth(run).is_some_and(|end| self.cells[end] == Some(self.turn));
            ray(cell, direction).take(if is_closed { run } else { 0 })
        })
    }

    pub fn legal_cells(&self) -> Vec<Cell> {
        (0..64).filter(|&cell| self.flips(cell).next().is_some()).collect()
    }

    /// The board after a legal move, or after a pass.
    pub fn after(&self, played: Option<Cell>) -> Self {
        let mut next = Self { turn: self.turn.other(), ..*self };
        for cell in played.into_iter().flat_map(|cell| self.flips(cell).chain([cell])) {
            next.cells[cell] = Some(self.turn);
        }
        next
    }

    pub fn discs(&self, side: Side) -> i32 {
        self.cells.iter().filter(|&&held| held == Some(side)).count() as i32
    }

    pub fn ending(&self) -> Option<Ending> {
        let discs = [self.discs(Side::White), self.discs(Side::Black)];
        if discs[0] + discs[1] == 64 {
            Some(Ending::BoardFull)
        } else if discs.contains(&0) {
            Some(Ending::WipedOut)
        } else {
            (self.legal_cells().is_empty() && self.after(None).legal_cells().is_empty()).then_some(Ending::NoMoves)
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("  a b c d e f g h")?;
        for (cell, held) in self.cells.iter().enumerate() {
            if cell % 8 == 0 {
                write!(f, "\n{}", cell / 8 + 1)?;
            }
            write!(f, " {}", held.map_or('.', |side| if side == Side::White { 'W' } else { 'B' }))?;
        }
        Ok(())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BoardFull => "The board is full",
            Self::WipedOut => "One side has no disc left",
            Self::NoMoves => "Neither side can move",
        })
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A board with White to move, given by its first cells.
    pub fn board(cells: &str) -> Board {
        let held = |cell| {
            cells.chars().nth(cell).and_then(|symbol| "WB".find(symbol)).map(|index| [Side::White, Side::Black][index])
        };
        Board { cells: std::array::from_fn(held), turn: Side::White }
    }

    fn perft(board: &Board, depth: u32) -> usize {
        if depth == 0 {
            1
        } else {
            board.legal_cells().into_iter().map(|cell| perft(&board.after(Some(cell)), depth - 1)).sum()
        }
    }

    #[test]
    fn perft_matches() {
        assert_eq!([1, 2, 3, 4, 5, 6].map(|depth| perft(&Board::new(), depth)), [4, 12, 56, 244, 1396, 8200]);
    }

    #[test]
    fn a_game_ends_in_three_ways_but_not_on_one_pass() {
        let endings = ["WB".repeat(32), "WW".into(), "W.B".into(), "BW".into()].map(|cells| board(&cells).ending());
        assert_eq!(endings, [Some(Ending::BoardFull), Some(Ending::WipedOut), Some(Ending::NoMoves), None]);
        assert!(board("BW").legal_cells().is_empty());
    }
}
