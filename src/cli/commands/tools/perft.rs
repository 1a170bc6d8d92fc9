//! `touchmove perft`: counts the move tree.

use std::io::{self, Write};

use anyhow::Result;

use crate::{
    chess::{Game, perft},
    cli::position::VariantArg,
};

/// Count the move sequences of a given length, to test move generation
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove perft 5")]
pub(crate) struct Args {
    /// The length in plies
    #[arg(value_parser = clap::value_parser!(u8).range(..=20))]
    depth: u8,
    /// The position to start from
    #[arg(long)]
    fen: Option<String>,
    #[command(flatten)]
    variant: VariantArg,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = args.fen.as_deref().map_or_else(|| Ok(Game::new()), |fen| args.variant.game(fen))?;
    let mut out = io::stdout().lock();
    let mut total = 1;
    if let Some(depth_below) = args.depth.checked_sub(1) {
        total = 0;
        for mv in game.legal_moves() {
            let count = perft(&game.position().after(mv), depth_below);
            writeln!(out, "{} {} {count}", game.uci(mv), game.numeric(mv))?;
            total += count;
        }
    }
    Ok(writeln!(out, "total {total}")?)
}
