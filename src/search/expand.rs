//! A node's loop over its moves: skip the hopeless, extend the forced, reduce the late.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::{
    Bound, Depth,
    node::{Node, NodeKind, NonPv, Pv, Query, Step},
    params::*,
    picker::Picker,
    siege::is_besieged,
    worker::Worker,
};
use crate::{
    chess::{Move, Position},
    eval::Score,
};

/// What the moves searched so far have yielded.
pub(super) struct Outcome {
    pub(super) score: Score,
    /// The last move that raised alpha.
    pub(super) best: Option<Move>,
    /// The first moves that did not.
    pub(super) tried: ArrayVec<Move, 32>,
}

impl Outcome {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { score: -Score::INFINITE, best: None, tried: ArrayVec::new() }
    }

    #[inline(always)]
    pub(super) fn bound(&self, beta: Score) -> Bound {
        match self.best {
            _ if self.score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        }
    }

    /// Takes in a move's score, and says whether it raised `alpha`.
    #[inline(always)]
    pub(super) fn record(&mut self, legal: Move, score: Score, alpha: Score) -> bool {
        self.score = self.score.max(score);
        if score > alpha {
            self.best = Some(legal);
        } else {
            let _ = self.tried.try_push(legal);
        }
        score > alpha
    }
}

/// A move about to be searched.
pub(super) struct Candidate {
    pub(super) legal: Move,
    /// 1 for the node's first move.
    pub(super) number: i32,
    is_quiet: bool,
    history: i32,
    /// In parts of a ply.
    pub(super) reduction: i32,
}

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn search_moves<N: NodeKind>(&mut self, node: &mut Node) -> Step<Outcome> {
        let position = node.position;
        self.frame(1).killer = None;
        self.frame(2).cutoffs = 0;
        let mut picker = Picker::new(node.hash_move, self.frame(0).killer);
        let is_besieging = self.frame(-1).is_besieged;
        if is_besieging {
            picker.never_skip_checks();
        }
        let (mut outcome, mut number) = (Outcome::new(), 0);
        while let Some(legal) = picker.next(position, &self.memory.history, node.context) {
            if Some(legal) == node.excluded {
                continue;
            }
            number += 1;
            self.prefetch(position, legal);
            let candidate = self.candidate(node, legal, number);
            // Until one move avoids mate, every move must be searched.
            let may_skip = !outcome.score.is_loss() && position.has_officers();
            let is_spared =
                is_besieging && node.depth >= SIEGE_SACRIFICE_MIN_DEPTH && position.gives_direct_check(legal);
            if may_skip && !is_spared && is_hopeless(node, &candidate, &mut picker) {
                continue;
            }
            let extension = self.extension::<N>(node, legal)?;
            let score = self.search_move::<N>(node, &candidate, node.depth - 1 + extension);
            self.leave_if_stopped()?;
            if outcome.record(legal, score, node.alpha) {
                if N::IS_PV {
                    self.extend_line(legal);
                }
                if score >= node.beta {
                    break;
                }
                node.alpha = score;
            }
        }
        match number {
            0 if node.excluded.is_some() => Break(node.alpha),
            0 if position.in_check() => Break(Score::mated_at(self.ply)),
            0 => Break(Score::DRAW),
            _ => Continue(outcome),
        }
    }

    #[inline(always)]
    pub(super) fn candidate(&self, node: &Node, legal: Move, number: i32) -> Candidate {
        let is_quiet = !node.position.is_noisy(legal);
        let lateness = log(node.depth.0) * log(number) / PLY;
        let (history, reduction) = if is_quiet {
            let history = self.memory.history.quiet(node.position, node.context, legal);
            (history, QUIET_REDUCTION_BASE + lateness * QUIET_REDUCTION_SLOPE / PLY)
        } else {
            (
                self.memory.history.noisy(node.position, legal),
                NOISY_REDUCTION_BASE + lateness * NOISY_REDUCTION_SLOPE / PLY,
            )
        };
        Candidate { legal, number, is_quiet, history, reduction: reduction - history * PLY / HISTORY_PER_PLY }
    }

    /// Singular extension: the hash move is searched deeper if no other move comes close to it.
    #[inline(always)]
    fn extension<N: NodeKind>(&mut self, node: &Node, legal: Move) -> Step<i32> {
        let Some(entry) = node.entry.filter(|_| Some(legal) == node.hash_move) else { return Continue(0) };
        let is_reliable = entry.depth + SINGULAR_ENTRY_SLACK >= node.depth
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact));
        let has_room = (self.ply as i32) < 2 * self.root_depth;
        if node.depth < SINGULAR_MIN_DEPTH || !is_reliable || entry.score.is_decisive() || !has_room {
            return Continue(0);
        }
        let margin = if node.was_pv && !N::IS_PV { SINGULAR_MARGIN_ON_FORMER_PV } else { SINGULAR_MARGIN };
        let target = entry.score - margin * node.depth / 4;
        let query = Query {
            excluded: Some(legal),
            ..Query::reaches(target, Depth((node.depth.0 - 1) / 2), node.expects_cutoff)
        };
        let rest = self.search::<NonPv>(node.position, query);
        self.leave_if_stopped()?;
        if rest < target {
            let is_far_ahead = |margin| i32::from(!N::IS_PV && rest < target - margin);
            let is_quiet = i32::from(!node.position.is_noisy(legal));
            Continue(1 + is_far_ahead(DOUBLE_EXTENSION_MARGIN) + is_quiet * is_far_ahead(TRIPLE_EXTENSION_MARGIN))
        } else if !N::IS_PV && rest >= node.beta && !rest.is_decisive() {
            // Two different moves beat beta, so one of them will hold.
            Break(rest)
        } else if entry.score >= node.beta || node.expects_cutoff {
            Continue(-2)
        } else {
            Continue(0)
        }
    }

    /// Principal variation search: a move after the first only has to be shown no better than
    /// alpha, and gets the full depth and window only if that fails.
    #[inline(always)]
    pub(super) fn search_move<N: NodeKind>(&mut self, node: &Node, candidate: &Candidate, mut depth: Depth) -> Score {
        let mut child = *node.position;
        self.make(node.position, candidate.legal, &mut child);
        let refute = |depth, expects_cutoff| Query::reaches(-node.alpha, depth, expects_cutoff);
        let mut score = Score::INFINITE;
        if node.depth >= 2 && candidate.number > 1 {
            let reduced = (depth - self.reduction::<N>(node, candidate, &child)).min(depth).max(Depth::ONE);
            self.frame(-1).reduction = depth.0 - reduced.0;
            score = -self.search::<NonPv>(&child, refute(reduced, true));
            self.frame(-1).reduction = 0;
            if score > node.alpha && reduced < depth {
                let gain = score - node.alpha;
                depth = depth + i32::from(gain > DEEPER_MARGIN + 2 * depth)
                    - i32::from(gain < SHALLOWER_MARGIN && self.ply > 1);
                if reduced < depth {
                    score = -self.search::<NonPv>(&child, refute(depth, !node.expects_cutoff));
                }
            }
        } else if !N::IS_PV || candidate.number > 1 {
            score = -self.search::<NonPv>(&child, refute(depth, !node.expects_cutoff));
        }
        if N::IS_PV && score > node.alpha {
            score = -self.search::<Pv>(&child, Query::between(-node.beta, -node.alpha, depth));
        }
        self.unmake();
        score
    }

    /// The late move reduction, in plies, of a move that has just been made.
    #[inline(always)]
    fn reduction<N: NodeKind>(&mut self, node: &Node, candidate: &Candidate, child: &Position) -> i32 {
        let best_is_noisy = node.hash_move.is_some_and(|best| node.position.is_noisy(best));
        let when = |condition: bool, parts: i32| i32::from(condition) * parts;
        let parts = candidate.reduction
            + when(!N::IS_PV, REDUCE_OFF_PV)
            + when(node.was_pv, REDUCE_ON_FORMER_PV)
            + when(node.expects_cutoff, REDUCE_AT_CUT_NODE)
            + when(!node.is_improving, REDUCE_WHEN_NOT_IMPROVING)
            + when(best_is_noisy && candidate.is_quiet, REDUCE_BEHIND_NOISY_BEST)
            + when(self.frame(0).cutoffs >= MANY_CUTOFFS, REDUCE_AFTER_MANY_CUTOFFS)
            + when(child.in_check(), REDUCE_CHECKS)
            + when(is_besieged(child), if child.in_check() { REDUCE_SIEGE_CHECKS } else { REDUCE_SIEGES });
        parts / PLY
    }
}

