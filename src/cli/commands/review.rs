//! `touchmove review`: games with their mistakes marked and explained.

use std::{
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use anyhow::Result;

use crate::{
    app::{self, Filter, GameRecord, ReviewOptions, ReviewPage},
    cli::{
        input::GamesArgs,
        interrupt,
        output::{Overwrite, note, position_counter, warn, write_output},
        settings::{LimitArgs, ModelArgs, RatingArgs, check_knows_ratings},
    },
    pgn::Reading,
    render::json,
    store::Kind,
};

/// The most work that a kill can cost the page.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);

/// Annotate games: mistakes with their reasons and refutations, each side's accuracy, and the opening
///
/// The annotated PGN goes to standard output, with all the games' own tags, comments, signs and variations. It uses all cores. Unless a limit is given, a move gets up to 300,000 nodes, and far fewer if its verdict is clear.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove review touchmove-games.pgn --html review.html > review.pgn\n  touchmove review download.pgn --latest 1"
)]
pub(crate) struct Args {
    /// Also write one self-contained web page, of up to 500 games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one JSON object for each game, instead of the PGN
    #[arg(long)]
    json: bool,
    /// Only the game with this place in the input, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    /// Only this many games: the last that were played, wherever they stand
    #[arg(long, value_name = "N", conflicts_with = "game", value_parser = clap::value_parser!(u32).range(1..))]
    latest: Option<u32>,
    #[command(flatten)]
    rating: RatingArgs,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    input: GamesArgs,
}

/// The page, and where it is to go, if anywhere.
#[derive(Clone)]
struct PageFile {
    path: Option<PathBuf>,
    page: Arc<Mutex<ReviewPage>>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let inputs = [&args.input.inputs[..], std::slice::from_ref(&args.model.model)].concat();
    args.html.iter().try_for_each(|path| args.overwrite.check(path, Kind::Page, &inputs))?;
    let (nets, limits, ratings) = (args.model.nets()?, args.limit.limits(), args.rating.source());
    let options =
        ReviewOptions { limits, ratings, threads: rayon::current_num_threads(), is_for_page: args.html.is_some() };
    let file = PageFile { path: args.html.clone(), page: Arc::default() };
    file.save_on_interruption();
    let mut collection = args.input.select()?;
    collection.reading = Reading { encoding: collection.reading.encoding, ..Reading::LOSSLESS };
    collection.filter = Filter { number: args.game, pool: args.rating.pool(), ..collection.filter };
    let mut games = 0;
    let mut saved = Instant::now();
    let mut review_game = |record: GameRecord| {
        check_knows_ratings(&nets, options.ratings.rates_anybody_in(&record));
        games += 1;
        if !io::stderr().is_terminal() {
            note(format_args!("reviewing game {games}"));
        }
        let counter = position_counter(Some(record.game.moves().len() as u64));
        let review = app::review(&nets, record, &options, move |done| {
            counter.set_position(done as u64);
            ControlFlow::Continue(())
        })?;
        if file.path.is_some() && !file.page().add(&review) && games == ReviewPage::MAX_GAMES + 1 {
            warn(format_args!("the page holds only the first {} games", ReviewPage::MAX_GAMES));
        }
        if saved.elapsed() >= SAVE_INTERVAL {
            file.save().unwrap_or_else(|error| warn(format_args!("{error:#}")));
            saved = Instant::now();
        }
        let text = if args.json { json::line(&review) + "\n" } else { review.pgn() };
        io::stdout().write_all(text.as_bytes())?;
        anyhow::Ok(())
    };
    let read = match args.latest {
        Some(count) => collection.without_copies().latest(count as usize)?.into_iter().try_for_each(review_game),
        None => collection.for_each(|record| review_game(record).map(ControlFlow::Continue)).map(drop),
    };
    // What was reviewed before an archive broke off, or the output closed, is still worth having.
    file.save()?;
    read
}

impl PageFile {
    fn page(&self) -> MutexGuard<'_, ReviewPage> {
        self.page.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save(&self) -> Result<()> {
        let page = self.page();
        self.path.iter().filter(|_| !page.is_empty()).try_for_each(|path| write_output(path, &page.to_string()))
    }

    fn save_on_interruption(&self) {
        let Some(path) = self.path.clone() else { return };
        let file = self.clone();
        interrupt::exit_after(move || {
            match file.save() {
                Ok(()) if file.page().is_empty() => note("error: interrupted before any game was done"),
                Ok(()) => note(format_args!("error: interrupted; the games done so far are in {}", path.display())),
                Err(error) => note(format_args!("error: interrupted; {error:#}")),
            }
            1
        });
    }
}
