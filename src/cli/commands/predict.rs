//! `touchmove predict`: the forecast for many positions, as JSON lines.

use std::{
    io::{self, IsTerminal, Write},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use serde_json::value::RawValue;
use shakmaty::ByColor;

use crate::{
    chess::Game,
    cli::{
        input::FilterArgs,
        output::{BadUsage, position_counter},
        pipeline::{self, Submit},
        position::VariantArg,
        position_lines::{self, Format, Line, Row},
        settings::{ForecastArgs, ModelArgs, RatingArgs, check_knows_ratings},
    },
    forecast::Forecaster,
    games::{RatingSource, SelectedGame},
    hint::{Mover, Situation},
    rating::Rating,
    render::json::{
        self,
        forecast::{PredictionJson, RefusalJson},
    },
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
    /// The same for one JSON object a line, with any of the fields id, fen, moves, elo and pool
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

/// Some of one game's positions.
struct Job {
    id: Option<Box<RawValue>>,
    number: u64,
    game: Arc<Game>,
    plies: Range<usize>,
    /// `None` for a side whose positions are not wanted.
    movers: ByColor<Option<Mover>>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let model = args.model.load()?;
    let forecaster = args.forecast.forecaster(model.clone(), args.nodes)?;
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
            let model = &model;
            move |job: Result<Job, RefusalJson>| match job {
                Ok(job) => {
                    if job.movers.iter().any(|mover| matches!(mover, Some(Mover::Rated(_)))) {
                        check_knows_ratings(model);
                    }
                    job.answer(&mut forecaster)
                }
                Err(refusal) => (0, (json::line(&refusal) + "\n").into()),
            }
        },
        |(positions, lines)| {
            counter.inc(positions);
            Ok(io::stdout().write_all(&lines)?)
        },
    )
}

impl Args {
    fn submit_games(&self, submit: Submit<Result<Job, RefusalJson>>) -> Result<()> {
        let submit_game = |selected: SelectedGame| {
            let mover = |side| Mover::rated(self.rating.source().rating(&selected, side));
            let movers = ByColor::new_with(|side| selected.sides.get(side).then(|| mover(side)));
            let length = selected.game.moves().len();
            let plies = if self.last { length..length + 1 } else { 0..length };
            let game = Arc::new(selected.game);
            let job = |first: usize| Job {
                id: None,
                number: selected.number,
                game: game.clone(),
                plies: first..plies.end.min(first + PLIES_PER_JOB),
                movers,
            };
            Ok(plies.clone().step_by(PLIES_PER_JOB).map(job).map(Ok).try_for_each(&mut *submit))
        };
        let mut selection = self.filter.select(&self.inputs);
        selection.reading.keeps_positions = self.last;
        selection.filter.pool = self.rating.pool();
        selection.for_each(submit_game).map(drop)
    }

    /// A row's own rating and pool outrank the flags.
    fn submit_lines(&self, path: &Path, format: Format, submit: Submit<Result<Job, RefusalJson>>) -> Result<()> {
        let usual = if let RatingSource::Fixed(rating) = self.rating.source() { rating } else { None };
        ensure!(
            !matches!(self.rating.elo, Some(RatingSource::Tags(_))),
            BadUsage("these lines have no tags: give --elo a number")
        );
        position_lines::read(path, format, self.variant.mode(), |Line { number, id, row }| {
            submit(match row {
                Ok(Row { game, points, pool }) => {
                    let rating = points.map(|points| Rating::new(points, pool.or(self.rating.pool()))).or(usual);
                    let (ply, movers) = (game.moves().len(), ByColor::new_with(|_| Some(Mover::rated(rating))));
                    Ok(Job { id, number, game: game.into(), plies: ply..ply + 1, movers })
                }
                Err(error) => Err(RefusalJson::new(id, number, error)),
            })
        })
    }
}

impl Job {
    /// How many lines there are, and their text.
    fn answer(self, forecaster: &mut Forecaster) -> (u64, Vec<u8>) {
        let mut game = self.game.truncated(self.plies.start);
        let mut situation = Situation::of(&game);
        let mut positions = 0;
        let mut lines = Vec::with_capacity(4096 * self.plies.len());
        for played in self.plies.map(|ply| self.game.moves().get(ply).copied()) {
            if let Some(mover) = *self.movers.get(game.turn()) {
                // A draw that could have been claimed was none, if the game went on.
                let goes_on = played.is_some() || game.ending().is_none();
                let forecast = goes_on.then(|| forecaster.forecast_for(&game, &situation, mover));
                let mut prediction = PredictionJson::new(self.number, &game, played, forecast.as_ref());
                prediction.id.clone_from(&self.id);
                json::append_line(&prediction, &mut lines);
                positions += 1;
            }
            if let Some(played) = played {
                game.push(played);
                situation.play(played);
            }
        }
        (positions, lines)
    }
}
