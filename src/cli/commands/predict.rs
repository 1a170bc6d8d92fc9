//! `touchmove predict`: the forecast for many positions, as JSON lines.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, IsTerminal, Read, Write},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use indicatif::ProgressBar;
use shakmaty::ByColor;

use crate::{
    chess::Game,
    cli::{
        input::{FilterArgs, for_each_game},
        output::{BadUsage, position_counter, warn},
        pipeline::{self, Submit},
        position::{IF_CHESS960, VariantArg},
        settings::{ForecastArgs, ModelArgs},
    },
    corpus::{Briefing, Selected},
    forecast::Forecaster,
    hint::{Mover, Situation},
    render::json::{self, forecast::PredictionJson},
};

/// A game is shared out among the cores in runs of this many plies.
const PLIES_PER_JOB: usize = 32;
/// Far more than a FEN with any EPD operations.
const MAX_LINE_BYTES: u64 = 1 << 16;

/// Forecast the move that a person will play, as one line of JSON for each position
///
/// Each line has every legal move with its probability, likeliest first. The lines come in the order of the input.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove predict games.pgn --elo tags\n  touchmove predict --fens positions.txt --elo 1500 --nodes 0"
)]
pub(crate) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders of them, or - for standard input
    #[arg(required_unless_present = "fens", value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Only each game's final position, not those before its moves
    #[arg(long)]
    last: bool,
    /// Read one FEN a line from this file, or from - for standard input, instead of games
    #[arg(long, value_name = "FILE", conflicts_with_all = ["inputs", "player", "min_elo", "since", "until", "encoding"])]
    fens: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantArg,
    /// About how many nodes each position may be searched. 0 is the hint net alone
    #[arg(long, value_name = "N", default_value_t = Forecaster::DEFAULT_NODES)]
    nodes: u64,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    forecast: ForecastArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

/// Some of one game's positions.
struct Job {
    number: u64,
    game: Arc<Game>,
    plies: Range<usize>,
    /// `None` for a side whose positions are not wanted.
    movers: ByColor<Option<Mover>>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let forecaster = args.forecast.forecaster(args.model.load()?, args.nodes)?;
    // On one terminal, the counter would be torn by the lines.
    let counter = if io::stdout().is_terminal() { ProgressBar::hidden() } else { position_counter(None) };
    pipeline::run(
        |submit| match &args.fens {
            Some(path) => args.submit_fens(path, submit),
            None => args.submit_games(submit),
        },
        || {
            let mut forecaster = forecaster.clone();
            move |job: Job| job.answer(&mut forecaster)
        },
        |(positions, lines)| {
            counter.inc(positions);
            Ok(io::stdout().write_all(&lines)?)
        },
    )
}

impl Args {
    fn submit_games(&self, submit: Submit<Job>) -> Result<()> {
        let submit_game = |Selected { game, cast, number, .. }| {
            let movers = cast.map(|persona| persona.map(|persona| self.forecast.briefing().mover(persona)));
            let length = game.moves().len();
            let plies = if self.last { length..length + 1 } else { 0..length };
            let game = Arc::new(game);
            let job = |first: usize| Job {
                number,
                game: game.clone(),
                plies: first..plies.end.min(first + PLIES_PER_JOB),
                movers,
            };
            Ok(plies.clone().step_by(PLIES_PER_JOB).map(job).try_for_each(&mut *submit))
        };
        let mut filter = self.filter.filter(false);
        filter.reading.keeps_positions = self.last;
        for_each_game(&self.inputs, &filter, submit_game).map(drop)
    }

    fn submit_fens(&self, path: &Path, submit: Submit<Job>) -> Result<()> {
        let Briefing::Fixed(mover) = self.forecast.briefing() else {
            return Err(BadUsage("FENs have no tags: give --elo a number").into());
        };
        let is_piped = path == Path::new("-");
        let name = if is_piped { "standard input".into() } else { path.display().to_string() };
        let failed = || format!("cannot read {name}");
        let bytes: Box<dyn Read> =
            if is_piped { Box::new(io::stdin()) } else { Box::new(File::open(path).with_context(failed)?) };
        let mut text = BufReader::new(DecodeReaderBytes::new(bytes));
        let mut has_position = false;
        for number in 1.. {
            let mut line = Vec::new();
            match (&mut text).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).with_context(failed)? as u64 {
                0 => break,
                MAX_LINE_BYTES if !line.ends_with(b"\n") => {
                    warn(format_args!("{name}:{number}: line skipped: it is longer than 64 KiB"));
                    text.skip_until(b'\n').with_context(failed)?;
                }
                _ if line.trim_ascii().is_empty() => {}
                _ => match Game::set_up(String::from_utf8_lossy(&line).trim(), self.variant.mode()) {
                    Err(error) => warn(format_args!("{name}:{number}: line skipped: {error}")),
                    Ok((game, dropped)) => {
                        if let Some(dropped) = dropped {
                            warn(format_args!("{name}:{number}: {dropped}; {IF_CHESS960}"));
                        }
                        has_position = true;
                        if submit(Job {
                            number,
                            game: game.into(),
                            plies: 0..1,
                            movers: ByColor::new_with(|_| Some(mover)),
                        })
                        .is_break()
                        {
                            break;
                        }
                    }
                },
            }
        }
        ensure!(has_position, "no usable FEN in {name}");
        Ok(())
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
                json::append_line(&PredictionJson::new(self.number, &game, played, forecast.as_ref()), &mut lines);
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
