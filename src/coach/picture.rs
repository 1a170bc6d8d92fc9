//! A board as SVG, with pieces shaded by probability and a move as an arrow.

use std::fmt;

use shakmaty::{Color, File, Rank, Square};

use crate::chess::{Game, Move, role_name};

/// One symbol for each role, a square in size.
pub(super) const PIECES: &str = include_str!("assets/pieces.svg");
const SIDE: i32 = 100;
const SQUARES: [&str; 2] = ["#a9b7c6", "#eef1f5"];
const HEAT: &str = "#f2690d";
const ARROW: &str = "#14784a";

pub(crate) struct Picture<'a> {
    pub(crate) game: &'a Game,
    /// Squares with their probabilities.
    pub(crate) heat: Vec<(Square, f64)>,
    pub(crate) arrow: Option<Move>,
}

impl Picture<'_> {
    /// The top left corner of a square. The side to move is at the bottom.
    fn corner(&self, square: Square) -> (i32, i32) {
        let seen = self.game.turn().fold_wb(square, square.rotate_180());
        (SIDE * seen.file() as i32, SIDE * (7 - seen.rank() as i32))
    }

    fn draw_square(&self, f: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
        let (x, y) = self.corner(square);
        let area = format!(r#"x="{x}" y="{y}" width="{SIDE}" height="{SIDE}""#);
        write!(f, r#"<rect {area} fill="{}"/>"#, SQUARES[usize::from(square.is_light())])?;
        let heat = self.heat.iter().find(|&&(hot, _)| hot == square).map(|&(_, probability)| probability);
        if let Some(probability) = heat {
            write!(f, r#"<rect {area} fill="{HEAT}" opacity="{:.2}"/>"#, 0.9 * probability.sqrt())?;
        }
        if let Some(piece) = self.game.piece_at(square) {
            let (name, [fill, stroke]) =
                (role_name(piece.role), piece.color.fold_wb(["#fff", "#111"], ["#333", "#000"]));
            let detail = if piece.color == Color::White { stroke } else { "#ddd" };
            write!(f, r##"<use href="#{name}" x="{x}" y="{y}" fill="{fill}" stroke="{stroke}" color="{detail}"/>"##)?;
        }
        writeln!(f)
    }

    fn draw_arrow(&self, f: &mut fmt::Formatter<'_>, legal: Move) -> fmt::Result {
        // In Chess960 a castling king may stay where it is, so the arrow then points at the rook.
        let end = if legal.landing() == legal.from() { legal.to() } else { legal.landing() };
        let ((x, y), (to_x, to_y)) = (self.corner(legal.from()), self.corner(end));
        let (right, down) = (f64::from(to_x - x), f64::from(to_y - y));
        let (neck, degrees) = (right.hypot(down) - 42.0, down.atan2(right).to_degrees());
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
            self.game.fen()
        )?;
        Square::ALL.into_iter().try_for_each(|square| self.draw_square(f, square))?;
        for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
            let (x, y) = self.corner(Square::from_coords(file, rank));
            writeln!(f, r#"<text x="{}" y="821">{file}</text><text x="-20" y="{}">{rank}</text>"#, x + 45, y + 56)?;
        }
        self.arrow.into_iter().try_for_each(|legal| self.draw_arrow(f, legal))?;
        for &(square, probability) in self.heat.iter().filter(|(_, probability)| (0.02..1.0).contains(probability)) {
            let (x, y) = self.corner(square);
            writeln!(f, r#"<text x="{}" y="{}" font-weight="bold">{:.0}%</text>"#, x + 3, y + 17, 100.0 * probability)?;
        }
        writeln!(f, "</svg>")
    }
}
