//! Iterative deepening with aspiration windows.

use std::{cmp::Reverse, sync::atomic::Ordering::Relaxed};

use super::{
    Analysis, Bound, Depth, Guard, Line, RootMove,
    params::*,
    time::Confidence,
    tree::{Query, Worker},
};
use crate::eval::Score;

/// How the best line has fared over the iterations.
#[derive(Default)]
struct Trend {
    stable_iterations: u32,
    changes: f64,
    average_score: Option<Score>,
}

impl Worker<'_> {
    /// Searches ever deeper until a limit is reached. `moves` must not be empty.
    pub(super) fn iterative_deepening(
        &mut self,
        mut moves: Vec<RootMove>,
        on_iteration: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let limits = self.job.limits;
        let last_depth = limits.depth.map_or(Depth::MAX.0, |depth| depth.clamp(1, Depth::MAX.0 as u32) as i32);
        let line_count = limits.lines.clamp(1, moves.len());
        let mut report = Analysis::default();
        let mut trend = Trend::default();
        // The tables count the plies to a capture or a pawn move, not to mate. So the slower wins are searched too.
        let mut wins: Vec<RootMove> = moves.iter().take_while(|root_move| root_move.tier > 0).cloned().collect();
        for depth in (1..=last_depth).map(Depth) {
            self.root_depth = depth;
            self.seldepth = 0;
            let leader = moves[0].mv;
            self.look_for_mate(&mut wins, &mut moves);
            for first in 0..line_count {
                let peers = moves[first..].iter().take_while(|peer| peer.tier == moves[first].tier).count();
                self.aspiration_search(&mut moves[first..first + peers], aspiration_width());
                if self.is_stopped {
                    break;
                }
            }
            if self.is_stopped {
                self.salvage(&moves[0], &mut report);
                break;
            }
            moves[..line_count].sort_by_key(|line| Reverse((line.tier, line.score.shifted(line.bias))));
            report.lines = moves[..line_count].iter().map(|root_move| line_of(root_move, Bound::Exact)).collect();
            report.depth = depth.0 as u32;
            report.selective_depth = self.seldepth as u32;
            report.merit = moves[0].score.shifted(moves[0].total_bias(self.job.guard, depth));
            if self.is_main {
                self.tally(&mut report);
                on_iteration(&report);
                trend.stable_iterations = if moves[0].mv == leader { trend.stable_iterations + 1 } else { 0 };
                if self.has_searched_enough(&moves, &mut trend) {
                    break;
                }
            }
        }
        self.publish_nodes();
        report
    }

    /// If one of the tablebases' `wins` forces mate, it leads the `moves`, and all sure wins compete with it from now on.
    fn look_for_mate(&mut self, wins: &mut Vec<RootMove>, moves: &mut [RootMove]) {
        if wins.iter().all(|win| win.tier == moves[0].tier) {
            return;
        }
        self.aspiration_search(wins, aspiration_width());
        if !self.is_stopped && wins[0].score.mate_in().is_some_and(|moves| moves > 0) {
            let top_tier = moves[0].tier;
            let place = moves.iter().position(|root_move| root_move.mv == wins[0].mv).unwrap_or(0);
            moves[place] = RootMove { tier: top_tier, ..wins.swap_remove(0) };
            moves[..=place].rotate_right(1);
            for sure in moves.iter_mut().filter(|root_move| root_move.tablebase_score.is_some_and(Score::is_win)) {
                sure.tier = top_tier;
            }
            wins.clear();
        }
    }

    /// Searches in a narrow window around the last score, and widens it until the score falls inside.
    pub(super) fn aspiration_search(&mut self, moves: &mut [RootMove], least_width: i32) {
        let mut guard = self.job.guard.filter(|_| Guard::holds_at(moves[0].tablebase_score.unwrap_or(moves[0].score)));
        let expected = moves[0].score.shifted(moves[0].total_bias(guard, self.root_depth));
        let mut width = least_width + expected.raw().abs() / 16;
        let (mut alpha, mut beta) = (-Score::INFINITE, Score::INFINITE);
        if self.root_depth >= aspiration_min_depth() {
            (alpha, beta) = ((expected - width).max(alpha), (expected + width).min(beta));
        }
        let mut depth = self.root_depth;
        loop {
            let score = self.search_root(moves, Query::between(alpha, beta, depth), guard);
            if self.is_stopped {
                return;
            } else if score <= alpha {
                guard = guard.filter(|guard| guard.survives(expected - score, self.root_depth));
                moves[0].has_failed_low = true;
                beta = beta.softened_towards(alpha).max(alpha + 1);
                alpha = (score - width).max(-Score::INFINITE);
                depth = self.root_depth;
            } else if score >= beta {
                // A move that keeps failing high will be played anyway, so it is confirmed more cheaply.
                beta = (score + width).min(Score::INFINITE);
                depth = if score.is_decisive() { depth } else { (depth - 1).max(self.root_depth - 3).max(Depth::ONE) };
            } else {
                return;
            }
            width += width / 2;
        }
    }

    /// Keeps what an unfinished iteration proved: that another move has taken the lead. Its score is
    /// only a floor, as some moves went unsearched.
    fn salvage(&mut self, leader: &RootMove, report: &mut Analysis) {
        match report.lines.first() {
            None => {
                let score = self.data.evaluator.evaluate(self.job.game.position());
                report.lines = vec![Line { moves: vec![leader.mv], score, bound: Bound::Exact }];
                report.depth = 1;
            }
            Some(best)
                if best.moves[0] != leader.mv
                    && report.lines.len() == 1
                    && !leader.has_failed_low
                    && !leader.score.is_loss() =>
            {
                report.lines = vec![line_of(leader, Bound::Lower)];
                report.depth = self.root_depth.0 as u32;
            }
            Some(_) => {}
        }
    }

    /// Fills in the figures that cover all threads.
    pub(super) fn tally(&mut self, report: &mut Analysis) {
        report.nodes = self.publish_nodes();
        report.tablebase_hits = self.job.tablebase_hits.load(Relaxed);
        report.elapsed = self.job.control.since_created();
        // Sampling the table would be a noticeable part of a tiny search.
        report.hash_permille = if report.nodes > 10_000 { self.tt.permille_full() } else { 0 };
    }

    fn has_searched_enough(&mut self, moves: &[RootMove], trend: &mut Trend) -> bool {
        let job = self.job;
        let best = &moves[0];
        let average = trend.average_score.unwrap_or(best.score);
        trend.average_score = Some(best.score.softened_towards(average));
        trend.changes = trend.changes / 2.0 + f64::from(std::mem::take(&mut self.changes));
        let mate_is_certain = best.score.plies_to_mate().is_some_and(|plies| self.root_depth > 2 * plies as i32 + 4);
        let confidence = Confidence {
            stable_iterations: trend.stable_iterations,
            changes: trend.changes,
            best_move_share: best.nodes as f64 / self.nodes.max(1) as f64,
            score_drop: average - best.score,
            gap: self.stack(0).static_eval.map_or(0, |eval| (best.score - eval).abs()),
            material: job.game.position().non_pawn_material(),
            is_decided: moves.len() == 1 || mate_is_certain,
        };
        self.has_thought_enough = job.time.has_thought_enough(job.control, confidence);
        job.limits.is_wanted_mate(best.score)
            || job.limits.soft_nodes.is_some_and(|nodes| self.nodes >= nodes)
            || job.control.is_stopped()
            || self.has_thought_enough && !job.control.is_pondering()
    }
}

/// The tablebases know better than the search, short of a mate. Without distances they cannot see the fifty-move limit.
fn line_of(root_move: &RootMove, bound: Bound) -> Line {
    let known = root_move
        .tablebase_score
        .filter(|_| root_move.score.mate_in().is_none() && (root_move.has_distance || root_move.score != Score::DRAW));
    Line { moves: root_move.line.to_vec(), score: known.unwrap_or(root_move.score), bound }
}
