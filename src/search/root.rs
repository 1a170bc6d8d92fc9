//! One pass over the root moves.

use arrayvec::ArrayVec;

use super::{
    Bound, Guard, RootMove,
    tree::{BestSoFar, MovePicker, Node, Pv, Query, Worker},
};
use crate::{chess::MAX_MOVES, eval::Score};

impl Worker<'_> {
    /// Searches `moves`, whose first is the leader so far, and brings any move that raises alpha to
    /// the front. The query and the result are in biased scores.
    pub(super) fn search_root(&mut self, moves: &mut [RootMove], query: Query, guard: Option<Guard>) -> Score {
        self.cpu.run(
            #[inline(always)]
            || self.visit_root(moves, query, guard),
        )
    }

    #[inline(always)]
    fn visit_root(&mut self, moves: &mut [RootMove], query: Query, guard: Option<Guard>) -> Score {
        let mut node = self.probe::<Pv>(self.job.game.position(), query);
        node.tt_move = Some(moves[0].mv);
        self.root_width = (query.beta - query.alpha).max(1);
        self.enter(node.position);
        self.evaluate(&mut node);
        self.stack(1).killer = None;
        self.stack(1).cutoffs = 0;
        self.stack(2).cutoffs = 0;

        let mut outcome = BestSoFar::new();
        let mut alpha = query.alpha;
        let mut leader = 0;
        for (number, index) in (1..).zip(self.root_order(&node, moves, guard)) {
            let root_move = &mut moves[usize::from(index)];
            let bias = root_move.total_bias(guard, self.root_depth);
            (node.alpha, node.beta) = (alpha.shifted(-bias), query.beta.shifted(-bias));
            // Both ends may have been pushed against the limit of estimates.
            node.beta = node.beta.max(node.alpha + 1);
            let mut candidate = self.candidate(&node, root_move.mv, number);
            candidate.reduction += guard.map_or(0, |_| Guard::reduction(root_move));

            let nodes_before = self.nodes;
            let score = self.pvs::<Pv>(&node, &candidate, query.depth - 1);
            root_move.nodes += self.nodes - nodes_before;
            if self.is_stopped {
                break;
            }
            let biased =
                if score > node.alpha { score.shifted(bias).max(alpha + 1) } else { score.shifted(bias).min(alpha) };
            if outcome.record(root_move.mv, biased, alpha) {
                self.update_pv(root_move.mv);
                root_move.score = score;
                root_move.line.clone_from(&self.data.pv[0]);
                root_move.has_failed_low = false;
                leader = usize::from(index);
                self.changes += u32::from(leader > 0);
                alpha = biased;
                if biased >= query.beta {
                    break;
                }
            }
        }
        moves[..=leader].rotate_right(1);
        if !self.is_stopped && outcome.bound(query.beta) == Bound::Lower {
            self.update_histories(&node, &outcome);
        }
        outcome.score
    }

    /// The leader, then under a guard the hinted piece's moves, then the rest as at any node.
    #[inline(always)]
    fn root_order(&mut self, node: &Node, moves: &[RootMove], guard: Option<Guard>) -> ArrayVec<u16, MAX_MOVES> {
        let mut picker = MovePicker::new(node.tt_move, None);
        let mut order = ArrayVec::<usize, MAX_MOVES>::new();
        if self.job.uses_policy {
            picker.use_policy();
        }
        while let Some(mv) = picker.next(node.position, self.data, node.context) {
            order.extend(moves.iter().position(|root_move| root_move.mv == mv));
        }
        let goes_first = |&&index: &&usize| guard.is_none() || index == 0 || moves[index].is_hinted;
        let early = order.iter().filter(goes_first);
        let late = order.iter().filter(|index| !goes_first(index));
        early.chain(late).map(|&index| index as u16).collect()
    }
}
