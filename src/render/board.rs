//! The one description of a board, which the terminal and the SVG both draw.

use shakmaty::{Color, Piece, Square};

use crate::{
    chess::{Game, Move},
    coach::Advice,
    hint::Hint,
};

/// A probability below this is shaded, but not written.
const LEAST_LABELLED: f64 = 0.02;

#[derive(Clone)]
pub(crate) struct BoardView {
    /// From a1 to h8.
    pub(super) pieces: [Option<Piece>; 64],
    /// The pieces that may move, likeliest first.
    pub(super) heat: Vec<Heat>,
    /// The move to play.
    pub(super) arrow: Option<Arrow>,
    /// The move that was just played.
    pub(super) last: Option<Arrow>,
    pub(super) bottom: Color,
}

#[derive(Clone, Copy)]
pub(super) struct Heat {
    pub(super) square: Square,
    /// In hundredths.
    pub(super) opacity: u8,
    /// The probability, if it is worth writing.
    pub(super) percent: Option<u8>,
}

/// A move as two different squares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Arrow {
    pub(super) from: Square,
    pub(super) to: Square,
}

impl BoardView {
    /// The current position, with White at the bottom and nothing marked.
    pub(crate) fn of(game: &Game) -> Self {
        let pieces = Square::ALL.map(|square| game.piece_at(square));
        Self { pieces, heat: Vec::new(), arrow: None, last: None, bottom: Color::White }
    }

    pub(crate) fn seen_by(self, bottom: Color) -> Self {
        Self { bottom, ..self }
    }

    pub(crate) fn with_hint(self, hint: &Hint) -> Self {
        Self { heat: hint.pieces().iter().map(|piece| Heat::new(piece.square, piece.probability)).collect(), ..self }
    }

    /// With as much of the advice as may be shown.
    pub(crate) fn with_advice(self, advice: &Advice) -> Self {
        if advice.options.hides_move {
            return Self { heat: vec![Heat::new(advice.best().from(), 1.0)], ..self };
        }
        self.with_hint(&advice.forecast).with_arrow(Some(advice.best()))
    }

    pub(crate) fn with_arrow(self, mv: Option<Move>) -> Self {
        Self { arrow: mv.map(Arrow::of), ..self }
    }

    pub(crate) fn with_last_move(self, mv: Option<Move>) -> Self {
        Self { last: mv.map(Arrow::of), ..self }
    }

    /// The square that is drawn in this column and row, counted from the top left.
    pub(super) fn square_at(&self, column: u32, row: u32) -> Square {
        let square = Square::new(8 * (7 - row) + column);
        self.bottom.fold_wb(square, square.rotate_180())
    }

    /// The column and row in which `square` is drawn.
    pub(super) fn place_of(&self, square: Square) -> (u32, u32) {
        let seen = self.bottom.fold_wb(square, square.rotate_180());
        (seen.file() as u32, 7 - seen.rank() as u32)
    }
}

impl Heat {
    fn new(square: Square, probability: f64) -> Self {
        let percent = (LEAST_LABELLED..1.0).contains(&probability).then(|| (100.0 * probability).round() as u8);
        Self { square, opacity: (90.0 * probability.sqrt()).round() as u8, percent }
    }
}

impl Arrow {
    /// In Chess960 a castling king may stay where it is, so the arrow then points at the rook.
    pub(super) fn of(mv: Move) -> Self {
        Self { from: mv.from(), to: if mv.landing() == mv.from() { mv.to() } else { mv.landing() } }
    }

    pub(super) fn touches(self, square: Square) -> bool {
        self.from == square || self.to == square
    }
}

pub(super) fn letter(piece: Option<Piece>) -> char {
    piece.map_or('.', Piece::char)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::{diagram, svg};

    #[test]
    fn a_king_that_castles_on_the_spot_points_at_its_rook_on_every_board() {
        let game = Game::from_fen("4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1").unwrap();
        let board = BoardView::of(&game).with_arrow(game.parse_move("O-O").ok());
        assert_eq!(board.arrow, Some(Arrow { from: Square::G1, to: Square::H1 }));
        assert!(anstream::adapter::strip_str(&diagram::draw(&board)).to_string().contains("(K)(R)"));
        assert!(
            svg::draw(&board, "")
                .contains(r#"H58v-16l42 25l-42 25v-16H24z" transform="translate(650 750) rotate(0.0)""#)
        );
    }
}
