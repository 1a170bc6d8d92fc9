//! The objects of `predict` and `hint --by-rating --json`.

use arrayvec::ArrayString;
use serde::Serialize;
use serde_json::value::RawValue;

use super::parts::{MoveJson, PieceJson};
use crate::{
    chess::{Ending, Game, Move},
    forecast::{ByRating, Chances, Forecast, Nets, ThinkingTime},
    hint::Hint,
    rating::Rating,
};

/// The forecast for one position. It serialises as a line of `touchmove predict`.
#[derive(Serialize)]
pub struct Prediction {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<Box<RawValue>>,
    /// The game's place in the input, from 1.
    pub game: u64,
    /// How many half-moves have been played.
    pub ply: usize,
    /// The position.
    pub fen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<ArrayString<5>>,
    /// How the game has ended, if it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<String>,
    pieces: Vec<PieceJson>,
    moves: Vec<MoveJson>,
    /// It has no moves if the game is over.
    #[serde(skip)]
    pub forecast: Hint,
    /// For the side to move.
    pub outcome: Chances,
    /// One for each of the forecast's moves, if the clock is known.
    #[serde(skip)]
    pub thinking_times: Vec<ThinkingTime>,
}

impl Prediction {
    /// `number` is that of the game in the input.
    pub(crate) fn new(number: u64, game: &Game, played: Option<Move>, forecast: Forecast, nets: &Nets) -> Self {
        let (thinking_times, outcome) = (forecast.thinking_times(nets, game), forecast.chances(nets));
        Self {
            played: played.map(|played| played.uci(game.castling_mode())),
            pieces: PieceJson::all(&forecast.moves),
            moves: MoveJson::timed(game, &forecast.moves, &thinking_times),
            thinking_times,
            forecast: forecast.moves,
            ..Self::with_no_moves(number, game, outcome)
        }
    }

    pub(crate) fn at(number: u64, game: &Game, ending: Ending) -> Self {
        Self { ending: Some(ending.to_string()), ..Self::with_no_moves(number, game, Chances::at(ending)) }
    }

    fn with_no_moves(number: u64, game: &Game, outcome: Chances) -> Self {
        let (id, played, ending, pieces, moves, forecast, thinking_times) = Default::default();
        let (ply, fen) = (game.moves().len(), game.fen());
        Self { id, game: number, ply, fen, played, ending, pieces, moves, forecast, outcome, thinking_times }
    }

    /// The move that followed in the game, in UCI notation.
    pub fn played(&self) -> Option<&str> {
        self.played.as_deref()
    }

    /// Every legal move in UCI notation, with its probability, likeliest first.
    pub fn moves(&self) -> impl Iterator<Item = (&str, f64)> {
        self.moves.iter().filter_map(|json| Some((json.uci.as_str(), json.probability?)))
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
struct ByRatingJson {
    fen: String,
    best: Option<MoveJson>,
    by_rating: Vec<AtRatingJson>,
}

#[derive(Serialize)]
struct AtRatingJson {
    elo: u16,
    pieces: Vec<PieceJson>,
    moves: Vec<MoveJson>,
}

impl Serialize for ByRating {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let at_rating = |(elo, forecast): &(Rating, Hint)| AtRatingJson {
            elo: elo.points,
            pieces: PieceJson::all(forecast),
            moves: MoveJson::all(&self.game, forecast),
        };
        ByRatingJson {
            fen: self.game.fen(),
            best: self.best.map(|best| MoveJson::new(&self.game, best)),
            by_rating: self.forecasts.iter().map(at_rating).collect(),
        }
        .serialize(serializer)
    }
}
