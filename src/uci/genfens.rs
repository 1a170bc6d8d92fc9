//! `OpenBench`'s `genfens N seed S book FILE`: random openings for self-play.

use std::fs;

use super::output::remark;
use crate::{chess::Game, corpus::datagen::Labeller, eval::Nnue};

/// Enough to tell a lost opening.
const NODES: u64 = 2000;

pub(super) fn run(words: &[&str]) -> Result<(), String> {
    const USAGE: &str = "expected genfens N seed S book FILE, where FILE may be None";
    let [count, "seed", seed, "book", book, ..] = *words else { return Err(USAGE.into()) };
    let (count, seed): (u64, u64) = count.parse().ok().zip(seed.parse().ok()).ok_or(USAGE)?;
    let starts = if book == "None" { vec![Game::new()] } else { read_book(book)? };
    let mut labeller = Labeller::new(Nnue::builtin(), NODES, seed, 0).map_err(|error| error.to_string())?;
    let mut rng = fastrand::Rng::with_seed(seed);
    for _ in 0..count {
        let start = rng.choice(&starts).ok_or_else(|| format!("{book} holds no position"))?;
        remark(format_args!("genfens {}", labeller.random_opening(start).fen()));
    }
    Ok(())
}

/// One FEN or EPD a line.
fn read_book(path: &str) -> Result<Vec<Game>, String> {
    let text = fs::read_to_string(path).map_err(|cause| format!("cannot read {path}: {cause}"))?;
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, line)| !line.trim().is_empty());
    let read = |(number, line): (u64, &str)| {
        let fields: Vec<_> = line.split([' ', '\t', ';']).filter(|field| !field.is_empty()).take(4).collect();
        Game::from_fen(&fields.join(" ")).map_err(|error| format!("{path}:{number}: {error}"))
    };
    lines.map(read).collect()
}
