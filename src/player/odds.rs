//! Material that one side goes without.

use std::str::FromStr;

use shakmaty::{Bitboard, Color, Square};

use crate::chess::Game;

/// Each name takes the first of its squares that is still occupied, as White has them. By custom they are the queen's side's first, and the f-pawn.
const PIECES: [(&str, &[Square]); 5] = [
    ("queen", &[Square::D1]),
    ("rook", &[Square::A1, Square::H1]),
    ("knight", &[Square::B1, Square::G1]),
    ("bishop", &[Square::C1, Square::F1]),
    ("pawn", &[Square::F2, Square::C2]),
];

/// A side with fewer is simply lost.
const LEAST_MEN: usize = 11;

/// The pieces that one side starts without. It is parsed from names such as `queen`, or `rook,rook,knight`.
///
/// ```
/// use touchmove::{Color, app::Odds};
///
/// let odds: Odds = "queen,rook".parse()?;
/// assert_eq!(odds.start(Color::Black).fen(), "1nb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1");
/// assert!("queen,queen".parse::<Odds>().is_err());
/// # Ok::<_, &str>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds(Bitboard);

impl Odds {
    /// A new game in which the `giver` lacks them.
    pub fn start(self, giver: Color) -> Game {
        Game::without(giver.fold_wb(self.0, self.0.flip_vertical()))
    }

    /// The centipawns that this `side` went without, if the `game` began at odds.
    pub(super) fn given_in(game: &Game, side: Color) -> i32 {
        let (start, usual) = (game.start(), *Game::new().position());
        let is_at_odds = start.placements().all(|(square, piece)| usual.piece_at(square) == Some(piece))
            && start.by_color(!side) == usual.by_color(!side)
            && start.by_color(side).count() >= LEAST_MEN;
        if is_at_odds { -start.lead(side) } else { 0 }
    }
}

impl FromStr for Odds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut squares = Bitboard::EMPTY;
        for name in text.split([',', '+']).map(str::trim) {
            let piece = PIECES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
            let (_, places) =
                piece.ok_or("expected queen, rook, knight, bishop or pawn, or several such as queen,rook")?;
            let place = places.iter().find(|&&place| !squares.contains(place));
            squares.add(*place.ok_or("name the queen at most once, and any other twice")?);
        }
        Ok(Self(squares))
    }
}
