//! The outline of the tree search: probe, evaluate, prune, search the moves, learn, store.

use std::{
    ops::ControlFlow::{self, Break, Continue},
    sync::atomic::Ordering::Relaxed,
};

use super::{history::Context, siege::mating_estimate, worker::Worker};
use crate::{
    chess::{Move, Position},
    eval::{MAX_PLY, Score, is_known_draw},
    search::{Bound, Depth, params::*, transposition::TtEntry},
};

/// A step of the search either settles the node's score or lets it go on.
pub(crate) type Step<T = ()> = ControlFlow<Score, T>;

/// Whether a node may lie on the principal variation, known at compile time.
pub(crate) trait NodeType {
    const IS_PV: bool;
}

pub(crate) struct Pv;
pub(crate) struct NonPv;

impl NodeType for Pv {
    const IS_PV: bool = true;
}

impl NodeType for NonPv {
    const IS_PV: bool = false;
}

/// What a node is asked: its value, if that lies between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub(crate) struct Query {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
    pub(crate) depth: Depth,
    /// Whether the node is expected to fail high.
    pub(crate) cut_node: bool,
    /// A move to leave out, when asking whether it is the only good one.
    pub(crate) excluded: Option<Move>,
}

impl Query {
    #[inline(always)]
    pub(crate) fn between(alpha: Score, beta: Score, depth: Depth) -> Self {
        Self { alpha, beta, depth, cut_node: false, excluded: None }
    }

    /// Asks only whether the value reaches `beta`.
    #[inline(always)]
    pub(crate) fn null_window(beta: Score, depth: Depth, cut_node: bool) -> Self {
        Self { alpha: beta - 1, beta, depth, cut_node, excluded: None }
    }
}

/// A node's query, and what its steps have found out so far.
#[expect(clippy::struct_field_names, reason = "`cut_node` is the field's own term")]
pub(crate) struct Node<'p> {
    pub(crate) position: &'p Position,
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
    pub(crate) depth: Depth,
    pub(crate) cut_node: bool,
    pub(crate) excluded: Option<Move>,
    pub(crate) context: Context,
    pub(crate) tt_entry: Option<TtEntry>,
    /// The entry's move, known to be legal.
    pub(crate) tt_move: Option<Move>,
    /// Whether the position is, or once was, on a principal variation.
    pub(crate) tt_pv: bool,
    /// The net's output. Like the next two, it means nothing in check.
    pub(crate) raw_eval: Score,
    /// What the searcher's optimism adds here. The table has scores without it, so that they outlast a change.
    pub(crate) optimism: i32,
    /// The net's output, corrected by history.
    pub(crate) static_eval: Score,
    /// The best guess at the value: the entry's score if that says more.
    pub(crate) eval: Score,
    /// Whether the mover stands better than on their previous turn or, once the moves are searched, than beta.
    pub(crate) improving: bool,
    /// The size of the correction: how far the net is to be doubted here.
    pub(crate) doubt: i32,
}

impl Node<'_> {
    /// What the evaluation lacks to alpha: 0 in check, where there is none.
    #[inline(always)]
    pub(super) fn deficit(&self) -> i32 {
        if self.position.in_check() { 0 } else { self.alpha - self.static_eval }
    }
}

