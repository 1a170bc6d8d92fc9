//! The wrong move that people like.

use super::{Comparison, Fault, Judge, Severity};
use crate::{
    chess::{Game, Move},
    eval::Score,
    hint::Hint,
    search::Line,
};

/// Up to so many moves are looked at, from this probability on: in the position, and after the answer to one of them.
const POPULAR: (usize, f64) = (3, 0.1);
const LIKELY: (usize, f64) = (6, 0.02);
/// A quiet move that gives away less than this at a glance of so many nodes gets no closer look. A capture always does, as it may be bait.
const GLANCE: (f64, u64) = (0.02, 40_000);
/// A move that gives away less than this is no trap, however hard the game becomes.
const LEAST_LOSS: f64 = 0.015;
/// The game has become hard if the share of those who next make a mistake rises by this.
const HARDER: f64 = 0.15;

pub(crate) struct Trap {
    pub(crate) probability: f64,
    pub(crate) comparison: Comparison,
    /// If the move is no mistake by itself, the share of players who make one after the best answer to it.
    pub(crate) next_mistake: Option<f64>,
}

impl Trap {
    /// The likeliest of the popular moves that is a mistake. The engine defends far better than people do, so it is enough that a move is an
    /// inaccuracy together with their next, if its answer is tactical or hard to meet.
    ///
    /// The `best` line is from a search of this `depth`, and `later` forecasts the mover in other positions.
    pub(crate) fn find(
        judge: &mut Judge,
        game: &Game,
        (forecast, later): (&Hint, &mut dyn FnMut(&Game) -> Hint),
        best: &Line,
        depth: u32,
    ) -> Option<Self> {
        let moves: Vec<_> = forecast.likeliest(POPULAR).map(|(mv, _)| mv).filter(|&mv| mv != best.moves[0]).collect();
        let (glanced, losses) = (!moves.is_empty()).then(|| judge.glance(game, &moves, GLANCE.1))?;
        // What the glance has missed itself counts too.
        let missed = glanced.score.loss(best.score);
        let is_suspect = |&(mv, loss): &(Move, f64)| loss + missed >= GLANCE.0 || game.position().is_noisy(mv);
        moves.into_iter().zip(losses).filter(is_suspect).find_map(|(mv, _)| {
            let comparison = judge.beside(game, best, Some(depth), mv);
            let loss =
                Some(comparison.loss()).filter(|&loss| loss >= LEAST_LOSS && comparison.played.score < Score::WON)?;
            let mut next_mistake = None;
            if !Severity::is_grave(loss) {
                let [own, usual] = [&comparison.played, best].map(|line| NextMove::after(judge, game, line, later));
                let is_hard = own.mistakes - usual.mistakes >= HARDER;
                let is_punished = comparison.fault.as_ref().is_some_and(Fault::is_punishment);
                Severity::of(loss + own.loss - usual.loss).filter(|_| is_hard || is_punished)?;
                next_mistake = is_hard.then_some(own.mistakes);
            }
            Some(Self { probability: forecast.probability_of(mv), comparison, next_mistake })
        })
    }
}

/// How people go on after the first move of a line, and its answer.
#[derive(Default)]
struct NextMove {
    /// The points that they give away on average, and the share of them who make a mistake.
    loss: f64,
    mistakes: f64,
}

impl NextMove {
    fn after(judge: &mut Judge, game: &Game, line: &Line, forecast: &mut dyn FnMut(&Game) -> Hint) -> Self {
        let reached = line.moves.get(1).map(|&answer| game.after(line.moves[0]).after(answer));
        let Some(reached) = reached.filter(|reached| reached.ending().is_none()) else { return Self::default() };
        let forecast = forecast(&reached);
        let moves: Vec<_> = forecast.likeliest(LIKELY).map(|(mv, _)| mv).collect();
        let mut next = Self::default();
        for (&mv, loss) in moves.iter().zip(judge.glance(&reached, &moves, GLANCE.1).1) {
            next.loss += forecast.probability_of(mv) * loss;
            next.mistakes += forecast.probability_of(mv) * f64::from(Severity::is_grave(loss));
        }
        next
    }
}
