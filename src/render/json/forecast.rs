//! The objects of `predict` and `hint --by-rating --json`.

use arrayvec::ArrayString;
use serde::Serialize;

use super::parts::{MoveJson, PieceJson};
use crate::{
    chess::{Game, Move},
    forecast::Ladder,
    hint::Hint,
};

#[derive(Serialize)]
pub(crate) struct PredictionJson {
    game: u64,
    ply: usize,
    fen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<ArrayString<5>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<String>,
    pieces: Vec<PieceJson>,
    moves: Vec<MoveJson>,
}

impl PredictionJson {
    /// `number` is that of the game in the input. With no `forecast`, the game is over.
    pub(crate) fn new(number: u64, game: &Game, played: Option<Move>, forecast: Option<&Hint>) -> Self {
        Self {
            game: number,
            ply: game.moves().len(),
            fen: game.fen(),
            played: played.map(|played| played.uci(game.castling_mode())),
            ending: forecast.is_none().then(|| game.ending()).flatten().map(|ending| ending.to_string()),
            pieces: forecast.map(PieceJson::all).unwrap_or_default(),
            moves: forecast.map(|forecast| MoveJson::all(game, forecast)).unwrap_or_default(),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct LadderJson {
    fen: String,
    by_rating: Vec<RungJson>,
}

#[derive(Serialize)]
struct RungJson {
    elo: u16,
    pieces: Vec<PieceJson>,
    moves: Vec<MoveJson>,
}

impl LadderJson {
    pub(crate) fn new(game: &Game, ladder: &Ladder) -> Self {
        let rung = |(elo, forecast): &(u16, Hint)| RungJson {
            elo: *elo,
            pieces: PieceJson::all(forecast),
            moves: MoveJson::all(game, forecast),
        };
        Self { fen: game.fen(), by_rating: ladder.rungs.iter().map(rung).collect() }
    }
}