impl Worker<'_> {
    /// The value of `position`, failing soft.
    #[inline(always)]
    pub(crate) fn search<N: NodeType>(&mut self, position: &Position, mut query: Query) -> Score {
        if query.depth <= Depth::QUIESCENCE {
            // The PV takes no TT cutoffs, so a known mate must be played out or it would be forgotten.
            let is_mate = |entry: TtEntry| entry.score.plies_to_mate().is_some() && entry.best.is_some();
            if !N::IS_PV || !self.tt.probe(position.key(), self.ply).is_some_and(is_mate) {
                return self.qsearch::<N>(position, query.alpha, query.beta);
            }
            query.depth = Depth::ONE;
        }
        self.cpu.run(
            #[inline(always)]
            move || {
                let (Break(score) | Continue(score)) = self.visit::<N>(position, query);
                score
            },
        )
    }

    #[inline(always)]
    fn visit<N: NodeType>(&mut self, position: &Position, query: Query) -> Step<Score> {
        self.apply_rules::<N>(position, query)?;
        let mut node = self.probe::<N>(position, query);
        self.tt_cutoff::<N>(&node)?;
        self.evaluate(&mut node);
        let (floor, ceiling) = self.probe_tablebases(&node)?;
        if node.tt_entry.is_none() && node.excluded.is_none() && !position.in_check() {
            self.store_evaluation(&node);
            self.learn_from_evaluation();
        }
        self.revise_depth::<N>(&mut node);
        self.prune_node::<N>(&node)?;
        node.improving |= node.static_eval >= node.beta;
        let mut outcome = self.search_moves::<N>(&mut node)?;
        // A shallow cutoff overstates its margin.
        if outcome.score >= node.beta && !outcome.score.is_decisive() && !node.beta.is_decisive() {
            outcome.score = outcome.score - (outcome.score - node.beta) / (node.depth.0 + 1);
        }
        outcome.score = outcome.score.max(floor).min(ceiling);
        self.update_histories(&node, &outcome);
        self.update_correction_history(&node, &outcome);
        self.store(&node, outcome.score, outcome.best, outcome.bound(node.beta));
        Continue(outcome.score)
    }

    /// To follow each search from within a node: once stopped, its score is void and no further move may be made.
    #[inline(always)]
    pub(crate) fn leave_if_stopped(&self) -> Step {
        if self.is_stopped { Break(Score::DRAW) } else { Continue(()) }
    }

    /// Ends the line if the game or the search is over.
    #[inline(always)]
    pub(crate) fn apply_rules<N: NodeType>(&mut self, position: &Position, query: Query) -> Step {
        if N::IS_PV {
            self.data.pv[self.ply].clear();
            self.seldepth = self.seldepth.max(self.ply);
        }
        if self.must_stop() || self.is_draw(position) {
            return Break(Score::DRAW);
        }
        if self.ply >= MAX_PLY - 1 {
            return Break(self.data.evaluator.evaluate(position));
        }
        if !N::IS_PV && query.beta <= Score::DRAW && query.excluded.is_none() && self.can_repeat(position) {
            return Break(Score::DRAW);
        }
        // No mate from here can beat a shorter one. The PV is spared, so that it ends in the mate.
        let (worst, best) = (Score::mated_at(self.ply), -Score::mated_at(self.ply + 1));
        match () {
            () if !N::IS_PV && worst >= query.beta => Break(worst),
            () if !N::IS_PV && best <= query.alpha => Break(best),
            () => Continue(()),
        }
    }

    #[inline(always)]
    pub(crate) fn probe<'p, N: NodeType>(&mut self, position: &'p Position, query: Query) -> Node<'p> {
        // An illegal move gives away an entry that belongs to another position.
        let mut entry = match self.tt.probe(position.key(), self.ply) {
            Some(TtEntry { best: Some(best), .. }) if !position.is_legal(best) => None,
            entry => entry,
        };
        let optimism = self.job.limits.optimism.map_or(0, |optimism| optimism.at(position));
        if let Some(entry) = entry.as_mut().filter(|_| optimism != 0) {
            entry.score = entry.score.shifted(optimism);
        }
        Node {
            position,
            alpha: query.alpha,
            beta: query.beta,
            depth: query.depth.min(Depth::MAX),
            cut_node: query.cut_node,
            excluded: query.excluded,
            context: self.context(0),
            tt_entry: entry,
            tt_move: entry.and_then(|entry| entry.best),
            tt_pv: N::IS_PV || entry.is_some_and(|entry| entry.tt_pv),
            raw_eval: Score::DRAW,
            optimism,
            static_eval: -Score::INFINITE,
            eval: -Score::INFINITE,
            improving: false,
            doubt: 0,
        }
    }

    /// An earlier search may have answered this query. Near the fifty-move limit its answer depends
    /// on a counter that the key leaves out.
    #[inline(always)]
    pub(crate) fn tt_cutoff<N: NodeType>(&mut self, node: &Node) -> Step {
        let Some(entry) = node.tt_entry else { return Continue(()) };
        let plies_needed = entry.score.plies_to_mate().map_or(10, |plies| plies.saturating_sub(self.ply));
        let is_in_time = node.position.halfmoves() + plies_needed <= 100;
        if N::IS_PV || node.excluded.is_some() || !entry.settles(node.beta) || !is_in_time {
            return Continue(());
        }
        if entry.depth >= node.depth {
            if entry.score >= node.beta && node.depth > Depth::QUIESCENCE {
                self.learn_from_tt_cutoff(node);
            }
            return Break(entry.score);
        }
        let target = node.beta + tt_probcut_margin();
        let is_far_ahead = entry.score >= target && !entry.score.is_decisive() && !node.beta.is_decisive();
        if is_far_ahead && entry.depth + tt_probcut_depth_slack() >= node.depth { Break(target) } else { Continue(()) }
    }

    #[inline(always)]
    pub(crate) fn evaluate(&mut self, node: &mut Node) {
        let position = node.position;
        if position.in_check() {
            self.stack(0).static_eval = None;
            return;
        }
        node.raw_eval = match node.tt_entry {
            Some(entry) => entry.raw_eval,
            None => self.data.evaluator.evaluate(position),
        };
        let raw = node.raw_eval.raw();
        let estimate = self.job.defender.map_or(raw, |defender| mating_estimate(position, defender, raw));
        // An advantage fades as the fifty-move limit nears.
        let faded = (estimate + node.optimism) * (200 - position.halfmoves().min(100) as i32) / 200;
        let correction =
            if is_known_draw(position) { 0 } else { self.job.corrections.get(&self.stack(0).similarities) };
        node.doubt = correction.abs();
        node.static_eval = Score::estimate(faded + correction);
        node.eval = match node.tt_entry {
            Some(entry) if entry.settles(node.static_eval) && !entry.score.is_decisive() && node.excluded.is_none() => {
                entry.score
            }
            _ => node.static_eval,
        };
        self.stack(0).static_eval = Some(node.static_eval);
        let earlier = self.stack(-2).static_eval.or(self.stack(-4).static_eval);
        node.improving = earlier.is_none_or(|earlier| node.static_eval > earlier);
    }

    /// By how much the last move lowered its player's evaluation. `None` if either position is a check.
    #[inline(always)]
    pub(crate) fn parents_loss(&mut self) -> Option<i32> {
        Some(self.stack(0).static_eval? - -self.stack(-1).static_eval?)
    }

    /// A win or loss is searched on only if the query is about a mate. It then bounds the score.
    #[inline(always)]
    fn probe_tablebases(&mut self, node: &Node) -> Step<(Score, Score)> {
        let tablebases = self.job.tablebases.filter(|_| node.excluded.is_none());
        let Some((score, bound)) =
            tablebases.and_then(|tablebases| tablebases.probe(node.position, self.job.probe_limit, self.ply))
        else {
            return Continue((-Score::INFINITE, Score::INFINITE));
        };
        self.job.tablebase_hits.fetch_add(1, Relaxed);
        match bound {
            Bound::Lower if node.alpha >= score => Continue((score, Score::INFINITE)),
            Bound::Upper if node.beta <= score => Continue((-Score::INFINITE, score)),
            _ => {
                self.store(&Node { depth: node.depth + tablebase_depth_bonus(), ..*node }, score, None, bound);
                Break(score)
            }
        }
    }

    #[inline(always)]
    fn revise_depth<N: NodeType>(&mut self, node: &mut Node) {
        if node.excluded.is_some() {
            return;
        }
        // With the evaluation in hand, the parent's reduction can be judged in hindsight.
        if let Some(parents_loss) = self.parents_loss() {
            let reduction = self.stack(-1).reduction;
            let is_routine = !node.tt_pv && !self.stack(0).is_besieged;
            if reduction >= 3 && parents_loss < 0 {
                node.depth = node.depth + 1;
            } else if reduction >= 1 && node.depth >= 2 && is_routine && parents_loss > hindsight_margin() {
                node.depth = node.depth - 1;
            }
        }
        // Internal iterative reduction (IIR): a node that should have a best move but has none from a
        // search of like depth is new, and will be searched better once this visit has found one.
        let is_guide = |entry: TtEntry| entry.best.is_some() && entry.depth + iir_tt_depth_slack() >= node.depth;
        if (N::IS_PV || node.cut_node) && !node.tt_entry.is_some_and(is_guide) && node.depth >= iir_min_depth() {
            node.depth = node.depth - 1;
        }
    }

    #[inline(always)]
    pub(crate) fn store(&self, node: &Node, score: Score, best: Option<Move>, bound: Bound) {
        if node.excluded.is_none() {
            let entry = TtEntry {
                best,
                score: if node.optimism == 0 { score } else { score.shifted(-node.optimism) },
                bound: Some(bound),
                depth: node.depth,
                raw_eval: node.raw_eval,
                tt_pv: node.tt_pv,
            };
            self.tt.store(node.position.key(), self.ply, entry);
        }
    }

    #[inline(always)]
    pub(crate) fn store_evaluation(&self, node: &Node) {
        let Node { raw_eval, tt_pv, .. } = *node;
        let entry = TtEntry { best: None, score: Score::DRAW, bound: None, depth: Depth::QUIESCENCE, raw_eval, tt_pv };
        self.tt.store(node.position.key(), self.ply, entry);
    }
}
