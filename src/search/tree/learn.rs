//! What a node teaches the histories.

use super::{
    history::{bonus, malus},
    move_loop::BestSoFar,
    node::Node,
    worker::Worker,
};
use crate::{
    chess::{Move, Position},
    search::{Bound, params::*},
};

impl Worker<'_> {
    /// The change in evaluation is a first opinion on the quiet move that led to a new position.
    #[inline(always)]
    pub(crate) fn learn_from_evaluation(&mut self) {
        if let (Some(quiet), Some(loss)) = (self.stack(-1).butterfly, self.parents_loss()) {
            let reward = (gain_bonus_per_centipawn() * (tempo() - loss)).clamp(-gain_bonus_max(), gain_bonus_max());
            self.data.history.reward_butterfly(quiet, reward);
        }
    }

    /// The TT's move has cut off again, and the opponent's was not as good as its early place promised.
    #[inline(always)]
    pub(crate) fn learn_from_tt_cutoff(&mut self, node: &Node) {
        let parent = *self.stack(-1);
        if parent.butterfly.is_some() && parent.number <= refuted_max_number() {
            let context = self.context(-1);
            self.data.history.reward_continuation(
                context,
                parent.played,
                -bonus(node.depth + 1) * refuted_share() / 64,
            );
        }
        if let Some(best) = node.tt_move.filter(|&best| !node.position.is_noisy(best)) {
            self.data.history.reward(node.position, node.context, best, bonus(node.depth) / 2);
        }
    }

    /// Rewards the best move, at the cost of those tried before it. With none, the credit goes to the opponent's.
    #[inline(always)]
    pub(crate) fn update_histories(&mut self, node: &Node, outcome: &BestSoFar) {
        match (outcome.bound(node.beta), outcome.best) {
            (Bound::Lower, Some(best)) => self.learn_from_cutoff(node, outcome, best),
            (Bound::Exact, Some(best)) => self.learn_from_exact_score(node, outcome, best),
            (Bound::Upper, _) if node.excluded.is_none() => self.learn_from_fail_low(node, outcome),
            _ => {}
        }
    }

    #[inline(always)]
    fn learn_from_cutoff(&mut self, node: &Node, outcome: &BestSoFar, best: Move) {
        // A cutoff that the evaluation did not foresee teaches more.
        let depth = node.depth
            + i32::from(node.static_eval <= node.alpha)
            + i32::from(outcome.score - node.beta > big_cutoff());
        let is_easy = outcome.tried.is_empty() && node.depth <= easy_cutoff_max_depth();
        let share = if is_easy { easy_cutoff_share() } else { 64 };
        self.data.history.reward(node.position, node.context, best, bonus(depth) * share / 64);
        let mut penalty = malus(depth);
        for &tried in outcome.tried.iter().filter(|&&tried| is_rival(node.position, tried, best)) {
            self.data.history.reward(node.position, node.context, tried, -penalty);
            penalty = penalty * malus_kept() / 64;
        }
        self.stack(0).cutoffs += 1;
        if !node.position.is_noisy(best) {
            self.stack(0).killer = Some(best);
        }
    }

    #[inline(always)]
    fn learn_from_exact_score(&mut self, node: &Node, outcome: &BestSoFar, best: Move) {
        self.data.history.reward(node.position, node.context, best, bonus(node.depth) * exact_share() / 64);
        let earliest = outcome.tried.iter().take(exact_max_tried() as usize);
        for &tried in earliest.filter(|&&tried| is_rival(node.position, tried, best)) {
            self.data.history.reward(node.position, node.context, tried, -malus(node.depth) * exact_share() / 128);
        }
    }

    /// The opponent's quiet move has held. The less that was expected, the more it teaches.
    #[inline(always)]
    fn learn_from_fail_low(&mut self, node: &Node, outcome: &BestSoFar) {
        let parent = *self.stack(-1);
        let Some(refutation) = parent.butterfly else { return };
        let has_fallen = !node.position.in_check() && outcome.score < node.static_eval - upset_fall();
        let share = if node.cut_node { upset_share() } else { expected_share() }
            + i32::from(has_fallen) * upset_fall_share()
            + i32::from(parent.number >= upset_late_number()) * upset_late_share();
        let reward = bonus(node.depth) * share / 64;
        let context = self.context(-1);
        self.data.history.reward_butterfly(refutation, reward);
        self.data.history.reward_continuation(context, parent.played, reward);
    }

    /// Notes how far off the evaluation was, unless a capture or a mate explains it.
    #[inline(always)]
    pub(crate) fn update_correction_history(&mut self, node: &Node, outcome: &BestSoFar) {
        let position = node.position;
        let score = outcome.score;
        let is_positional =
            !position.in_check() && !score.is_decisive() && outcome.best.is_none_or(|best| !position.is_noisy(best));
        if is_positional && node.excluded.is_none() && outcome.bound(node.beta).settles(score, node.static_eval) {
            self.job.corrections.update(&self.stack(0).similarities, score - node.static_eval, node.depth);
        }
    }
}

/// Whether `best` being best counts against `tried`. A good capture says nothing against a quiet move.
#[inline(always)]
fn is_rival(position: &Position, tried: Move, best: Move) -> bool {
    position.is_noisy(tried) || !position.is_noisy(best)
}
