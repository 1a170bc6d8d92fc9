//! The few lines of the plan that are worth learning.

use super::{
    examiner::{Answers, Pairing, Question},
    plan_tree::{self, MAX_RISK, Node, gain},
};
use crate::{
    chess::{Game, Move},
    coach::{Comparison, Trap},
    search::Line,
};

/// The opponent's play is split into up to so many branches, each with a line, and so many more lines are there for their gain alone.
const BRANCHES: usize = 6;
const EXTRA_LINES: usize = 2;
/// A branch is at least so likely, and all of them together.
const LEAST_BRANCH: f64 = 0.04;
const LEAST_COVERAGE: f64 = 0.6;

/// It ends with one of our moves.
pub(crate) struct PreparedLine {
    pub(crate) game: Game,
    /// The chance that they go along.
    pub(crate) reach: f64,
    /// The centipawns that we give up if they answer perfectly, and those that we expect to win.
    pub(crate) risk: i32,
    pub(crate) gain: i32,
    pub(crate) mistake: Option<Trap>,
    /// Their best answer, with its score for them.
    pub(crate) best: Line,
    /// Their likeliest answer with its probability, if that is neither of those.
    pub(crate) usual: Option<(f64, Line)>,
    /// How many of our first moves are habits of the user's.
    pub(crate) familiar_moves: usize,
}

/// The ends of the lines, in the order of the tree.
pub(super) fn choose(root: &Node, pairing: Pairing, answers: &Answers) -> Vec<Game> {
    let mut branches = root.next_turns(pairing);
    branches.retain(|node| node.reach >= LEAST_BRANCH);
    branches.truncate(BRANCHES);
    let mut unsplit: Vec<&Node> = Vec::new();
    while let Some(place) =
        (0..branches.len()).max_by(|&one, &other| branches[one].reach.total_cmp(&branches[other].reach))
    {
        let widest = branches.remove(place);
        let mut parts = widest.next_turns(pairing);
        parts.retain(|node| node.reach >= LEAST_BRANCH);
        parts.truncate(BRANCHES - branches.len() - unsplit.len());
        let coverage: f64 = branches.iter().chain(&unsplit).chain(&parts).map(|node| node.reach).sum();
        // Our first move alone is no line.
        let is_first = widest.game.moves().len() == 1;
        if !parts.is_empty() && (is_first || coverage >= LEAST_COVERAGE) {
            branches.extend(parts)
        } else {
            unsplit.push(widest)
        }
    }
    // A rare line is worth more than its share, as it takes no longer to learn a big gain than a small one.
    let merit = |node: &Node| {
        let moves = answers.of_position(&node.game).unwrap_or_default();
        let mistakes = moves.iter().filter(|(_, found)| found.severity().is_some());
        node.reach.sqrt() * mistakes.map(|(probability, found)| probability * gain(found)).sum::<f64>()
    };
    let by_merit = |nodes: Vec<&Node>| {
        let mut games: Vec<_> = nodes.into_iter().map(|node| (merit(node), node.game.clone())).collect();
        games.sort_by(|one, other| other.0.total_cmp(&one.0));
        games
    };
    let best_in = |branch: &Node| by_merit(turns_from(branch, pairing)).swap_remove(0).1;
    let mut chosen: Vec<Game> = unsplit.into_iter().map(best_in).collect();
    let all: Vec<_> = root.next_turns(pairing).into_iter().flat_map(|node| turns_from(node, pairing)).collect();
    let is_new =
        |(merit, game): &(f64, Game)| *merit > 0.0 && chosen.iter().all(|own| own.position() != game.position());
    let extra: Vec<_> = by_merit(all.clone()).into_iter().filter(is_new).take(EXTRA_LINES).collect();
    chosen.extend(extra.into_iter().map(|(_, game)| game));
    all.into_iter().map(|node| node.game.clone()).filter(|game| chosen.contains(game)).collect()
}

