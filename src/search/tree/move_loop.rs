//! A node's loop over its moves: skip the hopeless, extend the forced, reduce the late.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::{
    history::bonus,
    hopeless::{Candidate, is_hopeless},
    node::{Node, NodeType, NonPv, Pv, Query, Step},
    picker::MovePicker,
    worker::Worker,
};
use crate::{
    chess::{Move, Position},
    eval::{Policy, Score},
    search::{Bound, Depth, params::*},
};

/// What the moves searched so far have yielded.
pub(crate) struct BestSoFar {
    pub(crate) score: Score,
    /// The last move that raised alpha.
    pub(crate) best: Option<Move>,
    /// The first moves that did not.
    pub(crate) tried: ArrayVec<Move, 32>,
}

impl BestSoFar {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { score: -Score::INFINITE, best: None, tried: ArrayVec::new() }
    }

    #[inline(always)]
    pub(crate) fn bound(&self, beta: Score) -> Bound {
        match self.best {
            _ if self.score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        }
    }

    /// Takes in a move's score, and says whether it raised `alpha`.
    #[inline(always)]
    pub(crate) fn record(&mut self, mv: Move, score: Score, alpha: Score) -> bool {
        self.score = self.score.max(score);
        if score > alpha {
            self.best = Some(mv);
        } else {
            let _ = self.tried.try_push(mv);
        }
        score > alpha
    }
}

