//! `touchmove predict`: the forecast for many positions, as JSON lines.

use std::{
    io::{self, IsTerminal, Write},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use crate::{
    app::{self, GameRecord, RatingSource, Row},
    cli::{
        input::FilterArgs,
        output::{BadUsage, position_counter},
        pipeline::{self, Submit},
        position::VariantArg,
        position_lines::{self, Format, Line},
        settings::{ForecastArgs, ModelArgs, RatingArgs, check_knows_ratings},
    },
    forecast::Forecaster,
    render::json::{self, forecast::RefusalJson},
};

/// A game is shared out among the cores in runs of this many plies.
const PLIES_PER_JOB: usize = 32;
const GAME_ARGUMENTS: [&str; 7] = ["inputs", "player", "speed", "min_elo", "since", "until", "encoding"];

/// Forecast the move that a person will play, as one line of JSON for each position
///
/// Each line has every legal move with its probability, likeliest first. The lines come in the order of the input.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove predict games.pgn\n  touchmove predict --positions rows.jsonl\n  touchmove predict --fens positions.txt --elo 1500 --nodes 0"
)]
pub(crate) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders of them, or - for standard input
    #[arg(required_unless_present_any = ["fens", "positions"], value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Only each game's final position, not those before its moves
    #[arg(long)]
    last: bool,
    /// Read one FEN a line from this file, or from - for standard input, instead of games
    #[arg(long, value_name = "FILE", conflicts_with_all = GAME_ARGUMENTS)]
    fens: Option<PathBuf>,
    /// The same for one JSON object a line, with any of the fields `id`, `fen`, `moves`, `elo`, `pool`, `chess960`, `opponent_elo`, `time_control`, `clock` and `opponent_clock`
    #[arg(long, value_name = "FILE", conflicts_with_all = GAME_ARGUMENTS, conflicts_with = "fens")]
    positions: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantArg,
    /// About how many nodes each position may be searched. 0 is the hint net alone
    #[arg(long, value_name = "N", default_value_t = Forecaster::DEFAULT_NODES)]
    nodes: u64,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    rating: RatingArgs,
    #[command(flatten)]
    forecast: ForecastArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

enum Job {
    /// The positions after so many plies of a game.
    Plies(Arc<GameRecord>, Range<usize>),
    Line(Box<Line>),
}

pub(super) fn run(args: &Args) -> Result<()> {
    let forecaster = args.forecast.forecaster(&args.model.nets()?, args.nodes)?;
    // On one terminal, the counter would be torn by the lines.
    let counter = if io::stdout().is_terminal() { ProgressBar::hidden() } else { position_counter(None) };
    pipeline::run(
        |submit| match (&args.fens, &args.positions) {
            (Some(path), _) => args.submit_lines(path, Format::Fen, submit),
            (_, Some(path)) => args.submit_lines(path, Format::Json, submit),
            _ => args.submit_games(submit),
        },
        || {
            let mut forecaster = forecaster.clone();
            move |job| args.answer(job, &mut forecaster)
        },
        |lines| {
            counter.inc(lines.len() as u64);
            Ok(lines.into_iter().try_for_each(|line| io::stdout().write_all((line + "\n").as_bytes()))?)
        },
    )
}

impl Args {
    fn submit_games(&self, submit: Submit<Job>) -> Result<()> {
        let mut collection = self.filter.select(&self.inputs)?;
        collection.reading.keeps_positions = self.last;
        collection.filter.pool = self.rating.pool();
        let submit_game = |record: GameRecord| {
            let (length, record) = (record.game.moves().len(), Arc::new(record));
            let plies = if self.last { length..length + 1 } else { 0..length };
            let job = |first: usize| Job::Plies(record.clone(), first..plies.end.min(first + PLIES_PER_JOB));
            Ok(plies.clone().step_by(PLIES_PER_JOB).map(job).try_for_each(&mut *submit))
        };
        collection.for_each(submit_game).map(drop)
    }

    fn submit_lines(&self, path: &Path, format: Format, submit: Submit<Job>) -> Result<()> {
        let wants_tags = matches!(self.rating.elo, Some(RatingSource::Tags(_)));
        ensure!(!wants_tags, BadUsage("these lines have no tags: give --elo a number"));
        position_lines::read(path, format, self.variant.mode(), |line| submit(Job::Line(line.into())))
    }

    /// A line of JSON for each position. A row's own rating and pool outrank the flags.
    fn answer(&self, job: Job, forecaster: &mut Forecaster) -> Vec<String> {
        let source = self.rating.source();
        let Line { number, id, row } = match job {
            Job::Line(line) => *line,
            Job::Plies(record, plies) => {
                check_knows_ratings(&forecaster.nets, source.rates_anybody_in(&record));
                return app::predict_game(forecaster, &record, source, plies).map(|line| json::line(&line)).collect();
            }
        };
        let row = match row {
            Ok(row) => row,
            Err(error) => return vec![json::line(&RefusalJson::new(id, number, error))],
        };
        let usual = if let RatingSource::Fixed(rating) = source { rating } else { None };
        let usual = Row { points: usual.map(|usual| usual.points), pool: self.rating.pool(), ..Row::default() };
        let rating = row.rating(&usual);
        check_knows_ratings(&forecaster.nets, rating.is_some());
        let mut prediction = app::predict_under(forecaster, &row.game, rating, row.conditions(&usual));
        (prediction.id, prediction.game) = (id, number);
        vec![json::line(&prediction)]
    }
}
