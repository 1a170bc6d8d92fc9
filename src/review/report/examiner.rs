//! Searching one player's decisions in a game, beside those that players of their rating would make.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::Lapse;
use crate::{
    chess::{Game, Move},
    coach::{Analyst, Fault},
    eval::Score,
    forecast::Forecaster,
    games::{Appearance, PlayerRating},
    hint::{Hint, Situation},
    motif::{Combination, PositionFacts},
    rating::Rating,
    review::{Severity, timeline::Timeline},
    search::{Bound, Line},
};

/// For the best move, for each other move, and for checking a drill.
const BEST_NODES: u64 = 12_000;
const MOVE_NODES: u64 = 5000;
const DRILL_NODES: u64 = 50_000;
/// Every move this likely is searched. One of the others, drawn by lot, stands for them all.
const LIKELY: f64 = 0.06;
/// A drill's move is better than any other by this many points, and leaves its player with this many.
const CLEAR_GAP: f64 = 0.15;
const CLEAR_OUTCOME: f64 = 0.45;
const MAX_DRILL_PLIES: usize = 5;

pub(crate) struct Examined<'a> {
    pub(crate) appearance: &'a Appearance,
    /// That of the peers in this game.
    pub(crate) rating: PlayerRating,
    /// Whether the game is rated in the player's main pool.
    pub(crate) is_in_main_pool: bool,
    pub(crate) decisions: Vec<Decision>,
}

/// One of the player's moves, in a position that was not yet lost.
#[derive(Serialize, Deserialize)]
pub(crate) struct Decision {
    /// The move's index in the game.
    pub(super) ply: usize,
    /// The mistakes that the player's peers would make here.
    pub(super) risks: Vec<Risk>,
    pub(super) error: Option<Error>,
}

/// Single precision comes back from the cache's JSON bit for bit, where double may not.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Risk {
    pub(super) lapse: Lapse,
    pub(super) probability: f32,
    /// In points.
    pub(super) cost: f32,
}

/// A mistake or a blunder.
#[derive(Serialize, Deserialize)]
pub(super) struct Error {
    pub(super) lapse: Lapse,
    played: StoredLine,
    best: StoredLine,
    /// The one clear answer, if there was one, and the share of the player's peers who would find its first move.
    solution: Option<(StoredLine, f32)>,
}

#[derive(Serialize, Deserialize)]
struct StoredLine(Vec<u16>, i16);

/// A mistake in its game.
#[derive(Clone, Copy)]
pub(crate) struct Slip<'a> {
    pub(crate) examined: &'a Examined<'a>,
    pub(crate) ply: usize,
    pub(super) error: &'a Error,
}

pub(crate) struct Examiner {
    analyst: Analyst,
    forecaster: Forecaster,
}

impl Examiner {
    pub(crate) fn new() -> Self {
        Self { analyst: Analyst::new(), forecaster: Forecaster::new() }
    }

    /// Figures that any change to the search or to a net is all but sure to change.
    pub(crate) fn fingerprint(mut self) -> Vec<u64> {
        let game = Game::new();
        let scores = self.analyst.lines(&game, 3, BEST_NODES).into_iter().map(|line| line.score.raw() as u64);
        scores.chain(self.forecaster.forecast(&game, None).moves().map(|(_, share)| share.to_bits())).collect()
    }

    /// It depends on nothing but the game, the side and the rating.
    pub(crate) fn analyse(&mut self, appearance: &Appearance, rating: Rating) -> Vec<Decision> {
        self.analyst.forget();
        let timeline = Timeline::of(&appearance.game);
        let decide = |ply| self.decision(&timeline.at(ply), ply, appearance.game.moves()[ply], rating);
        appearance.own_plies().filter_map(decide).collect()
    }

    /// The move that was played is searched like those that might have been, so that the two can be compared.
    fn decision(&mut self, game: &Game, ply: usize, played: Move, rating: Rating) -> Option<Decision> {
        let best = self.analyst.best(game, BEST_NODES).filter(|_| game.ending().is_none())?;
        Severity::of(-Score::INFINITE, best.score).filter(|&worst| worst > Severity::Inaccuracy)?;
        let forecast = self.forecaster.forecast_at(game, Some(rating));
        let mut candidates = candidates(game, &forecast);
        candidates.extend(candidates.iter().all(|&(mv, _)| mv != played).then_some((played, 0.0)));
        let mut decision = Decision { ply, risks: Vec::new(), error: None };
        for (mv, probability) in candidates.into_iter().filter(|&(mv, _)| mv != best.moves[0]) {
            let line = self.analyst.line_of(game, mv, MOVE_NODES)?;
            if Severity::of(line.score, best.score) < Some(Severity::Mistake) {
                continue;
            }
            let lapse = Lapse::of(game.position(), Fault::find(game, &line, &best).as_ref());
            let cost = best.score.expectation() - line.score.expectation();
            decision.risks.push(Risk { lapse, probability: probability as f32, cost: cost as f32 });
            if mv == played {
                let solution = self.solution(game, &best).filter(|solution| solution.moves[0] != played);
                let solution =
                    solution.map(|line| (StoredLine::of(&line), forecast.probability_of(line.moves[0]) as f32));
                decision.error =
                    Some(Error { lapse, played: StoredLine::of(&line), best: StoredLine::of(&best), solution });
            }
        }
        Some(decision)
    }

