//! `go mate`: a usual search, and then one that cares for little but how hemmed in the defender's king is.
//!
//! Material misleads in a mating attack, and with it goes most of what the margins prune by. The second search's
//! estimates mean nothing to a user, so only its mates are reported.

use super::{Aim, Searcher};
use crate::{
    chess::Game,
    eval::Score,
    search::{Analysis, Control, Limits, RootMove},
};

/// The usual search gets one part in so many of the nodes and the time or, where there is no such limit, so many nodes.
const USUAL_SHARE: u32 = 5;
const USUAL_NODES: u64 = 500_000;

impl Searcher {
    pub(super) fn search_for_mate(
        &mut self,
        (game, limits, control): (&Game, &Limits, &Control),
        moves: Vec<RootMove>,
        on_iteration: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let movetime = self.usual_time(limits).map(|time| time / USUAL_SHARE + self.overhead);
        let nodes = limits.nodes.map(|nodes| nodes / u64::from(USUAL_SHARE));
        let first = Limits { movetime, nodes: nodes.or(movetime.is_none().then_some(USUAL_NODES)), ..limits.clone() };
        let usual = self.search_on_threads((game, &first, control), moves.clone(), Aim::BestMove(None), on_iteration);
        let Some(score) = usual.score().filter(|&score| !limits.is_wanted_mate(score) && !control.is_stopped()) else {
            return usual;
        };
        let defender = if score <= -Score::WON { game.turn() } else { !game.turn() };
        let rest = Limits { nodes: limits.nodes.map(|nodes| nodes.saturating_sub(usual.nodes)), ..limits.clone() };
        let merged = |found: &Analysis| {
            let plies = |analysis: &Analysis| analysis.score().and_then(Score::plies_to_mate);
            let is_news = plies(found).is_some_and(|new| plies(&usual).is_none_or(|old| new < old));
            let lines = if is_news { found } else { &usual };
            Analysis { nodes: usual.nodes + found.nodes, elapsed: found.elapsed, ..lines.clone() }
        };
        let report = &mut |found: &Analysis| on_iteration(&merged(found));
        merged(&self.search_on_threads((game, &rest, control), moves, Aim::MateOf(defender), report))
    }
}
