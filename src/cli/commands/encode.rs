//! `touchmove encode`: games as numeric moves.

use std::{
    io::{self, BufWriter, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use anyhow::Result;

use crate::cli::input::FilterArgs;

/// Print each game as one line of numeric moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove encode games.pgn")]
pub(crate) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    filter: FilterArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut line = String::new();
    args.filter.select(&args.inputs).for_each(|selected| {
        let game = selected.game;
        line.clear();
        line.extend(game.start_fen().map(|fen| fen + " | "));
        for &played in game.moves() {
            line.push_str(&game.numeric(played).digits());
            line.push(' ');
        }
        writeln!(out, "{}", line.trim_end())?;
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(out.flush()?)
}
