//! Games, positions and moves.

use serde::{Deserialize, Serialize};
use shakmaty::{Color, Square};

use crate::{
    chess::{Game, Move, role_name},
    eval::Score,
    hint::{Hint, PieceHint},
    render::board::{Arrow, letter},
    review::OpeningName,
};

/// A line is shown for no longer than this, as its end is the least certain.
const MAX_LINE_PLIES: usize = 11;
/// A piece that is less likely to move is not marked.
const LEAST_MARKED: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        color.fold_wb(Self::White, Self::Black)
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::from_white(side == Side::White)
    }
}

#[derive(Serialize)]
pub(crate) struct BothSides<T> {
    white: T,
    black: T,
}

impl<T> BothSides<T> {
    pub(crate) fn new(of: impl Fn(Color) -> T) -> Self {
        Self { white: of(Color::White), black: of(Color::Black) }
    }
}

/// A game as a page holds it, and names it in a request. Without a FEN it is from the standard start.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct GameView {
    pub(crate) fen: Option<String>,
    pub(crate) chess960: bool,
    pub(crate) moves: Vec<String>,
}

impl GameView {
    pub(crate) fn of(game: &Game) -> Self {
        let (start, moves) = (game.truncated(0), game.moves().iter().map(|&mv| game.uci(mv)).collect());
        Self { fen: (start != Game::new()).then(|| start.fen()), chess960: game.castling_mode().is_chess960(), moves }
    }
}

#[derive(Serialize)]
pub(crate) struct MoveView {
    uci: String,
    san: String,
    from: String,
    to: String,
    /// Half-moves since White's first, from which a page numbers it.
    ply: u64,
}

impl MoveView {
    /// `mv` is to be played in the current position.
    pub(crate) fn new(game: &Game, mv: Move) -> Self {
        let Arrow { from, to } = Arrow::of(mv);
        let ply = 2 * u64::from(game.fullmoves().get() - 1) + u64::from(game.turn().is_black());
        Self { uci: game.uci(mv), san: game.san(mv), from: from.to_string(), to: to.to_string(), ply }
    }
}

/// A position to look at.
#[derive(Serialize)]
pub(crate) struct Frame {
    /// From a1 to h8, with `.` for an empty square.
    pieces: String,
    turn: Side,
    check: Option<String>,
    last: Option<MoveView>,
}

impl Frame {
    pub(crate) fn of(game: &Game) -> Self {
        let moves = game.moves();
        Self::new(game, moves.last().map(|&mv| MoveView::new(&game.truncated(moves.len() - 1), mv)))
    }

    fn new(game: &Game, last: Option<MoveView>) -> Self {
        let position = game.position();
        Self {
            pieces: Square::ALL.into_iter().map(|square| letter(game.piece_at(square))).collect(),
            turn: game.turn().into(),
            check: position.in_check().then(|| position.king(game.turn()).to_string()),
            last,
        }
    }

    /// One for the start of the game, and one after each of its moves.
    pub(crate) fn all(game: &Game) -> Vec<Self> {
        let start = game.truncated(0);
        [Self::new(&start, None)].into_iter().chain(Self::after_each(start, game.moves())).collect()
    }

    /// One after each of the first moves of a line, which starts in the current position.
    pub(super) fn along(game: &Game, line: &[Move]) -> Vec<Self> {
        Self::after_each(game.clone(), line).take(MAX_LINE_PLIES).collect()
    }

    fn after_each(mut game: Game, moves: &[Move]) -> impl Iterator<Item = Self> {
        moves.iter().map(move |&mv| {
            let last = MoveView::new(&game, mv);
            game.push(mv);
            Self::new(&game, Some(last))
        })
    }
}

/// A position to move in.
#[derive(Serialize)]
pub(crate) struct PositionView {
    #[serde(flatten)]
    frame: Frame,
    fen: String,
    moves: Vec<LegalMove>,
    ending: Option<String>,
    opening: Option<String>,
}

#[derive(Serialize)]
struct LegalMove {
    #[serde(flatten)]
    mv: MoveView,
    numeric: String,
    /// Castling can also be entered by putting the king on this square.
    #[serde(skip_serializing_if = "Option::is_none")]
    rook: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    promotion: Option<&'static str>,
}

impl PositionView {
    pub(crate) fn of(game: &Game) -> Self {
        Self::with_moves(game, &game.legal_moves())
    }

    pub(crate) fn with_moves(game: &Game, allowed: &[Move]) -> Self {
        let legal = |&mv: &Move| LegalMove {
            mv: MoveView::new(game, mv),
            numeric: game.numeric(mv).to_string(),
            rook: mv.is_castle().then(|| mv.to().to_string()),
            promotion: mv.promotion().map(role_name),
        };
        Self {
            frame: Frame::of(game),
            fen: game.fen(),
            moves: allowed.iter().map(legal).collect(),
            ending: game.ending().map(|ending| ending.to_string()),
            opening: OpeningName::along(game, game.moves()).map(|(opening, _)| opening.name.into()),
        }
    }
}

/// A score as White sees it.
#[derive(Serialize)]
pub(super) struct Evaluation {
    /// `+0.3` or `#-2`
    text: String,
    /// The share of a point.
    expectation: f64,
}

impl Evaluation {
    pub(super) fn new(white_score: Score) -> Self {
        let text = match white_score.mate_in() {
            Some(0) => "#".into(),
            Some(moves) => format!("#{moves}"),
            None if white_score.raw().abs() <= 5 => "0.0".into(),
            None => format!("{:+.1}", f64::from(white_score.raw()) / 100.0),
        };
        Self { text, expectation: rounded(white_score.expectation()) }
    }
}

/// A piece that a person may move.
#[derive(Serialize)]
pub(super) struct Touch {
    square: String,
    role: &'static str,
    probability: f64,
}

impl Touch {
    pub(super) fn all(hint: &Hint) -> Vec<Self> {
        let likely = hint.pieces().iter().filter(|piece| piece.probability >= LEAST_MARKED);
        let touch = |piece: &PieceHint| Self {
            square: piece.square.to_string(),
            role: role_name(piece.role),
            probability: rounded(piece.probability),
        };
        likely.map(touch).collect()
    }
}

pub(super) fn rounded(share: f64) -> f64 {
    (1000.0 * share).round() / 1000.0
}
