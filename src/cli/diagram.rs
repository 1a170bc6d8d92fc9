//! A board for the terminal. Its marks are text, so they survive when `anstream` strips the colour.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use shakmaty::{Color, File, Piece, Rank, Square};

use crate::chess::{Game, Move};

const HINTED: Style = AnsiColor::Green.on_default().bold();
const MOVED: Style = AnsiColor::Yellow.on_default().bold();
const FAINT: Style = Style::new().dimmed();

/// The hinted piece is in `[ ]`, and the other squares of the move are in `( )`.
pub(super) fn draw(game: &Game, bottom: Color, hinted: Option<Square>, best: Option<Move>) -> String {
    let (mut text, files) = (String::new(), File::ALL.map(|file| bottom.fold_wb(file, file.flip_horizontal())));
    for rank in Rank::ALL.into_iter().rev().map(|rank| bottom.relative_rank(rank)) {
        let _ = write!(text, "  {FAINT}{rank}{FAINT:#} ");
        for square in files.map(|file| Square::from_coords(file, rank)) {
            let symbol = game.piece_at(square).map_or('.', Piece::char);
            let (style, [left, right]) = match symbol {
                _ if hinted == Some(square) => (HINTED, ['[', ']']),
                _ if best.is_some_and(|best| [best.from(), best.landing()].contains(&square)) => (MOVED, ['(', ')']),
                '.' => (FAINT, [' ', ' ']),
                _ => (Style::new(), [' ', ' ']),
            };
            let _ = write!(text, "{style}{left}{symbol}{right}{style:#}");
        }
        text.push('\n');
    }
    let _ = writeln!(text, "     {FAINT}{}{FAINT:#}", files.map(|file| file.to_string()).join("  "));
    text
}
