//! Tic-tac-toe on the library's textbook searches: `cargo run --example tic_tac_toe -- --help`.

use std::{
    fmt,
    io::{self, Write},
};

use clap::Parser;
use touchmove::reference::{GameState, alpha_beta, minimax};

const LINES: [[usize; 3]; 8] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
/// More than any count of open lines.
const WIN: i32 = 100;

/// Play tic-tac-toe against alpha-beta, and see how many nodes it saves over minimax
#[derive(Parser)]
struct Args {
    /// Your mark. X moves first
    #[arg(long, value_enum, default_value = "x", ignore_case = true)]
    play: Mark,
    /// How many moves the computer looks ahead before it counts open lines
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u32).range(1..=9))]
    depth: u32,
}

/// X is Max.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Mark {
    X,
    O,
}

#[derive(Clone, Copy, Default)]
struct Board([Option<Mark>; 9]);

impl Board {
    fn empty_cells(self) -> Vec<usize> {
        (0..9).filter(|&cell| self.0[cell].is_none()).collect()
    }

    fn turn(self) -> Mark {
        if self.empty_cells().len() % 2 == 1 { Mark::X } else { Mark::O }
    }

    fn winner(self) -> Option<Mark> {
        let owns = |mark, line: &[usize; 3]| line.iter().all(|&cell| self.0[cell] == Some(mark));
        [Mark::X, Mark::O].into_iter().find(|&mark| LINES.iter().any(|line| owns(mark, line)))
    }

    /// The lines in which the other player has no mark.
    fn open_lines(self, mark: Mark) -> i32 {
        LINES.iter().filter(|line| line.iter().all(|&cell| self.0[cell].is_none_or(|held| held == mark))).count() as i32
    }
}

impl GameState for Board {
    type Move = usize;

    fn is_max_to_move(&self) -> bool {
        self.turn() == Mark::X
    }

    fn moves(&self) -> Vec<usize> {
        if self.winner().is_some() { Vec::new() } else { self.empty_cells() }
    }

    fn after(&self, cell: usize) -> Self {
        let mut next = *self;
        next.0[cell] = Some(self.turn());
        next
    }

    /// A quick win is worth more than a slow one.
    fn value(&self) -> i32 {
        let win = WIN + self.empty_cells().len() as i32;
        match self.winner() {
            Some(Mark::X) => win,
            Some(Mark::O) => -win,
            None => self.open_lines(Mark::X) - self.open_lines(Mark::O),
        }
    }
}

/// An empty cell shows its number.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, held) in self.0.iter().enumerate() {
            let symbol = held.map_or((cell + 1).to_string(), |mark| format!("{mark:?}"));
            write!(f, " {symbol}{}", if cell % 3 == 2 { "\n" } else { "" })?;
        }
        Ok(())
    }
}

fn main() -> io::Result<()> {
    let args = Args::parse();
    let mut board = Board::default();
    let mut out = io::stdout();
    let mut lines = io::stdin().lines();
    while !board.moves().is_empty() {
        if board.turn() == args.play {
            writeln!(out, "{board}Your cell:")?;
            let Some(line) = lines.next().transpose()? else { return Ok(()) };
            match board.moves().into_iter().find(|cell| (cell + 1).to_string() == line.trim()) {
                Some(cell) => board = board.after(cell),
                None => writeln!(out, "{:?} is not the number of an empty cell.", line.trim())?,
            }
        } else {
            let full = minimax(&board, args.depth);
            let pruned = alpha_beta(&board, args.depth);
            let Some(cell) = pruned.best else { break };
            writeln!(
                out,
                "I take {}. Minimax visits {} nodes, and alpha-beta {}.",
                cell + 1,
                full.nodes,
                pruned.nodes
            )?;
            board = board.after(cell);
        }
    }
    writeln!(out, "{board}{}", board.winner().map_or("A draw.".into(), |mark| format!("{mark:?} wins.")))
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    /// Whether any play by the other side beats the computer from here.
    fn can_lose(board: Board, computer: Mark, depth: u32) -> bool {
        match alpha_beta(&board, depth).best {
            None => board.winner().is_some_and(|winner| winner != computer),
            Some(best) if board.turn() == computer => can_lose(board.after(best), computer, depth),
            Some(_) => board.moves().into_iter().any(|cell| can_lose(board.after(cell), computer, depth)),
        }
    }

    #[test]
    fn at_full_depth_it_never_loses() {
        assert!(!can_lose(Board::default(), Mark::X, 9) && !can_lose(Board::default(), Mark::O, 9));
        assert!(can_lose(Board::default(), Mark::O, 1));
    }

    #[test]
    fn open_lines_favour_the_centre_and_minimax_visits_the_whole_tree() {
        assert_eq!([4, 0, 1].map(|cell| Board::default().after(cell).value()), [4, 3, 2]);
        assert_eq!(minimax(&Board::default(), 9).nodes, 549_945);
    }

    /// Two plies of three moves each, which notes the leaves that are valued.
    struct Tree<'a>(Vec<usize>, &'a RefCell<Vec<i32>>);

    impl GameState for Tree<'_> {
        type Move = usize;

        fn is_max_to_move(&self) -> bool {
            self.0.is_empty()
        }

        fn moves(&self) -> Vec<usize> {
            vec![0, 1, 2]
        }

        fn after(&self, branch: usize) -> Self {
            Self([&self.0[..], &[branch]].concat(), self.1)
        }

        fn value(&self) -> i32 {
            let leaf = [[3, 12, 8], [2, 4, 6], [14, 5, 2]][self.0[0]][self.0[1]];
            self.1.borrow_mut().push(leaf);
            leaf
        }
    }

    #[test]
    fn the_papers_tree_is_pruned_after_the_leaf_of_2() {
        let seen = RefCell::default();
        let solution = alpha_beta(&Tree(Vec::new(), &seen), 2);
        assert_eq!((solution.value, solution.best), (3, Some(0)));
        assert_eq!(seen.take(), [3, 12, 8, 2, 14, 5, 2]);
    }
}
