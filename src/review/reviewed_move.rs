//! All that a review says of one move.

use crate::{
    chess::{Ending, Game, Move},
    coach::{Comparison, Fault, FaultKind, Insight, Judge, Mistake, Severity},
    eval::Score,
    forecast::{Forecaster, Nets},
    hint::Hint,
    motif::{MoveFacts, PositionFacts, Reasons},
    rating::Rating,
    search::{Limits, Line, Searcher},
};

/// The judge's usual budget.
pub(crate) const REVIEW_NODES: u64 = 300_000;
/// In place of a mistake, the judge is shown up to this many moves that a search finds promising.
const ALTERNATIVES: usize = 6;
/// The other searches get one part in so many of the budget, and no more than of the usual one.
const ALTERNATIVES_PARTS: u64 = 6;
const SECOND_BEST_PARTS: u64 = 25;
const INSIGHT_PARTS: u64 = 75;
const FORECAST_PARTS: u64 = 30;
/// A good move is praised if at most this share of the player's peers would find it.
const RARE: f64 = 0.2;
/// It is worth saying how few would find a move that was missed, up to this share.
const FEW: f64 = 0.12;

pub(crate) struct ReviewedMove {
    pub(crate) played: Move,
    pub(crate) mistake: Option<Mistake>,
    /// Whether it is the best move, where the natural one is a mistake.
    pub(crate) is_praised: bool,
    /// After a mistake or with praise: what speaks for the best move, and not for a worse one that was played.
    pub(crate) merits: Reasons,
    pub(crate) odds: Option<Odds>,
    /// Whether the better move is rarely found, and no other would have done.
    pub(crate) is_best_rare_and_only: bool,
    /// Other moves in place of a mistake, for a page that has no engine.
    pub(crate) alternatives: Vec<Comparison>,
    /// Set if the move is the first to pass over a draw that could have been claimed.
    pub(crate) unclaimed: Option<Ending>,
}

/// The shares of players with this rating who would find the best move, and who would play the one played.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Odds {
    #[serde(flatten)]
    pub(crate) rating: Rating,
    pub(crate) best: f64,
    pub(crate) played: f64,
}

impl ReviewedMove {
    /// The line that should have been played. It is empty for a sound move, and if a draw should have been claimed.
    pub(crate) fn better(&self) -> &[Move] {
        let is_unclaimed = |fault: &Fault| matches!(fault.kind, FaultKind::LeavesUnclaimed(_));
        let mistake = self.mistake.as_ref().filter(|mistake| !mistake.fault().is_some_and(is_unclaimed));
        mistake.map_or(&[], |mistake| &mistake.comparison.best.moves)
    }
}

pub(super) struct MoveReviewer {
    judge: Judge,
    insight: Insight,
    searcher: Searcher,
    forecaster: Forecaster,
    nodes: u64,
}

impl MoveReviewer {
    pub(super) fn new(nets: &Nets, budget: &Limits) -> Self {
        let nodes = budget.nodes.unwrap_or(u64::MAX).min(REVIEW_NODES);
        let mut forecaster = Forecaster::with(&nets.impersonal());
        forecaster.set_nodes((nodes / FORECAST_PARTS).min(Forecaster::DEFAULT_NODES));
        let (judge, insight) = (Judge::new(&nets.eval, budget), Insight::new(&nets.eval, nodes / INSIGHT_PARTS));
        Self { judge, insight, searcher: Searcher::short(&nets.eval, nodes / ALTERNATIVES_PARTS), forecaster, nodes }
    }

    /// For a position in which no move was played. `None` if none could be.
    pub(super) fn best(&mut self, game: &Game) -> Option<Line> {
        (!game.legal_moves().is_empty()).then(|| self.judge.glance(game, &[], self.nodes / ALTERNATIVES_PARTS).0)
    }

