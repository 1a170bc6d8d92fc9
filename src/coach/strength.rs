//! Playing like a weaker human: looking less far, and trusting first impressions.
//!
//! Each move's first impression is its log-probability under the hint, plus Gumbel noise. Taking the highest would be
//! drawing from the hint. Instead it becomes a bias, so that a short search can still outweigh it.

use fastrand::Rng;

use crate::{
    chess::Move,
    hint::{BIT, Hint, log2},
};

/// A rating, on the scale that `docs/measurements.md` describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Elo(u16);

/// How a player of one rating chooses.
#[derive(Clone, Copy)]
struct Level {
    elo: i64,
    nodes: i64,
    /// What it is worth, in centipawns, for a move to look twice as natural.
    trust: i64,
    /// The noise in first impressions, in hundredths. 100 draws from the hint as it is.
    temperature: i64,
}

/// Ratings between these are interpolated.
const LEVELS: [Level; 5] = [
    Level { elo: 1200, nodes: 1, trust: 350, temperature: 112 },
    Level { elo: 1600, nodes: 90, trust: 140, temperature: 95 },
    Level { elo: 2000, nodes: 2500, trust: 18, temperature: 60 },
    Level { elo: 2400, nodes: 14_000, trust: 7, temperature: 50 },
    Level { elo: 2800, nodes: 70_000, trust: 3, temperature: 50 },
];

impl Elo {
    pub(crate) const MIN: u16 = 1200;
    pub(crate) const MAX: u16 = 2800;

    pub(crate) fn new(rating: u16) -> Self {
        Self(rating.clamp(Self::MIN, Self::MAX))
    }

    pub(crate) fn rating(self) -> u16 {
        self.0
    }

    pub(super) fn nodes(self) -> u64 {
        self.interpolate(|level| level.nodes) as u64
    }

    /// A bias for each move: zero for the one that first catches the eye, and less for the others.
    pub(super) fn impressions(self, hint: &Hint, rng: &mut Rng) -> Vec<(Move, i32)> {
        let (trust, temperature) = (self.interpolate(|level| level.trust), self.interpolate(|level| level.temperature));
        let impress = |&(legal, weight): &(Move, u64)| (legal, log2(weight) + gumbel(rng) * temperature / 100);
        let impressions: Vec<_> = hint.weighted_moves().iter().map(impress).collect();
        let best = impressions.iter().map(|&(_, impression)| impression).max().unwrap_or(0);
        impressions.into_iter().map(|(legal, impression)| (legal, ((impression - best) * trust / BIT) as i32)).collect()
    }

    fn interpolate(self, field: fn(&Level) -> i64) -> i64 {
        let elo = i64::from(self.0);
        let upper = LEVELS.iter().position(|level| level.elo >= elo).unwrap_or(0).max(1);
        let (low, high) = (&LEVELS[upper - 1], &LEVELS[upper]);
        field(low) + (field(high) - field(low)) * (elo - low.elo) / (high.elo - low.elo)
    }
}

/// `-log(-log(uniform))`, up to a constant.
fn gumbel(rng: &mut Rng) -> i64 {
    -log2((32 * BIT - log2(rng.u64(1..1 << 32))) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{chess::Game, hint::HintModel};

    #[test]
    fn a_higher_rating_looks_further_and_trusts_its_first_impression_less() {
        let ladder = || (Elo::MIN..=Elo::MAX).step_by(50).map(Elo::new);
        assert!(ladder().map(Elo::nodes).is_sorted_by(|lower, higher| lower < higher));
        assert!(ladder().map(|elo| elo.interpolate(|level| level.trust)).is_sorted_by(|lower, higher| lower >= higher));
    }

    #[test]
    fn at_a_temperature_of_one_first_impressions_follow_the_hint() {
        let (hint, mut rng) = (HintModel::board().hint(&Game::new()), Rng::with_seed(1));
        let likeliest = hint.weighted_moves()[0].0;
        let draws = (0..2000).filter(|_| {
            let impression = |&&(_, weight): &&(Move, u64)| log2(weight) + gumbel(&mut rng);
            hint.weighted_moves().iter().max_by_key(impression).is_some_and(|&(drawn, _)| drawn == likeliest)
        });
        assert!((draws.count() as f64 / 2000.0 - hint.probability_of(likeliest)).abs() < 0.04);
    }
}
