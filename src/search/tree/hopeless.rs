//! Skipping a move unsearched: late move pruning (LMP), and futility, history, policy and SEE pruning.

use shakmaty::{Rank, Role};

use super::{node::Node, picker::MovePicker};
use crate::{
    chess::Move,
    eval::{Policy, Score},
    search::{Depth, params::*},
};

/// A move about to be searched.
pub(crate) struct Candidate {
    pub(crate) mv: Move,
    /// 1 for the node's first move.
    pub(crate) number: i32,
    pub(super) is_quiet: bool,
    pub(super) history: i32,
    /// How much more than a usual move it surprises the policy head: 0 if that was not asked.
    pub(super) excess_surprise: i32,
    /// In parts of a ply.
    pub(crate) reduction: i32,
}

/// Some reasons hold for all remaining quiet moves too. A futile move may still be worth more than the `best` so far.
#[inline(always)]
pub(super) fn is_hopeless(
    node: &Node,
    candidate: &Candidate,
    is_besieging: bool,
    picker: &mut MovePicker,
    best: &mut Score,
) -> bool {
    if candidate.number >= lmp_count(node, candidate, is_besieging) {
        picker.skip_quiets();
    }
    if candidate.is_quiet {
        is_hopeless_quiet(node, candidate, picker, best)
    } else {
        picker.is_past_good_noisy() && is_hopeless_noisy(node, candidate)
    }
}

/// After how many moves the quiet ones are given up.
#[inline(always)]
fn lmp_count(node: &Node, candidate: &Candidate, is_besieging: bool) -> i32 {
    let (base, slope) =
        if node.improving { (lmp_improving_base(), lmp_improving_slope()) } else { (lmp_base(), lmp_slope()) };
    let earned = if candidate.is_quiet { lmp_history() * candidate.history / 16_384 } else { 0 };
    // A besieger is behind by design, and needs a quiet move to bring up the next piece.
    let deficit = if is_besieging { 0 } else { node.deficit().clamp(-100, 100) };
    let percent = (100 - lmp_deficit() * deficit / 100) * (100 + lmp_cut_node() * i32::from(node.cut_node)) / 100;
    (base + slope * node.depth * node.depth + earned) * percent / 6400
}

#[inline(always)]
fn is_hopeless_quiet(node: &Node, candidate: &Candidate, picker: &mut MovePicker, best: &mut Score) -> bool {
    let depth = (node.depth - candidate.reduction / PLY).max(Depth::QUIESCENCE);
    let gain = futility_base()
        + futility_per_ply() * depth
        + candidate.history * futility_history() / 16_384
        + node.doubt * futility_doubt() / 64
        - candidate.excess_surprise * futility_per_nat() / i32::from(Policy::ONE);
    if depth <= futility_max_depth() && is_futile(node, candidate, gain) && !nears_promotion(node, candidate) {
        *best = Score::estimate((node.static_eval + gain).raw()).max(*best);
        picker.skip_quiets();
        return true;
    }
    depth <= history_pruning_max_depth() && candidate.history < history_pruning_per_ply() * node.depth
        || picker.surprise().is_some_and(|surprise| surprise > policy_pruning_base() + policy_pruning_per_ply() * depth)
        || !node.position.see_ge(candidate.mv, see_quiet_per_ply_squared() * depth * depth)
}

#[inline(always)]
fn is_hopeless_noisy(node: &Node, candidate: &Candidate) -> bool {
    let gain = noisy_futility_per_ply() * node.depth + candidate.history / 128;
    let threshold = see_noisy_per_ply() * node.depth - candidate.history / history_per_see_centipawn();
    node.depth <= noisy_futility_max_depth() && is_futile(node, candidate, gain)
        || !node.position.see_ge(candidate.mv, threshold)
}

/// Whether a pawn reaches its sixth or seventh rank.
#[inline(always)]
fn nears_promotion(node: &Node, candidate: &Candidate) -> bool {
    let mover = node.position.mover(candidate.mv);
    mover.role == Role::Pawn
        && matches!(mover.color.relative_rank(candidate.mv.to().rank()), Rank::Sixth | Rank::Seventh)
}

/// Whether the move falls short of alpha even if it makes this `gain`.
#[inline(always)]
fn is_futile(node: &Node, candidate: &Candidate, gain: i32) -> bool {
    !node.position.in_check()
        && node.static_eval + gain <= node.alpha
        && !node.position.gives_direct_check(candidate.mv)
}
