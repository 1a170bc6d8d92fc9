//! Judging one player's decisions in a game, and by the same steps those that players of their rating would make.

use fastrand::Rng;

use super::{
    MistakeKind,
    decision::{Decision, Risk, Solution, StoredLine, StoredMistake},
};
use crate::{
    chess::{Game, Move},
    coach::{Comparison, Difficulty, Judge, Severity},
    forecast::{Forecaster, Nets},
    games::PlayerGame,
    hint::{Hint, Situation},
    motif::{Combination, PositionFacts},
    rating::Rating,
    review::{REVIEW_NODES, timeline::Timeline},
    search::{Limits, Line, Searcher},
};

/// For a first look at the player's move and at those of their peers.
const QUICK_NODES: u64 = 24_000;
/// A move that seems to give this much away is judged again, as a review judges it.
const SUSPECT_LOSS: f64 = 0.06;
/// With fewer points than this left, no mistake can be made.
const LOST: f64 = 0.1;
/// Every move this likely is searched. One of the others, drawn by lot, stands for them all.
const LIKELY: f64 = 0.06;
/// A drill's move is better than any other by this many points, and leaves its player with this many.
const CLEAR_GAP: f64 = 0.15;
const CLEAR_OUTCOME: f64 = 0.45;
/// Each move of a drill must be so by a short search, and then by a deep one.
const DRILL_NODES: [u64; 2] = [50_000, 600_000];
const MAX_DRILL_PLIES: usize = 5;

pub(crate) struct GameAnalyser {
    judge: Judge,
    searcher: Searcher,
    forecaster: Forecaster,
    difficulty: Difficulty,
    /// Another draws other moves by lot.
    pub(super) seed: u64,
}

impl GameAnalyser {
    pub(crate) fn new(nets: &Nets) -> Self {
        Self {
            judge: Judge::new(&nets.eval, &Limits::nodes(REVIEW_NODES)),
            searcher: Searcher::short(&nets.eval, DRILL_NODES[1]),
            forecaster: Forecaster::with(nets),
            difficulty: Difficulty::new(nets),
            seed: 0,
        }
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

    pub(super) fn decision(&mut self, game: &Game, ply: usize, played: Move, rating: Rating) -> Option<Decision> {
        let forecast = game.ending().is_none().then(|| self.forecaster.forecast_at(game, Some(rating)))?;
        let mut candidates = candidates(game, &forecast, self.seed);
        if candidates.iter().all(|&(mv, _)| mv != played) {
            candidates.push((played, 0.0));
        }
        let moves: Vec<_> = candidates.iter().map(|&(mv, _)| mv).collect();
        let (best, losses) = self.judge.glance(game, &moves, QUICK_NODES);
        let mut decision =
            (best.score.expectation() >= LOST).then_some(Decision { ply, risks: Vec::new(), mistake: None })?;
        for ((mv, probability), _) in candidates.into_iter().zip(losses).filter(|&(_, loss)| loss >= SUSPECT_LOSS) {
            let comparison = self.judge.verdict(game, mv);
            let (kind, cost) = (MistakeKind::of(game.position(), &comparison), comparison.loss());
            if Severity::is_grave(cost) && probability > 0.0 {
                decision.risks.push(Risk { kind, probability: probability as f32, cost: cost as f32 });
            }
            if Severity::is_grave(cost) && mv == played {
                let solution = self.solution(game, &comparison, &forecast);
                let [played, best] = [&comparison.played, &comparison.best].map(StoredLine::of);
                decision.mistake = Some(StoredMistake { kind, played, best, solution });
            }
        }
        Some(decision)
    }

    /// The line of a combination, for as long as each of its moves is the only good one.
    fn solution(
        &mut self,
        game: &Game,
        Comparison { best, played, .. }: &Comparison,
        forecast: &Hint,
    ) -> Option<Solution> {
        let setting = PositionFacts::of(game);
        Combination::of(&setting, best)?;
        self.searcher.clear();
        let mut line = self.only_move(game).filter(|line| line.moves[0] != played.moves[0])?;
        let plies = Combination::of(&setting, &line)?.plies().min(MAX_DRILL_PLIES);
        let difficulty = self.difficulty.of(game, &line);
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
        Some(Solution { line: StoredLine::of(&line), ease: forecast.probability_of(line.moves[0]) as f32, difficulty })
    }

    fn only_move(&mut self, game: &Game) -> Option<Line> {
        let mut clear_best = |nodes| {
            let limits = Limits { lines: 2, ..Limits::about(nodes) };
            let [best, second] = self.searcher.search_among(game, game.legal_moves(), &limits).lines.try_into().ok()?;
            let is_only_mate = best.score.mate_in() == Some(1) && second.score < best.score;
            let is_clear = best.score.expectation() >= CLEAR_OUTCOME && second.score.loss(best.score) >= CLEAR_GAP;
            (is_clear || is_only_mate).then_some(best)
        };
        let first = clear_best(DRILL_NODES[0])?;
        if first.score.mate_in() == Some(1) { Some(first) } else { clear_best(DRILL_NODES[1]) }
    }
}

/// Moves with weights that add up to 1, and that give any move its probability on average.
fn candidates(game: &Game, forecast: &Hint, seed: u64) -> Vec<(Move, f64)> {
    let mut candidates: Vec<_> = forecast.moves().filter(|&(_, probability)| probability >= LIKELY).collect();
    let rest = 1.0 - candidates.iter().map(|(_, probability)| probability).sum::<f64>();
    let others = forecast.scaled(&Situation::bare(game.position()), |mv| (forecast.probability_of(mv) < LIKELY).into());
    candidates.extend(others.draw(&mut Rng::with_seed(game.position().key().0 ^ seed)).map(|drawn| (drawn, rest)));
    candidates
}
