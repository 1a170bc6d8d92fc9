//! The one judge of a move. Reviews, reports, retries, warnings and hints all ask it.

use std::{cmp::Reverse, sync::Arc};

use shakmaty::Role;

use super::{Comparison, Fault, doubt::Doubt, fault::LEAST_PLAIN_LOSS};
use crate::{
    chess::{Game, Move, Position},
    eval::{Nnue, Score},
    motif::is_free,
    search::{Bound, Depth, Limits, Line, Probe, RootMove, Searcher},
};

/// What a budget without nodes is taken for, in sizing the table.
const USUAL_NODES: u64 = 1_000_000;
/// An iteration is cut off once the search has taken so many budgets, and never before so many nodes.
const OVERRUN: (u64, u64) = (3, 2000);
/// One ply does not see that the opponent has no move.
const LEAST_DEPTH: Depth = Depth(2);
/// Scores are first looked for within this many centipawns of the last.
const WINDOW: i32 = 16;
/// A plain capture stands in for the best reply if it brings this share of the loss about. It gets one part in so many of the budget.
const PLAIN_CAPTURE: (f64, u64) = (0.7, 25);
/// A move that seems to escape a mate gets one part in so many of the budget to itself.
const ESCAPE_PARTS: u64 = 6;

/// Every question starts from empty tables, so that one game, move and budget always give one answer.
pub(crate) struct Judge {
    searcher: Searcher,
    budget: Limits,
}

impl Judge {
    /// A `budget` of nodes is what a move gets if its verdict stays in doubt.
    pub(crate) fn new(eval: &Arc<Nnue>, budget: &Limits) -> Self {
        let searcher = Searcher::short(eval, budget.nodes.unwrap_or(USUAL_NODES));
        let budget =
            Limits { depth: budget.depth, nodes: budget.nodes, movetime: budget.time_in_hand(), ..Limits::default() };
        Self { searcher, budget }
    }

    /// `mv` must be legal.
    pub(crate) fn verdict(&mut self, game: &Game, mv: Move) -> Comparison {
        self.verdict_among(game, &game.legal_moves(), mv)
    }

    /// The same if only the `allowed` moves, of which `mv` is one, could be played.
    pub(crate) fn verdict_among(&mut self, game: &Game, allowed: &[Move], mv: Move) -> Comparison {
        let mut doubt = Doubt::default();
        let budget = self.budget.nodes;
        let is_enough = |nodes: u64, best: &Line, played: &[Line]| {
            let share = doubt.after(best.score, played[0].score);
            budget.is_some_and(|budget| nodes as f64 >= share * budget as f64)
        };
        let (best, mut played) = self.deepen(game, allowed, &[mv], is_enough);
        self.conclude(game, best, played.remove(0))
    }

    /// The best line, and what each of these legal `moves` gives away, by a search of about so many `nodes` in all. There must be a
    /// legal move.
    pub(crate) fn glance(&mut self, game: &Game, moves: &[Move], nodes: u64) -> (Line, Vec<f64>) {
        let (best, lines) = self.lines(game, moves, nodes);
        let losses = lines.iter().map(|line| line.score.loss(best.score)).collect();
        (best, losses)
    }

    /// The same with each move's line and fault.
    pub(crate) fn compare(&mut self, game: &Game, moves: &[Move], nodes: u64) -> Vec<Comparison> {
        let (best, lines) = self.lines(game, moves, nodes);
        lines.into_iter().map(|line| self.conclude(game, best.clone(), line)).collect()
    }

    fn lines(&mut self, game: &Game, moves: &[Move], nodes: u64) -> (Line, Vec<Line>) {
        let enough = Limits::about(self.budget.nodes.map_or(nodes, |budget| budget.min(nodes))).soft_nodes;
        self.deepen(game, &game.legal_moves(), moves, |spent, _, _| Some(spent) >= enough)
    }

    /// A legal move beside the `best` line of another search, to any `depth` of that if the budget allows.
    pub(crate) fn beside(&mut self, game: &Game, best: &Line, depth: Option<u32>, mv: Move) -> Comparison {
        self.searcher.clear();
        let nodes = self.budget.nodes.map(Limits::about).unwrap_or_default();
        let limits = Limits { depth, movetime: self.budget.movetime, ..nodes };
        let played = (mv != best.moves[0]).then(|| self.searcher.line_of(game, mv, &limits)).flatten();
        self.conclude(game, best.clone(), played.unwrap_or_else(|| best.clone()))
    }

    /// The best of the `allowed` moves, of which there must be one, and the line of each of those `asked` about, at the first depth that `is_enough`.
    fn deepen(
        &mut self,
        game: &Game,
        allowed: &[Move],
        asked: &[Move],
        mut is_enough: impl FnMut(u64, &Line, &[Line]) -> bool,
    ) -> (Line, Vec<Line>) {
        self.searcher.clear();
        let score = self.searcher.evaluate(game);
        let unsearched = |&mv: &Move| Line { moves: vec![mv], score, bound: Bound::Exact };
        let mut found = (unsearched(asked.first().unwrap_or(&allowed[0])), asked.iter().map(unsearched).collect());
        let [mut all, mut asked] =
            [allowed, asked].map(|moves| moves.iter().copied().map(RootMove::new).collect::<Vec<_>>());
        let nodes = self.budget.nodes.map(|nodes| nodes.saturating_mul(OVERRUN.0).max(OVERRUN.1));
        let last_depth = self
            .budget
            .depth
            .map_or(Depth::MAX.0, |depth| depth.clamp(LEAST_DEPTH.0 as u32, Depth::MAX.0 as u32) as i32);
        self.searcher.probe(game, &Limits { nodes, ..self.budget.clone() }, |probe| {
            for depth in (1..=last_depth).map(Depth) {
                let Some(lines) = iteration(probe, &mut all, &mut asked, depth) else { return };
                found = lines;
                if is_enough(probe.nodes(), &found.0, &found.1) && depth >= LEAST_DEPTH {
                    return;
                }
            }
        });
        found
    }

