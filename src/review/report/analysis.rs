//! Searching one player's decisions in a game, beside those that players of their rating would make.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::MistakeKind;
use crate::{
    chess::{Game, Move},
    coach::{Comparison, Judge, Severity},
    eval::Score,
    forecast::{Forecaster, Nets},
    games::{PlayerGame, PlayerRating},
    hint::{Hint, Situation},
    motif::{Combination, PositionFacts},
    rating::Rating,
    review::{REVIEW_NODES, timeline::Timeline},
    search::{Bound, Limits, Line, Searcher},
};

/// For a first look at the player's move and at those of their peers, and for checking a drill.
const QUICK_NODES: u64 = 24_000;
const DRILL_NODES: u64 = 50_000;
/// A move of the player's that seems to give this much away is judged again, as a review judges it.
const SUSPECT_LOSS: f64 = 0.06;
/// Every move this likely is searched. One of the others, drawn by lot, stands for them all.
const LIKELY: f64 = 0.06;
/// A drill's move is better than any other by this many points, and leaves its player with this many.
const CLEAR_GAP: f64 = 0.15;
const CLEAR_OUTCOME: f64 = 0.45;
const MAX_DRILL_PLIES: usize = 5;

/// One of a player's games, with their moves judged beside those that their peers would make.
pub struct AnalysedGame<'a> {
    pub(crate) player_game: &'a PlayerGame,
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
    pub(super) mistake: Option<StoredMistake>,
}

/// Single precision comes back from the cache's JSON bit for bit, where double may not.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Risk {
    pub(super) kind: MistakeKind,
    pub(super) probability: f32,
    /// In points.
    pub(super) cost: f32,
}

/// A mistake or a blunder.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredMistake {
    pub(super) kind: MistakeKind,
    played: StoredLine,
    best: StoredLine,
    /// The one clear answer, if there was one, and the share of the player's peers who would find its first move.
    solution: Option<(StoredLine, f32)>,
}

#[derive(Serialize, Deserialize)]
struct StoredLine(Vec<u16>, i16);

/// A mistake in its game.
#[derive(Clone, Copy)]
pub(crate) struct MistakeInGame<'a> {
    pub(crate) analysed: &'a AnalysedGame<'a>,
    pub(crate) ply: usize,
    pub(super) mistake: &'a StoredMistake,
}

pub(crate) struct GameAnalyser {
    quick: Judge,
    thorough: Judge,
    searcher: Searcher,
    forecaster: Forecaster,
}

impl GameAnalyser {
    pub(crate) fn new(nets: &Nets) -> Self {
        let [quick, thorough] = [QUICK_NODES, REVIEW_NODES].map(|nodes| Judge::new(&nets.eval, &Limits::nodes(nodes)));
        Self { quick, thorough, searcher: Searcher::short(&nets.eval, DRILL_NODES), forecaster: Forecaster::with(nets) }
    }

    /// Figures that any change to the search or to a net is all but sure to change.
    pub(crate) fn fingerprint(mut self) -> Vec<u64> {
        let game = Game::new();
        let lines = self
            .searcher
            .search_among(&game, game.legal_moves(), &Limits { lines: 3, ..Limits::about(QUICK_NODES) })
            .lines;
        let forecast = self.forecaster.forecast(&game, None);
        lines
            .iter()
            .map(|line| line.score.raw() as u64)
            .chain(forecast.moves().map(|(_, share)| share.to_bits()))
            .collect()
    }

    /// It depends on nothing but the nets, the game, the side and the rating.
    pub(crate) fn analyse(mut self, player_game: &PlayerGame, rating: Rating) -> Vec<Decision> {
        let timeline = Timeline::of(&player_game.game);
        let decide = |ply| {
            let (game, None) = timeline.to_judge(ply) else { return None };
            self.decision(&game, ply, player_game.game.moves()[ply], rating)
        };
        player_game.own_plies().filter_map(decide).collect()
    }

    fn decision(&mut self, game: &Game, ply: usize, played: Move, rating: Rating) -> Option<Decision> {
        let is_grave = |loss| Severity::of(loss) > Some(Severity::Inaccuracy);
        let best =
            self.quick.best(game).filter(|(best, _)| is_grave(best.score.expectation()) && game.ending().is_none())?;
        let kind = |comparison: &Comparison| MistakeKind::of(game.position(), comparison.fault(game).as_ref());
        let forecast = self.forecaster.forecast_at(game, Some(rating));
        let own = self.quick.compare(game, &best, played);
        let risk = |(mv, probability): (Move, f64)| {
            let comparison = if mv == played { own.clone() } else { self.quick.compare(game, &best, mv) };
            let cost = comparison.loss();
            is_grave(cost).then(|| Risk { kind: kind(&comparison), probability: probability as f32, cost: cost as f32 })
        };
        let risks = candidates(game, &forecast).into_iter().filter_map(risk).collect();
        let best = (own.loss() >= SUSPECT_LOSS).then(|| self.thorough.best(game)).flatten();
        let comparison = best.map(|best| self.thorough.compare(game, &best, played));
        let mistake = comparison.filter(|comparison| is_grave(comparison.loss())).map(|comparison| {
            let solution = self.solution(game, &comparison.best).filter(|solution| solution.moves[0] != played);
            StoredMistake {
                kind: kind(&comparison),
                played: StoredLine::of(&comparison.played),
                best: StoredLine::of(&comparison.best),
                solution: solution.map(|line| (StoredLine::of(&line), forecast.probability_of(line.moves[0]) as f32)),
            }
        });
        Some(Decision { ply, risks, mistake })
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
        let limits = Limits { lines: 2, ..Limits::about(DRILL_NODES) };
        let [best, second] = self.searcher.search_among(game, game.legal_moves(), &limits).lines.try_into().ok()?;
        let only_mate = best.score.mate_in() == Some(1) && second.score < best.score;
        (best.score.expectation() >= CLEAR_OUTCOME && second.score.loss(best.score) >= CLEAR_GAP || only_mate)
            .then_some(best)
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
        let lines_are_legal = |StoredMistake { played, best, solution, .. }: &StoredMistake| {
            [played, best].into_iter().chain(solution.iter().map(|(line, _)| line)).all(is_legal)
        };
        self.ply < game.moves().len() && self.mistake.as_ref().is_none_or(lines_are_legal)
    }
}

impl StoredMistake {
    pub(super) fn comparison(&self) -> Comparison {
        Comparison { best: self.best.line(), played: self.played.line() }
    }

    pub(super) fn solution(&self) -> Option<(Line, f64)> {
        self.solution.as_ref().map(|(stored, share)| (stored.line(), f64::from(*share)))
    }
}

impl<'a> AnalysedGame<'a> {
    pub(crate) fn mistakes(&'a self) -> impl Iterator<Item = MistakeInGame<'a>> {
        let mistake = |decision: &'a Decision| {
            Some(MistakeInGame { analysed: self, ply: decision.ply, mistake: decision.mistake.as_ref()? })
        };
        self.decisions.iter().filter_map(mistake)
    }
}

impl MistakeInGame<'_> {
    pub(crate) fn game_number(self) -> u64 {
        self.analysed.player_game.number
    }

    /// Up to the mistake.
    pub(crate) fn game(self) -> Game {
        self.analysed.player_game.game.truncated(self.ply)
    }

    pub(crate) fn comparison(self) -> Comparison {
        self.mistake.comparison()
    }

    pub(crate) fn played(self) -> Move {
        self.analysed.player_game.game.moves()[self.ply]
    }
}
