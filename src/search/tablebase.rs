//! Syzygy endgame tablebases.

use std::{
    cmp::Reverse,
    collections::HashSet,
    sync::{Mutex, PoisonError},
};

use shakmaty::Chess;
use shakmaty_syzygy::{Dtz, MaybeRounded, SyzygyError, Tablebase, Wdl};

use super::{Bound, RootMove};
use crate::{
    chess::{Game, Move, Position},
    eval::Score,
};

/// While a win is due within this many plies of the last capture or pawn move, the search may choose
/// any way to it. After that, only the shortest will do.
const UNHURRIED_PLIES: i32 = 30;
const TOP_TIER: i32 = 10_000;

pub(crate) struct Tablebases {
    tables: Tablebase<Chess>,
    /// The first failure of a table since [`Self::take_fault`].
    fault: Mutex<Option<String>>,
}

impl Tablebases {
    pub(crate) fn new(tables: Tablebase<Chess>) -> Self {
        Self { tables, fault: Mutex::new(None) }
    }

    pub(crate) fn take_fault(&self) -> Option<String> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// The result just after a capture or pawn move, when the fifty-move rule cannot blur it.
    #[inline(always)]
    pub(crate) fn probe(&self, position: &Position, limit: usize, ply: usize) -> Option<(Score, Bound)> {
        if position.halfmoves() > 0 || !self.covers(position, limit) {
            return None;
        }
        Some(match self.unless_faulty(self.tables.probe_wdl_after_zeroing(&position.to_chess()))? {
            Wdl::Win => (Score::tablebase_win_at(ply), Bound::Lower),
            Wdl::Loss => (-Score::tablebase_win_at(ply), Bound::Upper),
            Wdl::Draw | Wdl::CursedWin | Wdl::BlessedLoss => (Score::DRAW, Bound::Exact),
        })
    }

    /// If the tables know all the root moves, gives each its tier and sorts the best to the front.
    pub(crate) fn rank(&self, game: &Game, limit: usize, moves: &mut [RootMove]) {
        if !self.covers(game.position(), limit) {
            return;
        }
        let judge_all = |has_distance| {
            let verdicts: Option<Vec<_>> =
                moves.iter().map(|root_move| self.verdict(game, root_move.mv, has_distance)).collect();
            Some((verdicts?, has_distance))
        };
        let Some((verdicts, has_distance)) = judge_all(true).or_else(|| judge_all(false)) else { return };
        for (root_move, (tier, score)) in moves.iter_mut().zip(verdicts) {
            root_move.tier = tier;
            root_move.tablebase_score = Some(score);
            root_move.has_distance = has_distance;
        }
        moves.sort_by_key(|root_move| Reverse(root_move.tier));
    }

    fn verdict(&self, game: &Game, mv: Move, has_distance: bool) -> Option<(i32, Score)> {
        let child = game.position().after(mv);
        let occurrences = game.keys().iter().filter(|&&key| key == child.key()).count();
        if child.is_checkmate() {
            return Some((TOP_TIER, Score::tablebase_win_at(1)));
        } else if occurrences >= 2 || child.halfmoves() >= 100 {
            return Some((0, Score::DRAW));
        } else if has_distance {
            let dtz = self.unless_faulty(self.tables.probe_dtz(&child.to_chess()))?;
            let repeats = occurrences > 0 || has_repeated(game);
            return Some(by_distance(-dtz, game.position().halfmoves(), child.halfmoves(), repeats));
        }
        Some(match -self.unless_faulty(self.tables.probe_wdl_after_zeroing(&child.to_chess()))? {
            Wdl::Win => (TOP_TIER, Score::tablebase_win_at(1)),
            Wdl::Loss => (-TOP_TIER, -Score::tablebase_win_at(1)),
            drawn => (drawn.signum(), Score::DRAW),
        })
    }

    #[inline(always)]
    fn covers(&self, position: &Position, limit: usize) -> bool {
        position.occupied().count() <= self.tables.max_pieces().min(limit) && position.castling_rooks().is_empty()
    }

    fn unless_faulty<T>(&self, result: Result<T, SyzygyError>) -> Option<T> {
        if let Err(error @ SyzygyError::ProbeFailed { .. }) = &result {
            self.fault.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| error.to_string());
        }
        result.ok()
    }
}

/// Whether any position since the last capture or pawn move has come twice. After a slow move, the defender might
/// bring it back a third time.
fn has_repeated(game: &Game) -> bool {
    let earlier = game.keys().iter().rev().take(game.position().halfmoves()).copied();
    let mut seen = HashSet::new();
    !earlier.chain([game.position().key()]).all(|key| seen.insert(key))
}

/// The tier and score of a move after which the distance to zeroing is `dtz` for us, given the fifty-move counter
/// before it and after.
fn by_distance(dtz: MaybeRounded<Dtz>, clock_before: usize, clock: usize, repeats: bool) -> (i32, Score) {
    let distance = dtz.ignore_rounding().0;
    let win = Score::tablebase_win_at(1);
    // A win counts from this move if it resets the counter.
    let plies = if clock == 0 { 0 } else { distance.abs() };
    // A rounded distance may be one ply short, though never so as to spoil a result from a fresh counter.
    let doubt = i32::from(matches!(dtz, MaybeRounded::Rounded(_)) && clock > 0);
    let spare = 100 - clock as i32 - distance.abs();
    match distance {
        0 => (0, Score::DRAW),
        1.. if spare < 0 => (1, Score::DRAW),
        1.. if spare < doubt => (2, Score::DRAW),
        1.. if clock_before as i32 + plies < UNHURRIED_PLIES && !repeats => (TOP_TIER, win),
        1.. => (TOP_TIER - 1 - plies, win),
        _ if spare < 0 => (-1, Score::DRAW),
        _ if spare < doubt => (-2, Score::DRAW),
        _ => (plies - TOP_TIER, -win),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repetition_is_remembered_until_the_next_pawn_move() {
        let games = ["Nf3 Nf6 Ng1", "Nf3 Nf6 Ng1 Ng8", "Nf3 Nf6 Ng1 Ng8 Nc3 Nc6", "Nf3 Nf6 Ng1 Ng8 e4 Nc6"];
        assert_eq!(games.map(|moves| has_repeated(&crate::chess::testing::game_of(moves))), [false, true, true, false]);
    }

    #[test]
    fn a_rounded_distance_that_only_just_fits_is_no_sure_result() {
        let verdict = |dtz, clock: usize| by_distance(dtz, clock - 1, clock, false);
        let [sure, doubtful, late] = [89, 90, 91].map(|clock| verdict(MaybeRounded::Rounded(Dtz(10)), clock));
        assert!(
            sure.1.is_win() && doubtful.1 == Score::DRAW && sure.0 > doubtful.0 && doubtful.0 > late.0 && late.0 > 0
        );
        assert!(verdict(MaybeRounded::Precise(Dtz(10)), 90).1.is_win());
        let [sure, doubtful, late] = [88, 89, 90].map(|clock| verdict(MaybeRounded::Rounded(Dtz(-11)), clock));
        assert!(
            sure.1.is_loss() && doubtful.1 == Score::DRAW && sure.0 < doubtful.0 && doubtful.0 < late.0 && late.0 < 0
        );
    }
}
