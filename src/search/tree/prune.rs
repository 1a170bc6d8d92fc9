//! Ways to settle a whole node without searching all its moves.

use std::ops::ControlFlow::{Break, Continue};

use shakmaty::Role;

use super::{
    node::{Node, NodeType, NonPv, Query, Step},
    picker::MovePicker,
    siege::flights,
    worker::Worker,
};
use crate::{
    chess::Position,
    search::{Bound, Depth, params::*},
};

impl Worker<'_> {
    #[inline(always)]
    pub(crate) fn prune_node<N: NodeType>(&mut self, node: &Node) -> Step {
        // None of these guesses can prove or refute a mate.
        if N::IS_PV || node.position.in_check() || node.excluded.is_some() || node.beta.is_decisive() {
            return Continue(());
        }
        self.reverse_futility_pruning(node)?;
        self.razoring(node)?;
        self.null_move_pruning(node)?;
        self.probcut(node)
    }

    /// RFP: so far above beta, the opponent will not catch up in the plies that are left.
    #[inline(always)]
    fn reverse_futility_pruning(&mut self, node: &Node) -> Step {
        let max_depth = if self.stack(0).is_besieged { siege_futility_max_depth() } else { rfp_max_depth() };
        let pieces = node.position.us() & !node.position.by_role(Role::Pawn);
        let opponent_worsening = self.parents_loss().is_some_and(|loss| loss > tempo());
        let margin = (rfp_per_ply() + rfp_per_ply_squared() * node.depth) * node.depth
            - rfp_improving() * i32::from(node.improving)
            - rfp_opponent_worsening() * i32::from(opponent_worsening)
            - rfp_cut_node() * i32::from(node.cut_node)
            + rfp_history() * self.stack(-1).history / 16_384
            + rfp_doubt() * node.doubt / 64
            + if (pieces & node.position.threats()).any() { rfp_threatened() } else { rfp_unthreatened() };
        if !node.tt_pv && node.depth <= max_depth && node.eval - margin.max(rfp_min()) >= node.beta {
            return Break(node.eval.softened_towards(node.beta));
        }
        Continue(())
    }

    /// So far below alpha, only a capture can help, unless there is a king to hunt.
    #[inline(always)]
    fn razoring(&mut self, node: &Node) -> Step {
        let is_hopeless = node.eval + razor_base() + razor_per_ply_squared() * node.depth * node.depth < node.alpha;
        if is_hopeless && node.depth <= razor_max_depth() && !self.stack(-1).is_besieged {
            return Break(self.qsearch::<NonPv>(node.position, node.alpha, node.beta));
        }
        Continue(())
    }

    /// NMP: if even passing holds beta, some move will. Zugzwang breaks this, so it is not tried where
    /// that is likely, and deep cutoffs are verified.
    #[inline(always)]
    fn null_move_pruning(&mut self, node: &Node) -> Step {
        let margin = nmp_margin() + nmp_margin_per_ply() * node.depth - nmp_improving() * i32::from(node.improving);
        let is_promising =
            node.depth >= nmp_min_depth() && node.eval >= node.beta && node.static_eval >= node.beta + margin;
        if !is_promising || self.follows_null_move() || self.ply < self.nmp_min_ply || is_short_of_moves(node.position)
        {
            return Continue(());
        }
        let surplus = ((node.eval - node.beta) / nmp_surplus_per_ply()).min(3);
        let surplus = if self.stack(0).is_besieged { 0 } else { surplus };
        let depth = node.depth - (nmp_reduction() + nmp_reduction_per_ply() * node.depth) / PLY - surplus;
        let query = Query::null_window(-node.alpha, depth, false);
        let score = -self.after_null_move(node.position, |worker, child| worker.search::<NonPv>(child, query));
        self.leave_if_stopped()?;
        if score < node.beta {
            return Continue(());
        }
        if node.depth >= nmp_verify_depth() && self.nmp_min_ply == 0 {
            self.nmp_min_ply = self.ply + depth.0.max(1) as usize;
            let verified = self.search::<NonPv>(node.position, Query::null_window(node.beta, depth, false));
            self.nmp_min_ply = 0;
            self.leave_if_stopped()?;
            if verified < node.beta {
                return Continue(());
            }
        }
        Break(if score.is_decisive() { node.beta } else { score })
    }

    /// A capture that beats beta by a wide margin in a shallow search will beat it in a deep one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node) -> Step {
        let position = node.position;
        let target = node.beta.shifted(probcut_margin() - probcut_improving_discount() * i32::from(node.improving));
        let depth = node.depth - probcut_reduction();
        let is_known_to_fail = node.tt_entry.is_some_and(|entry| entry.depth > depth && entry.score < target);
        if node.depth < probcut_min_depth() || is_known_to_fail {
            return Continue(());
        }
        let mut picker = MovePicker::new(node.tt_move.filter(|&best| position.is_noisy(best)), None);
        picker.skip_quiets();
        while let Some(noisy) = picker.next(position, self.data, node.context) {
            self.prefetch(position, noisy);
            if !position.see_ge(noisy, (target - node.static_eval).max(0)) {
                continue;
            }
            let mut child = *position;
            self.make_move(position, noisy, &mut child);
            let reply = |depth| Query::null_window(-target + 1, depth, !node.cut_node);
            let mut score = -self.search::<NonPv>(&child, reply(Depth::QUIESCENCE));
            if score >= target {
                score = -self.search::<NonPv>(&child, reply(depth));
            }
            self.unmake_move();
            self.leave_if_stopped()?;
            if score >= target {
                self.store(&Node { depth: depth + 1, ..*node }, score, Some(noisy), Bound::Lower);
                return Break(score.shifted(node.beta - target));
            }
        }
        Continue(())
    }
}

/// Whether the mover has no piece, or one piece and a king that cannot move.
#[inline(always)]
fn is_short_of_moves(position: &Position) -> bool {
    let pieces = position.us() & !position.by_role(Role::Pawn) & !position.by_role(Role::King);
    pieces.is_empty() || !pieces.more_than_one() && flights(position) == 0
}
