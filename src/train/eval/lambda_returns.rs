//! Targets that look ahead in the game: the λ-return of temporal-difference learning.
//!
//! The later scores of a game come from searches that started further down the line, so they see what a shallow label
//! cannot, and at no cost. They are also far less noisy than the result alone.

use std::io;

use crate::{labels::Label, train::Dataset};

/// A score of this many centipawns is taken for an expected result of 73%.
pub(super) const CENTIPAWNS_PER_LOGIT: f32 = 180.0;

pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub(super) fn expected_points(label: &Label) -> f32 {
    sigmoid(f32::from(label.centipawns()) / CENTIPAWNS_PER_LOGIT)
}

/// Labels whose scores are blended with those that follow in the same game, and at its end with the result.
pub(crate) struct LambdaReturns<D> {
    pub(crate) labels: D,
    /// How much of each score is that of the rest of the game.
    pub(crate) lambda: f32,
}

impl<D: Dataset<Sample = Label>> Dataset for LambdaReturns<D> {
    type Sample = Label;

    fn block_sizes(&self) -> &[u32] {
        self.labels.block_sizes()
    }

    fn read_block(&mut self, index: usize, labels: &mut Vec<Label>) -> io::Result<()> {
        let start = labels.len();
        self.labels.read_block(index, labels)?;
        blend(&mut labels[start..], self.lambda);
        Ok(())
    }
}

pub(super) fn blend(labels: &mut [Label], lambda: f32) {
    let mut next = None;
    for label in labels.iter_mut().rev() {
        let own = expected_points(label);
        let later = if label.game_goes_on() {
            next.map(|(turn, points)| if turn == label.turn() { points } else { 1.0 - points })
        } else {
            // A label with no move is too old to say where its game ends.
            label.played().and(label.points())
        };
        let points = later.map_or(own, |later| own + lambda * (later - own)).clamp(1e-6, 1.0 - 1e-6);
        label.set_centipawns(((points / (1.0 - points)).ln() * CENTIPAWNS_PER_LOGIT).round() as i16);
        next = Some((label.turn(), points));
    }
}
