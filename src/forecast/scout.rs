//! The short search behind a forecast. It scores the likeliest moves at each depth, and spends its nodes on those that
//! are still in the running.

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::survey::{
    Candidate, MAX_CANDIDATES, MAX_DEPTH, Survey, Trait, UNASKED, UNSEARCHED, bits, compact, surprise,
};
use crate::{
    chess::{Game, Move, role_index},
    eval::Score,
    hint::{Hint, HintModel, Mover, Situation},
    search::{Control, Depth, Limits, Probe, RootMove, Searcher},
};

/// The hint names up to this many candidates. The rest of the room is for moves that the search turns up.
const NATURAL_MOVES: usize = 8;
const LEAST_PROBABILITY: f64 = 0.003;
/// A move is dropped when it looks this many bits less likely than the favourite: at first, and as the nodes run out.
const PATIENCE: [f32; 2] = [8.0, 3.0];
/// No move is dropped before this depth is done.
const LEAST_DEPTH: usize = 2;
/// The other moves are looked at until one part in this many of the nodes is spent.
const LOOKOUT_PARTS: u64 = 4;
/// The replies to this many of the favourites are examined.
const EXAMINED: usize = 4;
const HOPE_DEPTH: u32 = 2;

pub(super) struct Scout<'a> {
    pub(super) searcher: &'a mut Searcher,
    pub(super) model: HintModel,
    pub(super) game: &'a Game,
    pub(super) situation: &'a Situation,
    pub(super) mover: Mover,
    pub(super) nodes: u64,
}

/// A candidate, while the search goes on.
struct Runner {
    root_move: RootMove,
    found: Candidate,
    /// Centipawns behind the best, when it was last searched.
    loss: i32,
    is_running: bool,
}

/// All the legal moves.
struct Field {
    runners: Vec<Runner>,
    others: Vec<RootMove>,
    strength: u16,
}

impl Scout<'_> {
    /// The survey, and the moves of its candidates. There must be a legal move.
    pub(super) fn survey(mut self, hint: &Hint) -> (Survey, ArrayVec<Move, MAX_CANDIDATES>) {
        self.searcher.clear();
        let mut field = Field::new(hint, self.model.strength_of(self.mover));
        self.searcher.probe(self.game, self.nodes, |probe| field.race(probe, hint, self.nodes));
        field.rank();

        let position = self.game.position();
        let mut survey = Survey::blank();
        survey.strength = field.strength;
        survey.static_eval = compact(self.searcher.evaluate(self.game));
        let rest: f64 = field.others.iter().map(|other| hint.probability_of(other.mv)).sum();
        survey.rest = if field.others.is_empty() { UNASKED } else { surprise(rest) };
        survey.entropy =
            hint.moves().map(|(_, probability)| probability * f64::from(surprise(probability))).sum::<f64>() as u16;
        survey.count = field.runners.len() as u8;
        survey.pieces = position.occupied().count() as u8;
        survey.in_check = position.in_check().into();
        for (place, (candidate, runner)) in survey.candidates.iter_mut().zip(&field.runners).enumerate() {
            *candidate = runner.found;
            describe(candidate, self.game, &runner.root_move.line);
            if place < EXAMINED {
                self.examine_replies(candidate, &runner.root_move.line);
            }
        }
        (survey, field.runners.iter().map(|runner| runner.root_move.mv).collect())
    }

    /// People expect the natural reply, and overlook lines that rest on an unnatural move.
    fn examine_replies(&mut self, candidate: &mut Candidate, line: &[Move]) {
        let mut situation = *self.situation;
        situation.play(line[0]);
        let replies = self.model.hint_for(&situation, self.mover);
        let Some((likeliest, probability)) = replies.moves().next() else { return };
        candidate.likeliest_reply = surprise(probability);
        if let Some(&best) = line.get(1) {
            candidate.best_reply = surprise(replies.probability_of(best));
            situation.play(best);
        }
        if let Some(&follow_up) = line.get(2) {
            candidate.follow_up = surprise(self.model.hint_for(&situation, self.mover).probability_of(follow_up));
        }
        if line.get(1) != Some(&likeliest) {
            let mut game = self.game.after(line[0]);
            game.push(likeliest);
            let moves = game.position().legal_moves().into_iter().map(RootMove::new).collect();
            let report =
                self.searcher.search((&game, &Limits::depth(HOPE_DEPTH), &Control::new()), moves, None, &mut |_| {});
            candidate.hope = report.lines.first().map_or(UNSEARCHED, |line| compact(line.score.delayed(2)));
        }
    }
}

impl Runner {
    fn new(root_move: RootMove, hint: &Hint) -> Self {
        let found = Candidate {
            scores: [UNSEARCHED; MAX_DEPTH],
            surprise: surprise(hint.probability_of(root_move.mv)),
            best_reply: UNASKED,
            likeliest_reply: UNASKED,
            follow_up: UNASKED,
            hope: UNSEARCHED,
            ..Candidate::zeroed()
        };
        Self { root_move, found, loss: 0, is_running: true }
    }

    /// A rough forecast, as a surprise in bits. The stronger the player, the more a loss counts.
    fn handicap(&self, strength: u16) -> f32 {
        let weight = (f32::from(strength) / 2600.0).powi(2).min(1.0);
        bits(self.found.surprise) + weight * (1.0 + self.loss as f32 / 10.0).log2()
    }

