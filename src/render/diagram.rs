//! A board for the terminal. Its marks are text, so they survive when `anstream` strips the colour.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::{BoardView, board::letter};

const HINTED: Style = AnsiColor::Green.on_default().bold();
const MOVED: Style = AnsiColor::Yellow.on_default().bold();
const FAINT: Style = Style::new().dimmed();

/// The likeliest piece is in `[ ]`, and the other squares of a move are in `( )`.
pub(crate) fn draw(board: &BoardView) -> String {
    let mut text = String::new();
    for row in 0..8 {
        let _ = write!(text, "  {FAINT}{}{FAINT:#} ", board.square_at(0, row).rank());
        for square in (0..8).map(|column| board.square_at(column, row)) {
            let piece = board.pieces[square as usize];
            let (style, [left, right]) = match piece {
                _ if board.heat.first().is_some_and(|heat| heat.square == square) => (HINTED, ['[', ']']),
                _ if board.arrow.or(board.last).is_some_and(|arrow| arrow.touches(square)) => (MOVED, ['(', ')']),
                None => (FAINT, [' ', ' ']),
                Some(_) => (Style::new(), [' ', ' ']),
            };
            let _ = write!(text, "{style}{left}{}{right}{style:#}", letter(piece));
        }
        text.push('\n');
    }
    let files: Vec<_> = (0..8).map(|column| board.square_at(column, 0).file().to_string()).collect();
    let _ = writeln!(text, "     {FAINT}{}{FAINT:#}", files.join("  "));
    text
}