    /// The line of a combination, for as long as each of its moves is the only good one.
    fn solution(&mut self, game: &Game, best: &Line) -> Option<Line> {
        let setting = PositionFacts::of(game);
        Combination::of(&setting, best)?;
        let mut line = self.only_move(game)?;
        let plies = Combination::of(&setting, &line)?.plies().min(MAX_DRILL_PLIES);
        let mut reached = game.clone();
        let is_still_clear = |pair: &&[Move; 2]| {
            for &mv in *pair {
                reached.push(mv);
            }
            let expected = line.moves.get(reached.moves().len() - game.moves().len());
            self.only_move(&reached).is_some_and(|next| next.moves.first() == expected)
        };
        let exchanges = line.moves[..plies].as_chunks().0.iter().take_while(is_still_clear).count();
        line.moves.truncate(2 * exchanges + 1);
        Some(line)
    }

    fn only_move(&mut self, game: &Game) -> Option<Line> {
        let [best, second] = self.analyst.lines(game, 2, DRILL_NODES).try_into().ok()?;
        let [first_points, second_points] = [&best, &second].map(|line: &Line| line.score.expectation());
        let only_mate = best.score.mate_in() == Some(1) && second.score < best.score;
        (first_points >= CLEAR_OUTCOME && first_points - second_points >= CLEAR_GAP || only_mate).then_some(best)
    }
}

/// Moves with weights that add up to 1, and that give any move its probability on average.
fn candidates(game: &Game, forecast: &Hint) -> Vec<(Move, f64)> {
    let mut candidates: Vec<_> = forecast.moves().filter(|&(_, probability)| probability >= LIKELY).collect();
    let rest = 1.0 - candidates.iter().map(|(_, probability)| probability).sum::<f64>();
    let others = forecast.scaled(&Situation::bare(game.position()), |mv| (forecast.probability_of(mv) < LIKELY).into());
    candidates.extend(others.draw(&mut Rng::with_seed(game.position().key().0)).map(|drawn| (drawn, rest)));
    candidates
}

impl StoredLine {
    fn of(line: &Line) -> Self {
        Self(line.moves.iter().map(|mv| mv.bits()).collect(), line.score.raw() as i16)
    }

    fn line(&self) -> Line {
        let moves = self.0.iter().copied().filter_map(Move::from_bits).collect();
        Line { moves, score: Score::from_raw(self.1), bound: Bound::Exact }
    }
}

impl Decision {
    /// Whether it can belong to this game. One from a file may not.
    pub(crate) fn fits(&self, game: &Game) -> bool {
        let is_legal = |stored: &StoredLine| {
            let (mut game, moves) = (game.truncated(self.ply), stored.line().moves);
            !moves.is_empty() && moves.into_iter().all(|mv| game.play_move(mv).is_ok())
        };
        let lines_are_legal = |Error { played, best, solution, .. }: &Error| {
            [played, best].into_iter().chain(solution.iter().map(|(line, _)| line)).all(is_legal)
        };
        self.ply < game.moves().len() && self.error.as_ref().is_none_or(lines_are_legal)
    }
}

impl Error {
    /// In points.
    pub(super) fn cost(&self) -> f64 {
        let points = |line: &StoredLine| Score::from_raw(line.1).expectation();
        points(&self.best) - points(&self.played)
    }

    pub(super) fn solution(&self) -> Option<(Line, f64)> {
        self.solution.as_ref().map(|(stored, share)| (stored.line(), f64::from(*share)))
    }
}

impl<'a> Examined<'a> {
    pub(super) fn slips(&'a self) -> impl Iterator<Item = Slip<'a>> {
        let slip =
            |decision: &'a Decision| Some(Slip { examined: self, ply: decision.ply, error: decision.error.as_ref()? });
        self.decisions.iter().filter_map(slip)
    }
}

impl Slip<'_> {
    pub(crate) fn game_number(self) -> u64 {
        self.examined.appearance.number
    }

    /// Up to the mistake.
    pub(crate) fn game(self) -> Game {
        self.examined.appearance.game.truncated(self.ply)
    }

    pub(crate) fn played(self) -> Line {
        self.error.played.line()
    }

    pub(crate) fn best(self) -> Line {
        self.error.best.line()
    }

    pub(crate) fn fault(self) -> Option<Fault> {
        Fault::find(&self.game(), &self.played(), &self.best())
    }

    pub(crate) fn cost(self) -> f64 {
        self.error.cost()
    }
}
