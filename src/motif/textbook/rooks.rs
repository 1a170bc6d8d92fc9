//! Rook endings.

use shakmaty::{Bitboard, Color, File, Rank, Role, Square};

use super::technique::{Bridge, Technique, WINNING, has_at_most, has_only, has_time_for, queening_square};
use crate::{
    chess::squares_ahead,
    motif::{
        MoveFacts, Reason,
        facts::{is_passed, rank_for},
    },
};

/// The evaluation gives a pawn some worth even where it cannot win, so a draw may score this low.
const HELD: i32 = -130;
const BRIDGE_MOVES: usize = 12;

/// The pawn of the `stronger` side, in rook and pawn against rook, after a move that does not lose a rook.
fn lone_pawn(facts: &MoveFacts, stronger: Color) -> Option<Square> {
    let is_the_ending =
        has_only(&facts.after, stronger, &[Role::Pawn, Role::Rook]) && has_only(&facts.after, !stronger, &[Role::Rook]);
    facts.after.pieces(stronger, Role::Pawn).first().filter(|_| is_the_ending && facts.is_safe())
}

pub(super) fn lucena(facts: &MoveFacts) -> Option<Technique> {
    let (us, after) = (facts.us, &facts.after);
    let pawn =
        lone_pawn(facts, us).filter(|&pawn| rank_for(us, pawn) == 7 && !matches!(pawn.file(), File::A | File::H))?;
    let is_shut_in = facts.before.king(us) == queening_square(us, pawn);
    let files_away = after.king(!us).file().distance(pawn.file());
    let is_on_bridge_rank = (4..=5).contains(&rank_for(us, facts.our(Role::Rook).first()?));
    let step = match facts.role {
        Role::Rook if facts.before.in_check() && is_on_bridge_rank => Bridge::Shields,
        Role::Rook if is_shut_in && after.in_check() && facts.to.file() == after.king(!us).file() => {
            Bridge::DrivesKingAway
        }
        Role::Rook if is_shut_in && is_on_bridge_rank && facts.from.rank() != facts.to.rank() => Bridge::Builds,
        Role::King
            if is_on_bridge_rank
                && (is_shut_in || facts.before.in_check())
                && facts.to.file().distance(pawn.file()) <= 1 =>
        {
            Bridge::StepsOut
        }
        _ => return None,
    };
    (files_away >= 2 && has_time_for(after, BRIDGE_MOVES) && facts.score()?.raw() >= WINNING)
        .then_some(Technique::Lucena(step))
}

/// Our king stands in front of the pawn.
pub(super) fn philidor(facts: &MoveFacts) -> Option<Technique> {
    let (them, after) = (!facts.us, &facts.after);
    let pawn = lone_pawn(facts, them).filter(|_| facts.role == Role::Rook && facts.stands_firm())?;
    let (king, their_king) = (after.king(facts.us), after.king(them));
    let is_in_front = king.distance(queening_square(them, pawn)) <= 1;
    let technique = match [pawn, facts.from, facts.to].map(|square| rank_for(them, square)) {
        [6, _, 1..=3] if after.in_check() && facts.to.file() == their_king.file() => Technique::ChecksFromBehind,
        _ if rank_for(them, their_king) > 5 => return None,
        [4 | 5, _, 6] => Technique::HoldsRank(them.relative_rank(Rank::Sixth)),
        [6, 6, 1..=3] => Technique::GoesBehind,
        _ => return None,
    };
    (is_in_front && facts.score()?.raw() >= HELD).then_some(technique)
}

fn passed_pawns(facts: &MoveFacts, side: Color) -> impl Iterator<Item = Square> {
    let pawns = facts.after.pieces(side, Role::Pawn).into_iter();
    pawns.filter(move |&pawn| is_passed(&facts.after, side, pawn))
}

fn is_rook_ending_move(facts: &MoveFacts) -> bool {
    has_at_most(&facts.after, &[Role::Rook]) && facts.is_calm_move_of(&[Role::Rook]) && !facts.after.in_check()
}

pub(in crate::motif) fn behind_pawn(facts: &MoveFacts) -> Option<Reason> {
    let seen = facts.reach() & !facts.reach_before();
    let behind = |side: Color| {
        passed_pawns(facts, side).find(|&pawn| {
            let is_behind = |rook: Square| squares_ahead(side, rook).contains(pawn);
            seen.contains(pawn) && is_behind(facts.to) && !is_behind(facts.from) && rank_for(side, pawn) >= 4
        })
    };
    let pawn = behind(facts.us).or_else(|| behind(!facts.us)).filter(|_| is_rook_ending_move(facts))?;
    Some(Reason::GetsBehindPawn(pawn))
}

/// The rook takes a file between their king and our passed pawn, and sees it as far as that king could cross.
pub(in crate::motif) fn cuts_off(facts: &MoveFacts) -> Option<Reason> {
    let (king, file) = (facts.after.king(!facts.us), facts.to.file());
    let lies_between = |pawn: Square| (king.file() < file) == (file < pawn.file()) && pawn.file() != file;
    let crossings: Bitboard =
        Bitboard::from_file(file).into_iter().filter(|square| square.rank().distance(king.rank()) <= 1).collect();
    let is_wall = crossings.is_subset(facts.reach()) && king.file().distance(file) == 1 && facts.from.file() != file;
    let is_for_a_pawn = passed_pawns(facts, facts.us).any(lies_between);
    (is_rook_ending_move(facts) && is_wall && is_for_a_pawn && facts.stands_firm()).then_some(Reason::CutsOffKing(file))
}