/// This turn of the opponent's, and all the later ones, each before those that follow it.
fn turns_from<'a>(node: &'a Node, pairing: Pairing) -> Vec<&'a Node> {
    [node].into_iter().chain(node.next_turns(pairing).into_iter().flat_map(|next| turns_from(next, pairing))).collect()
}

/// The move that costs the opponent most on average, of those that are at least an inaccuracy.
pub(super) fn likely_mistake<'a>(game: &Game, answers: &'a Answers) -> Option<(f64, &'a Comparison)> {
    let mistakes = answers.of_position(game)?.into_iter().filter(|(_, found)| found.severity().is_some());
    mistakes.max_by(|one, other| (one.0 * gain(one.1)).total_cmp(&(other.0 * gain(other.1))))
}

/// The closer looks that a line still needs: at each of our moves, and at their mistake and their likeliest move.
pub(super) fn unchecked(end: &Game, pairing: Pairing, answers: &Answers) -> Vec<Question> {
    let ours = steps(end).filter(|(game, _)| game.turn() == pairing.side);
    let likeliest = answers.of_position(end).and_then(|moves| moves.first().copied());
    let theirs = likely_mistake(end, answers).into_iter().chain(likeliest);
    let theirs = theirs.map(|(_, found)| (end.clone(), found.played.moves[0]));
    let is_new = |(game, mv): &(Game, Move)| answers.of_move(game, *mv).is_none();
    ours.chain(theirs).filter(is_new).map(|(game, mv)| Question::Move(game, mv)).collect()
}

fn steps(end: &Game) -> impl Iterator<Item = (Game, Move)> {
    end.moves().iter().enumerate().map(|(ply, &mv)| (end.truncated(ply), mv))
}

impl PreparedLine {
    pub(super) fn new(game: &Game, pairing: Pairing, answers: &Answers) -> Option<Self> {
        let (mut reach, mut risk, mut gained) = (1.0, 0, 0.0);
        for (before, mv) in steps(game) {
            if before.turn() == pairing.side {
                risk += plan_tree::risk(pairing, answers, &before, answers.of_move(&before, mv)?);
            } else {
                let (probability, found) =
                    answers.of_position(&before)?.into_iter().find(|(_, own)| own.played.moves[0] == mv)?;
                (reach, gained) = (reach * probability, gained + gain(found));
            }
        }
        let (moves, mistake) = (answers.of_position(game)?, likely_mistake(game, answers));
        gained += moves.iter().map(|(probability, found)| probability * gain(found)).sum::<f64>();
        let best = mistake.or(moves.first().copied())?.1.best.clone();
        let is_named = |line: &Line| {
            [&best]
                .into_iter()
                .chain(mistake.map(|(_, found)| &found.played))
                .any(|named| named.moves[0] == line.moves[0])
        };
        let usual = moves
            .first()
            .map(|&(probability, found)| (probability, found.played.clone()))
            .filter(|(_, line)| !is_named(line));
        let is_habit =
            |(before, mv): &(Game, Move)| pairing.user.is_some_and(|user| user.has_repeated(pairing.side, before, *mv));
        let familiar_moves =
            steps(game).filter(|(before, _)| before.turn() == pairing.side).take_while(is_habit).count();
        let mistake =
            mistake.map(|(probability, found)| Trap { probability, comparison: found.clone(), next_mistake: None });
        Some(Self {
            game: game.clone(),
            reach,
            risk,
            gain: gained.round() as i32,
            mistake,
            best,
            usual,
            familiar_moves,
        })
    }

    /// The moves of theirs, after the line, that it has an answer to.
    pub(super) fn answered(&self) -> impl Iterator<Item = Move> {
        let mistake = self.mistake.iter().map(|trap| &trap.comparison.played);
        mistake.chain([&self.best]).chain(self.usual.iter().map(|(_, line)| line)).map(|line| line.moves[0])
    }

    /// Whether the closer look found it to give up more than a line should.
    pub(crate) fn is_gamble(&self) -> bool {
        self.risk > MAX_RISK
    }
}
