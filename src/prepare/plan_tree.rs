//! An expectimax over the opening: we choose among sound moves, and the opponent replies by their chances. It is built afresh from the
//! answers so far, and says which position is most worth examining next.

use std::collections::HashSet;

use super::{
    examiner::{Answers, Pairing},
    habits::{PLIES, REPEATED},
};
use crate::{
    chess::{Game, Key},
    coach::Comparison,
    eval::Score,
};

// All values are in centipawns.
/// A line may give up this much in all.
pub(super) const MAX_RISK: i32 = 25;
/// From this ply on, a move that is not the search's own choice is taken to give up at least so much. A stronger judge finds that such moves do,
/// on average, when they seem to tie.
const LEAST_RISK: (usize, i32) = (4, 13);
/// Two searches differ by this much by chance.
const NOISE: i32 = 15;
/// A smaller loss of theirs is noise, and a greater one than the second decides the game anyway.
const LOSSES: [i32; 2] = [25, 300];
/// With a lead this great the opening is won, and there is only the punishment to learn.
const DECISIVE_LEAD: i32 = 120;
/// What a gain is worth for each move that it lies further on, as that is more to remember.
const DISCOUNT: f64 = 0.8;
/// What it is worth that the user always plays a move.
const FAMILIARITY: f64 = 30.0;
/// A move that looks so much worse than our choice gets e times less attention, and at best this share of it.
const ATTENTION: (f64, f64) = (15.0, 0.4);
const LEAST_REACH: f64 = 0.005;

pub(super) struct Node {
    pub(super) game: Game,
    /// The chance that the opponent goes along, and what we have given up on the way.
    pub(super) reach: f64,
    risk: i32,
    /// What is to be gained from here on, beyond what any position gives.
    value: f64,
    is_examined: bool,
    /// After our moves, the best first; after theirs, the likeliest.
    pub(super) children: Vec<Node>,
}

pub(super) struct PlanTree<'a> {
    pairing: Pairing<'a>,
    answers: &'a Answers,
    /// What the opponent gives away in a move, on average. A position that is not yet examined is taken for such a one.
    usual_gain: f64,
}

/// What we gain by a move of theirs.
pub(super) fn gain(comparison: &Comparison) -> f64 {
    if comparison.gap() < LOSSES[0] { 0.0 } else { comparison.gap().min(LOSSES[1]).into() }
}

/// What we give up by a move of ours in this `game`. The user knows their own moves, so those are not doubted.
pub(super) fn risk(pairing: Pairing, answers: &Answers, game: &Game, comparison: &Comparison) -> i32 {
    let mv = comparison.played.moves[0];
    let is_known =
        game.moves().len() < LEAST_RISK.0 || pairing.user.is_some_and(|user| user.has_repeated(pairing.side, game, mv));
    let least = if is_known || mv == comparison.best.moves[0] { 0 } else { LEAST_RISK.1 };
    comparison.gap().max(least) + later_fall(answers, &game.after(mv), comparison.played.score)
}

/// A move is no better than what any reply leaves us. The searches from there see further than the one that gave it this `score`.
fn later_fall(answers: &Answers, after: &Game, score: Score) -> i32 {
    let replies = answers.of_position(after).unwrap_or_default();
    let ours = replies.iter().filter_map(|(_, reply)| answers.of_position(&after.after(reply.played.moves[0])));
    let lowest = ours.flatten().map(|(_, found)| found.best.score).min();
    lowest.map_or(0, |lowest| (score - lowest - NOISE).max(0))
}

impl<'a> PlanTree<'a> {
    pub(super) fn grow(pairing: Pairing<'a>, answers: &'a Answers) -> Node {
        let theirs = answers.positions().filter(|moves| moves.iter().any(|own| own.probability > 0.0));
        // Whole numbers, so that the order of the sum does not matter.
        let gains: Vec<i64> = theirs
            .map(|moves| moves.iter().map(|own| own.probability * gain(&own.comparison)).sum::<f64>() as i64)
            .collect();
        let usual_gain = gains.iter().sum::<i64>() as f64 / gains.len().max(1) as f64;
        Self { pairing, answers, usual_gain }.node(Game::new(), 1.0, 0)
    }

