//! `touchmove report`: a player's games in, a plan of study out.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};

use crate::{
    cli::{
        input::{FilterArgs, read_career},
        output::{BadUsage, note, position_counter, print, warn, write_output},
        overwrite::{Kind, Overwrite, is_same_file},
        pipeline::{self, Submit},
        settings::parse_rating,
    },
    corpus::{Appearance, Career},
    hint::{HintModel, Repertoire},
    pgn::Reading,
    render::{
        english,
        json::{self, report::ReportJson},
        study::study,
        web::ReportPage,
    },
    review::report::{Analysis, Cache, Examined, Examiner, Report},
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
    /// Also write the drills as PGN, for a study
    #[arg(long, value_name = "FILE.pgn")]
    drills: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// How many of the latest games to use, up to 20000
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=Repertoire::MAX_GAMES as i64))]
    games: u32,
    /// The rating to compare with: Lichess's up to 2400, and FIDE's from 2600 [default: the player's in each game]
    #[arg(long, value_name = "N", value_parser = parse_rating)]
    elo: Option<u16>,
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

    let mut filter = args.filter.filter(true);
    filter.reading = Reading { keeps_notes: true, ..filter.reading };
    let career = read_career(&args.inputs, &filter)?;
    let games = args.examine(&career, folder)?;
    let report = Report::new(&career.name, &games);
    if let Some(path) = &args.html {
        write_output(path, &ReportPage::new(&report).to_string())?;
    }
    if let Some(path) = &args.drills {
        write_output(path, &study(&report.drills))?;
    }
    Ok(print(if args.json { json::line(&ReportJson::new(&report)) } else { english::report::plain(&report) })?)
}

impl Args {
    /// Each game is cached as soon as it is done, so an interrupted run loses nothing.
    fn examine<'a>(&self, career: &'a Career, folder: PathBuf) -> Result<Vec<Examined<'a>>> {
        let latest = &career.games[career.games.len().saturating_sub(self.games as usize)..];
        if latest.len() < career.games.len() {
            note(format_args!("using the latest {} games; --games takes more", latest.len()));
        }
        let usual = self.elo.or_else(|| career.persona()?.rating).unwrap_or_else(|| {
            let rating = career.estimate_rating(&HintModel::board());
            warn(format_args!("the games give no rating, and the moves suggest {rating}; --elo gives another"));
            rating
        });
        let failure = format!("cannot keep the analysis in {}", folder.display());
        let cache = &Cache::new(folder);
        let new_worker = || {
            let mut examiner = Examiner::new();
            move |appearance: &'a Appearance| {
                let known = self.elo.or(*appearance.tags.elos.get(appearance.side));
                let cached = cache.load(appearance, known);
                let is_new = cached.is_none();
                let analysis = cached.unwrap_or_else(|| examiner.analyse(appearance, known.unwrap_or(usual)));
                let stored = is_new.then(|| cache.store(appearance, known, &analysis));
                let Analysis { rating, decisions } = analysis;
                (Examined { appearance, rating, decisions }, stored)
            }
        };
        let plies = |appearance: &Appearance| appearance.game.moves().len() as u64;
        let counter = position_counter(Some(latest.iter().map(plies).sum()));
        let (mut games, mut analysed, mut has_warned) = (Vec::new(), 0, false);
        let ask = |submit: Submit<_>| Ok(latest.iter().try_for_each(submit));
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
}
