//! What a hint network learns from and is tested on: a situation, and the move that was played in it.

use shakmaty::ByColor;

use crate::{
    chess::{Move, Position},
    hint::Situation,
};

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) situation: Situation,
    pub(crate) played: Move,
    /// How many moves came before this one in its game.
    pub(crate) ply: u16,
}

/// A sample for each of `moves` that one of `sides` played.
pub(crate) fn samples_of(
    start: &Position,
    moves: impl IntoIterator<Item = Move>,
    sides: ByColor<bool>,
) -> impl Iterator<Item = Sample> {
    let mut situation = Situation::bare(start);
    (0..=u16::MAX).zip(moves).filter_map(move |(ply, played)| {
        let sample = sides.get(situation.position.turn()).then_some(Sample { situation, played, ply });
        situation.play(played);
        sample
    })
}
