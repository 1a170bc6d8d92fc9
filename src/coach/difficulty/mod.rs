//! How hard it is to find the best line, as the rating of a puzzle on Lichess.
//!
//! It is linear in how likely people are to find a good move at each turn, and in a few facts about the position and the line.

#[cfg(test)]
mod fit;

use shakmaty::Role;

use super::{Judge, Severity};
use crate::{
    chess::{Game, Move},
    eval::Score,
    forecast::{Forecaster, Nets},
    hint::Hint,
    motif::{Combination, PositionFacts},
    search::{Limits, Line},
};

type Inputs = [f64; 12];

/// For each of [`Difficulty::inputs`]. `fit.rs` finds them.
const WEIGHTS: Inputs = [2009.0, 153.0, -738.0, 965.0, -288.0, -130.0, -640.0, 342.0, 230.0, 180.0, -193.0, -48.0];
const SCALE: [f64; 2] = [400.0, 3000.0];
const EASY: f64 = 0.9;
/// The solvers whose forecasts are asked.
const RATINGS: [u16; 2] = [1000, 1600];
/// A solver is asked for so many moves, as far as the line goes. As in a puzzle, a capture must be followed up.
const MOVES: [usize; 2] = [2, 5];
/// A move that is so likely at either rating is looked at, in case it is as good as the best.
const LIKELY: f64 = 0.05;
const GLANCE_NODES: u64 = 20_000;
/// No move is harder to find than this says.
const LEAST_CHANCE: f64 = 0.003;

pub(crate) struct Difficulty {
    forecaster: Forecaster,
    judge: Judge,
}

/// One of the solver's turns.
struct Turn {
    /// Of a good move, at each of the [`RATINGS`].
    chances: [f64; 2],
    /// What a glance misses of the best move's worth, in points.
    hidden: f64,
    checks: bool,
}

/// There are no puzzles in which nearly all novices succeed, so there it falls to the foot of the scale.
fn rating(inputs: &Inputs, weights: &Inputs) -> f64 {
    let linear: f64 = inputs.iter().zip(weights).map(|(input, weight)| input * weight).sum();
    let [_, _, novice, ..] = inputs;
    SCALE[0] + (linear.clamp(SCALE[0], SCALE[1]) - SCALE[0]) * ((1.0 - novice) / (1.0 - EASY)).min(1.0)
}

impl Difficulty {
    pub(crate) fn new(nets: &Nets) -> Self {
        Self {
            forecaster: Forecaster::with(&nets.impersonal()),
            judge: Judge::new(&nets.eval, &Limits::nodes(GLANCE_NODES)),
        }
    }

    /// By the `best` line of all the legal moves, to the nearest ten.
    pub(crate) fn of(&mut self, game: &Game, best: &Line) -> u16 {
        10 * (rating(&self.inputs(game, best), &WEIGHTS) / 10.0).round() as u16
    }

    fn inputs(&mut self, game: &Game, best: &Line) -> Inputs {
        let plies = Combination::of(&PositionFacts::of(game), best).map_or(1, |combination| combination.plies());
        let mut reached = game.clone();
        let turn = |pair: &[Move]| {
            let turn = self.turn(&reached, pair[0], best);
            for &mv in pair {
                reached.push(mv);
            }
            turn
        };
        let turns: Vec<_> = best.moves.chunks(2).take(plies.div_ceil(2).clamp(MOVES[0], MOVES[1])).map(turn).collect();
        let [novice, club] = [0, 1]
            .map(|solver| turns.iter().map(|turn| (turn.chances[solver] + LEAST_CHANCE).min(1.0)).product::<f64>());
        let position = game.position();
        [
            1.0,
            club.recip().ln().sqrt(),
            novice,
            turns[0].hidden.min(0.3),
            f64::from(best.score.raw().clamp(0, 1000)) / 1000.0,
            (f64::from(position.lead(position.turn())) / 400.0).tanh(),
            position.occupied().count() as f64 / 32.0,
            position.legal_moves().len() as f64 / 40.0,
            position.in_check().into(),
            (position.mover(best.moves[0]).role == Role::King).into(),
            turns[0].checks.into(),
            turns.iter().filter(|turn| turn.checks).count() as f64 / turns.len() as f64,
        ]
    }

    /// `mv` is the next of the `best` line.
    fn turn(&mut self, game: &Game, mv: Move, best: &Line) -> Turn {
        let forecasts = RATINGS.map(|rating| self.forecaster.forecast(game, Some(rating)));
        let mut moves = game.legal_moves();
        moves.retain(|&other| other != mv && forecasts.iter().any(|forecast| forecast.probability_of(other) >= LIKELY));
        moves.insert(0, mv);
        let (glanced, losses) = self.judge.glance(game, &moves, GLANCE_NODES);
        // A won game is won, however slowly.
        let missed = glanced.score.loss(best.score.min(Score::WON));
        let hidden = missed + losses[0];
        // A glance that does not see the point cannot tell what else would do. Nothing does in place of a short mate.
        let is_only = Severity::of(hidden).is_some() || best.score.is_short_mate();
        let is_good = |&(&other, &loss): &(&Move, &f64)| other == mv || !is_only && !Severity::is_grave(loss + missed);
        let good = || moves.iter().zip(&losses).filter(is_good).map(|(&mv, _)| mv);
        // Where all the likely moves will do, so will most others.
        let is_any_good = good().count() == moves.len() && moves.len() > 1;
        let chance =
            |forecast: &Hint| if is_any_good { 1.0 } else { good().map(|mv| forecast.probability_of(mv)).sum() };
        let chances = forecasts.each_ref().map(chance);
        Turn { chances, hidden, checks: game.position().after(mv).in_check() }
    }
}
