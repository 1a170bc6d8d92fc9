//! The verdict on one move of a game.

use super::{Severity, game::ReviewedPosition};
use crate::{
    chess::{Ending, Game, Move},
    coach::{Analyst, Cause, Fault, Threat, explain},
    eval::Score,
    forecast::Forecaster,
    hint::Hint,
    motif::{MoveFacts, PositionFacts, Reasons},
    rating::Rating,
    search::{Bound, Line},
};

/// For a search that compares a few moves.
const NODES: u64 = 40_000;
/// This many moves are tried in place of a mistake, and then all if each of them would have done.
const ALTERNATIVES: usize = 4;
/// A good move is praised if at most this share of the player's peers would find it.
const RARE: f64 = 0.2;

pub(crate) struct ReviewedMove {
    pub(crate) played: Move,
    pub(crate) mistake: Option<Mistake>,
    pub(crate) praise: Option<Praise>,
    /// Set if the move is the first to pass over a draw that could have been claimed.
    pub(crate) unclaimed: Option<Ending>,
}

pub(crate) struct Mistake {
    pub(crate) severity: Severity,
    pub(crate) fault: Option<Fault>,
    /// The line that should have been played, unless a draw should have been claimed.
    pub(crate) better: Vec<Move>,
    /// What speaks for its first move, and not for the one played.
    pub(crate) merits: Reasons,
    /// Other moves that are about as good, each with its line.
    pub(crate) alternatives: Vec<Line>,
    pub(crate) odds: Option<Odds>,
}

/// The best move, where the natural one is a mistake.
pub(crate) struct Praise {
    pub(crate) merits: Reasons,
    pub(crate) odds: Odds,
}

/// The shares of players with this rating who would find the best move, and who would play the one played.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Odds {
    #[serde(flatten)]
    pub(crate) rating: Rating,
    pub(crate) best: f64,
    pub(crate) played: f64,
}

pub(super) struct Judge<'a> {
    pub(super) game: &'a Game,
    /// The mover's.
    pub(super) rating: Option<Rating>,
    pub(super) analyst: &'a mut Analyst,
    pub(super) forecaster: &'a mut Forecaster,
}

impl Judge<'_> {
    pub(super) fn judge(mut self, played: Move, before: &ReviewedPosition, after: &ReviewedPosition) -> ReviewedMove {
        let line = |moves, score| Line { moves, score, bound: Bound::Exact };
        let actual = line([&[played], &after.best[..]].concat(), (-after.score).delayed(1));
        let best = line(before.best.clone(), before.score);
        let mut reviewed = ReviewedMove { played, mistake: None, praise: None, unclaimed: None };
        match (Severity::of(actual.score, best.score), before.claim) {
            (Some(severity), Some(ending)) => {
                let fault = Some(Fault::by_rule(Cause::LeavesUnclaimed(ending)));
                let (better, alternatives) = (Vec::new(), Vec::new());
                reviewed.mistake =
                    Some(Mistake { severity, fault, better, merits: Reasons::default(), alternatives, odds: None });
            }
            (Some(severity), None) if best.moves[0] != played => {
                reviewed.mistake = Some(self.mistake(severity, &actual, best))
            }
            (None, None) if best.moves[0] == played => reviewed.praise = self.praise(&best, &before.hint),
            _ => {}
        }
        reviewed
    }

    fn mistake(&mut self, severity: Severity, actual: &Line, best: Line) -> Mistake {
        let (game, played) = (self.game, actual.moves[0]);
        let threat = Threat::in_position(self.analyst, game.position());
        let [merits, own] = [&best, actual].map(|line| explain(self.analyst, game, line, threat.as_ref()));
        let mut alternatives = self.sound_lines(ALTERNATIVES, best.score);
        if alternatives.len() == ALTERNATIVES {
            alternatives = self.sound_lines(usize::MAX, best.score);
        }
        alternatives.retain(|line| ![played, best.moves[0]].contains(&line.moves[0]));
        Mistake {
            severity,
            fault: Fault::find(game, actual, &best),
            merits: merits.beyond(&own, &MoveFacts::new(&PositionFacts::of(game), played)),
            odds: self.odds(best.moves[0], played).map(|(odds, _)| odds),
            better: best.moves,
            alternatives,
        }
    }

    /// Those of the best `count` lines that are not even inaccurate.
    fn sound_lines(&mut self, count: usize, best: Score) -> Vec<Line> {
        let mut lines = self.analyst.lines(self.game, count, if count > ALTERNATIVES { 2 * NODES } else { NODES });
        let top = lines.first().map_or(best, |line| line.score.max(best));
        lines.retain(|line| Severity::of(line.score, top).is_none());
        lines
    }

    /// `hint` spares most moves the forecast.
    fn praise(&mut self, best: &Line, hint: &Hint) -> Option<Praise> {
        let played = Some(best.moves[0]).filter(|&played| hint.probability_of(played) <= RARE)?;
        let (odds, natural) =
            self.odds(played, played).filter(|(odds, natural)| odds.best <= RARE && *natural != played)?;
        let [own, usual] = [played, natural].map(|mv| self.analyst.line_of(self.game, mv, NODES));
        Severity::of(usual?.score, own?.score.min(best.score)).filter(|&severity| severity > Severity::Inaccuracy)?;
        let threat = Threat::in_position(self.analyst, self.game.position());
        Some(Praise { merits: explain(self.analyst, self.game, best, threat.as_ref()), odds })
    }

    /// With the likeliest move.
    fn odds(&mut self, best: Move, played: Move) -> Option<(Odds, Move)> {
        let rating = self.rating?;
        let forecast = self.forecaster.forecast_at(self.game, Some(rating));
        let odds = Odds { rating, best: forecast.probability_of(best), played: forecast.probability_of(played) };
        Some((odds, forecast.moves().next()?.0))
    }
}
