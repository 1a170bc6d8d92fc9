//! What a node teaches the histories.

use super::{history::bonus, move_loop::Outcome, node::Node, worker::Worker};
use crate::search::{Bound, params::*};

impl Worker<'_> {
    /// The change in evaluation is a first opinion on the quiet move that led to a new position.
    #[inline(always)]
    pub(crate) fn learn_from_evaluation(&mut self, node: &Node) {
        let parent = *self.stack(-1);
        if let (Some(quiet), Some(before)) = (parent.butterfly, parent.static_eval) {
            let gain = -node.static_eval - before + tempo();
            let reward = (gain_bonus_per_centipawn() * gain).clamp(-gain_bonus_max(), gain_bonus_max());
            self.data.history.reward_butterfly(quiet, reward);
        }
    }

    /// Rewards the move that cut off, at the cost of those tried before it.
    #[inline(always)]
    pub(crate) fn update_histories(&mut self, node: &Node, outcome: &Outcome) {
        let position = node.position;
        let bound = outcome.bound(node.beta);
        if let Some(best) = outcome.best.filter(|_| bound == Bound::Lower) {
            // A cutoff that the evaluation did not foresee teaches more.
            let reward = bonus(node.depth + i32::from(node.static_eval <= node.alpha));
            self.data.history.reward(position, node.context, best, reward);
            for &tried in &outcome.tried {
                if position.is_noisy(tried) || !position.is_noisy(best) {
                    self.data.history.reward(position, node.context, tried, -reward);
                }
            }
            self.stack(0).cutoffs += 1;
            if !position.is_noisy(best) {
                self.stack(0).killer = Some(best);
            }
        } else if let (Bound::Upper, Some(refutation), None) = (bound, self.stack(-1).butterfly, node.excluded)
            && node.cut_node
        {
            // The opponent's quiet move was expected to fail, and did not.
            let context = self.context(-1);
            let played = self.stack(-1).played;
            self.data.history.reward_butterfly(refutation, bonus(node.depth) / 2);
            self.data.history.reward_continuation(context, played, bonus(node.depth) / 2);
        }
    }

    /// Notes how far off the evaluation was, unless a capture or a mate explains it.
    #[inline(always)]
    pub(crate) fn update_correction_history(&mut self, node: &Node, outcome: &Outcome) {
        let position = node.position;
        let score = outcome.score;
        let is_positional =
            !position.in_check() && !score.is_decisive() && outcome.best.is_none_or(|best| !position.is_noisy(best));
        if is_positional && node.excluded.is_none() && outcome.bound(node.beta).settles(score, node.static_eval) {
            self.data.history.correct(position, node.context, score - node.static_eval, node.depth);
        }
    }
}
