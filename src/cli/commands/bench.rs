//! `touchmove bench`: a fixed search, whose node count is a fingerprint of the engine's behaviour.

use std::time::Duration;

use anyhow::Result;

use crate::{
    chess::Game,
    cli::{output::print, settings::ModeArgs},
    forecast::Nets,
    search::Limits,
};

/// From games in `data/`, one FEN a line.
const POSITIONS: &str = include_str!("../../../benches/positions.fen");

/// Search a fixed set of positions, and print the node count and speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove bench")]
pub(crate) struct Args {
    /// How deep to search each position
    #[arg(long, value_name = "N", default_value_t = 13, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    #[command(flatten)]
    mode: ModeArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let options = args.mode.options(Limits::depth(args.depth));
    let mut engine = Nets::default().engine(&options);
    let mut nodes = 0;
    let mut elapsed = Duration::ZERO;
    for fen in POSITIONS.lines() {
        engine.new_game();
        let analysis = engine.search(&Game::from_fen(fen)?, &options.limits);
        print(format_args!("{:>9}  {fen}", analysis.nodes))?;
        nodes += analysis.nodes;
        elapsed += analysis.elapsed;
    }
    Ok(print(format_args!("{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64()))?)
}
