//! `touchmove report`: a player's games in, a plan of study out.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};

use crate::{
    cli::{
        input::FilterArgs,
        output::{BadUsage, Overwrite, note, position_counter, print, warn, write_output},
        pipeline::{self, Submit},
        settings::{PoolArg, parse_rating},
    },
    games::{Appearance, Career, RatingHistory, RatingOrigin},
    hint::Repertoire,
    render::{
        english,
        json::{self, report::ReportJson},
        study::study,
        web::ReportPage,
    },
    review::report::{Examined, Examiner, Report},
    store::{Cache, Kind, is_same_file},
};

/// Without a terminal, progress is told after every so many games.
const GAMES_PER_NOTE: usize = 50;

/// Find what a player should work on: weaknesses, repertoire, trend, time trouble, and drills from their own games
///
/// The player is the one whose name is in nearly every game, unless --player names them. A game takes about a second of
/// one core, and is then kept in the cache.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove report games.pgn --html report.html --drills drills.pgn")]
pub(crate) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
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
    #[arg(long, value_name = "N", value_parser = parse_rating)]
    elo: Option<u16>,
    #[command(flatten)]
    pool: PoolArg,
    /// Where analysed games are kept [default: touchmove in the user's cache folder]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    filter: FilterArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    args.html.iter().try_for_each(|path| args.overwrite.check(path, Kind::Page, &args.inputs))?;
    args.drills.iter().try_for_each(|path| args.overwrite.check(path, Kind::Drills, &args.inputs))?;
    let collide = args.html.as_ref().zip(args.drills.as_ref()).is_some_and(|(html, drills)| is_same_file(html, drills));
    ensure!(!collide, BadUsage("--html and --drills name the same file"));
    let folder = args.cache.clone().or_else(|| Some(dirs::cache_dir()?.join("touchmove")));
    let folder = folder.context("there is no cache folder for this user: name one with --cache")?;

    let mut selection = args.filter.select(&args.inputs).without_copies();
    selection.reading.keeps_notes = true;
    let mut career = selection.career(args.games as usize)?;
    let ratings = career.rating_history(args.elo, args.pool.pool);
    let latest = ratings.latest();
    if latest.origin == RatingOrigin::Estimated {
        warn(format_args!("the games give no rating, and the moves suggest {}; --elo gives another", latest.rating));
    }
    let games = examine(&career, &ratings, folder)?;
    let report = Report::new(&career.name, latest, &games);
    if let Some(path) = &args.html {
        write_output(path, &ReportPage::new(&report).to_string())?;
    }
    if let Some(path) = &args.drills {
        if report.drills.is_empty() && path.exists() {
            note(format_args!("there are no drills, so {} is left as it is", path.display()));
        } else {
            // Notes may have been added while the games were analysed.
            args.overwrite.check(path, Kind::Drills, &args.inputs)?;
            write_output(path, &study(&report.drills))?;
        }
    }
    Ok(print(if args.json { json::line(&ReportJson::new(&report)) } else { english::report::plain(&report) })?)
}

/// Each game is cached as soon as it is done, so an interrupted run loses nothing.
fn examine<'a>(career: &'a Career, ratings: &RatingHistory, folder: PathBuf) -> Result<Vec<Examined<'a>>> {
    let latest = &career.games;
    let failure = format!("cannot keep the analysis in {}", folder.display());
    let cache = &Cache::new(folder);
    let new_worker = || {
        let mut examiner = Examiner::new();
        move |(index, appearance)| {
            let rating = ratings.in_game(index, appearance);
            let cached = cache.load(appearance, rating.rating);
            let is_new = cached.is_none();
            let decisions = cached.unwrap_or_else(|| examiner.analyse(appearance, rating.rating));
            let stored = is_new.then(|| cache.store(appearance, rating.rating, &decisions));
            (Examined { appearance, rating, is_in_main_pool: ratings.covers(index), decisions }, stored)
        }
    };
    let plies = |appearance: &Appearance| appearance.game.moves().len() as u64;
    let counter = position_counter(Some(latest.iter().map(plies).sum()));
    let (mut games, mut analysed, mut has_warned) = (Vec::new(), 0, false);
    let ask = |submit: Submit<_>| Ok(latest.iter().enumerate().try_for_each(submit));
    let _ = pipeline::run(ask, new_worker, |(examined, stored): (Examined, Option<io::Result<()>>)| {
        counter.inc(plies(examined.appearance));
        analysed += usize::from(stored.is_some());
        if stored.is_some() && analysed % GAMES_PER_NOTE == 0 && !io::stderr().is_terminal() {
            note(format_args!("analysed game {} of {}", games.len() + 1, latest.len()));
        }
        if let Some(Err(cause)) = stored.filter(|_| !has_warned) {
            counter.suspend(|| warn(format_args!("{failure}: {cause}")));
            has_warned = true;
        }
        games.push(examined);
        Ok(())
    })?;
    drop(counter);
    note(format_args!("games analysed: {analysed}; from the cache: {}", games.len() - analysed));
    Ok(games)
}
