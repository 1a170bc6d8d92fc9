//! Ways to settle a whole node without searching all its moves.

use std::ops::ControlFlow::{Break, Continue};

use super::{
    Bound, Depth,
    node::{Node, NodeKind, NonPv, Query, Step},
    params::*,
    picker::Picker,
    worker::Worker,
};

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn prune_node<N: NodeKind>(&mut self, node: &Node) -> Step {
        // None of these guesses can prove or refute a mate.
        if N::IS_PV || node.position.in_check() || node.excluded.is_some() || node.beta.is_decisive() {
            return Continue(());
        }
        self.reverse_futility(node)?;
        self.razor(node)?;
        self.null_move(node)?;
        self.probcut(node)
    }

    /// So far above beta, the opponent will not catch up in the plies that are left.
    #[inline(always)]
    fn reverse_futility(&mut self, node: &Node) -> Step {
        let max_depth = if self.frame(0).is_besieged { SIEGE_FUTILITY_MAX_DEPTH } else { REVERSE_FUTILITY_MAX_DEPTH };
        let margin = REVERSE_FUTILITY_PER_PLY * (node.depth - i32::from(node.is_improving))
            + REVERSE_FUTILITY_PER_PLY_SQUARED * node.depth * node.depth;
        if !node.was_pv && node.depth <= max_depth && node.eval - margin.max(REVERSE_FUTILITY_MIN) >= node.beta {
            return Break(node.eval.softened_towards(node.beta));
        }
        Continue(())
    }

    /// So far below alpha, only a capture can help, unless there is a king to hunt.
    #[inline(always)]
    fn razor(&mut self, node: &Node) -> Step {
        let is_hopeless = node.eval + RAZOR_BASE + RAZOR_PER_PLY_SQUARED * node.depth * node.depth < node.alpha;
        if is_hopeless && node.depth <= RAZOR_MAX_DEPTH && !self.frame(-1).is_besieged {
            return Break(self.quiesce::<NonPv>(node.position, node.alpha, node.beta));
        }
        Continue(())
    }

    /// If even passing holds beta, some move will. Zugzwang breaks this, so it is not tried with
    /// pawns alone, and deep cutoffs are verified.
    #[inline(always)]
    fn null_move(&mut self, node: &Node) -> Step {
        let is_promising = node.depth >= NULL_MOVE_MIN_DEPTH
            && node.eval >= node.beta
            && node.static_eval >= node.beta + NULL_MOVE_MARGIN + NULL_MOVE_MARGIN_PER_PLY * node.depth;
        if !is_promising
            || self.follows_null_move()
            || self.ply < self.null_move_barrier
            || !node.position.has_officers()
        {
            return Continue(());
        }
        let surplus = ((node.eval - node.beta) / NULL_MOVE_SURPLUS_PER_PLY).min(3);
        let surplus = if self.frame(0).is_besieged { 0 } else { surplus };
        let depth = node.depth - NULL_MOVE_REDUCTION - node.depth.0 / 3 - surplus;
        let query = Query::reaches(-node.alpha, depth, false);
        let score = -self.after_null_move(node.position, |worker, child| worker.search::<NonPv>(child, query));
        self.leave_if_stopped()?;
        if score < node.beta {
            return Continue(());
        }
        if node.depth >= NULL_MOVE_VERIFY_DEPTH && self.null_move_barrier == 0 {
            self.null_move_barrier = self.ply + depth.0.max(1) as usize;
            let verified = self.search::<NonPv>(node.position, Query::reaches(node.beta, depth, false));
            self.null_move_barrier = 0;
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
        let (position, target) = (
            node.position,
            node.beta.shifted(PROBCUT_MARGIN - PROBCUT_IMPROVING_DISCOUNT * i32::from(node.is_improving)),
        );
        let depth = node.depth - PROBCUT_REDUCTION;
        let is_known_to_fail = node.entry.is_some_and(|entry| entry.depth > depth && entry.score < target);
        if node.depth < PROBCUT_MIN_DEPTH || is_known_to_fail {
            return Continue(());
        }
        let mut picker = Picker::new(node.hash_move.filter(|&best| position.is_noisy(best)), None);
        picker.skip_quiets();
        while let Some(noisy) = picker.next(position, &self.memory.history, node.context) {
            self.prefetch(position, noisy);
            if !position.exchange_wins(noisy, (target - node.static_eval).max(0)) {
                continue;
            }
            let mut child = *position;
            self.make(position, noisy, &mut child);
            let reply = |depth| Query::reaches(-target + 1, depth, !node.expects_cutoff);
            let mut score = -self.search::<NonPv>(&child, reply(Depth::QUIESCENCE));
            if score >= target {
                score = -self.search::<NonPv>(&child, reply(depth));
            }
            self.unmake();
            self.leave_if_stopped()?;
            if score >= target {
                self.store(&Node { depth: depth + 1, ..*node }, score, Some(noisy), Bound::Lower);
                return Break(score.shifted(node.beta - target));
            }
        }
        Continue(())
    }
}
