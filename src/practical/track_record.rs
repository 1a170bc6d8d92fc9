//! What the opponent's moves in this game say of them. Bayes' rule weighs a few kinds of player against each other.

use std::array;

use super::replies::Replies;
use crate::{
    chess::{Game, Key, Move},
    hint::Hint,
};

/// A person who plays as forecast, and two who are stronger. Each makes a move e times less often for every `1 / care` pawns that it
/// gives away, and loses this `share` of what the forecast would.
const PEOPLE: [Kind; 3] =
    [Kind { care: 0.0, share: 1.0 }, Kind { care: 0.6, share: 0.6 }, Kind { care: 2.5, share: 0.15 }];
/// The forecast does not fit the last kind, which is such as a weakened engine. It takes some care, and finds odd moves natural: their
/// probabilities are raised to this power.
const UNFORESEEN: (Kind, f64) = (Kind { care: 0.6, share: 0.0 }, 0.45);
const KINDS: usize = PEOPLE.len() + 1;
const PRIOR: [f64; KINDS] = [0.6, 0.12, 0.03, 0.25];
/// What is left of a move's weight after each further one. In the opening anybody's moves look human.
const FADE: f64 = 0.98;
/// No move makes a kind more than e to this power less likely than another, as it may be a slip of the hand.
const MOST_TELLING: f64 = 2.5;
/// A greater loss says no more, in centipawns.
const MAX_LOSS: i32 = 400;

struct Kind {
    care: f64,
    share: f64,
}

#[derive(Default)]
pub(crate) struct TrackRecord(Vec<SeenMove>);

struct SeenMove {
    /// The length of the game after it, and the position then.
    plies: usize,
    key: Key,
    log_likelihoods: [f64; KINDS],
}

/// How likely the opponent is to be of each kind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trust([f64; KINDS]);

impl TrackRecord {
    /// Forgets the moves that are not those of this `game`, and says whether its last is known.
    pub(super) fn is_up_to_date(&mut self, game: &Game) -> bool {
        let key_after = |plies: usize| game.keys().iter().copied().chain([game.position().key()]).nth(plies);
        let is_theirs = |seen: &SeenMove| seen.plies % 2 == game.moves().len() % 2;
        self.0.retain(|seen| is_theirs(seen) && key_after(seen.plies) == Some(seen.key));
        self.0.last().map_or(0, |seen| seen.plies) == game.moves().len()
    }

    /// The move `played` is the last of the `game`, and one of the `replies`.
    pub(super) fn add(&mut self, game: &Game, played: Move, forecast: &Hint, replies: &Replies) {
        let place = replies.moves.iter().position(|reply| reply.mv == played).unwrap_or(replies.moves.len());
        let flatten = |probability: f64| probability.powf(UNFORESEEN.1);
        let total: f64 = forecast.moves().map(|(_, probability)| flatten(probability)).sum();
        let mut flattened = replies.clone();
        flattened.moves.iter_mut().for_each(|reply| reply.probability = flatten(reply.probability) / total);
        let logs: [f64; KINDS] = array::from_fn(|kind| {
            let (supposed, replies) = PEOPLE.get(kind).map_or((&UNFORESEEN.0, &flattened), |person| (person, replies));
            supposed.probabilities(replies)[place].ln()
        });
        let least = logs.iter().copied().fold(f64::MIN, f64::max) - MOST_TELLING;
        let log_likelihoods = logs.map(|log| log.max(least));
        self.0.push(SeenMove { plies: game.moves().len(), key: game.position().key(), log_likelihoods });
    }

    pub(crate) fn trust(&self) -> Trust {
        let logs: [f64; KINDS] = array::from_fn(|kind| {
            PRIOR[kind].ln() + self.0.iter().fold(0.0, |sum, seen| FADE * sum + seen.log_likelihoods[kind])
        });
        let highest = logs.iter().copied().fold(f64::MIN, f64::max);
        let weights = logs.map(|log| (log - highest).exp());
        Trust(weights.map(|weight| weight / weights.iter().sum::<f64>()))
    }
}

impl Trust {
    /// In the forecast as it is.
    pub(crate) const FULL: Self = Self([1.0, 0.0, 0.0, 0.0]);

    /// The share of the forecast's errors to count on.
    pub(crate) fn share(self) -> f64 {
        PEOPLE.iter().zip(self.0).map(|(person, weight)| person.share * weight).sum()
    }

    /// For each of the [`Replies::outcomes`]. What they lack of 1 is the chance of a reply on which no hope is to be set.
    pub(super) fn probabilities(self, replies: &Replies) -> Vec<f64> {
        let mut mixture = vec![0.0; replies.moves.len() + 1];
        for (person, weight) in PEOPLE.iter().zip(self.0) {
            mixture.iter_mut().zip(person.probabilities(replies)).for_each(|(sum, own)| *sum += weight * own);
        }
        mixture
    }
}

impl Kind {
    fn probabilities(&self, replies: &Replies) -> Vec<f64> {
        replies.weighed(|loss| (-self.care * f64::from(loss.min(MAX_LOSS)) / 100.0).exp())
    }
}
