//! The outline of the tree search: probe, evaluate, prune, search the moves, learn, store.

use std::{
    ops::ControlFlow::{self, Break, Continue},
    sync::atomic::Ordering::Relaxed,
};

use super::{
    Bound, Depth,
    history::{Context, bonus},
    params::*,
    siege::is_besieged,
    table::Entry,
    worker::Worker,
};
use crate::{
    chess::{Move, Position},
    eval::{MAX_PLY, Score},
};

/// A step of the search either settles the node's score or lets it go on.
pub(super) type Step<T = ()> = ControlFlow<Score, T>;

/// Whether a node may lie on the principal variation, known at compile time.
pub(super) trait NodeKind {
    const IS_PV: bool;
}

pub(super) struct Pv;
pub(super) struct NonPv;

impl NodeKind for Pv {
    const IS_PV: bool = true;
}

impl NodeKind for NonPv {
    const IS_PV: bool = false;
}

/// What a node is asked: its value, if that lies between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
    /// Whether the node is expected to fail high.
    pub(super) expects_cutoff: bool,
    /// A move to leave out, when asking whether it is the only good one.
    pub(super) excluded: Option<Move>,
}

impl Query {
    #[inline(always)]
    pub(super) fn between(alpha: Score, beta: Score, depth: Depth) -> Self {
        Self { alpha, beta, depth, expects_cutoff: false, excluded: None }
    }

    /// Asks only whether the value reaches `beta`.
    #[inline(always)]
    pub(super) fn reaches(beta: Score, depth: Depth, expects_cutoff: bool) -> Self {
        Self { alpha: beta - 1, beta, depth, expects_cutoff, excluded: None }
    }
}

/// A node's query, and what its steps have found out so far.
pub(super) struct Node<'p> {
    pub(super) position: &'p Position,
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) depth: Depth,
    pub(super) expects_cutoff: bool,
    pub(super) excluded: Option<Move>,
    pub(super) context: Context,
    pub(super) entry: Option<Entry>,
    /// The entry's move, known to be legal.
    pub(super) hash_move: Option<Move>,
    /// Whether the position is, or once was, on a principal variation.
    pub(super) was_pv: bool,
    /// The net's output. Like the next two, it means nothing in check.
    pub(super) raw_eval: Score,
    /// The net's output, corrected by history.
    pub(super) static_eval: Score,
    /// The best guess at the value: the entry's score if that says more.
    pub(super) eval: Score,
    /// Whether the mover stands better than on their previous turn.
    pub(super) is_improving: bool,
}

