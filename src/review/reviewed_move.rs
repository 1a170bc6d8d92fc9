//! All that a review says of one move.

use crate::{
    chess::{Ending, Game, Move},
    coach::{Comparison, Fault, FaultKind, Judge, Mistake, Severity, Threat, explain},
    eval::Score,
    forecast::{Forecaster, Nets},
    hint::Hint,
    motif::{MoveFacts, PositionFacts, Reasons},
    rating::Rating,
    search::{Limits, Line, Searcher},
};

/// In place of a mistake, the judge is shown up to this many moves that a search of so many nodes finds promising.
const ALTERNATIVES: usize = 6;
const ALTERNATIVES_NODES: u64 = 60_000;
/// A good move is praised if at most this share of the player's peers would find it.
const RARE: f64 = 0.2;

pub(crate) struct ReviewedMove {
    pub(crate) played: Move,
    /// The share of a point that it gives away.
    pub(crate) loss: f64,
    pub(crate) mistake: Option<Mistake>,
    /// Whether it is the best move, where the natural one is a mistake.
    pub(crate) is_praised: bool,
    /// After a mistake or with praise: what speaks for the best move, and not for a worse one that was played.
    pub(crate) merits: Reasons,
    pub(crate) odds: Option<Odds>,
    /// Other moves in place of a mistake.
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

pub(super) struct MoveReviewer {
    pub(super) judge: Judge,
    /// For the reasons.
    searcher: Searcher,
    forecaster: Forecaster,
}

impl ReviewedMove {
    /// The line that should have been played. It is empty for a sound move, and if a draw should have been claimed.
    pub(crate) fn better(&self) -> &[Move] {
        let is_unclaimed = |fault: &Fault| matches!(fault.kind, FaultKind::LeavesUnclaimed(_));
        let mistake = self.mistake.as_ref().filter(|mistake| !mistake.fault.as_ref().is_some_and(is_unclaimed));
        mistake.map_or(&[], |mistake| &mistake.comparison.best.moves)
    }
}

impl MoveReviewer {
    pub(super) fn new(nets: &Nets, budget: &Limits) -> Self {
        let searcher = Searcher::short(&nets.eval, ALTERNATIVES_NODES);
        Self { judge: Judge::new(&nets.eval, budget), searcher, forecaster: Forecaster::with(&nets.impersonal()) }
    }

    /// `best` is the judge's, and `unclaimed` a draw that the mover could claim instead.
    pub(super) fn review(
        &mut self,
        game: &Game,
        best: &(Line, u32),
        played: Move,
        hint: &Hint,
        rating: Option<Rating>,
        unclaimed: Option<Ending>,
    ) -> ReviewedMove {
        let mut comparison = self.judge.compare(game, best, played);
        let claim = unclaimed.filter(|_| best.0.score < Score::DRAW);
        comparison.best.score = claim.map_or(best.0.score, |_| Score::DRAW);
        let (loss, mistake) = (comparison.loss(), comparison.into_mistake(game));
        let (merits, alternatives) = Default::default();
        let mut reviewed =
            ReviewedMove { played, loss, mistake, is_praised: false, merits, odds: None, alternatives, unclaimed };
        // The hint spares most moves the forecast.
        let may_be_rare = played == best.0.moves[0] && hint.probability_of(played) <= RARE;
        if let Some(ending) = claim {
            if let Some(mistake) = &mut reviewed.mistake {
                mistake.fault = Some(Fault::by_rule(FaultKind::LeavesUnclaimed(ending)));
            }
            return reviewed;
        } else if reviewed.mistake.is_none() && !may_be_rare {
            return reviewed;
        }
        let forecast = rating.map(|rating| (rating, self.forecaster.forecast_at(game, Some(rating))));
        reviewed.is_praised =
            may_be_rare && forecast.as_ref().is_some_and(|(_, forecast)| self.is_hard_to_find(game, best, forecast));
        if reviewed.is_praised || reviewed.mistake.is_some() {
            reviewed.odds = forecast.map(|(rating, forecast)| Odds {
                rating,
                best: forecast.probability_of(best.0.moves[0]),
                played: forecast.probability_of(played),
            });
            self.explain(game, best, &mut reviewed);
        }
        reviewed
    }

    fn is_hard_to_find(&mut self, game: &Game, best: &(Line, u32), forecast: &Hint) -> bool {
        let natural = forecast.moves().next().filter(|_| forecast.probability_of(best.0.moves[0]) <= RARE);
        natural
            .is_some_and(|(natural, _)| self.judge.compare(game, best, natural).severity() > Some(Severity::Inaccuracy))
    }

    fn explain(&mut self, game: &Game, best: &(Line, u32), reviewed: &mut ReviewedMove) {
        self.searcher.clear();
        let threat = Threat::in_position(&mut self.searcher, game.position());
        reviewed.merits = explain(&mut self.searcher, game, &best.0, threat.as_ref());
        let Some(mistake) = &reviewed.mistake else { return };
        let own = explain(&mut self.searcher, game, &mistake.comparison.played, threat.as_ref());
        let setting = PositionFacts::of(game);
        reviewed.merits = std::mem::take(&mut reviewed.merits).beyond(&own, &MoveFacts::new(&setting, reviewed.played));
        let others = game.legal_moves().into_iter().filter(|&mv| mv != reviewed.played && mv != best.0.moves[0]);
        let limits = Limits { lines: ALTERNATIVES, ..Limits::about(ALTERNATIVES_NODES) };
        let lines = self.searcher.search_among(game, others, &limits).lines;
        let promising =
            lines.iter().filter(|line| Severity::of(line.score.loss(best.0.score)) < Some(Severity::Mistake));
        reviewed.alternatives = promising.map(|line| self.judge.compare(game, best, line.moves[0])).collect();
    }
}
