//! The moves that a person is likely to make in one position, and what each gives away.

use crate::{
    chess::{Game, Move},
    eval::Score,
    hint::Hint,
    search::{Control, Depth, Limits, RootMove, Searcher},
};

/// Up to so many moves are searched, from this probability on.
const LIKELY: (usize, f64) = (6, 0.025);
/// Scores are first looked for within this many centipawns of the last.
const WINDOW: i32 = 40;
/// A mate counts as so many centipawns.
const MAX_CENTIPAWNS: i32 = 4000;
/// What the moves that were not searched are taken to give away.
const OTHER_LOSS: i32 = 60;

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
    /// The centipawns that the best of them leads to, unless there was only one.
    pub(super) best: Option<i32>,
}

impl Replies {
    /// Those of the `forecast`, and some `others`, of which one should be the best. They are deepened together.
    pub(super) fn search(
        searcher: &mut Searcher,
        (game, limits, control): (&Game, &Limits, &Control),
        forecast: &Hint,
        others: &[Move],
    ) -> Self {
        let is_wanted = |&(place, (mv, probability)): &(usize, (Move, f64))| {
            place < LIKELY.0 && probability >= LIKELY.1 || others.contains(&mv)
        };
        let wanted: Vec<_> = forecast.moves().enumerate().filter(is_wanted).map(|(_, found)| found).collect();
        let mut moves: Vec<_> = wanted.iter().map(|&(mv, _)| RootMove::new(mv)).collect();
        let mut scores = vec![Score::DRAW; moves.len()];
        let enough = if moves.len() > 1 { limits.soft_nodes.unwrap_or_default() } else { 0 };
        searcher.probe_with((game, limits, control), |probe| {
            for depth in (1..=Depth::MAX.0).map(Depth).take_while(|_| enough > 0) {
                scores = moves.iter_mut().map(|mv| probe.score(mv, depth, WINDOW)).collect::<Option<_>>()?;
                (probe.nodes() < enough).then_some(())?;
            }
            Some(())
        });
        let best = scores.iter().copied().max().map_or(0, centipawns);
        let reply = |((mv, probability), score)| Reply { mv, probability, loss: best - centipawns(score) };
        Self { moves: wanted.into_iter().zip(scores).map(reply).collect(), best: (enough > 0).then_some(best) }
    }

    /// The probability and loss of each, and last those of all the other moves together.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = (f64, i32)> + Clone {
        let rest = 1.0 - self.moves.iter().map(|reply| reply.probability).sum::<f64>();
        self.moves.iter().map(|reply| (reply.probability, reply.loss)).chain([(rest.max(0.0), OTHER_LOSS)])
    }
}

pub(super) fn centipawns(score: Score) -> i32 {
    score.raw().clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS)
}
