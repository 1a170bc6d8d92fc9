//! The short search behind a forecast. It scores the likeliest moves at each depth, and spends its nodes on those that
//! may still be played.

use bytemuck::Zeroable;

use super::{
    overview::{Glance, Trait},
    survey::{Candidate, MAX_CANDIDATES, MAX_DEPTH, Survey},
    units::{UNASKED, UNSEARCHED, bits, compact, surprise},
};
use crate::{
    chess::{Game, Move},
    eval::Score,
    hint::{Hint, HintModel, Mover, Situation},
    search::{Depth, Limits, Probe, RootMove, Searcher},
};

/// The hint names up to this many candidates. The rest of the room is for moves that the search turns up.
const NATURAL_MOVES: usize = 8;
const LEAST_PROBABILITY: f64 = 0.003;
/// A move is dropped when it looks this many bits less likely than the favourite: at first, and as the nodes run out.
const PATIENCE: [f32; 2] = [8.0, 3.0];
/// No move is dropped before this depth is done.
const LEAST_DEPTH: usize = 2;
/// The other moves are looked at until one part in this many of the nodes is spent.
const WIDE_SEARCH_PARTS: u64 = 4;
/// Checks and sacrifices get a last look, with up to as many nodes again. It goes one ply beyond the player's horizon, but
/// only so far unless the search itself went further.
const FORCING_DEPTHS: [usize; 2] = [3, 12];
/// From this depth on, one that is so many centipawns behind is given up.
const LEAST_FORCING_DEPTH: usize = 7;
const HOPELESS: i32 = 400;
/// Scores at two depths differ by this many centipawns by chance.
const FORCING_MARGIN: i32 = 25;
/// The replies to this many of the favourites are examined.
const EXAMINED: usize = 4;
const HOPE_DEPTH: u32 = 2;

pub(super) struct CandidateSearch<'a> {
    pub(super) searcher: &'a mut Searcher,
    pub(super) model: HintModel,
    pub(super) game: &'a Game,
    pub(super) situation: &'a Situation,
    pub(super) mover: Mover,
    pub(super) nodes: u64,
}

/// A candidate, while the search goes on.
#[derive(Clone)]
struct SearchedMove {
    root_move: RootMove,
    found: Candidate,
    /// Centipawns behind the best, when it was last searched.
    loss: i32,
    is_active: bool,
}

/// All the legal moves.
struct Candidates {
    searched: Vec<SearchedMove>,
    others: Vec<RootMove>,
    strength: u16,
    /// The last depth that all active moves were searched to, and the best score there.
    reached: Option<(usize, Score)>,
}

impl CandidateSearch<'_> {
    /// The survey as far as the search fills it, the moves of its candidates, and the best score. There must be a legal move.
    pub(super) fn survey(mut self, hint: &Hint) -> (Survey, Vec<Move>, Option<Score>) {
        self.searcher.clear();
        let mut candidates = Candidates::new(hint, self.model.strength_of(self.mover));
        let limits = Limits::nodes(self.nodes);
        self.searcher.probe(self.game, &limits, |probe| candidates.deepen(probe, hint, self.nodes));
        let forcing = forcing_moves(self.game, hint);
        self.searcher.probe(self.game, &limits, |probe| candidates.look_again(probe, hint, &forcing));
        candidates.rank();

        let position = self.game.position();
        let mut survey = Survey::blank();
        survey.strength = candidates.strength;
        survey.static_eval = compact(self.searcher.evaluate(self.game));
        let rest: f64 = candidates.others.iter().map(|other| hint.probability_of(other.mv)).sum();
        survey.rest = if candidates.others.is_empty() { UNASKED } else { surprise(rest) };
        survey.count = candidates.searched.len() as u8;
        survey.pieces = position.occupied().count() as u8;
        survey.in_check = position.in_check().into();
        for (place, (candidate, entry)) in survey.candidates.iter_mut().zip(&candidates.searched).enumerate() {
            *candidate = entry.found;
            describe(candidate, self.game, &entry.root_move.line);
            if place < EXAMINED {
                self.examine_replies(candidate, &entry.root_move.line);
            }
        }
        let moves = candidates.searched.iter().map(|entry| entry.root_move.mv).collect();
        (survey, moves, candidates.reached.map(|(_, best)| best))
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
            let line = self.searcher.best_line(&game, &Limits::depth(HOPE_DEPTH));
            candidate.hope = line.map_or(UNSEARCHED, |line| compact(line.score.delayed(2)));
        }
    }
}

