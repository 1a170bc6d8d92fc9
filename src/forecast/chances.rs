//! Who will win, between people.

use super::{
    SmallNet, Target,
    overview::Overview,
    small_net::softmax,
    units::{MAX_CENTIPAWNS, flag, joined},
};
use crate::{chess::Ending, pgn::Outcome};

/// How a game between people will end, for the side to move. They sum to 1.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Chances {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
}

impl Chances {
    pub(super) fn new(net: &SmallNet, overview: &Overview) -> Self {
        let by_half_points = softmax(&net.logits(&inputs(overview)));
        Self { win: by_half_points[2], draw: by_half_points[1], loss: by_half_points[0] }
    }

    /// Of a game that is over, in which the side to move cannot have won.
    pub(crate) fn at(ending: Ending) -> Self {
        let draw = f64::from(Outcome::from(ending) == Outcome::Draw);
        Self { win: 0.0, draw, loss: 1.0 - draw }
    }

    /// The share of a point to expect.
    pub fn points(self) -> f64 {
        self.win + self.draw / 2.0
    }

    /// The opponent's.
    #[must_use]
    pub fn turned(self) -> Self {
        Self { win: self.loss, loss: self.win, ..self }
    }

    /// The win, draw and loss as whole numbers that add up to `whole`.
    pub(crate) fn out_of(self, whole: u32) -> [u32; 3] {
        let [win, not_lost] =
            [self.win, self.win + self.draw].map(|share| ((share * f64::from(whole)).round() as u32).min(whole));
        [win, not_lost - win, whole - not_lost]
    }
}

pub(super) fn inputs(overview: &Overview) -> [f32; Target::Outcome.inputs()] {
    let (score, strength) = (f32::from(overview.score), overview.strength_input());
    let sum = |counts: [u8; 2]| f32::from(counts[0]) + f32::from(counts[1]);
    let own = [
        (score / 100.0).tanh(),
        (score / 300.0).tanh(),
        2.0 * (score / 1000.0).tanh(),
        flag(score.abs() > MAX_CENTIPAWNS).copysign(score),
        (-score.abs() / 30.0).exp(),
        strength,
        (strength - 0.7).max(0.0),
        strength * (score / 300.0).tanh(),
        overview.material_lead(),
        sum(overview.pieces) / 32.0 - 1.0,
        (f32::from(overview.pawns[0]) / 2.0).tanh(),
        (f32::from(overview.pawns[1]) / 2.0).tanh(),
        f32::from(overview.ply.min(160)) / 60.0 - 1.0,
        f32::from(overview.halfmoves) / 30.0,
        flag(overview.conditions().increment > 0.0),
    ];
    joined(&[&own, &overview.condition_inputs()])
}
