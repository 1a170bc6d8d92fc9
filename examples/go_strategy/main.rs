//! Top-down move choice in Go on the library's fuzzy sets, after Nishino, Shirai, Odaka and Ogura:
//! `cargo run --example go_strategy -- --help`.

mod board;
mod knowledge;
mod shapes;

use std::{
    cmp::Reverse,
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, anyhow};
use board::{Board, Point, Stone};
use clap::Parser;
use knowledge::{Strategy, counter, papers_plan, shapes_of};
use touchmove::fuzzy::{Branch, FuzzySet, Grade, GradedTree};

const SAMPLE: &str = "
    . . . . . . . . .
    . . . . . . . . .
    . . O . . . X . .
    . . . . . . . . .
    . . . . . . O . .
    . . . . . . . . .
    . . O . X . X . .
    . . . . . . . . .
    . . . . . . . . .";
/// How many of the counter-strategy's moves answer each of ours.
const REPLIES: usize = 3;

/// Reduce the paper's plan to shape moves, build their graded tree, and choose a move for Black
#[derive(Parser)]
struct Args {
    /// A position: nine rows of X (Black), O and dots [default: a sample]
    file: Option<PathBuf>,
}

/// Equation 28: the sequences that carry out a plan, each with its shape's grade. A move that makes several shapes
/// counts as the best of them.
fn sequences(board: &Board, plan: &FuzzySet<Strategy>) -> FuzzySet<Vec<Point>> {
    let all =
        shapes_of(plan).compose(|shape| shape.sequences(board).into_iter().map(|line| (line, Grade::FULL)).collect());
    let first_moves: FuzzySet<Point> = all.iter().map(|(line, grade)| (line[0], grade)).collect();
    let best = all.iter().filter(|(line, grade)| *grade == first_moves.grade(&line[0]));
    best.map(|(line, grade)| (line.clone(), grade)).collect()
}

/// The plan's sequences, and after each first move the best-graded sequences of the counter-strategy.
fn graded_tree(board: &Board, plan: &FuzzySet<Strategy>) -> GradedTree<Point> {
    let mut tree = GradedTree::default();
    let own = sequences(board, plan);
    for (sequence, grade) in own.iter() {
        tree.merge(sequence.iter().map(|&point| (point, grade)));
        let Ok(next) = board.play(sequence[0]) else { continue };
        for (reply, reply_grade) in sequences(&next, &counter(plan)).iter().take(REPLIES) {
            tree.merge([(sequence[0], grade)].into_iter().chain(reply.iter().map(|&point| (point, reply_grade))));
        }
    }
    tree
}

/// Minimax over the tree alone, on Black's influence.
fn value(board: &Board, branch: &Branch<Point>) -> i32 {
    let next = board.play(branch.step).unwrap_or(*board);
    let values = branch.rest.branches().iter().map(|reply| value(&next, reply));
    let best = if next.turn == Stone::Black { values.max() } else { values.min() };
    best.unwrap_or_else(|| next.influence(Stone::Black))
}

/// The best-graded move, and among equals the one that leaves most influence.
fn choose(board: &Board, tree: &GradedTree<Point>) -> Option<Point> {
    tree.branches().iter().min_by_key(|branch| Reverse((branch.grade, value(board, branch)))).map(|branch| branch.step)
}

/// `1.0/E5 (0.8/F4 (0.8/F5), 0.7/C5)`
fn describe(branch: &Branch<Point>) -> String {
    let rest: Vec<String> = branch.rest.branches().iter().map(describe).collect();
    let rest = if rest.is_empty() { String::new() } else { format!(" ({})", rest.join(", ")) };
    format!("{}/{}{rest}", branch.grade, branch.step)
}

fn main() -> anyhow::Result<()> {
    let read = |path: PathBuf| fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()));
    let text = Args::parse().file.map_or_else(|| Ok(SAMPLE.into()), read)?;
    let board: Board = text.parse().map_err(|cause| anyhow!("bad position: {cause}"))?;
    let plan = papers_plan();
    let mut out = io::stdout();
    writeln!(
        out,
        "{board}\n\nBlack's shapes: {}\nWhite's counters: {}\n",
        shapes_of(&plan),
        shapes_of(&counter(&plan))
    )?;
    let tree = graded_tree(&board, &plan);
    for branch in tree.branches() {
        writeln!(out, "{:+3}  {}", value(&board, branch), describe(branch))?;
    }
    let choice =
        choose(&board, &tree).map_or("No move serves the plan.".into(), |point| format!("Black plays {point}."));
    Ok(writeln!(out, "\n{choice}")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_legal(board: &Board, tree: &GradedTree<Point>) -> bool {
        tree.branches().iter().all(|branch| board.play(branch.step).is_ok_and(|next| is_legal(&next, &branch.rest)))
    }

    #[test]
    fn every_line_is_legal_and_the_choice_caps_the_weak_stone() {
        let board = SAMPLE.parse().unwrap();
        let tree = graded_tree(&board, &papers_plan());
        assert!(is_legal(&board, &tree) && tree.branches().iter().all(|branch| !branch.rest.branches().is_empty()));
        let chosen = choose(&board, &tree).unwrap();
        assert_eq!(chosen.to_string(), "E5");
    }
}
