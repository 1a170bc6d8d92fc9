//! The moves that a person is likely to make in one position, and what each gives away.

use crate::{
    chess::{Game, Move},
    eval::Score,
    hint::Hint,
    search::{Control, Depth, Limits, RootMove, Searcher},
};

/// Up to so many moves are searched, from this probability on.
const LIKELY: (usize, f64) = (6, 0.03);
/// No move's search is more plies behind than this.
const MAX_LAG: f64 = 4.0;
/// Scores are first looked for within this many centipawns of the last.
const WINDOW: i32 = 80;
/// A mate counts as so many centipawns.
const MAX_CENTIPAWNS: i32 = 4000;
/// A hint does not calculate. A move that gives away so many centipawns is played half as often as it says, from this rating on. A weaker player notices less.
const HALVING_LOSS: (f64, f64) = (100.0, 1900.0);

#[derive(Clone, Copy)]
pub(crate) struct Reply {
    pub(crate) mv: Move,
    pub(crate) probability: f64,
    /// In centipawns, beside the best of those that were searched.
    pub(crate) loss: i32,
}

#[derive(Clone, Default)]
pub(crate) struct Replies {
    /// The likeliest first.
    pub(crate) moves: Vec<Reply>,
    /// What a typical one of the other moves gives away.
    pub(super) other_loss: i32,
    /// The centipawns that the best of them leads to, unless there was only one.
    pub(super) best: Option<i32>,
}

impl Replies {
    /// The likely moves of the `forecast`, and some `others`. They are deepened together, each a ply less for every halving of its probability.
    pub(super) fn search(
        searcher: &mut Searcher,
        (game, limits, control): (&Game, &Limits, &Control),
        forecast: &Hint,
        others: &[Move],
    ) -> Self {
        let [named, rest] = forecast.split(LIKELY, |mv| others.contains(&mv));
        let lag = |probability: f64| (-probability.log2() - 1.0).clamp(0.0, MAX_LAG) as i32;
        let mut moves: Vec<_> = named
            .iter()
            .copied()
            .chain(median(&rest))
            .map(|(mv, probability)| (RootMove::new(mv), lag(probability)))
            .collect();
        let mut scores = vec![0; moves.len()];
        let enough = if moves.len() > 1 { limits.soft_nodes.unwrap_or_default() } else { 0 };
        searcher.probe_with((game, limits, control), |probe| {
            for depth in (1..=Depth::MAX.0).take_while(|_| enough > 0) {
                let score = |(mv, lag): &mut (RootMove, i32)| {
                    probe.score(mv, Depth((depth - *lag).max(1)), WINDOW).map(centipawns)
                };
                scores = moves.iter_mut().map(score).collect::<Option<_>>()?;
                (probe.nodes() < enough).then_some(())?;
            }
            Some(())
        });
        let best = scores.iter().copied().max().unwrap_or_default();
        let reply = |((mv, probability), score)| Reply { mv, probability, loss: best - score };
        Self {
            other_loss: scores.get(named.len()).map_or(0, |score| best - score),
            moves: named.into_iter().zip(scores).map(reply).collect(),
            best: (enough > 0).then_some(best),
        }
    }

    /// Makes a hint's probabilities more like a forecast's, now that the losses are known.
    pub(super) fn discount_losses(&mut self, strength: u16) {
        let power = (f64::from(strength) / HALVING_LOSS.1).powi(2).min(1.0);
        let weighed = self.weighed(|loss| (1.0 + f64::from(loss) / HALVING_LOSS.0).powf(-power));
        for (reply, probability) in self.moves.iter_mut().zip(weighed) {
            reply.probability = probability;
        }
    }

    /// The probabilities of the [`Self::outcomes`], if each is made likelier by the `factor` for its loss.
    pub(super) fn weighed(&self, factor: impl Fn(i32) -> f64) -> Vec<f64> {
        let weights = self.outcomes().map(|(probability, loss)| probability * factor(loss));
        let total: f64 = weights.clone().sum();
        weights.map(|weight| weight / total).collect()
    }

    /// The probability and loss of each, and last those of all the other moves together.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = (f64, i32)> + Clone {
        let rest = 1.0 - self.moves.iter().map(|reply| reply.probability).sum::<f64>();
        self.moves.iter().map(|reply| (reply.probability, reply.loss)).chain([(rest.max(0.0), self.other_loss)])
    }
}

/// The move that stands for all these `moves`, with the probability of all. They must be in the order of their own.
fn median(moves: &[(Move, f64)]) -> Option<(Move, f64)> {
    let (total, mut passed) = (moves.iter().map(|&(_, probability)| probability).sum::<f64>(), 0.0);
    let is_halfway = |&&(_, probability): &&(Move, f64)| {
        passed += probability;
        2.0 * passed >= total
    };
    moves.iter().find(is_halfway).map(|&(mv, _)| (mv, total))
}

pub(super) fn centipawns(score: Score) -> i32 {
    score.raw().clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS)
}
