//! `touchmove bench`: the node count and the speed.

use std::time::Duration;

use anyhow::Result;

use crate::{
    app::{self, BENCH_DEPTH},
    cli::{output::print, settings::ModeArgs},
    search::Limits,
};

/// Search a fixed set of positions, and print the node count and speed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove bench")]
pub(crate) struct Args {
    /// How deep to search each position
    #[arg(long, value_name = "N", default_value_t = BENCH_DEPTH, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    #[command(flatten)]
    mode: ModeArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let options = args.mode.options(Limits::depth(args.depth));
    let mut nodes = 0;
    let mut elapsed = Duration::ZERO;
    for (fen, analysis) in app::bench(&options) {
        print(format_args!("{:>9}  {fen}", analysis.nodes))?;
        nodes += analysis.nodes;
        elapsed += analysis.elapsed;
    }
    Ok(print(format_args!("{nodes} nodes {:.0} nps", nodes as f64 / elapsed.as_secs_f64()))?)
}