impl Worker<'_> {
    /// The value of `position`, failing soft.
    #[inline(always)]
    pub(super) fn search<N: NodeKind>(&mut self, position: &Position, mut query: Query) -> Score {
        if query.depth <= Depth::QUIESCENCE {
            // The PV takes no hash cutoffs, so a known mate must be played out or it would be forgotten.
            let is_mate = |entry: Entry| entry.score.plies_to_mate().is_some() && entry.best.is_some();
            if !N::IS_PV || !self.table.probe(position.key(), self.ply).is_some_and(is_mate) {
                return self.quiesce::<N>(position, query.alpha, query.beta);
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
    fn visit<N: NodeKind>(&mut self, position: &Position, query: Query) -> Step<Score> {
        self.apply_rules::<N>(position, query)?;
        let mut node = self.probe::<N>(position, query);
        self.trust_entry::<N>(&node)?;
        self.evaluate(&mut node);
        self.frame(0).is_besieged = is_besieged(position);
        let (floor, ceiling) = self.consult_tablebases(&node)?;
        if node.entry.is_none() && node.excluded.is_none() && !position.in_check() {
            self.store_evaluation(&node);
            self.learn_from_evaluation(&node);
        }
        self.revise_depth::<N>(&mut node);
        self.prune_node::<N>(&node)?;
        let mut outcome = self.search_moves::<N>(&mut node)?;
        outcome.score = outcome.score.max(floor).min(ceiling);
        self.learn_move_order(&node, &outcome);
        self.learn_correction(&node, &outcome);
        self.store(&node, outcome.score, outcome.best, outcome.bound(node.beta));
        Continue(outcome.score)
    }

    /// To follow each search from within a node: once stopped, its score is void and no further move may be made.
    #[inline(always)]
    pub(super) fn leave_if_stopped(&self) -> Step {
        if self.is_stopped { Break(Score::DRAW) } else { Continue(()) }
    }

    /// Ends the line if the game or the search is over.
    #[inline(always)]
    pub(super) fn apply_rules<N: NodeKind>(&mut self, position: &Position, query: Query) -> Step {
        if N::IS_PV {
            self.memory.lines[self.ply].clear();
            self.deepest_ply = self.deepest_ply.max(self.ply);
        }
        if self.must_stop() || self.is_draw(position) {
            return Break(Score::DRAW);
        }
        if self.ply >= MAX_PLY - 1 {
            return Break(self.memory.evaluator.evaluate(position));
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
    pub(super) fn probe<'p, N: NodeKind>(&mut self, position: &'p Position, query: Query) -> Node<'p> {
        // An illegal move gives away an entry that belongs to another position.
        let entry = match self.table.probe(position.key(), self.ply) {
            Some(Entry { best: Some(best), .. }) if !position.is_legal(best) => None,
            entry => entry,
        };
        Node {
            position,
            alpha: query.alpha,
            beta: query.beta,
            depth: query.depth.min(Depth::MAX),
            expects_cutoff: query.expects_cutoff,
            excluded: query.excluded,
            context: self.context(0),
            entry,
            hash_move: entry.and_then(|entry| entry.best),
            was_pv: N::IS_PV || entry.is_some_and(|entry| entry.was_pv),
            raw_eval: Score::DRAW,
            static_eval: -Score::INFINITE,
            eval: -Score::INFINITE,
            is_improving: false,
        }
    }

    /// An earlier search may have answered this query. Near the fifty-move limit its answer depends
    /// on a counter that the key leaves out.
    #[inline(always)]
    pub(super) fn trust_entry<N: NodeKind>(&mut self, node: &Node) -> Step {
        let Some(entry) = node.entry else { return Continue(()) };
        let plies_needed = entry.score.plies_to_mate().map_or(10, |plies| plies.saturating_sub(self.ply));
        let is_in_time = node.position.halfmoves() + plies_needed <= 100;
        if N::IS_PV || node.excluded.is_some() || entry.depth < node.depth || !entry.settles(node.beta) || !is_in_time {
            return Continue(());
        }
        if let Some(best) = node.hash_move
            && entry.score >= node.beta
            && node.depth > 0
            && !node.position.is_noisy(best)
        {
            self.memory.history.reward(node.position, node.context, best, bonus(node.depth) / 2);
        }
        Break(entry.score)
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, node: &mut Node) {
        let position = node.position;
        if position.in_check() {
            self.frame(0).static_eval = None;
            return;
        }
        node.raw_eval = match node.entry {
            Some(entry) => entry.raw_eval,
            None => self.memory.evaluator.evaluate(position),
        };
        // An advantage fades as the fifty-move limit nears.
        let faded = node.raw_eval.raw() * (200 - position.halfmoves().min(100) as i32) / 200;
        node.static_eval = Score::estimate(faded + self.memory.history.correction(position, node.context));
        node.eval = match node.entry {
            Some(entry) if entry.settles(node.static_eval) && !entry.score.is_decisive() && node.excluded.is_none() => {
                entry.score
            }
            _ => node.static_eval,
        };
        self.frame(0).static_eval = Some(node.static_eval);
        let earlier = self.frame(-2).static_eval.or(self.frame(-4).static_eval);
        node.is_improving = earlier.is_none_or(|earlier| node.static_eval > earlier);
    }

    /// A win or loss is searched on only if the query is about a mate. It then bounds the score.
    #[inline(always)]
    fn consult_tablebases(&mut self, node: &Node) -> Step<(Score, Score)> {
        let tablebases = self.job.tablebases.filter(|_| node.excluded.is_none());
        let Some((score, bound)) = tablebases.and_then(|tablebases| tablebases.probe(node.position, self.ply)) else {
            return Continue((-Score::INFINITE, Score::INFINITE));
        };
        self.job.tablebase_hits.fetch_add(1, Relaxed);
        match bound {
            Bound::Lower if node.alpha >= score => Continue((score, Score::INFINITE)),
            Bound::Upper if node.beta <= score => Continue((-Score::INFINITE, score)),
            _ => {
                self.store(&Node { depth: node.depth + TABLEBASE_DEPTH_BONUS, ..*node }, score, None, bound);
                Break(score)
            }
        }
    }

    #[inline(always)]
    fn revise_depth<N: NodeKind>(&mut self, node: &mut Node) {
        if node.excluded.is_some() {
            return;
        }
        // With the evaluation in hand, the parent's reduction can be judged in hindsight.
        let parent = *self.frame(-1);
        if let (Some(before), false) = (parent.static_eval, node.position.in_check()) {
            let parents_loss = node.static_eval - -before;
            let is_routine = !node.was_pv && !self.frame(0).is_besieged;
            if parent.reduction >= 3 && parents_loss < 0 {
                node.depth = node.depth + 1;
            } else if parent.reduction >= 1 && node.depth >= 2 && is_routine && parents_loss > HINDSIGHT_MARGIN {
                node.depth = node.depth - 1;
            }
        }
        // Internal iterative reduction: a node that should have a best move but has none is new,
        // and will be searched better once this visit has found one.
        if (N::IS_PV || node.expects_cutoff) && node.hash_move.is_none() && node.depth >= UNKNOWN_NODE_MIN_DEPTH {
            node.depth = node.depth - 1;
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, node: &Node, score: Score, best: Option<Move>, bound: Bound) {
        if node.excluded.is_none() {
            let entry = Entry {
                best,
                score,
                bound: Some(bound),
                depth: node.depth,
                raw_eval: node.raw_eval,
                was_pv: node.was_pv,
            };
            self.table.store(node.position.key(), self.ply, entry);
        }
    }

    #[inline(always)]
    pub(super) fn store_evaluation(&self, node: &Node) {
        let Node { raw_eval, was_pv, .. } = *node;
        let entry = Entry { best: None, score: Score::DRAW, bound: None, depth: Depth::QUIESCENCE, raw_eval, was_pv };
        self.table.store(node.position.key(), self.ply, entry);
    }
}
