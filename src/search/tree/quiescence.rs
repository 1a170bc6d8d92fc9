//! Quiescence search (QS), beyond the last ply: captures and check evasions only, until the position is quiet.

use std::ops::ControlFlow::{Break, Continue};

use super::{
    node::{Node, NodeType, Query, Step},
    picker::MovePicker,
    worker::Worker,
};
use crate::{
    chess::{Move, Position},
    eval::Score,
    search::{Bound, Depth, params::*},
};

impl Worker<'_> {
    #[inline(always)]
    pub(crate) fn qsearch<N: NodeType>(&mut self, position: &Position, alpha: Score, beta: Score) -> Score {
        self.cpu.run(
            #[inline(always)]
            move || {
                let (Break(score) | Continue(score)) =
                    self.visit_leaf::<N>(position, Query::between(alpha, beta, Depth::QUIESCENCE));
                score
            },
        )
    }

    #[inline(always)]
    fn visit_leaf<N: NodeType>(&mut self, position: &Position, query: Query) -> Step<Score> {
        self.apply_rules::<N>(position, query)?;
        let mut node = self.probe::<N>(position, query);
        self.tt_cutoff::<N>(&node)?;
        self.evaluate(&mut node);
        self.stand_pat(&mut node)?;
        let (score, best) = self.search_captures::<N>(&mut node)?;
        let score = if score >= node.beta { score.softened_towards(node.beta) } else { score };
        self.store(&node, score, best, if score >= node.beta { Bound::Lower } else { Bound::Upper });
        Continue(score)
    }

    /// The mover need not capture, so the evaluation is a floor, except in check.
    #[inline(always)]
    fn stand_pat(&mut self, node: &mut Node) -> Step {
        if node.eval >= node.beta {
            if node.tt_entry.is_none() {
                self.store_evaluation(node);
            }
            return Break(node.eval.softened_towards(node.beta));
        }
        node.alpha = node.alpha.max(node.eval);
        Continue(())
    }

    /// The most that a capture can bring, if that is short of alpha. A recapture or a check may bring anything.
    #[inline(always)]
    fn futile_hope(&mut self, node: &Node, capture: Move) -> Option<Score> {
        let position = node.position;
        let level = node.static_eval + qs_futility_margin();
        if position.in_check() || level > node.alpha || self.stack(-1).played.lands_on(capture.to()) {
            return None;
        }
        let unanswered = level + position.immediate_gain(capture);
        let hope =
            if unanswered <= node.alpha { Some(unanswered) } else { (!position.see_ge(capture, 1)).then_some(level) };
        hope.filter(|_| !position.gives_direct_check(capture)).map(|hope| Score::estimate(hope.raw()))
    }

    #[inline(always)]
    fn search_captures<N: NodeType>(&mut self, node: &mut Node) -> Step<(Score, Option<Move>)> {
        let position = node.position;
        let mut best_score = node.eval.max(Score::mated_at(self.ply));
        let mut best = None;
        let mut searched = 0;
        let mut picker =
            MovePicker::new(node.tt_move.filter(|&best| position.in_check() || position.is_noisy(best)), None);
        loop {
            // Quiet evasions are needed only until one of them avoids mate.
            let may_prune = !best_score.is_loss();
            if may_prune {
                picker.skip_quiets();
            }
            let Some(mv) = picker.next(position, self.data, node.context) else { break };
            self.prefetch(position, mv);
            if may_prune {
                if searched >= qs_max_moves() || picker.is_past_good_noisy() {
                    break;
                }
                if let Some(hope) = self.futile_hope(node, mv) {
                    best_score = best_score.max(hope);
                    continue;
                }
                if !position.see_ge(mv, qs_see_threshold()) {
                    continue;
                }
            }
            searched += 1;
            let mut child = *position;
            self.make_move(position, mv, &mut child);
            let score = -self.qsearch::<N>(&child, -node.beta, -node.alpha);
            self.unmake_move();
            self.leave_if_stopped()?;
            best_score = best_score.max(score);
            if score > node.alpha {
                best = Some(mv);
                node.alpha = score;
                if N::IS_PV {
                    self.update_pv(mv);
                }
                if score >= node.beta {
                    break;
                }
            }
        }
        Continue((best_score, best))
    }
}
