//! Going over a finished game, move by move.

use super::{Severity, timeline::Timeline};
use crate::{
    chess::{Game, Move},
    coach::Fault,
    engine::Engine,
    eval::Score,
    hint::Hint,
    motif::{MoveFacts, PositionFacts, Reasons},
    search::{Bound, Limits, Line},
};

pub(crate) struct Review {
    pub(crate) timeline: Timeline,
    /// The position before each move, and after the last.
    pub(crate) positions: Vec<ReviewedPosition>,
    pub(crate) moves: Vec<ReviewedMove>,
}

pub(crate) struct ReviewedPosition {
    pub(crate) hint: Hint,
    /// For the side to move.
    score: Score,
    pub(crate) white_score: Score,
    /// The best play from here, if there is a legal move.
    pub(crate) best: Vec<Move>,
}

pub(crate) struct ReviewedMove {
    pub(crate) played: Move,
    pub(crate) mistake: Option<Mistake>,
    /// The net's likeliest move, and its probability.
    pub(crate) likeliest: Option<(Move, f64)>,
}

pub(crate) struct Mistake {
    pub(crate) severity: Severity,
    pub(crate) fault: Option<Fault>,
    /// The line that should have been played, and what speaks for its first move.
    pub(crate) better: Vec<Move>,
    pub(crate) merits: Reasons,
}

impl Review {
    /// Searches every position within `limits`, and calls `on_position` after each.
    pub(crate) fn new(engine: &mut Engine, game: &Game, limits: &Limits, mut on_position: impl FnMut()) -> Self {
        let limits = Limits { analysis: true, ..limits.clone() };
        let timeline = Timeline::of(game);
        engine.new_game();
        // From the end, so that each search finds in the transposition table where the game went.
        let visit = |ply| {
            let position = ReviewedPosition::new(engine, &timeline.at(ply), &limits, ply == game.moves().len());
            on_position();
            position
        };
        let mut positions: Vec<_> = (0..=game.moves().len()).rev().map(visit).collect();
        positions.reverse();
        let judge = |(ply, &played)| ReviewedMove::new(&timeline.at(ply), played, &positions[ply], &positions[ply + 1]);
        let moves = game.moves().iter().enumerate().map(judge).collect();
        Self { timeline, positions, moves }
    }
}

impl Mistake {
    /// What would be wrong with `mv` in the current position, if anything.
    pub(crate) fn foresee(engine: &mut Engine, game: &Game, mv: Move, limits: &Limits) -> Option<Self> {
        let limits = Limits { analysis: true, ..limits.clone() };
        let after = ReviewedPosition::new(engine, &game.after(mv), &limits, true);
        ReviewedMove::new(game, mv, &ReviewedPosition::new(engine, game, &limits, false), &after).mistake
    }
}

impl ReviewedPosition {
    fn new(engine: &mut Engine, game: &Game, limits: &Limits, is_last: bool) -> Self {
        let at_the_end = if game.position().in_check() { Score::mated_at(0) } else { Score::DRAW };
        let line = engine.search(game, limits).lines.into_iter().next();
        let (score, best) = line.map_or((at_the_end, Vec::new()), |line| (line.score, line.moves));
        // A draw that could be claimed was one, if the game went no further.
        let score = if is_last && game.ending().is_some() && !best.is_empty() { Score::DRAW } else { score };
        Self { hint: engine.hint(game), score, white_score: game.turn().fold_wb(score, -score), best }
    }
}

impl ReviewedMove {
    fn new(game: &Game, played: Move, before: &ReviewedPosition, after: &ReviewedPosition) -> Self {
        let line = |moves, score| Line { moves, score, bound: Bound::Exact };
        let actual = line([&[played], &after.best[..]].concat(), (-after.score).delayed(1));
        let best = line(before.best.clone(), before.score);
        let mistake =
            Severity::of(actual.score, best.score).filter(|_| best.moves[0] != played).map(|severity| Mistake {
                severity,
                fault: Fault::find(game, &actual, &best),
                merits: Reasons::of(&MoveFacts::searched(&PositionFacts::of(game), &best)),
                better: best.moves,
            });
        // The net does not calculate, so beside a mate its guess would be absurd.
        let likeliest = before.hint.weighted_moves().first().filter(|_| actual.score.mate_in() != Some(1));
        Self { played, mistake, likeliest: likeliest.map(|&(mv, _)| (mv, before.hint.probability_of(mv))) }
    }
}