impl Worker<'_> {
    #[inline(always)]
    pub(crate) fn search_moves<N: NodeType>(&mut self, node: &mut Node) -> Step<BestSoFar> {
        let position = node.position;
        self.stack(1).killer = None;
        self.stack(2).cutoffs = 0;
        let mut picker = MovePicker::new(node.tt_move, self.stack(0).killer);
        let is_besieging = self.stack(-1).is_besieged;
        if is_besieging {
            picker.never_skip_checks();
        }
        // Where quiet moves are unlikely to help, the policy head is not worth its time.
        let hope = node.static_eval + policy_hope_base() + policy_hope_per_ply() * node.depth;
        let is_bleak = self.job.uses_policy && hope <= node.alpha;
        if self.job.uses_policy && node.depth >= policy_min_depth() && !is_bleak {
            picker.use_policy();
        }
        let mut outcome = BestSoFar::new();
        let mut number = 0;
        let mut has_singular = false;
        while let Some(mv) = picker.next(position, self.data, node.context) {
            if Some(mv) == node.excluded {
                continue;
            }
            number += 1;
            self.prefetch(position, mv);
            let mut candidate = self.candidate(node, mv, number);
            if let Some(surprise) = picker.surprise() {
                candidate.excess_surprise = surprise.min(policy_max_surprise()) - policy_usual_surprise();
                candidate.reduction += candidate.excess_surprise * lmr_per_nat() / i32::from(Policy::ONE);
            } else if is_bleak && candidate.is_quiet && !position.in_check() {
                candidate.reduction += lmr_bleak();
            }
            // Until one move avoids mate, every move must be searched.
            let may_skip = !outcome.score.is_loss() && position.has_non_pawn_material();
            let is_spared =
                is_besieging && node.depth >= siege_sacrifice_min_depth() && position.gives_direct_check(mv);
            if may_skip && !is_spared && is_hopeless(node, &candidate, is_besieging, &mut picker, &mut outcome.score) {
                continue;
            }
            let extension = self.singular_extension::<N>(node, mv)?;
            let has_new_best = outcome.best.is_some() && outcome.best != node.tt_move;
            candidate.reduction +=
                i32::from(has_singular) * lmr_after_singular() + i32::from(has_new_best) * lmr_after_new_best();
            has_singular |= extension > 0 && node.depth >= singular_min_depth();
            let score = self.pvs::<N>(node, &candidate, node.depth - 1 + extension);
            self.leave_if_stopped()?;
            if outcome.record(mv, score, node.alpha) {
                if N::IS_PV {
                    self.update_pv(mv);
                }
                if score >= node.beta {
                    break;
                }
                node.alpha = score;
                // With a good move in hand, the rest get less time.
                node.depth = node.depth - i32::from(node.depth > 2 && !score.is_decisive());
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
    pub(crate) fn candidate(&self, node: &Node, mv: Move, number: i32) -> Candidate {
        let is_quiet = !node.position.is_noisy(mv);
        let lateness = log(node.depth.0) * log(number) / PLY;
        let (history, reduction) = if is_quiet {
            let history = self.data.history.quiet(node.position, node.context, mv);
            (history, lmr_quiet_base() + lateness * lmr_quiet_slope() / PLY)
        } else {
            (self.data.history.noisy(node.position, mv), lmr_noisy_base() + lateness * lmr_noisy_slope() / PLY)
        };
        let reduction = reduction - history * PLY / lmr_history_per_ply();
        Candidate { mv, number, is_quiet, history, excess_surprise: 0, reduction }
    }

    /// Singular extension: the TT move is searched deeper if no other move comes close to it.
    #[inline(always)]
    fn singular_extension<N: NodeType>(&mut self, node: &Node, mv: Move) -> Step<i32> {
        let Some(entry) = node.tt_entry.filter(|_| Some(mv) == node.tt_move) else { return Continue(0) };
        let is_reliable = entry.depth + singular_tt_depth_slack() >= node.depth
            && matches!(entry.bound, Some(Bound::Lower | Bound::Exact));
        let has_room = (self.ply as i32) < 2 * self.root_depth;
        if node.depth < singular_min_depth() {
            // Too shallow to ask. But a move that cut off from so poor a position is likely to be the only one.
            let is_poor = !node.position.in_check() && node.static_eval <= node.alpha - shallow_singular_margin();
            return Continue((has_room && is_poor && entry.bound == Some(Bound::Lower)).into());
        }
        if !is_reliable || entry.score.is_decisive() || !has_room {
            return Continue(0);
        }
        let margin = if node.tt_pv && !N::IS_PV { singular_margin_tt_pv() } else { singular_margin() };
        let target = entry.score - margin * node.depth / 64;
        let depth = Depth((node.depth.0 - 1) * singular_depth_share() / 64).max(Depth::ONE);
        let query = Query { excluded: Some(mv), ..Query::null_window(target, depth, node.cut_node) };
        let rest = self.search::<NonPv>(node.position, query);
        self.leave_if_stopped()?;
        if rest < target {
            let is_far_ahead = |margin| i32::from(rest < target - margin - i32::from(N::IS_PV) * pv_extension_margin());
            let is_quiet = i32::from(!node.position.is_noisy(mv));
            Continue(1 + is_far_ahead(double_extension_margin()) + is_quiet * is_far_ahead(triple_extension_margin()))
        } else if !N::IS_PV && rest >= node.beta && !rest.is_decisive() {
            // Two different moves beat beta, so one of them will hold.
            Break(rest)
        } else if entry.score >= node.beta || node.cut_node {
            Continue(-2)
        } else {
            Continue(0)
        }
    }

    /// Principal variation search (PVS): a move after the first only has to be shown no better than
    /// alpha, and gets the full depth and window only if that fails.
    #[inline(always)]
    pub(crate) fn pvs<N: NodeType>(&mut self, node: &Node, candidate: &Candidate, mut depth: Depth) -> Score {
        let mut child = *node.position;
        self.stack(0).number = candidate.number;
        self.stack(0).history = if candidate.is_quiet { candidate.history } else { 0 };
        self.make_move(node.position, candidate.mv, &mut child);
        let refute = |depth, cut_node| Query::null_window(-node.alpha, depth, cut_node);
        let mut score = Score::INFINITE;
        if node.depth >= 2 && candidate.number > 1 {
            let reduced =
                (depth - self.lmr::<N>(node, candidate, &child)).min(depth + i32::from(N::IS_PV)).max(Depth::ONE);
            self.stack(-1).reduction = depth.0 - reduced.0;
            score = -self.search::<NonPv>(&child, refute(reduced, true));
            self.stack(-1).reduction = 0;
            if score > node.alpha && reduced < depth {
                let gain = score - node.alpha;
                depth = depth + i32::from(gain > lmr_deeper_margin() + 2 * depth)
                    - i32::from(gain < lmr_shallower_margin() && self.ply > 1);
                if reduced < depth {
                    score = -self.search::<NonPv>(&child, refute(depth, !node.cut_node));
                    if candidate.is_quiet && score > node.alpha {
                        let played = self.stack(-1).played;
                        self.data.history.reward_continuation(
                            node.context,
                            played,
                            bonus(depth) * research_share() / 64,
                        );
                    }
                }
            }
        } else if !N::IS_PV || candidate.number > 1 {
            score = -self.search::<NonPv>(&child, refute(depth, !node.cut_node));
        }
        if N::IS_PV && score > node.alpha {
            score = -self.search::<Pv>(&child, Query::between(-node.beta, -node.alpha, depth));
        }
        self.unmake_move();
        score
    }

    /// The late move reduction (LMR), in plies, of a move that has just been made.
    #[inline(always)]
    fn lmr<N: NodeType>(&mut self, node: &Node, candidate: &Candidate, child: &Position) -> i32 {
        let tt_move_is_noisy = node.tt_move.is_some_and(|best| node.position.is_noisy(best));
        let known = node.tt_entry.filter(|entry| node.tt_pv && entry.bound.is_some());
        let width = (node.beta - node.alpha).min(self.root_width);
        let when = |condition: bool, parts: i32| i32::from(condition) * parts;
        let parts = candidate.reduction
            + if N::IS_PV { lmr_pv() + lmr_wide_window() * width / self.root_width } else { lmr_non_pv() }
            + when(node.tt_pv, lmr_tt_pv())
            + when(node.cut_node, lmr_cut_node())
            + when(!node.improving, lmr_not_improving())
            + when(tt_move_is_noisy && candidate.is_quiet, lmr_noisy_tt_move())
            + when(self.stack(0).cutoffs >= many_cutoffs(), lmr_many_cutoffs())
            + when(known.is_some_and(|entry| entry.score <= node.alpha), lmr_tt_pv_fails_low())
            + when(known.is_some_and(|entry| entry.depth >= node.depth), lmr_tt_pv_deep())
            + when(node.cut_node && node.tt_move.is_none(), lmr_no_tt_move())
            + when(Some(candidate.mv) == self.stack(-1).killer, lmr_killer())
            + node.doubt * lmr_doubt()
            + node.deficit().clamp(-50, 100) * lmr_deficit()
            + when(child.in_check(), lmr_check())
            + when(self.stack(0).is_besieged, if child.in_check() { lmr_siege_check() } else { lmr_siege() });
        parts / PLY
    }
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