/// Whether to skip a move unsearched. Some reasons hold for all remaining quiet moves too.
#[inline(always)]
fn is_hopeless(node: &Node, candidate: &Candidate, picker: &mut Picker) -> bool {
    let position = node.position;
    if candidate.number >= (LATE_MOVE_BASE + node.depth.0 * node.depth) / (2 - i32::from(node.is_improving)) {
        picker.skip_quiets();
    }
    if !candidate.is_quiet {
        let threshold = NOISY_EXCHANGE_PER_PLY * node.depth - candidate.history / HISTORY_PER_EXCHANGE_CENTIPAWN;
        return picker.is_past_winning_moves() && !position.exchange_wins(candidate.legal, threshold);
    }
    let depth = (node.depth - candidate.reduction / PLY).max(Depth::QUIESCENCE);
    let is_futile =
        depth <= FUTILITY_MAX_DEPTH && node.static_eval + FUTILITY_BASE + FUTILITY_PER_PLY * depth <= node.alpha;
    if is_futile && !position.in_check() && !position.gives_direct_check(candidate.legal) {
        picker.skip_quiets();
        return true;
    }
    depth <= HISTORY_PRUNING_MAX_DEPTH && candidate.history < HISTORY_PRUNING_PER_PLY * node.depth
        || !position.exchange_wins(candidate.legal, QUIET_EXCHANGE_PER_PLY_SQUARED * depth * depth)
}

/// The natural logarithm in parts of a ply, from integers alone so that every CPU agrees.
#[inline(always)]
fn log(number: i32) -> i32 {
    const LOGS: [i32; 64] = {
        let mut logs = [0; 64];
        let mut index = 2;
        while index < logs.len() {
            // ln(n) - ln(n - 1) is very nearly 2 / (2n - 1).
            logs[index] = logs[index - 1] + 2 * PLY / (2 * index as i32 - 1) + if index == 2 { 28 } else { 1 };
            index += 1;
        }
        logs
    };
    LOGS[(number as usize).min(LOGS.len() - 1)]
}