impl SearchedMove {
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
        Self { root_move, found, loss: 0, is_active: true }
    }

    /// A rough forecast, as a surprise in bits. The stronger the player, the more a loss counts.
    fn rough_surprise(&self, strength: u16) -> f32 {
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

impl Candidates {
    fn new(hint: &Hint, strength: u16) -> Self {
        let natural =
            hint.moves().take(NATURAL_MOVES).filter(|&(_, probability)| probability >= LEAST_PROBABILITY).count();
        let mut moves = hint.moves().map(|(mv, _)| RootMove::new(mv));
        let searched =
            moves.by_ref().take(natural.max(2)).map(|root_move| SearchedMove::new(root_move, hint)).collect();
        Self { searched, others: moves.collect(), strength, reached: None }
    }

    /// A player of this strength would look no further.
    fn horizon(&self) -> usize {
        if self.strength < 2450 { 3 + usize::from(self.strength.saturating_sub(800)) / 200 } else { MAX_DEPTH }
    }

    /// Deepens until the nodes are spent, one move is left, or the horizon is reached.
    fn deepen(&mut self, probe: &mut Probe, hint: &Hint, nodes: u64) {
        for depth in 1..=self.horizon() {
            let scored = self.search_to(probe, hint, depth, probe.nodes() < nodes / WIDE_SEARCH_PARTS);
            let has_finished = self.settle(depth) && scored.is_some();
            self.reached = scored.map(|best| (depth, best)).or(self.reached);
            let spent = probe.nodes() as f32 / nodes as f32;
            if depth >= LEAST_DEPTH {
                self.drop_unlikely(PATIENCE[0] + (PATIENCE[1] - PATIENCE[0]) * spent.sqrt());
            }
            let is_decided =
                depth > LEAST_DEPTH + 1 && self.searched.iter().filter(|entry| entry.is_active).count() == 1;
            if !has_finished || is_decided || spent >= 1.0 {
                return;
            }
        }
    }

    /// People look hard at forcing moves, however unlikely they seem. Each is deepened for as long as it has some hope.
    fn look_again(&mut self, probe: &mut Probe, hint: &Hint, forcing: &[Move]) -> Option<()> {
        let (reached, _) = self.reached?;
        let entry_of = |&mv: &Move| match self.searched.iter().find(|entry| entry.root_move.mv == mv) {
            Some(entry) => (entry.loss > 0).then(|| (entry.clone(), None)),
            None => Some((SearchedMove::new(RootMove::new(mv), hint), None)),
        };
        // Each with the depth since which it has looked best.
        let mut hopeful: Vec<_> = forcing.iter().filter_map(entry_of).collect();
        for depth in FORCING_DEPTHS[0]..=FORCING_DEPTHS[1].min(self.horizon() + 1).max(reached + 1) {
            for (mut entry, since) in std::mem::take(&mut hopeful) {
                let (best, root_move) = (self.reached?.1, &mut entry.root_move);
                if !probe.finds_better(std::slice::from_mut(root_move), Depth(depth as i32), best.shifted(-HOPELESS)) {
                    hopeful.extend((depth < LEAST_FORCING_DEPTH).then_some((entry, None)));
                    continue;
                }
                let score = probe.score(root_move, Depth(depth as i32), 2 * FORCING_MARGIN)?;
                match (score > best.shifted(FORCING_MARGIN)).then(|| since.unwrap_or(depth)) {
                    Some(since) if depth >= reached => _ = self.make_best(entry, score, since),
                    since => hopeful.push((entry, since)),
                }
            }
        }
        Some(())
    }

    /// Makes it the best move from the depth `since`, and at least at the last one. The sooner it shows, the more people see it.
    fn make_best(&mut self, mut entry: SearchedMove, score: Score, since: usize) -> Option<()> {
        let (reached, _) = self.reached?;
        // A depth that the nodes cut short has scores too.
        let last =
            (0..MAX_DEPTH).rfind(|&index| self.searched.iter().any(|entry| entry.found.scores[index] != UNSEARCHED))?;
        entry.found.scores[since.min(reached) - 1..=last].fill(compact(score));
        self.admit(entry);
        self.reached = Some((reached, score));
        self.settle(reached).then_some(())
    }

    /// In the place of its earlier self, or if there is no room of the least likely.
    fn admit(&mut self, entry: SearchedMove) {
        let mv = entry.root_move.mv;
        self.others.retain(|other| other.mv != mv);
        self.searched.retain(|other| other.root_move.mv != mv);
        self.rank();
        let displaced = self.searched.drain(self.searched.len().min(MAX_CANDIDATES - 1)..);
        self.others.extend(displaced.map(|entry| entry.root_move));
        self.searched.push(entry);
    }

    /// Searches the active moves to `depth`, and returns the best score. `None` if the nodes run out on the way.
    fn search_to(&mut self, probe: &mut Probe, hint: &Hint, depth: usize, tries_others: bool) -> Option<Score> {
        self.rank();
        // The best so far goes first, as the others' losses are measured from it.
        let leader = self.searched.iter().position(|entry| entry.is_active && entry.loss == 0).unwrap_or(0);
        self.searched[..=leader].rotate_right(1);
        let mut best = -Score::INFINITE;
        for entry in self.searched.iter_mut().filter(|entry| entry.is_active) {
            best = best.max(entry.search(probe, depth)?);
        }
        if tries_others {
            for entry in self.searched.iter_mut().filter(|entry| !entry.is_active) {
                if probe.finds_better(std::slice::from_mut(&mut entry.root_move), Depth(depth as i32), best) {
                    entry.is_active = true;
                    best = best.max(entry.search(probe, depth)?);
                }
            }
            if self.searched.len() < MAX_CANDIDATES && probe.finds_better(&mut self.others, Depth(depth as i32), best) {
                let mut added = SearchedMove::new(self.others[0].clone(), hint);
                best = best.max(added.search(probe, depth)?);
                self.others.remove(0);
                self.searched.push(added);
            }
        }
        Some(best)
    }

    /// Works out the losses at `depth`. False if it reached no move.
    fn settle(&mut self, depth: usize) -> bool {
        let score = |entry: &SearchedMove| Some(entry.found.scores[depth - 1]).filter(|&score| score != UNSEARCHED);
        let Some(best) = self.searched.iter().filter_map(score).max() else { return false };
        for entry in &mut self.searched {
            entry.loss = score(entry).map_or(entry.loss, |score| i32::from(best - score));
        }
        true
    }

    fn drop_unlikely(&mut self, patience: f32) {
        let favourite = self.searched.iter().map(|entry| entry.rough_surprise(self.strength)).fold(f32::MAX, f32::min);
        for entry in &mut self.searched {
            entry.is_active &= entry.loss == 0 || entry.rough_surprise(self.strength) <= favourite + patience;
        }
    }

    /// Puts the favourites first.
    fn rank(&mut self) {
        let strength = self.strength;
        self.searched.sort_by(|one, other| one.rough_surprise(strength).total_cmp(&other.rough_surprise(strength)));
    }
}

/// The checks, and then the captures that seem to lose material, each likeliest first.
fn forcing_moves(game: &Game, hint: &Hint) -> Vec<Move> {
    let (position, moves) = (game.position(), || hint.moves().map(|(mv, _)| mv));
    let checks = |&mv: &Move| position.after(mv).in_check();
    let is_sacrifice = |&mv: &Move| position.victim(mv).is_some() && !position.see_ge(mv, 0) && !checks(&mv);
    moves().filter(checks).chain(moves().filter(is_sacrifice)).collect()
}

/// Fills in what can be read off the move and its best `line`.
fn describe(candidate: &mut Candidate, game: &Game, line: &[Move]) {
    let (before, mv, reply) = (game.position(), line[0], line.get(1).copied());
    let (after, glance) = (before.after(mv), Glance::new(game, mv, 1.0));
    let of_reply = Trait::bits([
        (Trait::ReplyCaptures, reply.is_some_and(|reply| after.victim(reply).is_some())),
        (Trait::ReplyChecks, reply.is_some_and(|reply| after.after(reply).in_check())),
        (Trait::ReplyTakesMover, reply.is_some_and(|reply| reply.to() == mv.to())),
    ]);
    (candidate.traits, candidate.role) = (glance.traits | of_reply, glance.role);
    let end = before.after_all(&line[..line.len().min(4)]);
    candidate.material = (end.lead(before.turn()) - before.lead(before.turn())) as i16;
}
