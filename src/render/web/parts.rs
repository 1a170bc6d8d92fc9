//! What both pages are given. The types here are those of `board.js`, which knows nothing of the rules.

use serde::Serialize;

use crate::{
    chess::{Game, Move},
    render::BoardView,
};

/// A line is shown for no longer than this, as its end is the least certain.
const MAX_PLIES: usize = 11;

/// A position in a line, with the move that led to it, and the next as its arrow.
#[derive(Serialize)]
pub(super) struct Frame {
    /// `12... Nf6`
    name: String,
    board: BoardView,
}

impl Frame {
    /// One for each of the `moves`, which start in the current position.
    pub(super) fn along(game: &Game, moves: &[Move]) -> Vec<Self> {
        let moves = &moves[..moves.len().min(MAX_PLIES)];
        let mut game = game.last_plies(0);
        let frame = |(ply, &mv): (usize, &Move)| {
            let name = game.numbered(&[mv]);
            game.push(mv);
            Self { name, board: BoardView::of(&game).with_last_move(Some(mv)).with_arrow(moves.get(ply + 1).copied()) }
        };
        moves.iter().enumerate().map(frame).collect()
    }
}

/// A position in which the reader is to move.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Prompt {
    board: BoardView,
    is_white: bool,
    /// Every legal move: its SAN, its UCI, and for castling the other square by which it may be entered.
    moves: Vec<[String; 3]>,
}

impl Prompt {
    pub(super) fn at(game: &Game) -> Self {
        let spell = |mv: Move| {
            let squares = [mv.to(), mv.landing()].map(|to| format!("{}{to}", mv.from()));
            let uci = game.uci(mv);
            let other = squares.into_iter().find(|squares| !uci.starts_with(squares)).unwrap_or_default();
            [game.san(mv), uci, other]
        };
        Self {
            board: BoardView::of(game).with_last_move(game.moves().last().copied()),
            is_white: game.turn().is_white(),
            moves: game.legal_moves().into_iter().map(spell).collect(),
        }
    }
}
