//! The one judge of a move. Reviews, reports, retries, warnings and hints all ask it.

use std::sync::Arc;

use super::Fault;
use crate::{
    chess::{Game, Move},
    eval::Nnue,
    search::{Limits, Line, Searcher},
};

/// What a budget without nodes is taken for, in sizing the table.
const USUAL_NODES: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// A move's line beside the best, from searches of the same depth.
#[derive(Clone)]
pub(crate) struct Comparison {
    pub(crate) best: Line,
    pub(crate) played: Line,
}

pub(crate) struct Mistake {
    pub(crate) comparison: Comparison,
    pub(crate) severity: Severity,
    pub(crate) fault: Option<Fault>,
}

/// Every search starts from empty tables, so that one game, move and budget always give one comparison.
pub(crate) struct Judge {
    searcher: Searcher,
    budget: Limits,
}

impl Judge {
    /// The `budget` is for a move and the best together.
    pub(crate) fn new(eval: &Arc<Nnue>, budget: &Limits) -> Self {
        let searcher = Searcher::short(eval, budget.nodes.unwrap_or(USUAL_NODES));
        // A comparison takes two searches.
        let nodes = budget.nodes.map(|nodes| Limits::about(nodes / 2)).unwrap_or_default();
        let movetime = budget.time_in_hand().map(|time| time / 2);
        Self { searcher, budget: Limits { depth: budget.depth, movetime, ..nodes } }
    }

    /// The best line and its depth, unless there is no legal move.
    pub(crate) fn best(&mut self, game: &Game) -> Option<(Line, u32)> {
        self.best_among(game, game.legal_moves())
    }

    /// The same among some legal `moves`.
    pub(crate) fn best_among(&mut self, game: &Game, moves: Vec<Move>) -> Option<(Line, u32)> {
        self.searcher.clear();
        let mut found = self.searcher.search_among(game, moves, &self.budget);
        Some((found.lines.pop()?, found.depth))
    }

    /// `mv` must be legal.
    pub(crate) fn compare(&mut self, game: &Game, (best, depth): &(Line, u32), mv: Move) -> Comparison {
        let search = || {
            self.searcher.clear();
            self.searcher.line_of(game, mv, &Limits { depth: Some(*depth), ..self.budget.clone() })
        };
        let played = (mv != best.moves[0]).then(search).flatten();
        Comparison { best: best.clone(), played: played.unwrap_or_else(|| best.clone()) }
    }
}

impl Comparison {
    /// The share of a point that the move gives away.
    pub(crate) fn loss(&self) -> f64 {
        self.played.score.loss(self.best.score)
    }

    /// `None` if the move is about as good as the best.
    pub(crate) fn severity(&self) -> Option<Severity> {
        Severity::of(self.loss())
    }

    /// Whether the move passes over a mate that is close at hand, however well it stands after it.
    pub(crate) fn misses_mate(&self) -> bool {
        matches!(self.best.score.mate_in(), Some(1..=3)) && self.played.score < self.best.score
    }

    /// The best move beside itself.
    pub(crate) fn of_best(&self) -> Self {
        Self { best: self.best.clone(), played: self.best.clone() }
    }

    /// `game` is at the position before the move.
    pub(crate) fn fault(&self, game: &Game) -> Option<Fault> {
        Fault::find(game, &self.played, &self.best)
    }

    pub(crate) fn into_mistake(self, game: &Game) -> Option<Mistake> {
        Some(Mistake { severity: self.severity()?, fault: self.fault(game), comparison: self })
    }
}

impl Severity {
    pub(crate) fn of(loss: f64) -> Option<Self> {
        match loss {
            0.2.. => Some(Self::Blunder),
            0.1.. => Some(Self::Mistake),
            0.05.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{chess::testing::game_of, eval::Score};

    #[test]
    fn a_loss_counts_by_what_it_does_to_the_chances() {
        for (played, best, expected) in [
            (-50, 0, None),
            (-60, 0, Some(Severity::Inaccuracy)),
            (-115, 0, Some(Severity::Mistake)),
            (-235, 0, Some(Severity::Blunder)),
            (900, 1200, None),
        ] {
            assert_eq!(Severity::of(Score::estimate(played).loss(Score::estimate(best))), expected, "{played}");
        }
    }

    #[test]
    fn a_comparison_does_not_depend_on_what_was_asked_before() {
        let game = game_of("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5");
        let mut judge = Judge::new(&Nnue::builtin(), &Limits::nodes(5000));
        let best = judge.best(&game).unwrap();
        let mut lines =
            |moves: Vec<Move>| moves.into_iter().map(|mv| judge.compare(&game, &best, mv).played).collect::<Vec<_>>();
        let forwards = lines(game.legal_moves());
        assert!(lines(game.legal_moves().into_iter().rev().collect()).iter().rev().eq(&forwards));
        assert!(forwards.contains(&best.0) && judge.best(&game) == Some(best));
    }
}
