//! Finding the move that serves a plan best and is still sound.

use std::cmp::Reverse;

use super::{
    Plan,
    fuzzy::{Grade, GradedTree},
};
use crate::{
    chess::{Game, Move},
    engine::Engine,
    motif::PositionFacts,
    search::{Control, Limits, Line},
};

/// How many moves the tree holds at each level: the plan's, the replies to each, and the plan's next.
const WIDTHS: [usize; 3] = [6, 2, 1];
/// A move is sound if it is within this many centipawns of the best, or within the engine's margin if that is more.
const TOLERANCE: i32 = 30;

/// What came of trying a plan.
pub(crate) struct Verdict {
    pub(crate) plan: Plan,
    pub(crate) tree: GradedTree<Move>,
    /// For each of the tree's first moves.
    pub(crate) trials: Vec<Trial>,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
}

pub(crate) struct Trial {
    pub(crate) grade: Grade,
    /// `None` if the search was too short to reach the move.
    pub(crate) line: Option<Line>,
    pub(crate) is_sound: bool,
}

impl Verdict {
    /// Searches the plan's candidates side by side with `best`, the move that the engine would play anyway.
    pub(crate) fn reach(
        engine: &mut Engine,
        game: &Game,
        plan: &Plan,
        best: Move,
        limits: &Limits,
        control: &Control,
    ) -> Self {
        let mut tree = GradedTree::default();
        let best_graded = shortlist(engine, game, plan, &engine.playable_moves(game, &Limits::default()), WIDTHS[0]);
        for candidate in best_graded.into_iter().chain(shortlist(engine, game, plan, &[best], 1)) {
            grow(&mut tree, engine, game, plan, &[candidate]);
        }
        let search_moves: Vec<Move> = tree.branches().iter().map(|branch| branch.step).chain([best]).collect();
        let limits = Limits { lines: search_moves.len(), search_moves, ..limits.clone() };
        let analysis = engine.search_with(game, &limits, &control.renewed(), |_| {});
        let tolerance = TOLERANCE.max(engine.hint_margin().map_or(0, i32::from));
        let is_sound = |line: &Line| line.score >= analysis.lines[0].score.shifted(-tolerance);
        let trials = tree.branches().iter().map(|branch| {
            let line = analysis.lines.iter().find(|line| line.moves[0] == branch.step);
            Trial { grade: branch.grade, line: line.cloned(), is_sound: line.is_some_and(is_sound) }
        });
        Self { plan: plan.clone(), trials: trials.collect(), tree, depth: analysis.depth, nodes: analysis.nodes }
    }

    /// The best-graded sound move's line. With none, the plan does not work here.
    pub(crate) fn choice(&self) -> Option<&Line> {
        let sound = self.trials.iter().filter(|trial| trial.is_sound);
        let lines = sound.filter_map(|trial| Some((trial.grade, trial.line.as_ref()?)));
        lines.min_by_key(|(grade, line)| Reverse((*grade, line.score))).map(|(_, line)| line)
    }
}

/// Merges `sequence` into the tree, and then its continuations: by the counter-plan on the opponent's turn.
fn grow(tree: &mut GradedTree<Move>, engine: &Engine, game: &Game, plan: &Plan, sequence: &[(Move, Grade)]) {
    tree.merge(sequence.iter().copied());
    let Some(&width) = WIDTHS.get(sequence.len()) else { return };
    let mut reached = game.clone();
    for &(step, _) in sequence {
        reached.push(step);
    }
    let movers_plan = if reached.turn() == game.turn() { plan.clone() } else { plan.counter() };
    for next in shortlist(engine, &reached, &movers_plan, &reached.legal_moves(), width) {
        grow(tree, engine, game, plan, &[sequence, &[next]].concat());
    }
}

/// The best-graded of the `allowed` moves. Among equals, those that a grandmaster would sooner play.
fn shortlist(engine: &Engine, game: &Game, plan: &Plan, allowed: &[Move], width: usize) -> Vec<(Move, Grade)> {
    let graded = plan.moves(&PositionFacts::of(game));
    let hint = engine.hint(game);
    let by_likelihood = hint.weighted_moves().iter().map(|&(mv, _)| (mv, graded.grade(&mv)));
    let mut moves: Vec<_> = by_likelihood.filter(|(mv, grade)| *grade > Grade::NONE && allowed.contains(mv)).collect();
    moves.sort_by_key(|&(_, grade)| Reverse(grade));
    moves.truncate(width);
    moves
}
