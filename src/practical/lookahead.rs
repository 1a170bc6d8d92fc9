//! What each of our moves should gain from a person's errors: an expectimax over their likely replies, with short searches at its leaves.

use std::time::Duration;

use super::{
    TrackRecord, Trust,
    replies::{Replies, centipawns},
};
use crate::{
    chess::{Game, Move},
    eval::Optimism,
    forecast::Forecaster,
    hint::{Conditions, Hint, Mover, Situation},
    search::{Control, Limits, Line, RootMove, Searcher},
};

/// So many of the best moves are looked into. Finding them takes this percentage of the nodes.
const CANDIDATES: (usize, u64) = (12, 15);
/// They are looked into so many times, with as many nodes each time, and the worse half is then left behind.
const ROUNDS: u64 = 3;
/// The replies to a move get no more nodes than this. A deeper search fears lines that no person would find.
const MAX_REPLY_NODES: u64 = 15_000;
/// From so many nodes for a move, it is followed through one more reply, and through two more.
const FOLLOW_UP_NODES: [u64; 2] = [30_000, 200_000];
/// The likeliest replies are followed, from this probability on, and after each so many of our moves.
const FOLLOWED: (f64, usize) = (0.12, 3);
/// A later gain is less sure.
const DISCOUNT: f64 = 0.7;
/// With fewer nodes than this for a move, they all go to its replies, whose probabilities are then from the hint net.
const FORECAST_NODES: u64 = 10_000;
/// The centipawns that make the odds of a win e times as good, against a person.
const CENTIPAWNS_PER_LOGIT: f64 = 400.0;

pub(crate) struct Lookahead<'a> {
    pub(crate) searcher: &'a mut Searcher,
    /// Of the opponent, who is this `mover` under these `conditions`.
    pub(crate) forecaster: &'a mut Forecaster,
    pub(crate) mover: Mover,
    pub(crate) conditions: Conditions,
    pub(crate) trust: Trust,
    pub(crate) optimism: Option<Optimism>,
    /// The `deadline` is on its clock.
    pub(crate) control: &'a Control,
    pub(crate) deadline: Option<Duration>,
}

/// One of our moves.
pub(crate) struct Prospect {
    /// With best play.
    pub(crate) line: Line,
    pub(crate) replies: Replies,
    /// What their errors should add, as the sure centipawns that would give the same chances.
    pub(crate) gain: f64,
    /// That, and the score that the short search of the replies gives best play.
    value: f64,
}

