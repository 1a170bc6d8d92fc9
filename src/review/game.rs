//! Going over a finished game, move by move.

use super::{ReviewedMove, Summary, reviewed_move::MoveReviewer, timeline::Timeline};
use crate::{
    chess::{Game, Move},
    eval::Score,
    forecast::Nets,
    games::{GameRecord, RatingSource},
    hint::{Hint, Mover, Situation},
    pgn::erase_reviews,
    search::{Limits, Line, Searcher},
};

/// The judge's usual budget.
pub(crate) const REVIEW_NODES: u64 = 200_000;
/// For a first look at a whole game, and at any one position of it.
const SKETCH_NODES: u64 = 600_000;
const SKETCH_NODES_A_MOVE: u64 = 8000;

/// A game with its mistakes marked and explained. It serialises as `touchmove review --json`.
pub struct Review {
    /// Without what earlier reviews added.
    pub(crate) record: GameRecord,
    pub(crate) timeline: Timeline,
    /// The position before each move, and after the last.
    pub(crate) positions: Vec<ReviewedPosition>,
    pub(crate) moves: Vec<ReviewedMove>,
    pub(crate) summary: Summary,
}

pub(crate) struct ReviewedPosition {
    pub(crate) hint: Hint,
    /// For the side to move.
    pub(crate) score: Score,
    pub(crate) white_score: Score,
    /// Unless there is no legal move.
    pub(crate) best: Option<Move>,
}

/// A review that is made a move at a time.
pub(crate) struct ReviewBuilder {
    /// Until it is done it lacks the later moves, and its summary has only the opening.
    pub(crate) review: Review,
    nets: Nets,
    reviewer: MoveReviewer,
    ratings: RatingSource,
}

impl ReviewBuilder {
    pub(crate) fn new(nets: &Nets, mut record: GameRecord, budget: &Limits, ratings: RatingSource) -> Self {
        record.tree.nodes.iter_mut().for_each(erase_reviews);
        let (timeline, summary) = (Timeline::of(&record.game), Summary::of(&record.game, &[], &[]));
        let review = Review { record, timeline, positions: Vec::new(), moves: Vec::new(), summary };
        Self { review, nets: nets.clone(), reviewer: MoveReviewer::new(nets, budget), ratings }
    }

    /// Judges the next position, and the move that was played there. The review must not be done.
    pub(crate) fn step(&mut self) {
        let Review { record, timeline, positions, moves, summary } = &mut self.review;
        let ply = positions.len();
        let (game, played) = (timeline.at(ply), record.game.moves().get(ply));
        let (judged, claim) = timeline.to_judge(ply);
        let rating = self.ratings.rating(record, game.turn());
        let hint = self.nets.hint.hint_for(&Situation::of(&game), Mover::rated(rating));
        let best = self.reviewer.judge.best(&judged);
        let line = best.as_ref().map(|(line, _)| line);
        let is_claimed = |line: &&Line| claim.is_some() && (played.is_none() || line.score <= Score::DRAW);
        let score = score_of(&game, line.filter(|line| !is_claimed(line)));
        if let Some((best, &played)) = best.as_ref().zip(played) {
            moves.push(self.reviewer.review(&judged, best, played, &hint, rating, claim));
        }
        let (white_score, best) = (score.for_white(game.turn()), line.map(|line| line.moves[0]));
        positions.push(ReviewedPosition { hint, score, white_score, best });
        if played.is_none() {
            let white_scores: Vec<_> = positions.iter().map(|position| position.white_score).collect();
            *summary = Summary::of(&record.game, moves, &white_scores);
            let (evidence, pool) = record.evidence(&self.nets.hint);
            for (performance, evidence) in summary.sides.iter_mut().zip(evidence) {
                performance.played_at = evidence.map(|evidence| evidence.estimate(pool));
            }
        }
    }

    /// White's score in every position by a quick search, to show until the judge gets there.
    pub(crate) fn sketch(&self) -> Vec<Score> {
        let positions = self.review.record.game.moves().len() + 1;
        let limits = Limits::about((SKETCH_NODES / positions as u64).min(SKETCH_NODES_A_MOVE));
        let mut searcher = Searcher::short(&self.nets.eval, SKETCH_NODES);
        let white_score = |ply| {
            let (game, _) = self.review.timeline.to_judge(ply);
            score_of(&game, searcher.best_line(&game, &limits).as_ref()).for_white(game.turn())
        };
        (0..positions).map(white_score).collect()
    }
}

/// With no line to play, the game is over.
fn score_of(game: &Game, best: Option<&Line>) -> Score {
    let last = || if game.position().is_checkmate() { Score::mated_at(0) } else { Score::DRAW };
    best.map_or_else(last, |line| line.score)
}

impl Review {
    pub(crate) fn is_done(&self) -> bool {
        self.positions.len() > self.record.game.moves().len()
    }

    /// How well that side played.
    pub fn performance(&self, side: shakmaty::Color) -> super::Performance {
        *self.summary.sides.get(side)
    }
}
