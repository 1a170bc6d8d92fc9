//! The objects that several commands share.

use arrayvec::ArrayString;
use serde::Serialize;

use crate::{
    chess::{Game, Move, role_name},
    eval::Score,
    forecast::ThinkingTime,
    hint::{Hint, PieceHint},
    motif::{MatePattern, Motif},
};

#[derive(Serialize)]
pub(super) struct PieceJson {
    square: String,
    role: &'static str,
    slot: usize,
    probability: f64,
}

impl PieceJson {
    pub(super) fn new(piece: &PieceHint) -> Self {
        let PieceHint { square, role, slot, probability, .. } = *piece;
        Self { square: square.to_string(), role: role_name(role), slot: slot.index(), probability }
    }

    pub(super) fn all(hint: &Hint) -> Vec<Self> {
        hint.pieces().iter().map(Self::new).collect()
    }
}

#[derive(Serialize)]
pub(super) struct MoveJson {
    pub(super) uci: ArrayString<5>,
    san: ArrayString<8>,
    numeric: ArrayString<5>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) probability: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) seconds: Option<f64>,
}

impl MoveJson {
    pub(super) fn new(game: &Game, mv: Move) -> Self {
        Self {
            uci: mv.uci(game.castling_mode()),
            san: game.position().san(mv),
            numeric: game.numeric(mv).digits(),
            probability: None,
            seconds: None,
        }
    }

    /// Every move of the hint, with its probability.
    pub(super) fn all(game: &Game, hint: &Hint) -> Vec<Self> {
        hint.moves().map(|(mv, probability)| Self { probability: Some(probability), ..Self::new(game, mv) }).collect()
    }

    /// The same with the median of each one's time, if there are `times`.
    pub(super) fn timed(game: &Game, hint: &Hint, times: &[ThinkingTime]) -> Vec<Self> {
        let mut moves = Self::all(game, hint);
        for (json, time) in moves.iter_mut().zip(times) {
            json.seconds = Some(time.median().as_millis() as f64 / 1000.0);
        }
        moves
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ScoreJson {
    Cp(i32),
    Mate(i32),
}

impl ScoreJson {
    pub(super) fn new(score: Score) -> Self {
        score.mate_in().map_or(Self::Cp(score.raw()), Self::Mate)
    }
}

pub(super) fn uci(game: &Game, line: &[Move]) -> Vec<String> {
    line.iter().map(|&mv| game.uci(mv)).collect()
}

/// As on Lichess, a mate with a name is a `mate` too.
pub(super) fn themes(motifs: impl IntoIterator<Item = Motif>) -> Vec<&'static str> {
    let with_kind = |motif| {
        let is_named_mate = matches!(motif, Motif::Mate(pattern) if pattern != MatePattern::Other);
        [Some(motif.theme()), is_named_mate.then_some("mate")]
    };
    motifs.into_iter().flat_map(with_kind).flatten().collect()
}
