//! A fixed search, whose node count is a fingerprint of the engine's behaviour.

use crate::{chess::Game, engine::SearchOptions, forecast::Nets, search::Analysis};

/// From games in `data/`, one FEN a line.
const POSITIONS: &str = include_str!("../../benches/positions.fen");

/// The depth of `touchmove bench`.
pub const BENCH_DEPTH: u32 = 13;

/// Searches each of a fixed set of positions when it is asked for, and gives it with its FEN.
///
/// ```
/// let mut options = touchmove::SearchOptions::default();
/// options.limits = touchmove::Limits::depth(2);
/// assert!(touchmove::app::bench(&options).all(|(_, analysis)| analysis.nodes > 0));
/// ```
pub fn bench(options: &SearchOptions) -> impl Iterator<Item = (&'static str, Analysis)> {
    let mut engine = Nets::default().engine(options);
    POSITIONS.lines().filter_map(move |fen| {
        engine.new_game();
        Some((fen, engine.search(&Game::from_fen(fen).ok()?, &options.limits)))
    })
}
