//! Going over a finished game, move by move.

use std::ops::ControlFlow;

use super::{ReviewedMove, Summary, reviewed_move::MoveReviewer, timeline::Timeline};
use crate::{
    chess::Move,
    eval::Score,
    forecast::Nets,
    games::{GameRecord, RatingSource},
    hint::{Hint, Mover, Situation},
    pgn::erase_reviews,
    search::Limits,
};

/// The judge's usual budget.
pub(crate) const REVIEW_NODES: u64 = 200_000;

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

impl Review {
    /// `on_move` is told how many moves are done. `None` if it breaks.
    pub(crate) fn of(
        nets: &Nets,
        mut record: GameRecord,
        budget: &Limits,
        ratings: RatingSource,
        mut on_move: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Option<Self> {
        let (timeline, mut reviewer) = (Timeline::of(&record.game), MoveReviewer::new(nets, budget));
        let (mut positions, mut moves) = (Vec::new(), Vec::new());
        for ply in 0..=record.game.moves().len() {
            let (game, played) = (timeline.at(ply), record.game.moves().get(ply));
            let (judged, claim) = timeline.to_judge(ply);
            let rating = ratings.rating(&record, game.turn());
            let hint = nets.hint.hint_for(&Situation::of(&game), Mover::rated(rating));
            let best = reviewer.judge.best(&judged);
            let score = match &best {
                None if game.position().in_check() => Score::mated_at(0),
                Some((line, _)) if claim.is_none() || played.is_some() && line.score > Score::DRAW => line.score,
                _ => Score::DRAW,
            };
            if let Some((best, &played)) = best.as_ref().zip(played) {
                moves.push(reviewer.review(&judged, best, played, &hint, rating, claim));
                on_move(ply + 1).continue_value()?;
            }
            let (white_score, best) = (game.turn().fold_wb(score, -score), best.map(|(line, _)| line.moves[0]));
            positions.push(ReviewedPosition { hint, score, white_score, best });
        }
        record.tree.nodes.iter_mut().for_each(erase_reviews);
        let white_scores: Vec<_> = positions.iter().map(|position| position.white_score).collect();
        Some(Self { summary: Summary::of(&record.game, &moves, &white_scores), record, timeline, positions, moves })
    }

    /// How well that side played.
    pub fn performance(&self, side: shakmaty::Color) -> super::Performance {
        *self.summary.sides.get(side)
    }
}
