//! `OpenBench`'s `genfens N seed S book FILE`: random openings for self-play.

use std::fs;

use shakmaty::CastlingMode;

use super::{options::Setup, output::remark};
use crate::{chess::Game, labels::Labeller};

/// Enough to tell a lost opening.
const NODES: u64 = 2000;

pub(super) fn run(words: &[&str], setup: &Setup) -> Result<(), String> {
    const USAGE: &str = "expected genfens N seed S book FILE, where FILE may be None";
    let [count, "seed", seed, "book", book, ..] = *words else { return Err(USAGE.into()) };
    let (count, seed): (u64, u64) = count.parse().ok().zip(seed.parse().ok()).ok_or(USAGE)?;
    let text = if book == "None" {
        Game::new().fen()
    } else {
        fs::read_to_string(book).map_err(|cause| format!("cannot read {book}: {cause}"))?
    };
    let mode = CastlingMode::from_chess960(setup.is_chess960);
    let starts = playable_lines(book, &text, mode)?;
    let mut labeller = Labeller::new(setup.engine.eval(), NODES, seed, 0);
    let mut rng = fastrand::Rng::with_seed(seed);
    for _ in 0..count {
        let start = rng.choice(&starts).and_then(|line| Game::set_up(line, mode).ok());
        let (start, _) = start.ok_or_else(|| format!("{book} holds no position in which the game goes on"))?;
        remark(format_args!("genfens {}", labeller.random_opening(&start).fen()));
    }
    Ok(())
}

/// A book has one FEN or EPD a line. They stay text until they are drawn, as there may be millions.
fn playable_lines<'t>(name: &str, text: &'t str, mode: CastlingMode) -> Result<Vec<&'t str>, String> {
    let mut playable = Vec::new();
    let mut has_warned = false;
    for (number, line) in
        (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, line)| !line.trim().is_empty())
    {
        let (game, dropped) = Game::set_up(line, mode).map_err(|error| format!("{name}:{number}: {error}"))?;
        if let Some(dropped) = dropped.filter(|_| !std::mem::replace(&mut has_warned, true)) {
            remark(format_args!("{name}:{number}: {dropped}; if the book is Chess960's, set UCI_Chess960"));
        }
        playable.extend(game.ending().is_none().then_some(line));
    }
    Ok(playable)
}
