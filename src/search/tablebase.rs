//! Syzygy endgame tablebases.

use std::{
    cmp::Reverse,
    env,
    ffi::OsStr,
    fs,
    sync::{Mutex, PoisonError},
};

use shakmaty::Chess;
use shakmaty_syzygy::{SyzygyError, Tablebase, Wdl};

use super::{Bound, RootMove};
use crate::{
    chess::{Game, Position},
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
    /// Opens the tables in folders separated as in `PATH`. Also returns their number, and what was
    /// wrong with any that were left out.
    pub(crate) fn open(folders: &OsStr) -> (Self, usize, Vec<String>) {
        let mut tables = Tablebase::new();
        let mut count = 0;
        let mut faults = Vec::new();
        for folder in env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty()) {
            let entries = fs::read_dir(&folder).map_err(|cause| faults.push(format!("{}: {cause}", folder.display())));
            for path in entries.into_iter().flatten().flatten().map(|entry| entry.path()) {
                if path.extension().is_some_and(|extension| extension == "rtbw" || extension == "rtbz") {
                    match tables.add_file(&path) {
                        Ok(()) => count += 1,
                        Err(cause) => faults.push(format!("{}: {cause}", path.display())),
                    }
                }
            }
        }
        (Self { tables, fault: Mutex::new(None) }, count, faults)
    }

    pub(crate) fn take_fault(&self) -> Option<String> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// The result just after a capture or pawn move, when the fifty-move rule cannot blur it.
    #[inline(always)]
    pub(crate) fn probe(&self, position: &Position, ply: usize) -> Option<(Score, Bound)> {
        if position.halfmoves() > 0 || !self.covers(position) {
            return None;
        }
        Some(match self.unless_faulty(self.tables.probe_wdl_after_zeroing(&position.to_chess()))? {
            Wdl::Win => (Score::tablebase_win_at(ply), Bound::Lower),
            Wdl::Loss => (-Score::tablebase_win_at(ply), Bound::Upper),
            Wdl::Draw | Wdl::CursedWin | Wdl::BlessedLoss => (Score::DRAW, Bound::Exact),
        })
    }

    /// If the tables know all the root moves, gives each its tier and sorts the best to the front.
    pub(crate) fn rank(&self, game: &Game, moves: &mut [RootMove]) {
        if !self.covers(game.position()) {
            return;
        }
        let verdicts: Option<Vec<_>> = moves.iter().map(|root_move| self.verdict(game, root_move)).collect();
        for (root_move, &(tier, score)) in moves.iter_mut().zip(verdicts.iter().flatten()) {
            (root_move.tier, root_move.tablebase_score) = (tier, Some(score));
        }
        moves.sort_by_key(|root_move| Reverse(root_move.tier));
    }

    fn verdict(&self, game: &Game, root_move: &RootMove) -> Option<(i32, Score)> {
        let child = game.position().after(root_move.mv);
        let win = Score::tablebase_win_at(1);
        if child.is_checkmate() {
            return Some((TOP_TIER, win));
        }
        let distance = -self.unless_faulty(self.tables.probe_dtz(&child.to_chess()))?.ignore_rounding().0;
        // A win counts from this move if it resets the fifty-move counter.
        let plies = if child.halfmoves() == 0 { 0 } else { distance.abs() };
        let is_in_time = child.halfmoves() as i32 + distance.abs() <= 100;
        let occurrences = game.keys().iter().filter(|&&key| key == child.key()).count();
        let is_unhurried = game.position().halfmoves() as i32 + plies < UNHURRIED_PLIES && occurrences == 0;
        Some(match distance {
            _ if distance == 0 || occurrences >= 2 => (0, Score::DRAW),
            1.. if !is_in_time => (1, Score::DRAW),
            1.. if is_unhurried => (TOP_TIER, win),
            1.. => (TOP_TIER - 1 - plies, win),
            _ if !is_in_time => (-1, Score::DRAW),
            _ => (plies - TOP_TIER, -win),
        })
    }

    #[inline(always)]
    fn covers(&self, position: &Position) -> bool {
        position.occupied().count() <= self.tables.max_pieces() && position.castling_rooks().is_empty()
    }

    fn unless_faulty<T>(&self, result: Result<T, SyzygyError>) -> Option<T> {
        if let Err(error @ SyzygyError::ProbeFailed { .. }) = &result {
            self.fault.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(|| error.to_string());
        }
        result.ok()
    }
}
