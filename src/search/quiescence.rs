//! Beyond the last ply: captures and check evasions only, until the position is quiet.

use std::ops::ControlFlow::{Break, Continue};

use super::{
    Bound, Depth,
    node::{Node, NodeKind, Query, Step},
    params::*,
    picker::Picker,
    worker::Worker,
};
use crate::{
    chess::{Move, Position},
    eval::Score,
};

impl Worker<'_> {
    #[inline(always)]
    pub(super) fn quiesce<N: NodeKind>(&mut self, position: &Position, alpha: Score, beta: Score) -> Score {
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
    fn visit_leaf<N: NodeKind>(&mut self, position: &Position, query: Query) -> Step<Score> {
        self.apply_rules::<N>(position, query)?;
        let mut node = self.probe::<N>(position, query);
        self.trust_entry::<N>(&node)?;
        self.evaluate(&mut node);
        self.stand_pat(&mut node)?;
        let (score, best) = self.search_captures::<N>(&mut node)?;
        self.store(&node, score, best, if score >= node.beta { Bound::Lower } else { Bound::Upper });
        Continue(score)
    }

    /// The mover need not capture, so the evaluation is a floor, except in check.
    #[inline(always)]
    fn stand_pat(&mut self, node: &mut Node) -> Step {
        if node.eval >= node.beta {
            if node.entry.is_none() {
                self.store_evaluation(node);
            }
            return Break(node.eval.softened_towards(node.beta));
        }
        node.alpha = node.alpha.max(node.eval);
        Continue(())
    }

    #[inline(always)]
    fn search_captures<N: NodeKind>(&mut self, node: &mut Node) -> Step<(Score, Option<Move>)> {
        let position = node.position;
        let (mut best_score, mut best, mut searched) = (node.eval.max(Score::mated_at(self.ply)), None, 0);
        let mut picker =
            Picker::new(node.hash_move.filter(|&best| position.in_check() || position.is_noisy(best)), None);
        loop {
            // Quiet evasions are needed only until one of them avoids mate.
            let may_prune = !best_score.is_loss();
            if may_prune {
                picker.skip_quiets();
            }
            let Some(legal) = picker.next(position, &self.memory.history, node.context) else { break };
            self.prefetch(position, legal);
            if may_prune {
                if searched >= QUIESCENCE_MOVES || picker.is_past_winning_moves() {
                    break;
                }
                let hope = node.static_eval + QUIESCENCE_FUTILITY;
                if !position.in_check()
                    && hope <= node.alpha
                    && !position.exchange_wins(legal, 1)
                    && !position.gives_direct_check(legal)
                {
                    best_score = best_score.max(Score::estimate(hope.raw()));
                    continue;
                }
                if !position.exchange_wins(legal, QUIESCENCE_EXCHANGE) {
                    continue;
                }
            }
            searched += 1;
            let mut child = *position;
            self.make(position, legal, &mut child);
            let score = -self.quiesce::<N>(&child, -node.beta, -node.alpha);
            self.unmake();
            self.leave_if_stopped()?;
            best_score = best_score.max(score);
            if score > node.alpha {
                (best, node.alpha) = (Some(legal), score);
                if N::IS_PV {
                    self.extend_line(legal);
                }
                if score >= node.beta {
                    break;
                }
            }
        }
        Continue((best_score, best))
    }
}
