//! `touchmove report`: a player's games in, a plan of study out.

use std::{
    fs,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use crate::{
    app::{AnalysedGame, GameTask, ReportBuilder},
    cli::{
        input::GamesArgs,
        output::{BadUsage, Overwrite, note, position_counter, print, warn, write_output},
        pipeline::{self, Submit},
        settings::PoolArg,
    },
    forecast::Nets,
    games::RatingOrigin,
    hint::Repertoire,
    rating::Rating,
    render::json,
    store::{Kind, is_same_file, write_atomically},
};

/// Without a terminal, progress is told after every so many games.
const GAMES_PER_NOTE: usize = 50;

/// Find what a player should work on: weaknesses, repertoire, trend, time trouble, and drills from their own games
///
/// The player is the one whose name is in nearly every game, unless --player names them. A game takes about two seconds of
/// one core, and is then kept in the cache.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove report games.pgn --html report.html --drills drills.pgn")]
pub(crate) struct Args {
    /// Also write one self-contained web page, on which the drills can be solved
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the drills as PGN. Import it into a Lichess study as "Interactive lesson"
    #[arg(long, value_name = "FILE.pgn")]
    drills: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// How many of the latest games to use, up to 20000
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=Repertoire::MAX_GAMES as i64))]
    games: u32,
    /// The rating to compare with [default: the player's in each game]
    #[arg(long, value_name = "N", value_parser = Rating::parse_points)]
    elo: Option<u16>,
    #[command(flatten)]
    pool: PoolArg,
    /// Where analysed games are kept [default: touchmove in the user's cache folder]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    input: GamesArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    args.html.iter().try_for_each(|path| args.overwrite.check(path, Kind::Page, &args.input.inputs))?;
    args.drills.iter().try_for_each(|path| args.overwrite.check(path, Kind::Drills, &args.input.inputs))?;
    let collide = args.html.as_ref().zip(args.drills.as_ref()).is_some_and(|(html, drills)| is_same_file(html, drills));
    ensure!(!collide, BadUsage("--html and --drills name the same file"));
    let folder = args.cache.clone().or_else(|| Some(dirs::cache_dir()?.join("touchmove")));
    let folder = folder.context("there is no cache folder for this user: name one with --cache")?;

    let mut collection = args.input.select()?;
    collection.reading.keeps_notes = true;
    let player = collection.player_games(args.games as usize)?;
    let plies = player.games.iter().map(|own| own.game.moves().len() as u64).sum();
    let builder = ReportBuilder::new(&Nets::default(), player, args.elo, args.pool.pool);
    let latest = builder.ratings.latest();
    if latest.origin == RatingOrigin::Estimated {
        warn(format_args!("the games give no rating, and the moves suggest {}; --elo gives another", latest.rating));
    }
    let games = analyse(&builder, plies, &folder)?;
    let report = builder.report(&games)?;
    args.html.iter().try_for_each(|path| write_output(path, &report.html()))?;
    if let Some(path) = &args.drills {
        if report.drills.is_empty() && path.exists() {
            note(format_args!("there are no drills, so {} is left as it is", path.display()));
        } else {
            // Notes may have been added while the games were analysed.
            args.overwrite.check(path, Kind::Drills, &args.input.inputs)?;
            write_output(path, &report.drills_pgn())?;
        }
    }
    Ok(print(if args.json { json::line(&report) } else { report.to_string() })?)
}

/// Each game is cached as soon as it is done, so an interrupted run loses nothing.
fn analyse<'a>(builder: &'a ReportBuilder, plies: u64, cache: &Path) -> Result<Vec<AnalysedGame<'a>>> {
    let work = |task: GameTask<'a>| {
        let path = cache.join(task.key() + ".json");
        if let Some(cached) = fs::read(&path).ok().and_then(|bytes| task.restore(&bytes)) {
            return (cached, None);
        }
        let analysed = task.run();
        let stored = fs::create_dir_all(cache).and_then(|()| write_atomically(&path, &analysed.to_bytes()));
        (analysed, Some(stored))
    };
    let counter = position_counter(Some(plies));
    let (mut games, mut analysed, mut has_warned) = (Vec::new(), 0, false);
    let ask = |submit: Submit<_>| Ok(builder.tasks().try_for_each(submit));
    let take = |(game, stored): (AnalysedGame<'a>, Option<io::Result<()>>)| {
        counter.inc(game.player_game.game.moves().len() as u64);
        games.push(game);
        analysed += usize::from(stored.is_some());
        if stored.is_some() && analysed % GAMES_PER_NOTE == 0 && !io::stderr().is_terminal() {
            note(format_args!("analysed game {} of {}", games.len(), builder.tasks().len()));
        }
        if let Some(Err(cause)) = stored.filter(|_| !has_warned) {
            counter.suspend(|| warn(format_args!("cannot keep the analysis in {}: {cause}", cache.display())));
            has_warned = true;
        }
        Ok(())
    };
    let _ = pipeline::run(ask, || work, take)?;
    drop(counter);
    note(format_args!("games analysed: {analysed}; from the cache: {}", games.len() - analysed));
    Ok(games)
}
