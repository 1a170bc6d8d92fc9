//! Fits the weights to every other puzzle of a file, and scores those in use on the rest:
//!
//! `PUZZLES=rated.csv cargo test --lib difficulty -- --ignored --nocapture`
//!
//! The file has Lichess's columns: an id, the FEN, the moves and the rating.

use std::{env, fs};

use rayon::prelude::*;

use super::*;
use crate::search::Searcher;

const NODES: u64 = 60_000;
const INPUTS: usize = WEIGHTS.len();

type Example = (Inputs, f64);

/// The line is the search's, as it is in a hint.
fn example(nets: &Nets, row: &str) -> Example {
    let [_, fen, moves, rating, ..] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
    let mut game = Game::from_fen(fen).unwrap();
    game.play(moves.split(' ').next().unwrap()).unwrap();
    let best = Searcher::short(&nets.eval, NODES).best_line(&game, &Limits::about(NODES)).unwrap();
    (Difficulty::new(nets).inputs(&game, &best), rating.parse().unwrap())
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// The normal equations, by Gauss and Seidel's iteration.
fn least_squares(examples: &[Example]) -> [f64; INPUTS] {
    let sum = |term: &dyn Fn(&Example) -> f64| examples.iter().map(term).sum::<f64>();
    let products: [[f64; INPUTS]; INPUTS] =
        std::array::from_fn(|row| std::array::from_fn(|column| sum(&|(inputs, _)| inputs[row] * inputs[column])));
    let targets: [f64; INPUTS] = std::array::from_fn(|row| sum(&|(inputs, rating)| inputs[row] * rating));
    let mut weights = [0.0; INPUTS];
    for row in (0..INPUTS).cycle().take(1_000_000) {
        weights[row] += (targets[row] - dot(&products[row], &weights)) / products[row][row];
    }
    weights.map(f64::round)
}

/// The correlation, and the mean error.
fn score(weights: &Inputs, examples: &[Example]) -> [f64; 2] {
    let (told, known): (Vec<_>, Vec<_>) =
        examples.iter().map(|(inputs, known)| (rating(inputs, weights), *known)).unzip();
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let errors: Vec<_> = told.iter().zip(&known).map(|(told, known)| (told - known).abs()).collect();
    let [told, known] = [told, known].map(|values| {
        let mean = mean(&values);
        values.iter().map(|value| value - mean).collect::<Vec<_>>()
    });
    [dot(&told, &known) / (dot(&told, &told) * dot(&known, &known)).sqrt(), mean(&errors)]
}

#[test]
#[ignore = "it needs a file of puzzles"]
fn difficulty_follows_the_ratings_of_puzzles_that_it_was_not_fitted_to() {
    let (text, nets) = (fs::read_to_string(env::var("PUZZLES").unwrap()).unwrap(), Nets::default());
    let examples: Vec<_> = text.lines().skip(1).collect::<Vec<_>>().par_iter().map(|row| example(&nets, row)).collect();
    let [fitted, held_out] = [0, 1].map(|half| examples.iter().copied().skip(half).step_by(2).collect::<Vec<_>>());
    let weights = least_squares(&fitted);
    let [new, in_use] = [weights, WEIGHTS].map(|weights| score(&weights, &held_out));
    println!("{weights:?}\ncorrelation and mean error: {new:.3?}; with the weights in use, {in_use:.3?}");
    assert!(in_use[0] >= 0.68);
}
