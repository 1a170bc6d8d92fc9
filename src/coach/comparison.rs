//! A move beside the best: what it gives away, how grave that is, and why.

use std::sync::Arc;

use super::Fault;
use crate::{chess::Game, eval::Nnue, search::Line};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    /// The share of a point that each gives away at the least, as on Lichess.
    pub(super) const LEAST_LOSSES: [(Self, f64); 3] =
        [(Self::Blunder, 0.15), (Self::Mistake, 0.1), (Self::Inaccuracy, 0.05)];

    pub(crate) fn of(loss: f64) -> Option<Self> {
        Self::LEAST_LOSSES.into_iter().find(|&(_, least)| loss >= least).map(|(severity, _)| severity)
    }

    /// Whether so great a loss is a mistake or a blunder.
    pub(crate) fn is_grave(loss: f64) -> bool {
        Self::of(loss) > Some(Self::Inaccuracy)
    }
}

/// A move's line beside the best, from searches of the same depth.
#[derive(Clone)]
pub(crate) struct Comparison {
    pub(crate) best: Line,
    pub(crate) played: Line,
    pub(crate) fault: Option<Fault>,
}

impl Comparison {
    /// `game` is at the position before the move.
    pub(crate) fn new(game: &Game, best: Line, played: Line, eval: &Arc<Nnue>) -> Self {
        Self { fault: Fault::find(game, &played, &best, eval), best, played }
    }

    /// The share of a point that the move gives away.
    pub(crate) fn loss(&self) -> f64 {
        self.played.score.loss(self.best.score)
    }

    /// The same in centipawns.
    pub(crate) fn gap(&self) -> i32 {
        (self.best.score - self.played.score).max(0)
    }

    /// `None` if the move is about as good as the best.
    pub(crate) fn severity(&self) -> Option<Severity> {
        // A short mate that is missed or allowed is marked even where no point is at stake.
        let (best, played) = (self.best.score, self.played.score);
        let turns_on_mate = best.is_short_mate() && !played.is_win() || (-played).is_short_mate() && !best.is_loss();
        Severity::of(self.loss()).or(turns_on_mate.then_some(Severity::Inaccuracy))
    }

    /// Whether the move passes over a mate that is close at hand, if only for a slower one.
    pub(crate) fn misses_mate(&self) -> bool {
        self.best.score.is_short_mate() && self.played.score < self.best.score
    }

    /// The best move beside itself.
    pub(crate) fn of_best(&self) -> Self {
        Self { best: self.best.clone(), played: self.best.clone(), fault: None }
    }

    pub(crate) fn into_mistake(self) -> Option<Mistake> {
        Some(Mistake { severity: self.severity()?, comparison: self })
    }
}

pub(crate) struct Mistake {
    pub(crate) comparison: Comparison,
    pub(crate) severity: Severity,
}

impl Mistake {
    pub(crate) fn fault(&self) -> Option<&Fault> {
        self.comparison.fault.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::{Severity::*, *};
    use crate::{eval::Score, search::Bound};

    #[test]
    fn a_loss_counts_as_on_lichess() {
        let (cp, mate) = (Score::estimate, |moves: usize| -Score::mated_at(2 * moves - 1));
        for (played, best, expected) in [
            (cp(-50), cp(0), None),
            (cp(-60), cp(0), Some(Inaccuracy)),
            (cp(-115), cp(0), Some(Mistake)),
            (cp(-175), cp(0), Some(Blunder)),
            (cp(-750), cp(-400), Some(Inaccuracy)),
            (cp(900), cp(1200), None),
            (cp(1000), mate(9), None),
            (cp(1200), mate(2), Some(Inaccuracy)),
            (mate(4), mate(2), None),
            (-mate(1), cp(-1200), Some(Inaccuracy)),
        ] {
            let [best, played] = [best, played].map(|score| Line { moves: Vec::new(), score, bound: Bound::Exact });
            assert_eq!(
                Comparison { best, played: played.clone(), fault: None }.severity(),
                expected,
                "{}",
                played.score
            );
        }
    }
}
