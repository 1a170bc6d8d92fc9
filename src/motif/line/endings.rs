//! Motifs with which a line ends: mates, promotion, and the ways to hold a draw.

use shakmaty::{Bitboard, Role, Square, attacks};

use super::{
    Finding, MatePattern, Motif,
    combination::{Moment, Step, replay},
};
use crate::{chess::Position, eval::Score, motif::PositionFacts, search::Line};

/// A score within this many centipawns of level is a draw.
const LEVEL: i32 = 30;
/// So many checks in a row are perpetual, at the score of a draw by rule and with nothing more being taken.
const PERPETUAL_CHECKS: usize = 3;
const MAX_STALEMATE_PLIES: usize = 10;

pub(super) fn promotion(moment: Moment) -> Option<Motif> {
    moment.mv.promotion().map(Motif::Promotion)
}

pub(super) fn mate(moment: Moment) -> Option<Motif> {
    moment.after.is_checkmate().then(|| Motif::Mate(MatePattern::of(&moment.after)))
}

impl MatePattern {
    /// The side to move must be mated.
    pub(crate) fn of(position: &Position) -> Self {
        let king = position.king(position.turn());
        let back_rank = Bitboard::from_rank(position.turn().backrank());
        let around = attacks::king_attacks(king);
        // A queen in the corner has chased the king out of it, from in front: the rank was not left unguarded.
        let along_rank = position.checkers() & back_rank;
        let has_chased = |square: Square| Bitboard::CORNERS.contains(square) && square.distance(king) == 2;
        let is_hunt = (along_rank & position.by_role(Role::Queen)).into_iter().any(has_chased);
        let is_on_back_rank = back_rank.contains(king) && along_rank.any() && !is_hunt;
        if around.is_subset(position.us()) && position.checkers().is_subset(position.by_role(Role::Knight)) {
            Self::Smothered
        } else if is_on_back_rank && (around & !back_rank).is_subset(position.us()) {
            Self::BackRank
        } else {
            Self::Other
        }
    }
}

/// A draw that a side with no more material forces, by checks or by getting itself stalemated.
pub(super) fn rescue(setting: &PositionFacts, line: &Line) -> Option<Finding> {
    let start = &setting.position;
    let steps = replay(start, &line.moves);
    let last = steps.last().filter(|_| line.score.raw().abs() <= LEVEL)?;
    let ours = || steps.iter().step_by(2);
    let is_stalemate = last.after.legal_moves().is_empty() && last.after.turn() == start.turn();
    // The search may end its line a move before the position comes again.
    let returns =
        |(ply, step): (usize, &Step)| steps[..=ply].iter().any(|earlier| earlier.before.key() == step.after.key());
    let goes_back = |pair: &[&Step]| pair[1].mv.to() == pair[0].mv.from() && pair[1].mv.from() == pair[0].mv.to();
    let repeats = steps.iter().enumerate().any(returns)
        || line.score == Score::DRAW && ours().collect::<Vec<_>>().windows(2).any(goes_back);
    let only_checks = ours().all(|step| step.after.in_check()) && start.lead(start.turn()) <= 0;
    let goes_on = ours().count() >= PERPETUAL_CHECKS
        && line.score == Score::DRAW
        && steps.iter().rev().take(PERPETUAL_CHECKS).all(|step| step.victim().is_none());
    let motif = if is_stalemate && steps.len() <= MAX_STALEMATE_PLIES {
        Motif::Stalemate
    } else if only_checks && (goes_on || repeats) {
        Motif::PerpetualCheck
    } else {
        return None;
    };
    Some(Finding::at_once(start, line.moves[0], motif))
}

/// With only kings and pawns, the king steps in front of the other, an odd number of empty squares away.
pub(super) fn opposition(setting: &PositionFacts, line: &Line) -> Option<Finding> {
    let (start, mv) = (&setting.position, line.moves[0]);
    let (own, other) = (mv.to(), start.king(!start.turn()));
    let pawns = start.by_role(Role::Pawn);
    let is_pawn_ending = pawns.any() && start.occupied() == pawns | start.by_role(Role::King);
    let faces = (own.file() == other.file() || own.rank() == other.rank()) && own.distance(other).is_multiple_of(2);
    let is_clear = (attacks::between(own, other) & pawns).is_empty();
    let is_lost = line.score.raw() < -3 * LEVEL;
    (is_pawn_ending
        && start.mover(mv).role == Role::King
        && start.victim(mv).is_none()
        && faces
        && is_clear
        && !is_lost)
        .then(|| Finding::at_once(start, mv, Motif::Opposition))
}
