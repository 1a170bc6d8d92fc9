//! `touchmove prepare`: an opponent's games in, a plan for the next game out.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use shakmaty::Color;

use crate::{
    app::{Error, Filter, PlayerGames, PreparationBuilder, PrepareOptions},
    cli::{
        input::FilterArgs,
        output::{BadUsage, Overwrite, note, print, write_output},
        settings::PoolArg,
    },
    forecast::Nets,
    hint::Repertoire,
    rating::Rating,
    render::json,
    store::{Kind, is_same_file},
};

const PROGRESS_STEPS: u64 = 1000;

/// Prepare against one opponent: what they play, where they go wrong, and sound lines that should gain most
///
/// The opponent is the one whose name is in nearly every game, unless --player names them. With no games, give --elo.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove prepare rival.pgn --as white --mine my-games.pgn --html plan.html --pgn plan.pgn\n  \
    touchmove prepare --elo 1400 --as black"
)]
pub(crate) struct Args {
    /// The opponent's games: PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders of them, or - for standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Your colour [default: both]
    #[arg(long = "as", value_enum, value_name = "COLOUR", ignore_case = true)]
    side: Option<Side>,
    /// Your own games. What you already play is preferred, and you are shown where it leads against this opponent. It may be repeated
    #[arg(long, value_name = "INPUT")]
    mine: Vec<PathBuf>,
    /// Your name in those games, unless it is in nearly all of them. It may be repeated
    #[arg(long, value_name = "NAME", requires = "mine")]
    me: Vec<String>,
    /// Also write one self-contained web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the lines as PGN with variations
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The opponent's rating [default: their usual one]
    #[arg(long, value_name = "N", value_parser = Rating::parse_points)]
    elo: Option<u16>,
    #[command(flatten)]
    pool: PoolArg,
    /// How many positions to examine for each colour, from 10 to 5000. The time grows with them
    #[arg(long, value_name = "N", default_value_t = PrepareOptions::default().positions as u16, value_parser = clap::value_parser!(u16).range(10..=5000))]
    positions: u16,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Side {
    White,
    Black,
}

pub(super) fn run(args: &Args) -> Result<()> {
    ensure!(!args.inputs.is_empty() || args.filter.player.is_empty(), BadUsage("--player needs the opponent's games"));
    let inputs = [&args.inputs[..], &args.mine].concat();
    let check_pgn = || args.pgn.iter().try_for_each(|path| args.overwrite.check(path, Kind::Preparation, &inputs));
    args.html.iter().try_for_each(|path| args.overwrite.check(path, Kind::Page, &inputs))?;
    check_pgn()?;
    let collide = args.html.as_ref().zip(args.pgn.as_ref()).is_some_and(|(html, pgn)| is_same_file(html, pgn));
    ensure!(!collide, BadUsage("--html and --pgn name the same file"));
    ensure!(inputs.iter().filter(|input| *input == "-").count() < 2, BadUsage("standard input can be read only once"));

    let theirs = (!args.inputs.is_empty())
        .then(|| Ok::<_, anyhow::Error>(args.filter.select(&args.inputs)?.player_games(Repertoire::MAX_GAMES)?));
    let theirs = theirs.transpose()?;
    let mine = (!args.mine.is_empty()).then(|| own_games(args)).transpose()?;
    let side = args.side.map(|side| Color::from_white(side == Side::White));
    let (nets, options) = (Nets::default(), PrepareOptions { side, mine, positions: args.positions.into() });
    let mut builder = match theirs {
        Some(games) => PreparationBuilder::new(&nets, games, args.elo, args.pool.pool, options),
        None => PreparationBuilder::against_rating(
            &nets,
            Rating::new(
                args.elo.ok_or(BadUsage("give the opponent's games, or their rating with --elo"))?,
                args.pool.pool,
            ),
            options,
        ),
    };
    let style = ProgressStyle::with_template("{bar:24} {percent}%").expect("the template is fixed");
    let bar = ProgressBar::new(PROGRESS_STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
    let preparation = loop {
        match builder.step() {
            Some(done) => break done,
            None => bar.set_position((builder.progress() * PROGRESS_STEPS as f64) as u64),
        }
    };
    drop(bar);
    args.html.iter().try_for_each(|path| write_output(path, &preparation.html()))?;
    // Notes may have been added meanwhile.
    check_pgn()?;
    args.pgn.iter().try_for_each(|path| write_output(path, &preparation.pgn()))?;
    Ok(print(if args.json { json::line(&preparation) } else { preparation.to_string() })?)
}

/// The flags that choose games are for the opponent's.
fn own_games(args: &Args) -> Result<PlayerGames> {
    let mut games = args.filter.select(&args.mine)?;
    games.filter = Filter { players: args.me.clone(), ..Filter::default() };
    games.on_note = &|text| note(format_args!("--mine: {}", text.to_string().replace("--player", "--me")));
    games.player_games(Repertoire::MAX_GAMES).map_err(|error| match error {
        Error::NoPlayer(_) => anyhow::anyhow!("--mine: {}", error.to_string().replacen("--player", "--me", 1)),
        _ => anyhow::Error::from(error).context("--mine"),
    })
}
