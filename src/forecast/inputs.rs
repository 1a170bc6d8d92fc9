//! A survey as the second stage's inputs, for both training and play. Their order is part of the model format.

use std::f32::consts::LN_2;

use arrayvec::ArrayVec;

use super::{
    Target,
    overview::{CONDITION_INPUTS, Trait},
    survey::{Candidate, MAX_CANDIDATES, MAX_DEPTH, Survey},
    units::{UNASKED, UNSEARCHED, bits, flag, joined, probability, squash},
};

const SHARED: usize = 14;
const PRIOR: usize = 4;
const SEARCH: usize = 20;
const REPLIES: usize = 7;
const LOOKS: usize = Trait::COUNT + 7;
const OWN: usize = SEARCH + REPLIES + LOOKS;
const OVERVIEW: usize = CONDITION_INPUTS + 4;
const ODD_BITS: f32 = 8.0;
const PIECE_CENTIPAWNS: f32 = 250.0;

/// One of the things that may be played: a candidate, or any of the other moves.
pub(crate) struct Row {
    /// Under the hint. The second stage's output is added to it.
    pub(crate) log_probability: f32,
    pub(crate) inputs: [f32; Target::Moves.inputs()],
}

/// The search's findings, depth by depth.
struct ScoresByDepth {
    /// The best score at each depth at which moves were compared.
    best: ArrayVec<f32, MAX_DEPTH>,
    /// How far each candidate is behind that. A depth that passed it over repeats the one before.
    losses: ArrayVec<[f32; MAX_DEPTH], MAX_CANDIDATES>,
}

impl Survey {
    /// A row for each candidate, and then one for the other moves, if there are any.
    pub(crate) fn rows(&self) -> ArrayVec<Row, { MAX_CANDIDATES + 1 }> {
        let by_depth = ScoresByDepth::of(self.candidates());
        let shared = self.shared_inputs(&by_depth);
        let overview = self.overview_inputs(&by_depth);
        let row = |index: usize, surprise: u16, own: Option<([f32; OWN], [f32; 2])>| {
            let prior = self.prior_inputs(surprise, own.is_none());
            let (own, standing) = own.unwrap_or(([0.0; OWN], [0.0; 2]));
            let views = self.other_views[index].map(|other| ((bits(other) - bits(surprise)) / 2.0).clamp(-3.0, 3.0));
            let later =
                if self.overview.is_blank() { [0.0; OVERVIEW + 4] } else { joined(&[&overview, &views, &standing]) };
            Row { log_probability: -LN_2 * bits(surprise), inputs: joined(&[&shared, &prior, &own, &later]) }
        };
        let candidates = self.candidates().iter().enumerate().map(|(index, candidate)| {
            let search = by_depth.search_inputs(index, candidate);
            let own = joined(&[&search, &by_depth.reply_inputs(index, candidate), &look_inputs(candidate)]);
            row(index, candidate.surprise, Some((own, by_depth.standing_inputs(index))))
        });
        candidates.chain((self.rest != UNASKED).then(|| row(self.count.into(), self.rest, None))).collect()
    }

    fn overview_inputs(&self, by_depth: &ScoresByDepth) -> [f32; OVERVIEW] {
        let overview = &self.overview;
        let own = [
            2.0 * (-f32::from(overview.ply) / 12.0).exp(),
            overview.last_surprise_input() * self.weight_of_surprise(by_depth),
            f32::from(overview.halfmoves.min(30)) / 15.0,
            overview.material_lead(),
        ];
        joined(&[&overview.condition_inputs(), &own])
    }