    fn conclude(&mut self, game: &Game, best: Line, played: Line) -> Comparison {
        let played = self.plain_refutation(game, &best, &played).unwrap_or(played);
        let best = self.mated_too(game, &best, &played).unwrap_or(best);
        Comparison::new(game, best, played, &self.searcher.net)
    }

    /// A shallow search that sees one move mated prefers any whose mate it has not seen yet. This is the `best` line if it is one.
    fn mated_too(&mut self, game: &Game, best: &Line, played: &Line) -> Option<Line> {
        let is_in_doubt = played.score.is_loss() && !best.score.is_loss() && best.score.raw() < 0;
        let nodes = is_in_doubt.then(|| self.budget.nodes.unwrap_or(USUAL_NODES) / ESCAPE_PARTS)?;
        self.searcher.clear();
        let line = self.searcher.line_of(game, best.moves[0], &Limits::about(nodes))?;
        line.score.is_loss().then(|| if line.score > played.score { line } else { played.clone() })
    }

    /// The search may put a check or a finesse before the capture of a piece that can simply be taken.
    fn plain_refutation(&mut self, game: &Game, best: &Line, played: &Line) -> Option<Line> {
        let (mv, loss) = (played.moves[0], played.score.loss(best.score));
        let after = (loss > 0.0 && !Fault::is_plain_loss(game, played, best)).then(|| game.after(mv))?;
        let captures = after.legal_moves().into_iter().filter(|&capture| takes_a_piece(after.position(), capture));
        let capture = captures.min_by_key(|&capture| Reverse(after.position().immediate_gain(capture)))?;
        let nodes = self.budget.nodes.unwrap_or(USUAL_NODES) / PLAIN_CAPTURE.1;
        let answer = self.searcher.line_of(&after, capture, &Limits::about(nodes))?;
        let line = Line { moves: [&[mv], &answer.moves[..]].concat(), ..*played };
        let is_as_bad = (-answer.score).loss(best.score) >= PLAIN_CAPTURE.0 * loss;
        (is_as_bad && Fault::is_plain_loss(game, &line, best)).then_some(line)
    }
}

/// `None` if the budget runs out on the way.
fn iteration(
    probe: &mut Probe,
    all: &mut [RootMove],
    asked: &mut [RootMove],
    depth: Depth,
) -> Option<(Line, Vec<Line>)> {
    let line = |root_move: &RootMove, score: Score| Line { moves: root_move.line.to_vec(), score, bound: Bound::Exact };
    let score = probe.best(all, depth, WINDOW)?;
    let (mut best, mut lines) = (line(&all[0], score), Vec::new());
    for own in asked {
        if own.mv == all[0].mv {
            own.clone_from(&all[0]);
            lines.push(best.clone());
            continue;
        }
        let score = probe.score(own, depth, 2 * WINDOW)?;
        lines.push(line(own, score));
        // Alone, a move is searched more fully than it was as one of many.
        if score > best.score {
            best = line(own, score);
            let place = all.iter().position(|other| other.mv == own.mv)?;
            all[place].clone_from(own);
            all[..=place].rotate_right(1);
        }
    }
    Some((best, lines))
}

/// Whether the `capture` is of more than a pawn, and wins by the exchange on its square alone.
fn takes_a_piece(position: &Position, capture: Move) -> bool {
    position.victim(capture).is_some_and(|victim| victim != Role::Pawn)
        && (position.see_ge(capture, LEAST_PLAIN_LOSS) || is_free(position, capture))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::game_of;

    #[test]
    fn a_move_that_is_mated_as_soon_is_no_better() {
        let game = Game::from_fen("r3kb1B/pp3p1p/2p1p3/1B2Kp2/8/P7/6PP/2q4n w q").unwrap();
        let verdict =
            Judge::new(&Nnue::builtin(), &Limits::nodes(300_000)).verdict(&game, game.parse_move("Bd3").unwrap());
        assert!(verdict.best.score.is_loss(), "{:?}", verdict.best);
    }

    #[test]
    fn a_verdict_does_not_depend_on_what_was_asked_before() {
        let game = game_of("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5");
        let mut judge = Judge::new(&Nnue::builtin(), &Limits::nodes(5000));
        let mut lines = |moves: Vec<Move>| {
            let verdicts = moves.into_iter().map(|mv| judge.verdict(&game, mv));
            verdicts.map(|verdict| (verdict.best, verdict.played)).collect::<Vec<_>>()
        };
        let forwards = lines(game.legal_moves());
        assert!(lines(game.legal_moves().into_iter().rev().collect()).iter().rev().eq(&forwards));
        assert!(forwards.iter().all(|(best, played)| best.score >= played.score));
        assert!(forwards.iter().any(|(best, played)| best == played));
    }
}