    /// With the best line. `unclaimed` is a draw that the mover could claim instead.
    pub(super) fn review(
        &mut self,
        game: &Game,
        played: Move,
        hint: &Hint,
        rating: Option<Rating>,
        unclaimed: Option<Ending>,
    ) -> (ReviewedMove, Line) {
        let mut comparison = self.judge.verdict(game, played);
        let best = comparison.best.clone();
        let claim = unclaimed.filter(|_| best.score < Score::DRAW);
        if let Some(ending) = claim {
            (comparison.best.score, comparison.fault) =
                (Score::DRAW, Some(Fault::by_rule(FaultKind::LeavesUnclaimed(ending))));
        }
        let (is_praised, merits, odds, is_best_rare_and_only, alternatives) = Default::default();
        let mistake = comparison.into_mistake();
        let mut reviewed =
            ReviewedMove { played, mistake, is_praised, merits, odds, is_best_rare_and_only, alternatives, unclaimed };
        // The hint spares most moves the forecast.
        let may_be_rare = played == best.moves[0] && hint.probability_of(played) <= RARE;
        if claim.is_some() || reviewed.mistake.is_none() && !may_be_rare {
            return (reviewed, best);
        }
        let forecast = rating.map(|rating| (rating, self.forecaster.forecast_at(game, Some(rating))));
        reviewed.is_praised =
            may_be_rare && forecast.as_ref().is_some_and(|(_, forecast)| self.is_hard_to_find(game, played, forecast));
        if reviewed.is_praised || reviewed.mistake.is_some() {
            reviewed.odds = forecast.map(|(rating, forecast)| Odds {
                rating,
                best: forecast.probability_of(best.moves[0]),
                played: forecast.probability_of(played),
            });
            self.explain(game, &best, &mut reviewed);
        }
        (reviewed, best)
    }

    /// The judge's word on the moves that somebody might try in place of a mistake.
    pub(super) fn alternatives(
        &mut self,
        game: &Game,
        Comparison { best, played, .. }: &Comparison,
    ) -> Vec<Comparison> {
        let limits = Limits { lines: ALTERNATIVES, ..Limits::about(self.nodes / ALTERNATIVES_PARTS) };
        let lines = self.others(game, [best, played], &limits);
        let promising = lines.iter().filter(|line| !Severity::is_grave(line.score.loss(best.score)));
        promising.map(|line| self.judge.verdict(game, line.moves[0])).collect()
    }

    fn others(&mut self, game: &Game, known: [&Line; 2], limits: &Limits) -> Vec<Line> {
        self.searcher.clear();
        let others = game.legal_moves().into_iter().filter(|&mv| known.iter().all(|line| line.moves[0] != mv));
        self.searcher.search_among(game, others, limits).lines
    }

    fn is_hard_to_find(&mut self, game: &Game, played: Move, forecast: &Hint) -> bool {
        let natural = forecast.moves().next().filter(|_| forecast.probability_of(played) <= RARE).map(|(mv, _)| mv);
        let is_suspect =
            |&mv: &Move| Severity::of(self.judge.glance(game, &[mv], self.nodes / SECOND_BEST_PARTS).1[0]).is_some();
        natural.filter(is_suspect).is_some_and(|natural| Severity::is_grave(self.judge.verdict(game, natural).loss()))
    }

    fn explain(&mut self, game: &Game, best: &Line, reviewed: &mut ReviewedMove) {
        let threat = self.insight.threat(game);
        reviewed.merits = self.insight.explain(game, best, threat.as_ref());
        let Some(Mistake { comparison, severity }) = &reviewed.mistake else { return };
        let own = self.insight.explain(game, &comparison.played, threat.as_ref());
        let setting = PositionFacts::of(game);
        reviewed.merits = std::mem::take(&mut reviewed.merits).beyond(&own, &MoveFacts::new(&setting, reviewed.played));
        if *severity > Severity::Inaccuracy && reviewed.odds.is_some_and(|odds| odds.best <= FEW) {
            let second = self.others(game, [best, &comparison.played], &Limits::about(self.nodes / SECOND_BEST_PARTS));
            reviewed.is_best_rare_and_only =
                second.iter().all(|line| Severity::of(line.score.loss(best.score)).is_some());
        }
    }
}
