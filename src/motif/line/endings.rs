//! Motifs with which a line ends: mates, promotion, and the ways to hold a draw.

use shakmaty::{Bitboard, Role, Square, attacks};

use super::{
    Finding, MatePattern, Motif,
    combination::{Moment, replay},
};
use crate::{
    chess::{Key, Move, Position, piece_value},
    eval::Score,
    motif::PositionFacts,
    search::Line,
};

/// The opposition is of no use to a side that is so many centipawns behind.
const LOST: i32 = 3 * Score::LEVEL.raw();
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
    let last = steps.last().filter(|_| line.score.is_level())?;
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

/// Whether the mover meets one check after another until a position comes again, unless they give up more than a pawn. A search's
/// score of a draw is not enough, as a short one overlooks the king's way out.
pub(crate) fn is_perpetual(position: &Position) -> bool {
    end_of_checks(position, &mut Vec::new(), &mut { PERPETUAL_NODES }) == EndOfChecks::Repetition
}

/// For the side that is checked, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EndOfChecks {
    Escape,
    Repetition,
    /// Of a piece, or by mate.
    Loss,
}

fn end_of_checks(checked: &Position, path: &mut Vec<Key>, nodes: &mut usize) -> EndOfChecks {
    if path.contains(&checked.key()) {
        return EndOfChecks::Repetition;
    }
    if path.len() == PERPETUAL_CHECKS || *nodes == 0 {
        return EndOfChecks::Escape;
    }
    *nodes -= 1;
    path.push(checked.key());
    let mut best = EndOfChecks::Loss;
    for answer in checked.legal_moves().into_iter().filter(|&answer| !loses_a_piece(checked, answer)) {
        let position = checked.after(answer);
        let is_safe_check = |&mv: &Move| position.see_ge(mv, 0) && position.after(mv).in_check();
        let mut checks: Vec<_> = position.legal_moves().into_iter().filter(is_safe_check).collect();
        checks.sort_by_key(|&mv| !path.contains(&position.after(mv).key()));
        let mut ends = checks.into_iter().map(|mv| end_of_checks(&position.after(mv), path, nodes));
        best = best.min(ends.find(|&end| end != EndOfChecks::Escape).unwrap_or(EndOfChecks::Escape));
        if best == EndOfChecks::Escape {
            break;
        }
    }
    path.pop();
    best
}

/// Whether a piece can be won after `mv`, and none won back elsewhere.
fn loses_a_piece(position: &Position, mv: Move) -> bool {
    let (after, piece) = (position.after(mv), piece_value(Role::Knight));
    let is_answered = |capture: Move| {
        let taken = after.after(capture);
        taken.legal_moves().into_iter().any(|other| other.to() != capture.to() && taken.see_ge(other, piece))
    };
    let wins = |capture: Move| after.see_ge(capture, position.immediate_gain(mv) + piece) && !is_answered(capture);
    after.legal_moves().into_iter().any(wins)
}

/// With only kings and pawns, the king steps in front of the other, an odd number of empty squares away.
pub(super) fn opposition(setting: &PositionFacts, line: &Line) -> Option<Finding> {
    let (start, mv) = (&setting.position, line.moves[0]);
    let (own, other) = (mv.to(), start.king(!start.turn()));
    let pawns = start.by_role(Role::Pawn);
    let is_pawn_ending = pawns.any() && start.occupied() == pawns | start.by_role(Role::King);
    let faces = (own.file() == other.file() || own.rank() == other.rank()) && own.distance(other).is_multiple_of(2);
    let is_clear = (attacks::between(own, other) & pawns).is_empty();
    let is_lost = line.score.raw() < -LOST;
    (is_pawn_ending
        && start.mover(mv).role == Role::King
        && start.victim(mv).is_none()
        && faces
        && is_clear
        && !is_lost)
        .then(|| Finding::at_once(start, mv, Motif::Opposition))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;

    #[test]
    fn a_perpetual_repeats_against_the_best_answers_even_if_it_starts_quietly() {
        for (fen, expected) in [
            ("1k2r3/pb3p2/2p2B2/1p1p2Q1/4Pb2/1BP1qP2/PP4PP/RN1K3R w", true),
            // The queen is not attacked, so there is time to bring a defender.
            ("1k2r3/pbb2p2/2p2B2/1p1p4/4P3/1BP1qPQ1/PP4PP/RN1K3R w", false),
            // A fork and a trapped knight are losses, and no draws.
            ("6k1/8/8/8/8/8/2n5/R3K3 w", false),
            ("7k/8/8/8/p2b4/3p4/8/N6K w", false),
        ] {
            assert_eq!(is_perpetual(Game::from_fen(fen).unwrap().position()), expected, "{fen}");
        }
    }
}
