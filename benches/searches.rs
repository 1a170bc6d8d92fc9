//! `cargo bench --bench searches`: nodes and time at equal depth, from minimax to the hinted engine.

use std::time::{Duration, Instant};

use touchmove::{
    Engine, Game, HintMode, Limits,
    reference::{ChessState, alpha_beta, minimax},
};

/// The textbook searches would take hours at the greater depth.
const SHALLOW: u32 = 4;
const DEEP: u32 = 14;

fn row(name: &str, depth: u32, mut search: impl FnMut(&Game) -> (u64, Duration)) {
    let games = include_str!("positions.fen").lines().map(|fen| Game::from_fen(fen).unwrap());
    let (nodes, time) =
        games.map(|game| search(&game)).fold((0, Duration::ZERO), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    println!("| {name} | {depth} | {nodes} | {:.1} |", time.as_secs_f64() * 1000.0);
}

fn timed(search: impl FnOnce() -> u64) -> (u64, Duration) {
    let start = Instant::now();
    (search(), start.elapsed())
}

fn main() {
    println!("| Search | Depth | Nodes | Milliseconds |\n|---|--:|--:|--:|");
    row("minimax", SHALLOW, |game| timed(|| minimax(&ChessState::new(game), SHALLOW).nodes));
    row("plain alpha-beta", SHALLOW, |game| timed(|| alpha_beta(&ChessState::new(game), SHALLOW).nodes));
    let mut engine = Engine::new();
    for depth in [SHALLOW, DEEP] {
        for mode in [HintMode::Off, HintMode::Guarded, HintMode::Strict] {
            engine.set_hint_mode(mode);
            row(&format!("`{mode}`"), depth, |game| {
                engine.new_game();
                timed(|| engine.search(game, &Limits::depth(depth)).nodes)
            });
        }
    }
}
