//! Labels in the text format of the bullet trainer.

use crate::labels::Label;

/// `FEN | score | result`, both for White. The format needs a result, so a label that has none is left out.
pub(crate) fn line(label: &Label) -> Option<String> {
    let board = label.board();
    let (turn, centipawns, points) = (label.turn(), label.centipawns(), label.points()?);
    let (centipawns, points) = turn.fold_wb((centipawns, points), (-centipawns, 1.0 - points));
    Some(format!("{board} {} - - 0 1 | {centipawns} | {points:.1}\n", turn.char()))
}
