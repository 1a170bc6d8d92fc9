//! Hands out a node's moves, likeliest first, generating each kind only when its turn comes.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Role, attacks};

use super::history::{Context, History};
use crate::{
    chess::{MAX_MOVES, Move, MoveList, Position, pawn_attacks_of, role_index},
    search::params::*,
};

/// Ranks hold the move's place in the list in their low bits, so that one `max` finds it.
const PLACE_BITS: u32 = 9;
/// Further losing captures are simply tried with the winning ones.
const MAX_BAD_NOISY: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Which quiet moves are wanted.
#[derive(Clone, Copy, PartialEq)]
enum Quiets {
    All,
    Checks,
    None,
}

pub(crate) struct MovePicker {
    stage: Stage,
    tt_move: Option<Move>,
    killer: Option<Move>,
    quiets: Quiets,
    /// What [`Self::skip_quiets`] leaves.
    spared: Quiets,
    moves: MoveList,
    ranks: ArrayVec<i32, MAX_MOVES>,
    bad_noisy: ArrayVec<Move, MAX_BAD_NOISY>,
    next_bad_noisy: usize,
}

impl MovePicker {
    /// `tt_move` must be legal; `killer` need not be.
    #[inline(always)]
    pub(crate) fn new(tt_move: Option<Move>, killer: Option<Move>) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer: killer.filter(|&killer| Some(killer) != tt_move),
            quiets: Quiets::All,
            spared: Quiets::None,
            moves: MoveList::new(),
            ranks: ArrayVec::new(),
            bad_noisy: ArrayVec::new(),
            next_bad_noisy: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn skip_quiets(&mut self) {
        self.quiets = self.spared;
    }

    #[inline(always)]
    pub(crate) fn never_skip_checks(&mut self) {
        self.spared = Quiets::Checks;
    }

    /// Whether the TT move and the captures that win material have all been handed out.
    #[inline(always)]
    pub(crate) fn is_past_good_noisy(&self) -> bool {
        self.stage > Stage::GoodNoisy
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, position: &Position, history: &History, context: Context) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            self.rank_noisy(position, history);
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(noisy) = self.take_highest() {
                // A capture that has often worked is forgiven a small loss.
                let threshold = -history.noisy(position, noisy) / history_per_see_centipawn();
                if position.see_ge(noisy, threshold) || self.bad_noisy.try_push(noisy).is_err() {
                    return Some(noisy);
                }
            }
            self.stage = Stage::Killer;
        }
        if self.quiets != Quiets::None {
            let wants_all = self.quiets == Quiets::All;
            let is_wanted = |quiet| wants_all || position.gives_direct_check(quiet);
            if self.stage == Stage::Killer {
                self.stage = Stage::GenerateQuiet;
                self.killer = self.killer.filter(|&killer| !position.is_noisy(killer) && position.is_legal(killer));
                if self.killer.is_some_and(is_wanted) {
                    return self.killer;
                }
            }
            if self.stage == Stage::GenerateQuiet {
                self.stage = Stage::Quiet;
                position.quiet_moves(&mut self.moves);
                if !wants_all {
                    self.moves.retain(|quiet| is_wanted(*quiet));
                }
                self.rank_quiet(position, history, context);
            }
            while let Some(quiet) = self.take_highest() {
                if Some(quiet) != self.killer && is_wanted(quiet) {
                    return Some(quiet);
                }
            }
        }
        self.stage = Stage::BadNoisy;
        self.next_bad_noisy += 1;
        self.bad_noisy.get(self.next_bad_noisy - 1).copied()
    }

    #[inline(always)]
    fn rank_noisy(&mut self, position: &Position, history: &History) {
        position.noisy_moves(&mut self.moves);
        for (place, &noisy) in self.moves.iter().enumerate() {
            let merit = capture_bonus_per_centipawn() * position.immediate_gain(noisy) + history.noisy(position, noisy);
            self.ranks.push(merit << PLACE_BITS | place as i32);
        }
    }

    #[inline(always)]
    fn rank_quiet(&mut self, position: &Position, history: &History, context: Context) {
        let dangers = squares_of_lesser_attackers(position);
        let checks = checking_squares(position);
        for (place, &quiet) in self.moves.iter().enumerate() {
            let role = role_index(position.mover(quiet).role);
            let escapes =
                i32::from(dangers[role].contains(quiet.from())) - i32::from(dangers[role].contains(quiet.to()));
            let merit = history.quiet(position, context, quiet)
                + escapes * ESCAPE_BONUS[role]
                + i32::from(checks[role].contains(quiet.to())) * check_bonus();
            self.ranks.push(merit << PLACE_BITS | place as i32);
        }
    }

    #[inline(always)]
    fn take_highest(&mut self) -> Option<Move> {
        const PLACE_MASK: i32 = (1 << PLACE_BITS) - 1;
        while let Some(last) = self.ranks.pop() {
            let mut highest = last;
            for &rank in &self.ranks {
                highest = highest.max(rank);
            }
            let place = highest & PLACE_MASK;
            if let Some(rank) = self.ranks.get_mut(place as usize) {
                *rank = last & !PLACE_MASK | place;
            }
            let taken = self.moves.swap_remove(place as usize);
            if Some(taken) != self.tt_move {
                return Some(taken);
            }
        }
        None
    }
}

/// For each role, the squares on which a cheaper enemy piece could take it.
#[inline(always)]
fn squares_of_lesser_attackers(position: &Position) -> [Bitboard; 6] {
    let enemy = !position.turn();
    let occupied = position.occupied();
    let by_pawns = pawn_attacks_of(enemy, position.pieces(enemy, Role::Pawn));
    let mut by_minors = by_pawns;
    for knight in position.pieces(enemy, Role::Knight) {
        by_minors |= attacks::knight_attacks(knight);
    }
    for bishop in position.pieces(enemy, Role::Bishop) {
        by_minors |= attacks::bishop_attacks(bishop, occupied);
    }
    let mut by_rooks = by_minors;
    for rook in position.pieces(enemy, Role::Rook) {
        by_rooks |= attacks::rook_attacks(rook, occupied);
    }
    [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY]
}

/// For each role, the unattacked squares from which it would give check.
#[inline(always)]
fn checking_squares(position: &Position) -> [Bitboard; 6] {
    let king = position.king(!position.turn());
    let safe = !position.threats();
    let diagonal = attacks::bishop_attacks(king, position.occupied()) & safe;
    let straight = attacks::rook_attacks(king, position.occupied()) & safe;
    let pawn = attacks::pawn_attacks(!position.turn(), king) & safe;
    [pawn, attacks::knight_attacks(king) & safe, diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{chess::testing::*, search::tree::history::NO_MOVE};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_legal_move_is_picked_once(game in any_game(120), choice: usize) {
            let history = History::new();
            let mut moves = game.legal_moves();
            let tt_move = moves.get(choice % 64).copied();
            let killer = moves.iter().chain(game.moves()).nth(choice / 64 % 64).copied();
            let mut picker = MovePicker::new(tt_move, killer);
            let mut picked: Vec<_> = std::iter::from_fn(|| picker.next(game.position(), &history, [NO_MOVE; 3])).collect();
            prop_assert!(tt_move.is_none() || picked.first().copied() == tt_move);
            picked.sort_by_key(|picked| picked.bits());
            moves.sort_by_key(|mv| mv.bits());
            prop_assert_eq!(picked, moves);
        }
    }
}
