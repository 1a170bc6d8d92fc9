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
        let trust = self.interpolate(|level| level.trust);
        let temperature = self.interpolate(|level| level.temperature);
        let impress = |&(mv, weight): &(Move, u64)| (mv, log2(weight) + gumbel(rng) * temperature / 100);
        let impressions: Vec<_> = hint.weighted_moves().iter().map(impress).collect();
        let best = impressions.iter().map(|&(_, impression)| impression).max().unwrap_or(0);
        impressions.into_iter().map(|(mv, impression)| (mv, ((impression - best) * trust / BIT) as i32)).collect()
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
    fn first_impressions_are_draws_from_the_hint_at_the_levels_temperature() {
        const DRAWS: u32 = 4000;
        let hint = HintModel::board().hint(&Game::new());
        let mut rng = Rng::with_seed(1);
        for level in [LEVELS[0], LEVELS[2]] {
            // The move that first catches the eye is the one with no handicap. Rounding may spare a second.
            let elo = Elo::new(level.elo as u16);
            let mut draw = || {
                let favourites: Vec<_> =
                    elo.impressions(&hint, &mut rng).into_iter().filter(|&(_, bias)| bias == 0).collect();
                rng.choice(favourites).unwrap().0
            };
            let draws: Vec<Move> = (0..DRAWS).map(|_| draw()).collect();
            let tempered = |mv| hint.probability_of(mv).powf(100.0 / level.temperature as f64);
            let total: f64 = hint.weighted_moves().iter().map(|&(mv, _)| tempered(mv)).sum();
            for &(mv, _) in hint.weighted_moves() {
                let share = draws.iter().filter(|&&drawn| drawn == mv).count() as f64 / f64::from(DRAWS);
                assert!((share - tempered(mv) / total).abs() < 0.025, "{mv:?} at {}: {share}", level.elo);
            }
        }
    }
}
