//! `touchmove review`: games with their mistakes marked and explained.

use std::{
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use anyhow::Result;
use shakmaty::ByColor;

use crate::{
    cli::{
        input::FilterArgs,
        interrupt,
        output::{Overwrite, note, position_counter, warn, write_output},
        settings::{LimitArgs, ModelArgs, RatingArgs, check_knows_ratings},
    },
    engine::Engine,
    games::{Filter, SelectedGame},
    pgn::Reading,
    render::{
        annotation,
        json::{self, review::ReviewJson},
        web::ReviewPage,
    },
    review::Reviewer,
    search::Limits,
    store::Kind,
};

/// The most work that a kill can cost the page.
const SAVE_INTERVAL: Duration = Duration::from_secs(30);
const DEFAULT_NODES: u64 = 200_000;

/// Annotate games: mistakes with their reasons and refutations, each side's accuracy, and the opening
///
/// The annotated PGN goes to standard output, with all the games' own tags, comments, signs and variations. Each position gets 200,000 nodes unless a limit is given.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove review touchmove-games.pgn --html review.html > review.pgn\n  touchmove review download.pgn --latest 1"
)]
pub(crate) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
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
    filter: FilterArgs,
}

/// The page, and where it is to go, if anywhere.
#[derive(Clone)]
struct Binder {
    path: Option<PathBuf>,
    page: Arc<Mutex<ReviewPage>>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let inputs = [&args.inputs[..], std::slice::from_ref(&args.model.model)].concat();
    args.html.iter().try_for_each(|path| args.overwrite.check(path, Kind::Page, &inputs))?;
    let mut engine = Engine::new();
    let model = args.model.load()?;
    engine.set_hint_model(model.clone());
    let mut reviewer = Reviewer::new(engine, &args.limit.or(Limits::nodes(DEFAULT_NODES)));
    let binder = Binder { path: args.html.clone(), page: Arc::default() };
    binder.save_on_interruption();
    let mut selection = args.filter.select(&args.inputs);
    selection.reading = Reading { encoding: selection.reading.encoding, ..Reading::LOSSLESS };
    selection.filter = Filter { number: args.game, pool: args.rating.pool(), ..selection.filter };
    let mut games = 0;
    let mut saved = Instant::now();
    let mut review_game = |selected: SelectedGame| {
        let ratings = ByColor::new_with(|side| args.rating.source().rating(&selected, side));
        if ratings.iter().any(Option::is_some) {
            check_knows_ratings(&model);
        }
        let SelectedGame { game, tags, mut tree, .. } = selected;
        games += 1;
        if !io::stderr().is_terminal() {
            note(format_args!("reviewing game {games}"));
        }
        let counter = position_counter(Some(game.moves().len() as u64 + 1));
        let review = reviewer.review(&game, ratings, || counter.inc(1));
        drop(counter);
        annotation::erase_reviews(&mut tree);
        if binder.path.is_some() && !binder.page().add(&review, &tags, &tree) && games == ReviewPage::MAX_GAMES + 1 {
            warn(format_args!("the page holds only the first {} games", ReviewPage::MAX_GAMES));
        }
        if saved.elapsed() >= SAVE_INTERVAL {
            binder.save().unwrap_or_else(|error| warn(format_args!("{error:#}")));
            saved = Instant::now();
        }
        let text = if args.json {
            json::line(&ReviewJson::new(&review, &tags)) + "\n"
        } else {
            annotation::reviewed_game(&review, &tags, tree)
        };
        io::stdout().write_all(text.as_bytes())?;
        anyhow::Ok(())
    };
    let read = match args.latest {
        Some(count) => selection.without_copies().latest(count as usize)?.into_iter().try_for_each(review_game),
        None => selection.for_each(|selected| review_game(selected).map(ControlFlow::Continue)).map(drop),
    };
    // What was reviewed before an archive broke off, or the output closed, is still worth having.
    binder.save()?;
    read
}

impl Binder {
    fn page(&self) -> MutexGuard<'_, ReviewPage> {
        self.page.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save(&self) -> Result<()> {
        let page = self.page();
        self.path.iter().filter(|_| !page.is_empty()).try_for_each(|path| write_output(path, &page.to_string()))
    }

    fn save_on_interruption(&self) {
        let Some(path) = self.path.clone() else { return };
        let binder = self.clone();
        interrupt::exit_after(move || {
            match binder.save() {
                Ok(()) if binder.page().is_empty() => note("error: interrupted before any game was done"),
                Ok(()) => note(format_args!("error: interrupted; the games done so far are in {}", path.display())),
                Err(error) => note(format_args!("error: interrupted; {error:#}")),
            }
            1
        });
    }
}