impl Lookahead<'_> {
    /// The best of the `allowed` moves, as far as they are within the `margin` of the first, by about so many `nodes` in all. The most promising
    /// comes first. If the time runs out, some may be missing.
    pub(crate) fn prospects(&mut self, game: &Game, allowed: &[Move], margin: i32, nodes: u64) -> Vec<Prospect> {
        let for_lines = nodes * CANDIDATES.1 / 100;
        let mut lines = self.best_lines(game, allowed, CANDIDATES.0, for_lines);
        let best = lines.first().map(|line| line.score);
        lines.retain(|line| best.is_some_and(|best| best - line.score <= margin));
        let mut prospects: Vec<Prospect> = Vec::new();
        for _ in 0..ROUNDS {
            let (count, each) = (lines.len(), (nodes - for_lines) / ROUNDS / lines.len().max(1) as u64);
            let levels = FOLLOW_UP_NODES.iter().filter(|&&least| each >= least).count();
            let mut round: Vec<_> =
                lines.into_iter().map_while(|line| self.prospect(game, line, each, levels)).collect();
            // Values from two rounds cannot be compared.
            if round.len() < count && !prospects.is_empty() {
                break;
            }
            round.sort_by(|one, other| other.value.total_cmp(&one.value));
            lines = round.iter().take(count.div_ceil(2).max(2)).map(|prospect| prospect.line.clone()).collect();
            prospects.splice(..count.min(prospects.len()), round);
        }
        prospects
    }

    /// Enters the last move of the `game` in the opponent's `record`, by about so many `nodes`.
    pub(crate) fn observe(&mut self, game: &Game, record: &mut TrackRecord, nodes: u64) {
        let Some(&played) = game.moves().last().filter(|_| !record.is_up_to_date(game)) else { return };
        let before = game.truncated(game.moves().len() - 1);
        let forecast = self.forecast(&before, nodes / 2);
        let replies = self.replies(&before, &forecast, &[played], nodes / 2);
        record.add(game, played, &forecast, &replies);
    }

    /// `None` if the time is up. So many `levels` of replies follow the first.
    fn prospect(&mut self, game: &Game, line: Line, nodes: u64, levels: usize) -> Option<Prospect> {
        let after = game.after(line.moves[0]);
        if after.ending().is_some() {
            return Some(Prospect {
                value: centipawns(line.score).into(),
                line,
                gain: 0.0,
                replies: Replies::default(),
            });
        }
        let for_forecast = if nodes < FORECAST_NODES { 0 } else { (nodes / 3).min(Forecaster::DEFAULT_NODES) };
        let (forecast, nodes) = ((!self.is_over()).then(|| self.forecast(&after, for_forecast))?, nodes - for_forecast);
        let own = if levels == 0 { nodes } else { nodes / 3 }.min(MAX_REPLY_NODES);
        let mut replies = self.replies(&after, &forecast, line.moves.get(1..2).unwrap_or_default(), own);
        if for_forecast == 0 {
            replies.discount_losses(self.forecaster.nets.hint.strength_of(self.mover));
        }
        let later = if levels == 0 { 0.0 } else { self.later_gain(&after, &replies, nodes - own, levels - 1)? };
        let score = f64::from(replies.best.map_or(centipawns(line.score), |best| -best));
        let rise = |(probability, (_, loss)): (f64, (f64, i32))| {
            probability * (points(score + f64::from(loss)) - points(score))
        };
        let expected: f64 = self.trust.probabilities(&replies).into_iter().zip(replies.outcomes()).map(rise).sum();
        let value = score_worth(points(score) + expected) + DISCOUNT * later;
        (!self.is_over()).then_some(Prospect { line, replies, gain: value - score, value })
    }

    /// What our most testing move should gain after the likeliest of the `replies`, on average.
    fn later_gain(&mut self, game: &Game, replies: &Replies, nodes: u64, levels: usize) -> Option<f64> {
        let followed = || {
            replies
                .moves
                .iter()
                .take(1)
                .chain(replies.moves.iter().skip(1).filter(|reply| reply.probability >= FOLLOWED.0))
        };
        let (total, mut mean) = (followed().map(|reply| reply.probability).sum::<f64>(), 0.0);
        for reply in followed() {
            let (reached, share) = (game.after(reply.mv), reply.probability / total);
            let part = (nodes as f64 * share) as u64 / (FOLLOWED.1 + 1) as u64;
            let moves = if reached.ending().is_none() { reached.legal_moves() } else { Vec::new() };
            let lines = self.best_lines(&reached, &moves, FOLLOWED.1, part);
            let best = lines.first().map_or(0, |line| centipawns(line.score));
            let gain = |most: f64, line: Line| {
                let cost = f64::from(best - centipawns(line.score));
                Some(most.max(self.prospect(&reached, line, part, levels)?.gain - cost))
            };
            mean += share * lines.into_iter().try_fold(0.0, gain)?;
        }
        Some(mean)
    }

    fn best_lines(&mut self, game: &Game, moves: &[Move], lines: usize, nodes: u64) -> Vec<Line> {
        let (limits, moves) =
            (Limits { lines, ..self.limits(nodes) }, moves.iter().copied().map(RootMove::new).collect());
        self.searcher.search((game, &limits, self.control), moves, None, &mut |_| {}).lines
    }

    fn replies(&mut self, game: &Game, forecast: &Hint, others: &[Move], nodes: u64) -> Replies {
        let limits = self.limits(nodes);
        Replies::search(self.searcher, (game, &limits, self.control), forecast, others)
    }

    fn forecast(&mut self, game: &Game, nodes: u64) -> Hint {
        let situation = Situation::of(game).under(self.conditions);
        if nodes == 0 {
            return self.forecaster.nets.hint.hint_for(&situation, self.mover);
        }
        self.forecaster.set_nodes(nodes.min(Forecaster::DEFAULT_NODES));
        self.forecaster.forecast_for(game, &situation, self.mover).moves
    }

    fn limits(&self, nodes: u64) -> Limits {
        let movetime = self.deadline.map(|deadline| deadline + self.searcher.overhead);
        Limits { movetime, optimism: self.optimism, nodes: Some(2 * nodes), ..Limits::about(nodes) }
    }

    fn is_over(&self) -> bool {
        self.control.is_stopped() || self.deadline.zip(self.control.on_the_clock()).is_some_and(|(due, now)| now >= due)
    }
}

fn points(centipawns: f64) -> f64 {
    1.0 / (1.0 + (-centipawns / CENTIPAWNS_PER_LOGIT).exp())
}

fn score_worth(points: f64) -> f64 {
    CENTIPAWNS_PER_LOGIT * (points / (1.0 - points)).ln()
}
