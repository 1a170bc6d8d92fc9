//! The objects that several commands share.

use serde::Serialize;

use crate::{
    chess::{Game, Move, role_name},
    eval::Score,
    hint::PieceHint,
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
}

#[derive(Serialize)]
pub(super) struct MoveJson {
    uci: String,
    san: String,
    numeric: String,
}

impl MoveJson {
    pub(super) fn new(game: &Game, mv: Move) -> Self {
        Self { uci: game.uci(mv), san: game.san(mv), numeric: game.numeric(mv).to_string() }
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
