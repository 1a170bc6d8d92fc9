//! `touchmove datagen`: training data for the evaluation, or for the forecast's second stage.

use std::{
    fs,
    ops::ControlFlow,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Instant,
};

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;

use crate::{
    cli::{
        input::{FilterArgs, for_each_game},
        ledger::Ledger,
        output::note,
        settings::ModelArgs,
    },
    corpus::{
        Filter, Holdout, Label, Selected,
        datagen::{Labeller, Trust, chunk_rng, survey_game},
    },
    eval::Nnue,
    forecast::{Forecaster, Survey},
    hint::HintModel,
    net::write_atomically,
    render::bullet,
    search::Searcher,
};

/// Label positions with the engine's own search, for train-eval or train-forecast
///
/// With inputs, it labels the positions of their games; without, it plays itself from random
/// openings. Each 1,000 games become one file, or each 100 with --forecast. Run the same command again to resume.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove datagen --games 20000 --out labels\n  touchmove datagen data --out labels --shard 1/4\n  \
    touchmove datagen games.pgn --forecast --out surveys"
)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(crate) struct Args {
    /// PGN files or folders whose positions to label
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The folder for the label files
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// How many games to play, or the most to read, over all shards
    #[arg(long, value_name = "N", required_unless_present = "inputs", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Each search ends with the iteration that passes this many nodes [default: 1000, or the forecast's own with --forecast]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Survey the inputs' positions for train-forecast instead, with --model as the first stage
    #[arg(long, requires = "inputs", conflicts_with = "eval")]
    forecast: bool,
    /// Write text for the bullet trainer, instead of labels for train-eval
    #[arg(long, conflicts_with = "forecast")]
    bullet: bool,
    /// Keep neither the games' moves nor their results, as for weak players' games
    #[arg(long, requires = "inputs", conflicts_with_all = ["forecast", "bullet"])]
    positions_only: bool,
    /// Use only the games that were held out when --model was trained
    #[arg(long, requires = "forecast")]
    held_out: bool,
    #[command(flatten)]
    model: ModelArgs,
    /// Label only one in this many of the inputs' positions: neighbours in a game teach much the same
    #[arg(long, value_name = "N", default_value_t = 1, requires = "inputs", value_parser = clap::value_parser!(u32).range(1..))]
    one_in: u32,
    /// The same seed and settings give the same files
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Make only every Nth file, starting with the Kth
    #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = parse_shard)]
    shard: (u64, u64),
    /// The evaluation to search with
    #[arg(long, value_name = "FILE", default_value = "builtin")]
    eval: PathBuf,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    #[command(flatten)]
    filter: FilterArgs,
}

fn parse_shard(text: &str) -> Result<(u64, u64), &'static str> {
    let numbers = text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
    numbers.filter(|&(part, parts)| (1..=parts).contains(&part)).ok_or("expected K/N with K from 1 to N, such as 2/4")
}

enum Chunk {
    Games(Vec<Selected>),
    SelfPlay { games: u64 },
}

impl Chunk {
    fn games(&self) -> u64 {
        match self {
            Self::Games(games) => games.len() as u64,
            Self::SelfPlay { games } => *games,
        }
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    let net = Arc::new(Nnue::load(&args.eval)?);
    let mut forecaster = Forecaster::of(args.model.load()?);
    forecaster.set_nodes(args.nodes());
    let filter = Filter { held_out: args.holdout()?, ..args.filter.filter(true) };
    let ledger =
        &Ledger::open(&args.out).with_context(|| format!("cannot write to the folder {}", args.out.display()))?;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.unwrap_or(0))
        .stack_size(Searcher::STACK_BYTES)
        .build()?;
    let started = Instant::now();
    let total = AtomicU64::new(0);
    let kept = &AtomicU64::new(0);
    let label = |(number, chunk): (u64, Chunk)| -> Result<()> {
        let games = chunk.games();
        let (count, bytes) = match chunk {
            Chunk::Games(games) if args.forecast => {
                let mut forecaster = forecaster.clone();
                let mut rng = chunk_rng(args.seed, number);
                let surveys: Vec<Survey> =
                    games.iter().flat_map(|game| survey_game(&mut forecaster, game, args.one_in, &mut rng)).collect();
                (surveys.len(), bytemuck::cast_slice(&surveys).to_vec())
            }
            chunk => {
                let mut labeller = Labeller::new(net.clone(), args.nodes(), args.seed, number)?;
                let mut labels = Vec::new();
                match chunk {
                    Chunk::Games(games) => {
                        let trust = if args.positions_only { Trust::Search } else { Trust::Players };
                        for game in &games {
                            labeller.label_game(game, args.one_in, trust, &mut labels);
                        }
                    }
                    Chunk::SelfPlay { games } => (0..games).for_each(|_| labeller.label_self_play(&mut labels)),
                }
                args.encode(&labels)
            }
        };
        let path = args.out.join(args.name_of(number));
        // A longer run of the same games only adds to a file, so anything else in it is another run's work.
        if fs::read(&path).is_ok_and(|earlier| !bytes.starts_with(&earlier)) {
            kept.fetch_add(1, Relaxed);
            return Ok(());
        }
        write_atomically(&path, &bytes)
            .and_then(|()| ledger.record(&args.name_of(number), games))
            .with_context(|| format!("cannot write {}", path.display()))?;
        let total = total.fetch_add(count as u64, Relaxed) + count as u64;
        note(format_args!(
            "{}: {total} positions so far, {:.0} a second",
            path.display(),
            total as f64 / started.elapsed().as_secs_f64()
        ));
        Ok(())
    };
    let (sender, chunks) = mpsc::sync_channel(1);
    thread::scope(|scope| {
        let planner = scope.spawn(move || args.plan(&filter, ledger, &sender, kept));
        pool.install(|| chunks.into_iter().par_bridge().try_for_each(label))?;
        planner.join().map_err(|_| anyhow!("reading the games failed"))?
    })?;
    if let kept @ 1.. = kept.load(Relaxed) {
        note(format_args!("files kept from an earlier run: {kept}; if it had other inputs, use a new --seed or --out"));
    }
    note(format_args!("done: {} new positions in {}", total.into_inner(), args.out.display()));
    Ok(())
}