    fn node(&self, game: Game, reach: f64, risk: i32) -> Node {
        let moves = self.answers.of_position(&game);
        let mut node = Node { is_examined: moves.is_some(), game, reach, risk, value: 0.0, children: Vec::new() };
        match moves {
            Some(moves) if node.game.turn() == self.pairing.side => self.choose(&mut node, &moves),
            Some(moves) => self.expect(&mut node, &moves),
            None => {}
        }
        node
    }

    fn choose(&self, node: &mut Node, moves: &[(f64, &Comparison)]) {
        // A closer look may have found a better move than all of these.
        let risk = |found: &Comparison| risk(self.pairing, self.answers, &node.game, found);
        let mut options: Vec<_> = moves.iter().map(|(_, found)| (found.played.moves[0], risk(found))).collect();
        for better in moves.iter().map(|(_, found)| found.best.moves[0]) {
            let gap = self.answers.of_move(&node.game, better).map_or(0, risk);
            options.extend(options.iter().all(|&(mv, _)| mv != better).then_some((better, gap)));
        }
        for (mv, gap) in options.into_iter().filter(|&(_, gap)| node.risk + gap <= MAX_RISK) {
            let Some(after) = goes_on(node.game.after(mv)) else { continue };
            let habit = self.pairing.user.map_or(0.0, |user| {
                let branches = user.branches(self.pairing.side, &node.game);
                let own = user.branch(self.pairing.side, &node.game, mv).map_or(0, |branch| branch.results.games);
                own as f64 / (REPEATED + branches.iter().map(|branch| branch.results.games).sum::<usize>()) as f64
            });
            let mut child = self.node(after, node.reach, node.risk + gap);
            child.value += FAMILIARITY * habit - f64::from(gap);
            node.children.push(child);
        }
        node.children.sort_by(|one, other| other.value.total_cmp(&one.value));
        node.value = node.children.first().map_or(0.0, |best| best.value);
    }

    fn expect(&self, node: &mut Node, moves: &[(f64, &Comparison)]) {
        node.value = -self.usual_gain;
        for &(probability, found) in moves {
            node.value += probability * gain(found);
            let reach = node.reach * probability;
            let after = goes_on(node.game.after(found.played.moves[0]));
            if let Some(after) = after.filter(|_| reach >= LEAST_REACH && -found.played.score.raw() < DECISIVE_LEAD) {
                let child = self.node(after, reach, node.risk);
                node.value += probability * DISCOUNT * child.value;
                node.children.push(child);
            }
        }
    }
}

fn goes_on(game: Game) -> Option<Game> {
    (game.moves().len() < PLIES && game.repetitions() == 0 && game.ending().is_none()).then_some(game)
}

impl Node {
    /// Up to so `many` positions that are not yet examined, the weightiest first. The way to the `known` mistakes gets full attention.
    pub(super) fn unexamined(&self, pairing: Pairing, known: &HashSet<Key>, many: usize) -> Vec<Game> {
        let (mut found, mut waiting) = (Vec::new(), vec![(self, 1.0)]);
        while let Some((node, attention)) = waiting.pop() {
            found.extend((!node.is_examined).then_some((node.reach * attention, &node.game)));
            for (place, child) in node.children.iter().enumerate() {
                let is_aside =
                    node.game.turn() == pairing.side && place > 0 && !known.contains(&child.game.position().key());
                let share = if is_aside { ATTENTION.1 * ((child.value - node.value) / ATTENTION.0).exp() } else { 1.0 };
                waiting.push((child, attention * share));
            }
        }
        found.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut seen = HashSet::new();
        found
            .into_iter()
            .map(|(_, game)| game)
            .filter(|game| seen.insert(game.position().key()))
            .take(many)
            .cloned()
            .collect()
    }

    /// The opponent's turns that come next if we keep to our best moves, as far as they are examined.
    pub(super) fn next_turns(&self, pairing: Pairing) -> Vec<&Self> {
        let ours = if self.game.turn() == pairing.side { std::slice::from_ref(self) } else { &self.children };
        ours.iter().filter_map(|node| node.children.first()).filter(|node| node.is_examined).collect()
    }
}
