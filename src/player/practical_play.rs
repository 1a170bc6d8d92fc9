//! Choosing the move that scores best against a person. A lookahead names it, and the usual search plays it unless it gives away more than
//! we would stake. Both are optimistic.

use std::time::Duration;

use crate::{
    chess::Game,
    engine::Engine,
    eval::{Optimism, Score},
    forecast::{Forecaster, Nets},
    hint::Conditions,
    practical::{Lookahead, OpponentModel, TrackRecord},
    search::{Control, Limits},
};

/// The share of a move's time or nodes that goes to the lookahead when nothing is staked, and when the most is.
const SHARES: [f64; 2] = [0.3, 0.85];
const MAX_NODES: u64 = 3_000_000;
/// For a search to a depth.
const USUAL_NODES: u64 = 100_000;
const LEAST_NODES: u64 = 5000;
/// On a slower machine the deadline ends the lookahead, and on a faster one the search gets more time.
const NODES_PER_MILLISECOND: f64 = 1300.0;
/// One part in so many of a move's nodes goes to the opponent's last move, up to the second number.
const OBSERVING: (u64, u64) = (10, 20_000);
/// We expect to gain so many centipawns in a game against this rating, and twice as many for every so many points less.
const EDGE: (f64, f64, f64) = (850.0, 1900.0, 700.0);
/// Optimism fades between these scores. From the second, a position is won, and no move may lead to less.
const FADE: [i32; 2] = [-100, 300];
/// A move may give away so many centipawns in a level position, and one part in so many of any deficit or of what is beyond a win.
const STAKE: (i32, i32) = (60, 3);
const STAKES: [i32; 2] = [12, 130];
/// Above this rating a stake is halved for every so many points. Such players answer most traps, and punish what a short search overlooks.
const RESPECT: (u16, f64) = (1900, 280.0);
/// A short search may be off, so moves are looked into that seem to give away this percentage of the stake.
const MARGIN: i32 = 160;
/// Nothing is staked while the opponent seems to make the first share of the forecast's errors, and everything from the second.
const TRUST: [f64; 2] = [0.45, 0.8];
/// A won game that has gone this many plies without a capture or a pawn's move is played straight.
const PATIENCE_PLIES: usize = 12;

pub(crate) struct PracticalPlay {
    opponent: OpponentModel,
    forecaster: Forecaster,
    record: TrackRecord,
}

impl PracticalPlay {
    pub(crate) fn new(nets: &Nets, opponent: OpponentModel) -> Self {
        Self { forecaster: opponent.forecaster(nets), opponent, record: TrackRecord::default() }
    }

    /// Adds to the `limits` of a search that must share the `control`. The `conditions` are the engine's own.
    pub(super) fn steer(
        &mut self,
        engine: &mut Engine,
        (game, limits, control): (&Game, &mut Limits, &Control),
        conditions: Conditions,
    ) {
        let (allowed, time) = (engine.playable_moves(game, limits), engine.searcher.usual_time(limits));
        let (nodes, standing) = (budget(limits, time), engine.searcher.after_captures(game.position()));
        self.forecaster.set_eval(engine.eval());
        let strength = self.opponent.strength();
        let optimism = |record: &TrackRecord| optimism(game, standing, strength, record);
        let mut lookahead = Lookahead {
            searcher: &mut engine.searcher,
            forecaster: &mut self.forecaster,
            mover: self.opponent.mover(),
            conditions: conditions.turned(),
            trust: self.record.trust(),
            optimism: Some(optimism(&self.record)),
            control,
            deadline: time.map(|time| time.mul_f64(SHARES[0])),
        };
        let for_observing = if nodes < LEAST_NODES { 0 } else { (nodes / OBSERVING.0).min(OBSERVING.1) };
        if for_observing > 0 {
            lookahead.observe(game, &mut self.record, for_observing);
        }
        let (optimism, first_stake) = (optimism(&self.record), stake(standing, strength, &self.record));
        (lookahead.trust, lookahead.optimism, limits.optimism) = (self.record.trust(), Some(optimism), Some(optimism));
        let is_adrift = standing >= Score::WON && game.position().halfmoves() >= PATIENCE_PLIES;
        if for_observing == 0 || allowed.len() < 2 || is_adrift || first_stake < STAKES[0] {
            return;
        }
        let share = SHARES[0] + (SHARES[1] - SHARES[0]) * f64::from(first_stake) / f64::from(STAKES[1]);
        let nodes = ((nodes as f64 * share) as u64).min(MAX_NODES);
        lookahead.deadline = time.map(|time| time.mul_f64(share));
        let prospects = lookahead.prospects(game, &allowed, first_stake * MARGIN / 100, nodes - for_observing);
        limits.nodes = limits.nodes.map(|own| own - nodes);
        let best = prospects.iter().map(|prospect| &prospect.line).max_by_key(|line| line.score);
        if let Some((best, chosen)) = best.zip(prospects.first()) {
            let stake = stake(optimism.removed_from(game.position(), &best.moves, best.score), strength, &self.record);
            limits.bias.push((chosen.line.moves[0], stake));
        }
    }
}

fn budget(limits: &Limits, time: Option<Duration>) -> u64 {
    let by_time = time.map(|time| (1000.0 * time.as_secs_f64() * NODES_PER_MILLISECOND) as u64);
    let by_depth = limits.depth.map(|_| USUAL_NODES);
    [by_time, limits.nodes, by_depth].into_iter().flatten().min().unwrap_or(MAX_NODES)
}

/// `strength` is the opponent's rating on the online scale.
fn optimism(game: &Game, standing: Score, strength: u16, record: &TrackRecord) -> Optimism {
    let edge = EDGE.0 * ((EDGE.1 - f64::from(strength)) / EDGE.2).exp2() * record.trust().share();
    let need = f64::from((FADE[1] - standing.raw()).clamp(0, FADE[1] - FADE[0])) / f64::from(FADE[1] - FADE[0]);
    Optimism { side: game.turn(), centipawns: (edge * need) as i32 }
}

/// The most centipawns to give away, where best play leads to this `score`.
fn stake(score: Score, strength: u16, record: &TrackRecord) -> i32 {
    let (level, parts) = STAKE;
    let whole =
        if score.raw() < FADE[1] { level + (-score.raw()).max(0) / parts } else { (score.raw() - FADE[1]) / parts };
    let boldness = (-f64::from(strength.saturating_sub(RESPECT.0)) / RESPECT.1).exp2();
    let trust = ((record.trust().share() - TRUST[0]) / (TRUST[1] - TRUST[0])).clamp(0.0, 1.0);
    (f64::from(whole.min(STAKES[1])) * boldness * trust) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_stake_takes_a_won_position_below_a_win() {
        let record = TrackRecord::default();
        assert!((FADE[1]..3000).all(|score| score - stake(Score::estimate(score), 1200, &record) >= FADE[1]));
        let [lost, level, master] = [(-900, 1200), (0, 1200), (0, 2400)]
            .map(|(score, strength)| stake(Score::estimate(score), strength, &record));
        assert!(lost > level && level > master);
        assert_eq!(optimism(&Game::new(), Score::estimate(FADE[1]), 1200, &record).centipawns, 0);
    }
}