impl Args {
    fn nodes(&self) -> u64 {
        self.nodes.unwrap_or(if self.forecast { Forecaster::DEFAULT_NODES } else { 1000 })
    }

    fn holdout(&self) -> Result<Option<Holdout>> {
        let read = || {
            let file = HintModel::find_file(&self.model.model)?;
            Holdout::of(&file.training)
                .with_context(|| format!("model {} does not say which games it held out", file.name))
        };
        self.held_out.then(read).transpose()
    }

    /// With how many of them it holds.
    fn encode(&self, labels: &[Label]) -> (usize, Vec<u8>) {
        if !self.bullet {
            return (labels.len(), bytemuck::cast_slice(labels).to_vec());
        }
        let lines: Vec<String> = labels.iter().filter_map(bullet::line).collect();
        (lines.len(), lines.concat().into_bytes())
    }

    fn name_of(&self, chunk: u64) -> String {
        let source = if self.inputs.is_empty() { "selfplay" } else { "games" };
        let extension = if self.forecast {
            "surveys"
        } else if self.bullet {
            "txt"
        } else {
            "labels"
        };
        format!("{source}-seed{}-nodes{}-{chunk:06}.{extension}", self.seed, self.nodes())
    }

    /// A file of unknown length is taken for whole if this shard's next one is there too.
    fn is_done(&self, ledger: &Ledger, number: u64, games: u64) -> bool {
        let exists = |number| self.out.join(self.name_of(number)).exists();
        exists(number)
            && ledger
                .games_in(&self.name_of(number))
                .map_or_else(|| exists(number.saturating_add(self.shard.1)), |held| held >= games)
    }

    /// Sends the chunks that are this shard's and are not yet on disk, until nobody listens. Counts those on disk as `kept`.
    fn plan(
        &self,
        filter: &Filter,
        ledger: &Ledger,
        sender: &mpsc::SyncSender<(u64, Chunk)>,
        kept: &AtomicU64,
    ) -> Result<()> {
        let per_chunk = if self.forecast { 100 } else { 1000 };
        let (part, parts) = self.shard;
        let offer = |number: u64, chunk: Chunk| {
            if number % parts == part - 1 {
                if self.is_done(ledger, number, chunk.games()) {
                    kept.fetch_add(1, Relaxed);
                } else if sender.send((number, chunk)).is_err() {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        };
        let limit = self.games.unwrap_or(u64::MAX);
        if self.inputs.is_empty() {
            let games_in = |number: u64| (limit - number * per_chunk).min(per_chunk);
            let _ = (0..limit.div_ceil(per_chunk))
                .try_for_each(|number| offer(number, Chunk::SelfPlay { games: games_in(number) }));
            return Ok(());
        }
        let mut games = Vec::new();
        let mut read = 0;
        for_each_game(&self.inputs, filter, |selected| {
            games.push(selected);
            read += 1;
            Ok(match read {
                _ if read == limit => ControlFlow::Break(()),
                _ if read % per_chunk == 0 => offer(read / per_chunk - 1, Chunk::Games(std::mem::take(&mut games))),
                _ => ControlFlow::Continue(()),
            })
        })?;
        if !games.is_empty() {
            let _ = offer((read - 1) / per_chunk, Chunk::Games(games));
        }
        Ok(())
    }
}
