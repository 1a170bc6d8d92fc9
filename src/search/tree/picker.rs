//! Hands out a node's moves, likeliest first, generating each kind only when its turn comes.

use arrayvec::ArrayVec;

use super::{
    history::{Context, History},
    worker::ThreadData,
};
use crate::{
    chess::{MAX_MOVES, Move, MoveList, Position, role_index},
    eval::Surprises,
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
    uses_policy: bool,
    /// Beside `moves`, if the policy head has scored them.
    surprises: Surprises,
    last_surprise: Option<i16>,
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
            uses_policy: false,
            surprises: Surprises::new(),
            last_surprise: None,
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

    #[inline(always)]
    pub(crate) fn use_policy(&mut self) {
        self.uses_policy = true;
    }

    /// How unnatural the policy head finds the move last handed out, if it was asked.
    #[inline(always)]
    pub(crate) fn surprise(&self) -> Option<i32> {
        self.last_surprise.map(i32::from)
    }

    /// Whether the TT move and the captures that win material have all been handed out.
    #[inline(always)]
    pub(crate) fn is_past_good_noisy(&self) -> bool {
        self.stage > Stage::GoodNoisy
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, position: &Position, data: &mut ThreadData, context: Context) -> Option<Move> {
        data.cpu.run(
            #[inline(always)]
            move || self.pick(position, data, context),
        )
    }

    #[inline(always)]
    fn pick(&mut self, position: &Position, data: &mut ThreadData, context: Context) -> Option<Move> {
        let history = &*data.history;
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
                let threshold = -good_noisy_max_loss() - history.noisy(position, noisy) / history_per_see_centipawn();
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
                } else if self.uses_policy {
                    data.evaluator.score_quiets(position, &self.moves, &mut self.surprises);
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
        self.last_surprise = None;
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
        if !self.surprises.is_empty() {
            for (place, (&quiet, &surprise)) in self.moves.iter().zip(&self.surprises).enumerate() {
                let merit = history.quiet(position, context, quiet) - i32::from(surprise) * malus_per_surprise();
                self.ranks.push(merit << PLACE_BITS | place as i32);
            }
            return;
        }
        let dangers = position.squares_of_lesser_attackers();
        let (checks, safe) = (position.checking_squares(), !position.threats());
        for (place, &quiet) in self.moves.iter().enumerate() {
            let role = role_index(position.mover(quiet).role);
            let escapes =
                i32::from(dangers[role].contains(quiet.from())) - i32::from(dangers[role].contains(quiet.to()));
            let merit = history.quiet(position, context, quiet)
                + escapes * ESCAPE_BONUS[role]
                + i32::from((checks[role] & safe).contains(quiet.to())) * check_bonus();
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
            self.last_surprise = self.surprises.swap_pop(place as usize);
            if Some(taken) != self.tt_move {
                return Some(taken);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{chess::testing::*, eval::Nnue, net::Cpu, search::tree::history::NO_MOVE};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_legal_move_is_picked_once(game in any_game(120), choice: usize, uses_policy: bool) {
            let mut data = ThreadData::new(Cpu::detect(), Nnue::builtin());
            data.evaluator.reset(game.position());
            let mut moves = game.legal_moves();
            let tt_move = moves.get(choice % 64).copied();
            let killer = moves.iter().chain(game.moves()).nth(choice / 64 % 64).copied();
            let mut picker = MovePicker::new(tt_move, killer);
            if uses_policy {
                picker.use_policy();
            }
            let mut picked: Vec<_> = std::iter::from_fn(|| picker.next(game.position(), &mut data, [NO_MOVE; 4])).collect();
            prop_assert!(tt_move.is_none() || picked.first().copied() == tt_move);
            picked.sort_by_key(|picked| picked.bits());
            moves.sort_by_key(|mv| mv.bits());
            prop_assert_eq!(picked, moves);
        }
    }
}
