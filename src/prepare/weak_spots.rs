//! Where the opponent goes wrong in their own games.

use std::{cmp::Reverse, collections::HashSet};

use shakmaty::Color;

use super::{
    Habits, PlayedLine,
    examiner::{Answers, Pairing},
    habits::REPEATED,
    lines::likely_mistake,
};
use crate::{
    chess::{Game, Key},
    coach::Trap,
};

const LISTED: usize = 12;
/// Without a repeated mistake, a position is listed from this chance of one.
const LEAST_CHANCE: f64 = 0.3;
/// A tree has a hundred lines to test, so a poor score must be off by this many standard deviations.
const BEYOND_CHANCE: f64 = 2.9;

pub(crate) struct WeakSpot {
    /// They are to move.
    pub(crate) game: Game,
    /// In how many of their games it arose, and in how many they made the `mistake`.
    pub(crate) games: usize,
    pub(crate) times: usize,
    /// That they make an inaccuracy or worse, the next time.
    pub(crate) chance: f64,
    pub(crate) mistake: Trap,
}

/// The positions in which the opponent has most often been to move, if that was more than once.
pub(super) fn usual_positions(Pairing { side, opponent, .. }: Pairing, most: usize) -> Vec<Game> {
    let reached = opponent.lines(!side, REPEATED).into_iter().map(|line| line.after());
    let mut seen = HashSet::new();
    let is_wanted =
        |game: &Game| game.turn() != side && games_in(opponent, game) >= REPEATED && seen.insert(game.position().key());
    let mut positions: Vec<_> = [Game::new()].into_iter().chain(reached).filter(is_wanted).collect();
    positions.sort_by_key(|game| Reverse(games_in(opponent, game)));
    positions.truncate(most);
    positions
}

fn games_in(opponent: &Habits, game: &Game) -> usize {
    opponent.branches(game.turn(), game).iter().map(|branch| branch.results.games).sum()
}

impl WeakSpot {
    /// Those of the `positions` in which most mistakes are to be expected.
    pub(super) fn among(positions: &[Game], opponent: &Habits, answers: &Answers) -> Vec<Self> {
        let spot = |game: &Game| {
            let (probability, found) = likely_mistake(game, answers)?;
            let moves = answers.of_position(game)?;
            let chance =
                moves.iter().filter(|(_, own)| own.severity().is_some()).map(|(probability, _)| probability).sum();
            let times =
                opponent.branch(game.turn(), game, found.played.moves[0]).map_or(0, |branch| branch.results.games);
            let mistake = Trap { probability, comparison: found.clone(), next_mistake: None };
            let spot = Self { game: game.clone(), games: games_in(opponent, game), times, chance, mistake };
            (chance >= LEAST_CHANCE || times >= REPEATED && chance >= LEAST_CHANCE / 2.0).then_some(spot)
        };
        let mut spots: Vec<_> = positions.iter().filter_map(spot).collect();
        spots.sort_by(|one, other| (other.games as f64 * other.chance).total_cmp(&(one.games as f64 * one.chance)));
        spots.truncate(LISTED);
        spots
    }

    /// Of every position on the way to it.
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> {
        self.game.keys().iter().copied().chain([self.game.position().key()])
    }
}

/// The lines in which the player scores worse than otherwise with this `side`, beyond chance.
pub(super) fn poor_lines(player: &Habits, side: Color) -> Vec<PlayedLine> {
    let deviations = |line: &PlayedLine| -line.branch.results.deviations(player.results(side));
    clearest(player.lines(side, REPEATED), deviations, BEYOND_CHANCE)
}

/// The `lines` that are off by at `least` so many `deviations`, the furthest first. Of those that follow from one another it keeps one.
pub(super) fn clearest(
    mut lines: Vec<PlayedLine>,
    deviations: impl Fn(&PlayedLine) -> f64,
    least: f64,
) -> Vec<PlayedLine> {
    lines.retain(|line| deviations(line) >= least);
    lines.sort_by(|one, other| deviations(other).total_cmp(&deviations(one)));
    let mut kept: Vec<PlayedLine> = Vec::new();
    for line in lines {
        let is_related = |other: &PlayedLine| {
            line.after().moves().iter().zip(other.after().moves()).all(|(one, other)| one == other)
        };
        kept.extend((!kept.iter().any(is_related)).then_some(line));
    }
    kept
}
