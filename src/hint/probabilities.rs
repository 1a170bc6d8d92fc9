//! A network's answer: a probability for each piece and each move.

use std::cmp::Reverse;

use fastrand::Rng;
use shakmaty::{Role, Square};

use super::{
    Situation,
    arithmetic::{BIT, log2},
};
use crate::chess::{Move, Slot, role_name};

/// How likely a person is to move each piece, and to play each move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hint {
    pieces: Vec<PieceHint>,
    /// Likeliest first.
    moves: Vec<(Move, u64)>,
    total: u64,
}

/// One piece in a [`Hint`]. It displays as `knight on g1`.
#[derive(Clone, Copy, Debug, PartialEq, derive_more::Display)]
#[display("{} on {square}", role_name(*role))]
#[non_exhaustive]
pub struct PieceHint {
    /// Where it stands.
    pub square: Square,
    /// What it is.
    pub role: Role,
    /// Which of the network's sixteen outputs is its own.
    pub slot: Slot,
    /// From 0 to 1.
    pub probability: f64,
    /// The probability as an integer, which is what pieces are ranked by.
    pub(crate) weight: u64,
}

impl Hint {
    pub(crate) fn new(situation: &Situation, mut moves: Vec<(Move, u64)>) -> Self {
        let position = &situation.position;
        let total = moves.iter().map(|&(_, weight)| weight).sum::<u64>();
        moves.sort_by_key(|&(_, weight)| Reverse(weight));
        let mut weights = [0; 64];
        for &(mv, weight) in &moves {
            weights[mv.from() as usize] += weight;
        }
        let piece = |square: Square| {
            let weight = Some(weights[square as usize]).filter(|&weight| weight > 0)?;
            let role = position.role_at(square)?;
            let slot = situation.slots.slot_at(position.turn(), square)?;
            Some(PieceHint { square, role, slot, probability: weight as f64 / total as f64, weight })
        };
        let mut pieces: Vec<_> = position.us().into_iter().filter_map(piece).collect();
        pieces.sort_by_key(|piece| Reverse(piece.weight));
        Self { pieces, moves, total }
    }

    /// Every piece that can move, likeliest first. Castling belongs to the king.
    pub fn pieces(&self) -> &[PieceHint] {
        &self.pieces
    }

    /// The network's sixteen outputs, by [`Slot::index`]: zero for a slot with no legal move.
    pub fn probabilities(&self) -> [f64; Slot::COUNT] {
        let mut probabilities = [0.0; Slot::COUNT];
        for piece in &self.pieces {
            probabilities[piece.slot.index()] = piece.probability;
        }
        probabilities
    }

    /// Every legal move with its probability, likeliest first. A piece's probability is the sum over its moves.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (Move, f64)> {
        self.moves.iter().map(|&(mv, weight)| (mv, weight as f64 / self.total as f64))
    }

    /// The likeliest moves: at `most` so many, from the `least` probability on.
    pub(crate) fn likeliest(&self, (most, least): (usize, f64)) -> impl Iterator<Item = (Move, f64)> {
        self.moves().take(most).take_while(move |&(_, probability)| probability >= least)
    }

    /// Those, or else the likeliest, and any others that are wanted; and apart from them, the rest.
    pub(crate) fn split(&self, likely: (usize, f64), is_wanted: impl Fn(Move) -> bool) -> [Vec<(Move, f64)>; 2] {
        let count = self.likeliest(likely).count().max(1);
        let (wanted, rest): (Vec<_>, Vec<_>) = self.moves().skip(count).partition(|&(mv, _)| is_wanted(mv));
        [self.moves().take(count).chain(wanted).collect(), rest]
    }

    /// Every move with its weight, likeliest first.
    pub(crate) fn weighted_moves(&self) -> &[(Move, u64)] {
        &self.moves
    }

    /// A move drawn by lot, if there is one.
    pub(crate) fn draw(&self, rng: &mut Rng) -> Option<Move> {
        let lot = rng.u64(..self.total.max(1));
        let mut passed = 0;
        let is_drawn = |&&(_, weight): &&(Move, u64)| {
            passed += weight;
            lot < passed
        };
        self.moves.iter().find(is_drawn).map(|&(mv, _)| mv)
    }

    /// With each move's probability multiplied by its `factor`. A factor of zero leaves the move out.
    pub(crate) fn scaled(&self, situation: &Situation, factor: impl Fn(Move) -> f64) -> Self {
        let products: Vec<_> = self.moves().map(|(mv, probability)| (mv, probability * factor(mv))).collect();
        let highest = products.iter().fold(0.0, |highest, &(_, product)| product.max(highest));
        let kept = products.into_iter().filter(|&(_, product)| product > 0.0);
        Self::new(situation, kept.map(|(mv, product)| (mv, Self::weight(product / highest))).collect())
    }

    /// A probability as a move's weight, which is never zero.
    pub(crate) fn weight(probability: f64) -> u64 {
        ((probability * (1_u64 << 48) as f64) as u64).max(1)
    }

    /// How many times the likeliest move's probability must be halved to reach this one's, in tenths.
    pub(crate) fn surprise_at(&self, wanted: Move) -> i32 {
        let likeliest = self.moves.first().map_or(0, |&(_, weight)| weight);
        self.weight_of(wanted).map_or(0, |weight| (10 * (log2(likeliest) - log2(weight)) / BIT) as i32)
    }

    pub(crate) fn probability_of(&self, wanted: Move) -> f64 {
        self.weight_of(wanted).map_or(0.0, |weight| weight as f64 / self.total as f64)
    }

    fn weight_of(&self, wanted: Move) -> Option<u64> {
        self.moves.iter().find(|&&(mv, _)| mv == wanted).map(|&(_, weight)| weight)
    }
}
