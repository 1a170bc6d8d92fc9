//! The objects of `predict` and `hint --by-rating --json`.

use arrayvec::ArrayString;
use serde::Serialize;
use serde_json::value::RawValue;

use super::parts::{MoveJson, PieceJson};
use crate::{
    chess::{Game, Move},
    forecast::Ladder,
    hint::Hint,
    rating::Rating,
};

#[derive(Serialize)]
pub(crate) struct PredictionJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<Box<RawValue>>,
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
            id: None,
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

/// The answer to a line that gives no position.
#[derive(Serialize)]
pub(crate) struct RefusalJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Box<RawValue>>,
    game: u64,
    error: String,
    pieces: [PieceJson; 0],
    moves: [MoveJson; 0],
}

impl RefusalJson {
    pub(crate) fn new(id: Option<Box<RawValue>>, line: u64, error: String) -> Self {
        Self { id, game: line, error, pieces: [], moves: [] }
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
        let rung = |(elo, forecast): &(Rating, Hint)| RungJson {
            elo: elo.points,
            pieces: PieceJson::all(forecast),
            moves: MoveJson::all(game, forecast),
        };
        Self { fen: game.fen(), by_rating: ladder.rungs.iter().map(rung).collect() }
    }
}
