//! `touchmove review`: games with their mistakes marked and explained.

use std::{
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use anyhow::Result;
use indicatif::ProgressBar;

use crate::cli::{
    input::{FilterArgs, for_each_game},
    output::{check_output, note, warn, write_output},
    settings::{LimitArgs, ModelArgs},
};
use crate::{
    corpus::Selected,
    engine::Engine,
    render::{annotation, web::ReviewPage},
    review::Review,
    search::Limits,
};

const DEFAULT_NODES: u64 = 200_000;

/// Annotate games: the evaluation, what a grandmaster would likely play, and mistakes with their reasons
///
/// The annotated PGN goes to standard output, with the games' tags and comments but not their variations. Each position gets 200,000 nodes unless a limit is given.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove review touchmove-games.pgn --html review.html > review.pgn")]
pub(crate) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2 or .zip), folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Also write one self-contained web page, of up to 500 games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    args.html.iter().try_for_each(|path| check_output(path, &args.inputs))?;
    let mut engine = Engine::new();
    let limits = args.limit.or(Limits::nodes(DEFAULT_NODES));
    engine.set_hint_model(args.model.load()?);
    let mut page = ReviewPage::default();
    let mut reviewed = 0;
    let read = for_each_game(&args.inputs, &args.filter.filter(false), |Selected { game, tags, .. }| {
        reviewed += 1;
        if !io::stderr().is_terminal() {
            note(format_args!("reviewing game {reviewed}"));
        }
        let bar = ProgressBar::new(game.moves().len() as u64 + 1);
        let review = Review::new(&mut engine, game, tags, &limits, || bar.inc(1));
        bar.finish_and_clear();
        if args.html.is_some() && !page.add(&review) && reviewed == ReviewPage::MAX_GAMES + 1 {
            warn(format_args!("the page holds only the first {} games", ReviewPage::MAX_GAMES));
        }
        io::stdout().write_all(annotation::reviewed_game(&review).as_bytes())?;
        Ok(ControlFlow::Continue(()))
    });
    // What was reviewed before an archive broke off is still worth having.
    args.html.iter().filter(|_| reviewed > 0).try_for_each(|path| write_output(path, &page.to_string()))?;
    read.map(drop)
}