    fn search(&mut self, probe: &mut Probe, depth: usize) -> Option<Score> {
        // What counts is the logarithm of the loss, so a poor move's score need not be exact.
        let score = probe.score(&mut self.root_move, Depth(depth as i32), 14 + self.loss / 4)?;
        self.found.scores[depth - 1] = compact(score);
        Some(score)
    }
}

impl Field {
    fn new(hint: &Hint, strength: u16) -> Self {
        let natural =
            hint.moves().take(NATURAL_MOVES).filter(|&(_, probability)| probability >= LEAST_PROBABILITY).count();
        let mut moves = hint.moves().map(|(mv, _)| RootMove::new(mv));
        let runners = moves.by_ref().take(natural.max(2)).map(|root_move| Runner::new(root_move, hint)).collect();
        Self { runners, others: moves.collect(), strength }
    }

    /// Deepens until the nodes are spent, one move is left, or a player of this strength would look no further.
    fn race(&mut self, probe: &mut Probe, hint: &Hint, nodes: u64) {
        let horizon =
            if self.strength < 2450 { 3 + usize::from(self.strength.saturating_sub(800)) / 200 } else { MAX_DEPTH };
        for depth in 1..=horizon {
            let scored = self.lap(probe, hint, depth, probe.nodes() < nodes / LOOKOUT_PARTS);
            let has_finished = self.settle(depth) && scored.is_some();
            let spent = probe.nodes() as f32 / nodes as f32;
            if depth >= LEAST_DEPTH {
                self.drop_stragglers(PATIENCE[0] + (PATIENCE[1] - PATIENCE[0]) * spent.sqrt());
            }
            let is_decided =
                depth > LEAST_DEPTH + 1 && self.runners.iter().filter(|runner| runner.is_running).count() == 1;
            if !has_finished || is_decided || spent >= 1.0 {
                return;
            }
        }
    }

    /// Searches the moves in the running to `depth`. `None` if the nodes run out on the way.
    fn lap(&mut self, probe: &mut Probe, hint: &Hint, depth: usize, looks_out: bool) -> Option<()> {
        self.rank();
        // The best so far goes first, as the others' losses are measured from it.
        let leader = self.runners.iter().position(|runner| runner.is_running && runner.loss == 0).unwrap_or(0);
        self.runners[..=leader].rotate_right(1);
        let mut best = -Score::INFINITE;
        for runner in self.runners.iter_mut().filter(|runner| runner.is_running) {
            best = best.max(runner.search(probe, depth)?);
        }
        if looks_out {
            for runner in self.runners.iter_mut().filter(|runner| !runner.is_running) {
                if probe.finds_better(std::slice::from_mut(&mut runner.root_move), Depth(depth as i32), best) {
                    runner.is_running = true;
                    best = best.max(runner.search(probe, depth)?);
                }
            }
            if self.runners.len() < MAX_CANDIDATES && probe.finds_better(&mut self.others, Depth(depth as i32), best) {
                let mut newcomer = Runner::new(self.others[0].clone(), hint);
                newcomer.search(probe, depth)?;
                self.others.remove(0);
                self.runners.push(newcomer);
            }
        }
        Some(())
    }

    /// Works out the losses at `depth`. False if it reached no move.
    fn settle(&mut self, depth: usize) -> bool {
        let score = |runner: &Runner| Some(runner.found.scores[depth - 1]).filter(|&score| score != UNSEARCHED);
        let Some(best) = self.runners.iter().filter_map(score).max() else { return false };
        for runner in &mut self.runners {
            runner.loss = score(runner).map_or(runner.loss, |score| i32::from(best - score));
        }
        true
    }

    fn drop_stragglers(&mut self, patience: f32) {
        let favourite = self.runners.iter().map(|runner| runner.handicap(self.strength)).fold(f32::MAX, f32::min);
        for runner in &mut self.runners {
            runner.is_running &= runner.loss == 0 || runner.handicap(self.strength) <= favourite + patience;
        }
    }

    /// Puts the favourites first.
    fn rank(&mut self) {
        let strength = self.strength;
        self.runners.sort_by(|one, other| one.handicap(strength).total_cmp(&other.handicap(strength)));
    }
}

/// Fills in what can be read off the move and its best `line`.
fn describe(candidate: &mut Candidate, game: &Game, line: &[Move]) {
    let before = game.position();
    let mv = line[0];
    let us = before.turn();
    let after = before.after(mv);
    let reply = line.get(1).copied();
    let captures = before.victim(mv).is_some();
    let traits = [
        (Trait::Captures, captures),
        (Trait::Recaptures, captures && game.moves().last().is_some_and(|last| last.to() == mv.to())),
        (Trait::Checks, after.in_check()),
        (Trait::LosesExchange, !before.see_ge(mv, 0)),
        (Trait::WinsExchange, before.see_ge(mv, 1)),
        (Trait::Retreats, us.relative_rank(mv.to().rank()) < us.relative_rank(mv.from().rank())),
        (Trait::Repeats, game.keys().iter().rev().take(after.halfmoves()).any(|&key| key == after.key())),
        (Trait::ReplyCaptures, reply.is_some_and(|reply| after.victim(reply).is_some())),
        (Trait::ReplyChecks, reply.is_some_and(|reply| after.after(reply).in_check())),
        (Trait::ReplyTakesMover, reply.is_some_and(|reply| reply.to() == mv.to())),
    ];
    candidate.traits = traits.into_iter().map(|(which, holds)| u16::from(holds) << which as u16).sum();
    candidate.role = role_index(before.mover(mv).role) as u16;
    let end = before.after_all(&line[..line.len().min(4)]);
    candidate.material = (end.lead(us) - before.lead(us)) as i16;
}
