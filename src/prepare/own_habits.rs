//! The user's own openings: where they lead against this opponent, and the lines that are worth practising.

use std::collections::HashSet;

use shakmaty::Color;

use super::{
    Habits, PlayedLine, Results,
    examiner::{Answers, Pairing, Question},
    habits::REPEATED,
    weak_spots::clearest,
};
use crate::{
    chess::Game,
    coach::{Comparison, Judge},
    forecast::Nets,
    hint::{Mover, Situation},
    search::Limits,
};

/// The moves that both players' habits lead to are followed while they are so likely, and up to so many.
const LIKELY: (f64, usize) = (0.03, 40);
/// There are a few dozen lines to test, so a good score must be off by this many standard deviations.
const BEYOND_CHANCE: f64 = 2.3;
/// A repertoire from games has up to so many moves. Each of the user's gets a glance of so many nodes, and from this loss on a verdict.
const MAX_USUAL_MOVES: usize = 300;
const GLANCE: (u64, f64) = (10_000, 0.04);
const VERDICT_NODES: u64 = 150_000;

pub(crate) struct Danger {
    /// The user's move, and their own results after it.
    pub(crate) line: PlayedLine,
    /// The chance that it comes to that.
    pub(crate) reach: f64,
    /// The opponent's results after it, if they are better than otherwise, beyond chance.
    pub(crate) strength: Option<Results>,
    /// Set if it is an inaccuracy or worse.
    pub(crate) mistake: Option<Comparison>,
}

/// The user's repeated moves that are likeliest to be made against this opponent, with that chance.
pub(super) fn likely_habits(nets: &Nets, Pairing { side, opponent, user }: Pairing) -> Vec<(PlayedLine, f64)> {
    let Some(user) = user else { return Vec::new() };
    let (mut found, mut seen, mut waiting) = (Vec::new(), HashSet::new(), vec![(Game::new(), 1.0)]);
    while let Some((game, reach)) = waiting.pop() {
        let mover = if game.turn() == side { user } else { opponent };
        let chances =
            mover.chances(&game, nets.hint.hint_for(&Situation::of(&game), Mover::Rated(mover.rating.rating)));
        for &branch in user.branches(side, &game).iter().filter(|branch| branch.results.games >= REPEATED) {
            let (line, reach) =
                (PlayedLine { before: game.clone(), branch }, reach * chances.probability_of(branch.mv));
            if reach >= LIKELY.0 && seen.insert(line.after().position().key()) {
                waiting.push((line.after(), reach));
                found.extend((game.turn() == side).then_some((line, reach)));
            }
        }
    }
    found.sort_by(|one, other| other.1.total_cmp(&one.1));
    found.truncate(LIKELY.1);
    found
}

impl Danger {
    /// The closer looks that the `habits` still need.
    pub(super) fn unchecked(habits: &[(PlayedLine, f64)], answers: &Answers) -> Vec<Question> {
        let unchecked = habits.iter().filter(|(line, _)| answers.of_move(&line.before, line.branch.mv).is_none());
        unchecked.map(|(line, _)| Question::Move(line.before.clone(), line.branch.mv)).collect()
    }

    pub(super) fn among(
        habits: &[(PlayedLine, f64)],
        Pairing { side, opponent, .. }: Pairing,
        answers: &Answers,
    ) -> Vec<Self> {
        let theirs =
            |line: &PlayedLine| opponent.branch(!side, &line.before, line.branch.mv).map(|branch| branch.results);
        let deviations =
            |line: &PlayedLine| theirs(line).map_or(0.0, |results| results.deviations(opponent.results(!side)));
        let strong = clearest(habits.iter().map(|(line, _)| line.clone()).collect(), deviations, BEYOND_CHANCE);
        let danger = |(line, reach): &(PlayedLine, f64)| {
            let strength = theirs(line).filter(|_| strong.iter().any(|other| other.after() == line.after()));
            let mistake =
                answers.of_move(&line.before, line.branch.mv).filter(|found| found.severity().is_some()).cloned();
            (strength.is_some() || mistake.is_some()).then(|| Self {
                line: line.clone(),
                reach: *reach,
                strength,
                mistake,
            })
        };
        habits.iter().filter_map(danger).collect()
    }
}

/// The lines that the user has repeated with this `side`, with only their present choice at each turn. Where that is an inaccuracy or
/// worse, a line ends with the best move instead, and comes with the comparison.
pub(crate) fn usual_lines(nets: &Nets, user: &Habits, side: Color) -> Vec<(Game, Option<Comparison>)> {
    let mut judge = Judge::new(&nets.eval, &Limits::nodes(VERDICT_NODES));
    let least = user.games_for_lines(side, REPEATED, MAX_USUAL_MOVES);
    let (mut lines, mut seen, mut waiting) = (Vec::new(), HashSet::new(), vec![Game::new()]);
    while let Some(game) = waiting.pop() {
        let branches = if seen.insert(game.position().key()) { user.branches(side, &game) } else { &[] };
        let common = branches.iter().filter(|branch| branch.results.games >= least).map(|branch| branch.mv);
        if game.turn() != side {
            waiting.extend(common.rev().map(|mv| game.after(mv)));
            continue;
        }
        let chances = user.chances(&game, nets.hint.hint(&game));
        let usual = common.max_by(|&one, &other| chances.probability_of(one).total_cmp(&chances.probability_of(other)));
        let Some(usual) = usual else { continue };
        let is_suspect = judge.glance(&game, &[usual], GLANCE.0).1[0] >= GLANCE.1;
        let mistake = is_suspect.then(|| judge.verdict(&game, usual)).filter(|found| found.severity().is_some());
        waiting.extend(mistake.is_none().then(|| game.after(usual)));
        lines.push((game.after(mistake.as_ref().map_or(usual, |found| found.best.moves[0])), mistake));
    }
    lines
}
