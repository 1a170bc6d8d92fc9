//! What a node teaches the histories.

use super::{Bound, expand::Outcome, history::bonus, node::Node, params::*, worker::Worker};

impl Worker<'_> {
    /// The change in evaluation is a first opinion on the quiet move that led to a new position.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, node: &Node) {
        let parent = *self.frame(-1);
        if let (Some(quiet), Some(before)) = (parent.butterfly, parent.static_eval) {
            let gain = -node.static_eval - before + TEMPO;
            let reward = (GAIN_BONUS_PER_CENTIPAWN * gain).clamp(-GAIN_BONUS_MAX, GAIN_BONUS_MAX);
            self.memory.history.reward_butterfly(quiet, reward);
        }
    }

    /// Rewards the move that cut off, at the cost of those tried before it.
    #[inline(always)]
    pub(super) fn learn_move_order(&mut self, node: &Node, outcome: &Outcome) {
        let (position, bound) = (node.position, outcome.bound(node.beta));
        if let Some(best) = outcome.best.filter(|_| bound == Bound::Lower) {
            // A cutoff that the evaluation did not foresee teaches more.
            let reward = bonus(node.depth + i32::from(node.static_eval <= node.alpha));
            self.memory.history.reward(position, node.context, best, reward);
            for &tried in &outcome.tried {
                if position.is_noisy(tried) || !position.is_noisy(best) {
                    self.memory.history.reward(position, node.context, tried, -reward);
                }
            }
            self.frame(0).cutoffs += 1;
            if !position.is_noisy(best) {
                self.frame(0).killer = Some(best);
            }
        } else if let (Bound::Upper, Some(refutation), None) = (bound, self.frame(-1).butterfly, node.excluded)
            && node.expects_cutoff
        {
            // The opponent's quiet move was expected to fail, and did not.
            let (context, played) = (self.context(-1), self.frame(-1).played);
            self.memory.history.reward_butterfly(refutation, bonus(node.depth) / 2);
            self.memory.history.reward_continuation(context, played, bonus(node.depth) / 2);
        }
    }

    /// Notes how far off the evaluation was, unless a capture or a mate explains it.
    #[inline(always)]
    pub(super) fn learn_correction(&mut self, node: &Node, outcome: &Outcome) {
        let (position, score) = (node.position, outcome.score);
        let is_positional =
            !position.in_check() && !score.is_decisive() && outcome.best.is_none_or(|best| !position.is_noisy(best));
        if is_positional && node.excluded.is_none() && outcome.bound(node.beta).settles(score, node.static_eval) {
            self.memory.history.correct(position, node.context, score - node.static_eval, node.depth);
        }
    }
}
