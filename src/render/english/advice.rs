//! The coach's advice in words.

use std::{fmt, time::Duration};

use super::{clause, fault::which, objection, side, veiled_clause};
use crate::{
    chess::{Game, Move},
    coach::{
        Advice, TestingMove, Threat, Trap,
        plan::{Verdict, fuzzy::Branch},
    },
};

const LISTED_PIECES: usize = 5;
const LISTED_MOVES: usize = 5;
const LEAST_LISTED: f64 = 0.01;
const LISTED_PLIES: usize = 8;

pub(crate) fn piece(advice: &Advice) -> String {
    let has_failed = advice.verdict.as_ref().is_some_and(|verdict| verdict.choice().is_none());
    let preface = if has_failed { "The plan does not work here. " } else { "" };
    advice.piece().map(|piece| format!("{preface}Move the {piece}.")).unwrap_or_default()
}

/// Why the piece should move, without saying where to.
pub(crate) fn motive(advice: &Advice) -> String {
    match veiled_clause(&advice.reasons, Some(advice.best().to())) {
        Some(clause) => format!("Its move {clause}."),
        None => "There is no simple reason: the search just likes where it leads.".into(),
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&if self.options.hides_move { piece(self) } else { whole(self) })
    }
}

fn whole(advice @ Advice { game, player, options, .. }: &Advice) -> String {
    let mover = side(game.turn());
    let who = match (player, options.rating) {
        (Some(name), Some(rating)) => format!("{name}, if rated {rating},"),
        (Some(name), None) => name.into(),
        (None, Some(rating)) => format!("A player rated {rating}"),
        (None, None) => "A grandmaster".into(),
    };
    let mut lines = vec![format!("{mover} to move. {who} would touch:")];
    for piece in advice.forecast.pieces().iter().take(LISTED_PIECES) {
        lines.push(format!("  {:<13}{:>5.1}%", piece.to_string(), 100.0 * piece.probability));
    }
    let likely = advice.forecast.moves().take(LISTED_MOVES).filter(|&(_, probability)| probability >= LEAST_LISTED);
    let describe = |(index, (mv, probability)): (usize, (Move, f64))| {
        let time = advice.thinking_times.get(index).map(|time| format!(" in {}", seconds(time.median())));
        format!("{} {:.0}%{}", game.san(mv), 100.0 * probability, time.unwrap_or_default())
    };
    lines.push(format!("and play: {}", likely.enumerate().map(describe).collect::<Vec<_>>().join(", ")));
    let [win, draw, loss] = advice.outcome.out_of(100);
    lines.push(format!("and then: win {win}%, draw {draw}%, lose {loss}%"));
    lines.extend(advice.verdict.iter().flat_map(|verdict| planning(game, verdict)));
    let is_trap = |mv: Move| advice.trap.as_ref().is_some_and(|trap| trap.comparison.played.moves[0] == mv);
    if let Some(natural) = advice.natural.as_ref().filter(|natural| !is_trap(natural.played.moves[0])) {
        lines.push(format!("\nThe natural {} {}.", game.san(natural.played.moves[0]), objection(game, natural)));
    }
    lines.extend(advice.trap.iter().map(|found| format!("\n{}", trap(game, found))));
    lines.extend(advice.threat.iter().map(|threat| format!("\n{}", self::threat(threat))));
    let san = game.san(advice.best());
    let numeric = game.numeric(advice.best());
    let score = advice.line.score;
    let whose = if score.mate_in().is_some() { String::new() } else { format!(" for {mover}") };
    lines.push(format!("\nMove: {san} ({numeric}), {score}{whose} at depth {}", advice.depth));
    lines.extend(clause(&advice.reasons).map(|clause| format!("Why:  It {clause}.")));
    lines.extend(advice.strategy.filter(|_| advice.verdict.is_none()).map(|strategy| format!("Plan: {strategy}")));
    lines.push(format!("Line: {}", game.numbered(&advice.line.moves[..advice.line.moves.len().min(LISTED_PLIES)])));
    lines.extend(advice.difficulty.map(difficulty));
    lines.extend(advice.testing.iter().map(|found| format!("\n{}", testing(game, found))));
    lines.join("\n")
}