    /// In masters' games, an odd move that leaves a piece to be taken is mostly an error of the record, and so the piece is not
    /// taken. That must not pass for their play, so there the surprise counts the less, the stronger the player.
    fn weight_of_surprise(&self, by_depth: &ScoresByDepth) -> f32 {
        let is_odd = bits(self.overview.last_surprise) >= ODD_BITS;
        let loses_a_piece = |losses: &[f32; MAX_DEPTH]| losses[0].min(losses[by_depth.last()]) >= PIECE_CENTIPAWNS;
        if is_odd && by_depth.losses.iter().any(loses_a_piece) {
            ((2400.0 - f32::from(self.strength)) / 1200.0).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    fn least_surprise(&self) -> u16 {
        self.candidates().iter().map(|candidate| candidate.surprise).min().unwrap_or(0)
    }

    fn shared_inputs(&self, by_depth: &ScoresByDepth) -> [f32; SHARED] {
        let best = by_depth.best[by_depth.last()];
        let losses = || by_depth.losses.iter().map(|losses| losses[by_depth.last()]).zip(self.candidates());
        let good = losses().filter(|&(loss, _)| loss <= 20.0).map(|(_, candidate)| probability(candidate.surprise));
        let best_surprise =
            losses().min_by(|one, other| one.0.total_cmp(&other.0)).map_or(0, |(_, best)| best.surprise);
        let strength = (f32::from(self.strength) - 2000.0) / 600.0;
        [
            strength,
            (strength - 0.7).max(0.0),
            (by_depth.best.len() as f32).ln() - 1.5,
            2.0 * expectation(best) - 1.0,
            squash(best.abs()),
            flag(best == 0.0),
            squash(best - f32::from(self.static_eval)),
            squash(best - by_depth.best[0]),
            bits(self.entropy) / 2.0,
            probability(self.least_surprise()),
            good.sum(),
            bits(best_surprise) / 4.0,
            f32::from(self.pieces) / 16.0 - 1.0,
            flag(self.in_check != 0),
        ]
    }

    fn prior_inputs(&self, surprise: u16, is_rest: bool) -> [f32; PRIOR] {
        [
            flag(is_rest),
            bits(surprise) / 4.0,
            probability(surprise),
            (bits(surprise) - bits(self.least_surprise())) / 4.0,
        ]
    }
}

impl ScoresByDepth {
    fn of(candidates: &[Candidate]) -> Self {
        let at = |depth: usize| {
            candidates.iter().map(move |candidate| candidate.scores[depth]).filter(|&score| score != UNSEARCHED)
        };
        // One score alone compares nothing.
        let depths = (0..MAX_DEPTH).rfind(|&depth| at(depth).count() > 1).map_or(1, |last| last + 1);
        let best: ArrayVec<f32, MAX_DEPTH> = (0..depths).map(|depth| at(depth).max().unwrap_or(0).into()).collect();
        let losses_of = |candidate: &Candidate| {
            let loss = |depth: usize| {
                Some(best[depth] - f32::from(candidate.scores[depth])).filter(|_| candidate.scores[depth] != UNSEARCHED)
            };
            let mut known = (0..depths).find_map(loss).unwrap_or(0.0);
            std::array::from_fn(|depth| {
                known = loss(depth.min(depths - 1)).unwrap_or(known);
                known
            })
        };
        Self { losses: candidates.iter().map(losses_of).collect(), best }
    }

    fn last(&self) -> usize {
        self.best.len() - 1
    }

    fn search_inputs(&self, index: usize, candidate: &Candidate) -> [f32; SEARCH] {
        let last = self.last();
        let losses = &self.losses[index];
        let rivals = self.losses.iter().enumerate().filter(|&(other, _)| other != index);
        let lead = |depth: usize| rivals.clone().map(|(_, losses)| losses[depth]).reduce(f32::min).unwrap_or(0.0);
        let points_lost =
            |depth: usize| 5.0 * (expectation(self.best[depth]) - expectation(self.best[depth] - losses[depth]));
        let mean = |first: usize, value: fn(f32) -> f32| {
            losses[first..=last].iter().map(|&loss| value(loss)).sum::<f32>() / (last + 1 - first) as f32
        };
        let unsearched = |scores: &mut dyn Iterator<Item = &i16>| {
            scores.take_while(|&&score| score == UNSEARCHED).count() as f32 / 4.0
        };
        [
            squash(losses[0]),
            squash(losses[1]),
            squash(losses[2]),
            squash(losses[3]),
            squash(losses[5]),
            squash(losses[last.saturating_sub(2)]),
            squash(losses[last.saturating_sub(1)]),
            squash(losses[last]),
            mean(last / 2, squash),
            mean(0, |loss| flag(loss == 0.0)),
            squash(losses.iter().copied().fold(f32::MAX, f32::min)),
            points_lost(0),
            points_lost(last),
            squash(lead(0)),
            squash(lead(last)),
            flag(losses[last] == 0.0),
            flag(losses[last] - self.best[last] == 0.0),
            flag(self.best[last] - losses[last] > 2000.0),
            unsearched(&mut candidate.scores[..=last].iter()),
            unsearched(&mut candidate.scores[..=last].iter().rev()),
        ]
    }

    /// Its own score, and its loss in pawns, which still counts where no point is at stake.
    fn standing_inputs(&self, index: usize) -> [f32; 2] {
        let loss = self.losses[index][self.last()];
        [squash(self.best[self.last()] - loss), (loss / 400.0).min(3.0)]
    }

    fn reply_inputs(&self, index: usize, candidate: &Candidate) -> [f32; REPLIES] {
        let known = |surprise, value: fn(u16) -> f32| if surprise == UNASKED { 0.0 } else { value(surprise) };
        let best = self.best[self.last()];
        let score = best - self.losses[index][self.last()];
        let hope = if candidate.hope == UNSEARCHED { score } else { candidate.hope.into() };
        [
            flag(candidate.likeliest_reply == UNASKED),
            known(candidate.likeliest_reply, probability),
            known(candidate.best_reply, bits) / 4.0,
            known(candidate.best_reply, probability),
            known(candidate.follow_up, bits) / 4.0,
            squash(hope - score),
            squash(hope - best),
        ]
    }
}

fn look_inputs(candidate: &Candidate) -> [f32; LOOKS] {
    std::array::from_fn(|index| match index.checked_sub(Trait::COUNT) {
        None => flag(candidate.traits >> index & 1 == 1),
        Some(role @ 0..6) => flag(usize::from(candidate.role) == role),
        Some(_) => squash(f32::from(candidate.material) / 10.0),
    })
}

fn expectation(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / 200.0).exp())
}
