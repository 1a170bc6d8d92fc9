//! How long a move takes.

use std::time::Duration;

use super::{
    SmallNet, Target,
    overview::{Glance, Overview, SLOWEST_PACE, Trait},
    small_net::softmax,
    units::{bits, flag, joined, probability, squash},
};

/// The net gives a probability to each span between two of these seconds. Lichess counts whole ones, so those lie within spans.
const EDGES: [f64; Target::Time.outputs() + 1] = [
    0.0, 0.5, 1.5, 2.5, 3.5, 4.5, 6.5, 8.5, 11.5, 15.5, 20.5, 27.5, 37.5, 50.5, 70.5, 100.5, 140.5, 200.5, 280.5,
    400.5, 560.5, 800.5, 1200.0,
];

/// The distribution of the time in which a move is played.
#[derive(Clone, Debug, PartialEq)]
pub struct ThinkingTime {
    /// For each span.
    probabilities: Vec<f64>,
    scale: f64,
    /// Nobody moves with a fallen flag.
    clock: f64,
}

impl ThinkingTime {
    /// `None` without a clock. It is so many times as long as usual as the `factor` says.
    pub(super) fn new(net: &SmallNet, overview: &Overview, glance: Glance, factor: f64) -> Option<Self> {
        let [clock, _] = overview.conditions().clocks?;
        let probabilities = softmax(&net.logits(&inputs(overview, glance)));
        Some(Self { probabilities, scale: factor * scale(overview), clock: clock.into() })
    }

    /// Half of such moves are played sooner.
    pub fn median(&self) -> Duration {
        self.quantile(0.5)
    }

    /// The time within which this `share` of them is played.
    pub fn quantile(&self, share: f64) -> Duration {
        let mut rest = share;
        let within = |(&probability, span): (&f64, &[f64])| {
            rest -= probability;
            (rest <= 0.0).then(|| span[1] + (span[1] - span[0]) * rest / probability)
        };
        let seconds = self.probabilities.iter().zip(EDGES.windows(2)).find_map(within);
        let seconds = self.scale * seconds.unwrap_or(EDGES[EDGES.len() - 1]);
        Duration::try_from_secs_f64(seconds.min(self.clock)).unwrap_or_default()
    }

    /// In seconds.
    pub(crate) fn mean(&self) -> f64 {
        let term = |(probability, span): (&f64, &[f64])| {
            probability * (self.scale * span[0].midpoint(span[1])).min(self.clock)
        };
        self.probabilities.iter().zip(EDGES.windows(2)).map(term).sum()
    }
}

/// In a game slower than any that the net knows, all takes so many times as long.
fn scale(overview: &Overview) -> f64 {
    overview.conditions().pace.map_or(1.0, |pace| (pace / SLOWEST_PACE).max(1.0).into())
}

/// The output that stands for so many `seconds`.
pub(super) fn span_of(overview: &Overview, seconds: f64) -> usize {
    EDGES[1..EDGES.len() - 1].partition_point(|&edge| edge <= seconds / scale(overview))
}

pub(super) fn inputs(overview: &Overview, glance: Glance) -> [f32; Target::Time.inputs()] {
    let overview = &overview.with_likely_pace();
    let (conditions, ply, score) = (overview.conditions(), f32::from(overview.ply), f32::from(overview.score));
    let clock = conditions.clocks.map_or(0.0, |[own, _]| own);
    let own = [
        overview.strength_input(),
        (clock / conditions.base().unwrap_or(clock).max(1.0)).min(1.5) - 0.5,
        2.0 * (-clock / 10.0).exp(),
        (1.0 + conditions.increment.min(60.0)).ln() / 2.0,
        2.0 * (-ply / 6.0).exp(),
        2.0 * (-ply / 25.0).exp(),
        ply.min(160.0) / 60.0 - 1.0,
        (f32::from(overview.pieces[0]) + f32::from(overview.pieces[1])) / 32.0 - 1.0,
        (score / 300.0).tanh(),
        squash(score.abs()) - 1.0,
        bits(overview.entropy) / 2.0 - 1.0,
        2.0 * probability(overview.least_surprise) - 1.0,
        2.0 * probability(glance.surprise) - 1.0,
        bits(glance.surprise).min(12.0) / 4.0,
        overview.last_surprise_input(),
        f32::from(overview.legal_moves.max(1)).ln() / 2.0 - 1.5,
        flag(overview.in_check != 0),
    ];
    let traits: [f32; Trait::OWN] = std::array::from_fn(|which| flag(glance.traits >> which & 1 == 1));
    let role: [f32; 5] = std::array::from_fn(|role| flag(usize::from(glance.role) == role + 1));
    joined(&[&own, &overview.condition_inputs(), &traits, &role])
}
