//! The judge's word on a move, and what there is to learn from a mistake.

use serde::Serialize;

use super::position::{Evaluation, Frame, MoveView, PositionView};
use crate::{
    chess::Game,
    coach::{Comparison, Severity},
    render::english::verdict as words,
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Verdict {
    r#move: MoveView,
    severity: Option<Severity>,
    misses_mate: bool,
    remark: String,
    /// The same without giving the better move away.
    veiled: String,
    evaluation: Evaluation,
    /// The move, and best play after it.
    line: Vec<Frame>,
}

impl Verdict {
    pub(crate) fn new(game: &Game, comparison @ Comparison { played, .. }: &Comparison) -> Self {
        Self {
            r#move: MoveView::new(game, played.moves[0]),
            severity: comparison.severity(),
            misses_mate: comparison.misses_mate(),
            remark: words::on_move(game, comparison),
            veiled: words::veiled(game, comparison),
            evaluation: Evaluation::new(played.score.for_white(game.turn())),
            line: Frame::along(game, &played.moves),
        }
    }
}

/// The position before a mistake, with every move that the judge has seen in it.
#[derive(Serialize)]
pub(crate) struct Lesson {
    position: PositionView,
    played: Verdict,
    better: Verdict,
    others: Vec<Verdict>,
}

impl Lesson {
    pub(crate) fn new(game: &Game, mistake: &Comparison, others: &[Comparison]) -> Self {
        Self {
            position: PositionView::of(game),
            played: Verdict::new(game, mistake),
            better: Verdict::new(game, &mistake.of_best()),
            others: others.iter().map(|other| Verdict::new(game, other)).collect(),
        }
    }
}
