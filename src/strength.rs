//! At what rating some moves were played.
//!
//! The hint net says how likely the moves are at each of a few ratings. That is the evidence, and Bayes' rule does the rest.

use std::array;

use shakmaty::ByColor;

use crate::{
    chess::Game,
    hint::{Conditions, HintModel, Mover, Persona, Situation},
    rating::{Pool, Rating},
};

// All ratings here are on the scale of Lichess blitz.
/// The net is asked about every so many points, and the rest is interpolated.
const ASKED: (f64, usize) = (300.0, 9);
const LOWEST: f64 = 600.0;
const STEP: f64 = 20.0;
const STEPS: usize = (ASKED.0 / STEP) as usize * (ASKED.1 - 1) + 1;
/// A game's moves are not independent, so they count for this much less.
const TEMPER: f64 = 0.6;
/// No move makes one rating more than e to this power as likely as another.
const MOST_TELLING: f64 = 4.0;
/// Of a longer game, the rest is passed over.
const MAX_PLIES: usize = 400;
/// Most opponents are matched to within about so many points, but this share could be anybody.
const MATCHING: (f64, f64) = (150.0, 0.1);
/// The mean and spread of the ratings that are expected before any move is seen.
const PRIOR: (f64, f64) = (1700.0, 700.0);
/// However many games there are, a player's style misleads by about so many points.
const STYLE: f64 = 100.0;
/// The share of true ratings that lie below an interval, and the share above.
const TAIL: f64 = 0.1;

/// A rating that was told from moves. Four times in five, the true one lies from `low` to `high`. It displays as
/// `1540 (1290 to 1790)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display, serde::Serialize)]
#[display("{rating} ({low} to {high})")]
#[expect(missing_docs, reason = "the type's docs say it all")]
pub struct Estimate {
    pub rating: u16,
    pub low: u16,
    pub high: u16,
    /// That of all three.
    pub pool: Option<Pool>,
}

/// What some moves say of their player's rating: the logarithm of their likelihood, at each step.
#[derive(Clone, Debug)]
pub(crate) struct Evidence([f64; STEPS]);

/// A game, with all that is known of it but its ratings.
pub(crate) struct UnratedGame<'a> {
    pub(crate) game: &'a Game,
    pub(crate) pool: Option<Pool>,
    pub(crate) year: Option<u16>,
    /// After so many plies.
    pub(crate) conditions: &'a dyn Fn(usize) -> Conditions,
}

impl UnratedGame<'_> {
    /// For each side that made a choice. An opponent's moves count too, as most people are paired with their equals.
    /// The embedded net stands in for a `model` that knows no ratings, or only one player.
    pub(crate) fn evidence(&self, model: &HintModel) -> ByColor<Option<Evidence>> {
        let can_tell = model.knows_ratings() && model.profile().is_none();
        let model = if can_tell { model } else { &HintModel::board() };
        let own = self.likelihoods(model).map(|asked| asked.map(Evidence::between));
        ByColor::new_with(|side| {
            let opponents = own.get(!side).as_ref().map(|evidence| evidence.blurred(MATCHING.0, MATCHING.1));
            own.get(side).clone().map(|evidence| opponents.iter().fold(evidence, Evidence::and))
        })
    }

    fn likelihoods(&self, model: &HintModel) -> ByColor<Option<[f64; ASKED.1]>> {
        let movers: [_; ASKED.1] = array::from_fn(|index| {
            let rating = in_pool(LOWEST + ASKED.0 * index as f64, self.pool);
            Mover::Known(Persona { year: self.year, ..Mover::persona_at(Rating::new(rating, self.pool)) })
        });
        let (mut situation, mut sums) = (Situation::bare(self.game.start()), ByColor::default());
        for (ply, &played) in self.game.moves().iter().enumerate().take(MAX_PLIES) {
            if situation.position.legal_moves().len() > 1 {
                let conditions = (self.conditions)(ply).or_pace(self.pool.and_then(Conditions::usual_pace));
                let situation = situation.under(Conditions { lead: 0, ..conditions });
                let logs = movers.map(|mover| model.hint_for(&situation, mover).probability_of(played).ln());
                let least = logs.iter().copied().fold(f64::MIN, f64::max) - MOST_TELLING;
                let sums: &mut Option<[f64; ASKED.1]> = sums.get_mut(situation.position.turn());
                sums.get_or_insert_default()
                    .iter_mut()
                    .zip(logs)
                    .for_each(|(sum, log)| *sum += TEMPER * log.max(least));
            }
            situation.play(played);
        }
        sums
    }
}

impl Evidence {
    /// A smooth curve through those at the ratings that were `asked` about.
    fn between(asked: [f64; ASKED.1]) -> Self {
        let last = ASKED.1 - 1;
        let slope = |index: usize| {
            let (before, after) = (index.saturating_sub(1), last.min(index + 1));
            (asked[after] - asked[before]) / (after - before) as f64
        };
        Self(array::from_fn(|step| {
            let place = step as f64 * STEP / ASKED.0;
            let index = (place as usize).min(last - 1);
            let (part, rise) = (place - index as f64, asked[index + 1] - asked[index]);
            let bend = (1.0 - part) * (slope(index) - rise) + part * (rise - slope(index + 1));
            asked[index] + part * rise + part * (1.0 - part) * bend
        }))
    }

    pub(crate) fn and(self, other: &Self) -> Self {
        Self(array::from_fn(|step| self.0[step] + other.0[step]))
    }

    /// With the highest at 1.
    fn weights(&self) -> [f64; STEPS] {
        let highest = self.0.iter().copied().fold(f64::MIN, f64::max);
        self.0.map(|log| (log - highest).exp())
    }

    /// What it says of a rating that is about `spread` points from its own, or in this share of cases is `unrelated`.
    fn blurred(&self, spread: f64, unrelated: f64) -> Self {
        let weights = self.weights();
        let mean = weights.iter().sum::<f64>() / STEPS as f64;
        let bell: [f64; STEPS] = array::from_fn(|steps| (-0.5 * (steps as f64 * STEP / spread).powi(2)).exp());
        Self(array::from_fn(|step| {
            let nearness = || (0..STEPS).map(|other| bell[step.abs_diff(other)]);
            let near = nearness().zip(weights).map(|(nearness, weight)| nearness * weight).sum::<f64>()
                / nearness().sum::<f64>();
            ((1.0 - unrelated) * near + unrelated * mean).max(f64::MIN_POSITIVE).ln()
        }))
    }

    /// What the sum of one player's games says.
    pub(crate) fn of_player(&self) -> Self {
        self.blurred(STYLE, 0.0)
    }

    pub(crate) fn estimate(&self, pool: Option<Pool>) -> Estimate {
        let points = |step: usize| LOWEST + STEP * step as f64;
        let prior = Self(array::from_fn(|step| -0.5 * ((points(step) - PRIOR.0) / PRIOR.1).powi(2)));
        let mut running = prior.and(self).weights();
        (1..STEPS).for_each(|step| running[step] += running[step - 1]);
        let quantile = |share: f64| {
            let step = running.partition_point(|&sum| sum < share * running[STEPS - 1]);
            (in_pool(points(step), pool) + 5) / 10 * 10
        };
        Estimate { rating: quantile(0.5), low: quantile(TAIL), high: quantile(1.0 - TAIL), pool }
    }
}

fn in_pool(points: f64, pool: Option<Pool>) -> u16 {
    let rating = Rating::from(points as u16);
    pool.map_or(rating, |pool| rating.in_pool(pool)).points
}
