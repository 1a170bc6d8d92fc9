//! The basic mates of a bare king.

use shakmaty::{
    Bitboard,
    Role::{Bishop, Knight, Queen, Rook},
    Square,
};

use super::technique::{MatingForce, Technique, has_only, has_time_for};
use crate::{eval::Score, motif::MoveFacts};

pub(super) fn basic_mate(facts: &MoveFacts) -> Option<Technique> {
    let has = |roles| has_only(&facts.after, facts.us, roles);
    let light_bishops = (facts.our(Bishop) & Bitboard::LIGHT_SQUARES).count();
    let force = match () {
        () if has(&[Queen]) => MatingForce::Queen,
        () if has(&[Rook]) => MatingForce::Rook,
        () if has(&[Rook, Rook]) || has(&[Rook, Queen]) || has(&[Queen, Queen]) => MatingForce::Ladder,
        () if has(&[Bishop, Bishop]) && light_bishops == 1 => MatingForce::Bishops,
        () if has(&[Knight, Bishop]) => MatingForce::BishopAndKnight(if light_bishops == 1 {
            [Square::A8, Square::H1]
        } else {
            [Square::A1, Square::H8]
        }),
        () => return None,
    };
    let longest = match force {
        MatingForce::Queen | MatingForce::Ladder => 10,
        MatingForce::Rook => 16,
        MatingForce::Bishops => 19,
        MatingForce::BishopAndKnight(_) => 33,
    };
    let score = facts.score().filter(|score| score.is_win() || has_time_for(&facts.after, longest))?;
    let keeps_all = facts.hanging_after().is_empty() && score >= Score::WON;
    (has_only(&facts.after, !facts.us, &[]) && keeps_all).then_some(Technique::Mates(force))
}
