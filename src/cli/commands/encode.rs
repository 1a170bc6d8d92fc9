//! `touchmove encode`: games as numeric moves.

use std::{
    io::{self, BufWriter, Write},
    ops::ControlFlow,
};

use anyhow::Result;

use crate::cli::input::GamesArgs;

/// Print each game as one line of numeric moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove encode games.pgn")]
pub(crate) struct Args {
    #[command(flatten)]
    input: GamesArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut line = String::new();
    args.input.select()?.for_each(|record| {
        let game = record.game;
        line.clear();
        line.extend(game.start_fen().map(|fen| fen + " | "));
        for &played in game.moves() {
            line.push_str(&game.numeric(played).digits());
            line.push(' ');
        }
        writeln!(out, "{}", line.trim_end())?;
        anyhow::Ok(ControlFlow::Continue(()))
    })?;
    Ok(out.flush()?)
}