/// `Beware of Nxe5, which 32% would play: it loses a knight after Qg5 …`
pub(crate) fn trap(game: &Game, trap @ Trap { probability, comparison, .. }: &Trap) -> String {
    let (san, why) = (game.san(comparison.played.moves[0]), trap_fault(game, trap));
    format!("Beware of {san}, which {:.0}% would play: it {why}.", 100.0 * probability)
}

pub(crate) fn trap_fault(game: &Game, Trap { comparison, next_mistake, .. }: &Trap) -> String {
    match (next_mistake, &comparison.played.moves[..]) {
        (Some(share), &[mv, answer, ..]) if comparison.fault.is_none() => {
            format!(
                "allows {}, after which {:.0}% of them go wrong",
                game.position().after(mv).san(answer),
                100.0 * share
            )
        }
        _ => objection(game, comparison),
    }
}

/// `Against a player rated 1200, the most testing sound move is Ng5 (+0.21). 34% would answer h6, which loses …`
pub(crate) fn testing(game: &Game, TestingMove { opponent, line, trap, .. }: &TestingMove) -> String {
    let who = match (opponent.name(), opponent.rating()) {
        (Some(name), _) => name.into(),
        (None, Some(rating)) => format!("a player rated {rating}"),
        (None, None) => "such a player".into(),
    };
    let after = game.after(line.moves[0]);
    let reply = trap.as_ref().map(|Trap { probability, comparison, .. }| {
        let (san, why) = (after.san(comparison.played.moves[0]), super::preparation::what_is_wrong(&after, comparison));
        format!(" In {:.0}% of games the answer is {san}, which {why}.", 100.0 * probability)
    });
    let reply = reply.or_else(|| after.ending().is_none().then(|| " No likely answer is a mistake.".into()));
    let san = game.san(line.moves[0]);
    format!("Against {who}, the most testing sound move is {san} ({}).{}", line.score, reply.unwrap_or_default())
}

pub(crate) fn difficulty(rating: u16) -> String {
    format!("As a puzzle it would be rated about {rating}.")
}

/// `0.8 s` or `12 s`
pub(crate) fn seconds(time: Duration) -> String {
    format!("{:.*} s", usize::from(time < Duration::from_millis(1950)), time.as_secs_f64())
}

/// `White threatens Nxf7, which forks the queen and the rook on h8.`
pub(crate) fn threat(Threat { game, line, reasons }: &Threat) -> String {
    format!("{} threatens {}{}.", side(game.turn()), game.san(line.moves[0]), which(reasons))
}

/// The graded tree, a candidate to a line.
fn planning(game: &Game, verdict: &Verdict) -> Vec<String> {
    let plan = verdict.plan.strategies();
    if verdict.trials.is_empty() {
        return vec![format!("\nThe plan {plan} does not work here: no move serves it.")];
    }
    let mut lines = vec![
        format!("\nMoves for the plan {plan}, as grade/move:"),
        format!("  {:<12}{:>6} {:<9}replies, each with our next move", "candidate", "score", ""),
    ];
    for (branch, trial) in verdict.tree.branches().iter().zip(&verdict.trials) {
        let (score, finding) = match &trial.line {
            Some(line) => (line.score.to_string(), if trial.is_sound { "sound" } else { "unsound" }),
            None => (String::new(), "unsearched"),
        };
        let (name, rest) = describe(game, branch);
        lines.push(format!("  {name:<12}{score:>6} {finding:<9}{}", rest.join(", ")).trim_end().into());
    }
    lines.extend(verdict.choice().is_none().then(|| "The plan does not work here: none of these is sound.".into()));
    lines
}

/// A branch as `0.9/Nf3`, and each of the lines that follow it.
fn describe(game: &Game, branch: &Branch<Move>) -> (String, Vec<String>) {
    let next = game.after(branch.step);
    let line = |branch| {
        let (name, rest) = describe(&next, branch);
        [vec![name], rest].concat().join(" ")
    };
    (format!("{}/{}", branch.grade, game.san(branch.step)), branch.rest.branches().iter().map(line).collect())
}
