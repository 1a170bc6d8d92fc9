//! Motifs with which a line ends: mates, promotion, and the ways to hold a draw.

use shakmaty::{Bitboard, Role, Square, attacks};

use super::{
    Finding, MatePattern, Motif,
    combination::{Moment, replay},
};
use crate::{
    chess::{Key, Position, piece_value},
    motif::PositionFacts,
    search::Line,
};

/// A score within this many centipawns of level is a draw.
const LEVEL: i32 = 30;
/// A perpetual check must be proved within so many checks and positions.
const PERPETUAL_CHECKS: usize = 8;
const PERPETUAL_NODES: usize = 5000;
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
    let only_checks = ours().all(|step| step.after.in_check()) && start.lead(start.turn()) <= 0;
    let motif = if is_stalemate && steps.len() <= MAX_STALEMATE_PLIES {
        Motif::Stalemate
    } else if only_checks && is_perpetual(&steps[0].after) {
        Motif::PerpetualCheck
    } else {
        return None;
    };
    Some(Finding::at_once(start, line.moves[0], motif))
}

/// Whether every answer to this check meets another, until a position comes again or more than a pawn falls. A search's score
/// of a draw is not enough, as a short one overlooks the king's way out.
pub(crate) fn is_perpetual(checked: &Position) -> bool {
    checks_go_on(checked, &mut Vec::new(), &mut { PERPETUAL_NODES })
}

fn checks_go_on(checked: &Position, path: &mut Vec<Key>, nodes: &mut usize) -> bool {
    let is_new = !path.contains(&checked.key());
    if !is_new || path.len() == PERPETUAL_CHECKS || *nodes == 0 {
        return !is_new;
    }
    *nodes -= 1;
    path.push(checked.key());
    let holds = checked.legal_moves().into_iter().all(|answer| {
        let position = checked.after(answer);
        let mut checks: Vec<_> = position.legal_moves().into_iter().filter(|&mv| position.see_ge(mv, 0)).collect();
        let wins_a_piece =
            checks.iter().any(|&mv| position.see_ge(mv, checked.immediate_gain(answer) + piece_value(Role::Knight)));
        checks.retain(|&mv| position.after(mv).in_check());
        checks.sort_by_key(|&mv| !path.contains(&position.after(mv).key()));
        wins_a_piece || checks.into_iter().any(|mv| checks_go_on(&position.after(mv), path, nodes))
    });
    path.pop();
    holds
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
