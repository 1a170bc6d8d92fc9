//! Choosing a move as a person would: it is drawn from the forecast, and must then survive a second look.
//!
//! The forecast spreads a little probability over every blunder that somebody might make, and its short search misses
//! deep ones. Drawn as it is, it plays below a strong rating, and above a weak one.

use std::time::Duration;

use fastrand::Rng;

use super::second_look::SecondLook;
use crate::{
    chess::{Game, Move},
    engine::Engine,
    eval::Score,
    forecast::Forecaster,
    hint::{Conditions, Hint, Mover, Situation},
    search::{Clock, Control, Limits, Line},
};

/// A bias of this many centipawns makes a move e times as likely.
const CENTIPAWNS_PER_NAT: f64 = 25.0;
/// After this many moves have failed the second look, the best is played.
const MAX_DOUBTS: usize = 8;
/// A won game that has gone this many plies without a capture or a pawn move is adrift.
const PATIENCE_PLIES: usize = 20;
/// Enough to mate with a rook.
const TECHNIQUE_NODES: u64 = 20_000;
/// The search of the chosen move only gives its score and line.
const REPORT_NODES: u64 = 2000;
/// No wait touches this much of the clock, nor the overhead of so many more moves that the increment does not cover.
const RESERVE: Duration = Duration::from_secs(1);
const RESERVE_MOVES: u32 = 60;

pub(super) struct Person<'a> {
    pub(super) mover: Mover,
    pub(super) conditions: Conditions,
    pub(super) engine: &'a mut Engine,
    pub(super) forecaster: &'a mut Forecaster,
    pub(super) rng: &'a mut Rng,
    /// All the searches for a move share it, and so share the move's time.
    pub(super) control: &'a Control,
}

impl Person<'_> {
    /// Narrows `limits` to the chosen move, and returns how long it is to take. Their biases make moves more likely.
    pub(super) fn decide(mut self, game: &Game, limits: &mut Limits) -> Duration {
        let strength = self.engine.hint_model().strength_of(self.mover);
        let second_look = SecondLook::at(strength).under(self.conditions).on_move(game.fullmoves());
        let (biases, clock) = (std::mem::take(&mut limits.bias), limits.clock);
        let allowed = self.engine.playable_moves(game, limits);
        let Some(best) = self.look(game, limits, &allowed, second_look) else { return Duration::ZERO };
        let situation = Situation::of(game).under(self.conditions);
        self.forecaster.follow(self.engine, limits);
        let forecast = self.forecaster.forecast_for(game, &situation, self.mover);
        // People get there in the end, but moves that are drawn one by one follow no plan.
        let is_adrift = game.position().halfmoves() >= PATIENCE_PLIES || game.repetitions() > 0;
        let chosen = if is_adrift && best.score >= Score::WON {
            limits.cap_nodes(TECHNIQUE_NODES);
            best.moves[0]
        } else {
            let liking = |mv: Move| {
                let bias = biases.iter().find(|&&(biased, _)| biased == mv).map_or(0, |&(_, bias)| bias);
                let blur = forecast.moves.probability_of(mv).powf(second_look.focus - 1.0);
                f64::from(allowed.contains(&mv)) * blur * (f64::from(bias) / CENTIPAWNS_PER_NAT).exp()
            };
            let chosen = self.draw(game, limits, forecast.moves.scaled(&situation, liking), &best, second_look);
            *limits = narrowed(limits, &[chosen], REPORT_NODES);
            chosen
        };
        let time = forecast.thinking_time(&self.forecaster.nets, game, chosen).zip(clock);
        time.map_or(Duration::ZERO, |(time, clock)| {
            time.quantile(self.rng.f64()).min(longest_wait(clock, self.engine.searcher.overhead))
        })
    }

    fn draw(&mut self, game: &Game, limits: &Limits, mut forecast: Hint, best: &Line, second_look: SecondLook) -> Move {
        let situation = Situation::bare(game.position());
        let mut chosen = best.moves[0];
        // Rejection sampling, in which a move that has been looked at keeps only the share that survived.
        let mut looked_at = vec![chosen];
        while let Some(mv) = forecast.draw(self.rng).filter(|_| looked_at.len() <= MAX_DOUBTS) {
            let survival =
                if looked_at.contains(&mv) { 1.0 } else { self.survival(game, limits, mv, best, second_look) };
            if self.rng.f64() < survival {
                chosen = mv;
                break;
            }
            looked_at.push(mv);
            forecast = forecast.scaled(&situation, |other| if other == mv { survival } else { 1.0 });
        }
        chosen
    }

    /// The probability that `mv` is still played after a look at it. A player's own openings are not questioned.
    fn survival(&mut self, game: &Game, limits: &Limits, mv: Move, best: &Line, second_look: SecondLook) -> f64 {
        let profile = self.engine.hint_model().profile();
        if profile.is_some_and(|profile| profile.repertoire.has_played(game.position(), mv)) {
            return 1.0;
        }
        let score = self.look(game, limits, &[mv], second_look).map_or(best.score, |line| line.score);
        second_look.survival(score, best.score)
    }

    /// The best line that starts with one of `moves`.
    fn look(&mut self, game: &Game, limits: &Limits, moves: &[Move], second_look: SecondLook) -> Option<Line> {
        let limits = Limits { analysis: true, ..narrowed(limits, moves, second_look.nodes) };
        self.engine.search_with(game, &limits, self.control, |_| {}).lines.pop()
    }
}

/// People lose on time, but the engine is not to.
fn longest_wait(Clock { remaining, increment, .. }: Clock, overhead: Duration) -> Duration {
    remaining.saturating_sub(RESERVE + overhead + RESERVE_MOVES * overhead.saturating_sub(increment)) / 2
}

/// With one move to search, a clock would end the search at once, so only a deadline is kept.
fn narrowed(limits: &Limits, moves: &[Move], nodes: u64) -> Limits {
    let mut limits =
        Limits { search_moves: moves.into(), clock: None, movetime: limits.time_in_hand(), ..limits.clone() };
    limits.cap_nodes(nodes);
    limits
}
