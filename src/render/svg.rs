//! A board as SVG, with pieces shaded by probability and a move as an arrow.

use std::fmt;

use shakmaty::{Color, File, Rank, Square};

use super::{BoardView, board::Arrow};
use crate::chess::role_name;

/// One symbol for each role, a square in size.
const PIECES: &str = include_str!("../../web/board/pieces.svg");
const SIDE: i32 = 100;
const SQUARES: [&str; 2] = ["#a9b7c6", "#eef1f5"];
const HEAT: &str = "#f2690d";
const ARROW: &str = "#14784a";

/// The picture's title is the position's `fen`.
pub(crate) fn draw(board: &BoardView, fen: &str) -> String {
    Picture { board, fen }.to_string()
}

struct Picture<'a> {
    board: &'a BoardView,
    fen: &'a str,
}

impl Picture<'_> {
    /// The top left corner of a square.
    fn corner(&self, square: Square) -> (i32, i32) {
        let (column, row) = self.board.place_of(square);
        (SIDE * column as i32, SIDE * row as i32)
    }

    fn draw_square(&self, f: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
        let (x, y) = self.corner(square);
        let area = format!(r#"x="{x}" y="{y}" width="{SIDE}" height="{SIDE}""#);
        write!(f, r#"<rect {area} fill="{}"/>"#, SQUARES[usize::from(square.is_light())])?;
        if let Some(heat) = self.board.heat.iter().find(|heat| heat.square == square) {
            write!(f, r#"<rect {area} fill="{HEAT}" opacity="0.{:02}"/>"#, heat.opacity)?;
        }
        if let Some(piece) = self.board.pieces[square as usize] {
            let name = role_name(piece.role);
            let [fill, stroke] = piece.color.fold_wb(["#fff", "#111"], ["#333", "#000"]);
            let detail = if piece.color == Color::White { stroke } else { "#ddd" };
            write!(f, r##"<use href="#{name}" x="{x}" y="{y}" fill="{fill}" stroke="{stroke}" color="{detail}"/>"##)?;
        }
        writeln!(f)
    }

    fn draw_arrow(&self, f: &mut fmt::Formatter<'_>, arrow: Arrow) -> fmt::Result {
        let (x, y) = self.corner(arrow.from);
        let (to_x, to_y) = self.corner(arrow.to);
        let (right, down) = (f64::from(to_x - x), f64::from(to_y - y));
        let neck = right.hypot(down) - 42.0;
        let degrees = down.atan2(right).to_degrees();
        writeln!(
            f,
            r#"<path id="move" d="M24 -9H{neck:.0}v-16l42 25l-42 25v-16H24z" transform="translate({} {}) rotate({degrees:.1})" fill="{ARROW}" opacity="0.85"/>"#,
            x + SIDE / 2,
            y + SIDE / 2,
        )
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-30 -10 840 840" width="420" height="420" font-family="sans-serif" font-size="17">
<title>{}</title>
<rect x="-30" y="-10" width="840" height="840" fill="#fff"/>
{PIECES}"##,
            self.fen
        )?;
        Square::ALL.into_iter().try_for_each(|square| self.draw_square(f, square))?;
        for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
            let (x, y) = self.corner(Square::from_coords(file, rank));
            writeln!(f, r#"<text x="{}" y="821">{file}</text><text x="-20" y="{}">{rank}</text>"#, x + 45, y + 56)?;
        }
        self.board.arrow.into_iter().try_for_each(|arrow| self.draw_arrow(f, arrow))?;
        for (square, percent) in self.board.heat.iter().filter_map(|heat| Some((heat.square, heat.percent?))) {
            let (x, y) = self.corner(square);
            writeln!(f, r#"<text x="{}" y="{}" font-weight="bold">{percent}%</text>"#, x + 3, y + 17)?;
        }
        writeln!(f, "</svg>")
    }
}
