//! `touchmove datagen`: training data for the evaluation, or for the forecast's second stage.

use std::{
    fs,
    ops::ControlFlow,
    path::PathBuf,
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Instant,
};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use shakmaty::Color;

use crate::{
    app::Collection,
    chess::Key,
    cli::{
        input::FilterArgs,
        output::note,
        settings::{ModelArgs, PoolArg},
    },
    eval::Nnue,
    forecast::{Forecaster, Nets, Survey},
    games::{Filter, GameRecord},
    hint::{HintModel, Persona},
    labels::{Label, Labeller, Trust, chunk_rng, survey_game},
    render::bullet,
    samples::personas_of,
    search::Searcher,
    store::{Entry, Ledger, hint_file, model_file, write_atomically},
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
    /// Take only each game's opening, and label the engine's own play from there
    #[arg(long, requires = "inputs", conflicts_with_all = ["forecast", "positions_only", "one_in"])]
    play_on: bool,
    /// Use only the games that were held out when --model was trained
    #[arg(long, requires = "forecast")]
    held_out: bool,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    pool: PoolArg,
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

/// A file that nothing vouches for is kept if this many of its games come out the same again.
const CHECKED_GAMES: u64 = 5;

/// What one file is made from.
struct Chunk {
    number: u64,
    count: u64,
    /// Empty in self-play.
    games: Vec<GameRecord>,
}

struct Generator<'a> {
    args: &'a Args,
    forecaster: Forecaster,
    /// A hash of all the settings that a file's name leaves out.
    settings: u64,
    ledger: Ledger,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let generator = Generator::new(args)?;
    let mut collection = args.filter.select(&args.inputs)?.without_copies();
    collection.filter = Filter {
        held_out: args.held_out.then(|| args.model.holdout()).transpose()?,
        drops_bots: args.forecast,
        pool: args.pool.pool,
        ..collection.filter
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.unwrap_or(0))
        .stack_size(Searcher::STACK_BYTES)
        .build()?;
    let started = Instant::now();
    let [total, kept] = [0; 2].map(AtomicU64::new);
    let label = |chunk: Chunk| {
        if let Some(count) = generator.write(&chunk)? {
            let total = total.fetch_add(count as u64, Relaxed) + count as u64;
            let speed = total as f64 / started.elapsed().as_secs_f64();
            let path = args.out.join(args.name_of(chunk.number));
            note(format_args!("{}: {total} positions so far, {speed:.0} a second", path.display()));
        } else {
            kept.fetch_add(1, Relaxed);
        }
        anyhow::Ok(())
    };
    let (sender, chunks) = mpsc::sync_channel(1);
    thread::scope(|scope| {
        let planner = scope.spawn(move || args.plan(&collection, &sender));
        pool.install(|| chunks.into_iter().par_bridge().try_for_each(label))?;
        planner.join().map_err(|_| anyhow!("reading the games failed"))?
    })?;
    if let kept @ 1.. = kept.into_inner() {
        note(format_args!("files kept from an earlier run: {kept}; they have the same inputs and settings"));
    }
    note(format_args!("done: {} new positions in {}", total.into_inner(), args.out.display()));
    Ok(())
}

impl<'a> Generator<'a> {
    fn new(args: &'a Args) -> Result<Self> {
        let [eval, model] = [model_file(&args.eval, Nnue::ARCHITECTURE)?, hint_file(&args.model.model)?];
        let mut forecaster = Forecaster::with(&Nets {
            hint: HintModel::from_file(&model)?,
            eval: Nnue::from_file(&eval)?.into(),
            ..Nets::default()
        });
        forecaster.set_nodes(args.nodes());
        let weights =
            if args.forecast { &model } else { &eval }.matrices.values().flat_map(|matrix| matrix.values.iter());
        let flags = [args.one_in.into(), args.positions_only.into()];
        Ok(Self {
            args,
            forecaster,
            settings: Key::hash(0, weights.map(|&weight| weight as u64).chain(flags)),
            ledger: Ledger::open(&args.out)
                .with_context(|| format!("cannot write to the folder {}", args.out.display()))?,
        })
    }

    /// The number of positions written, unless the chunk's file was there already.
    fn write(&self, chunk: &Chunk) -> Result<Option<usize>> {
        let name = self.args.name_of(chunk.number);
        let path = self.args.out.join(&name);
        let foreign =
            || format!("{} was made from other inputs or settings: choose another --out or --seed", path.display());
        let earlier = fs::read(&path).ok();
        // A longer run of the same games only adds to a file.
        let agrees =
            |bytes: &[u8]| earlier.iter().all(|earlier| bytes.starts_with(earlier) || earlier.starts_with(bytes));
        if earlier.is_some() {
            let entry = self.ledger.entry(&name);
            let is_ours = match entry {
                Some(Entry { games, recipe: Some(recipe) }) if games <= chunk.count => {
                    recipe == self.recipe(chunk, games)
                }
                _ => agrees(&self.label(chunk, chunk.count.min(CHECKED_GAMES)).1),
            };
            ensure!(is_ours, foreign());
            // A file of unknown length is taken for whole if this shard's next one is there too.
            let next = self.args.out.join(self.args.name_of(chunk.number.saturating_add(self.args.shard.1)));
            if entry.map_or_else(|| next.exists(), |entry| entry.games >= chunk.count) {
                return Ok(None);
            }
        }
        let (count, bytes) = self.label(chunk, chunk.count);
        ensure!(agrees(&bytes), foreign());
        if earlier.is_some_and(|earlier| earlier.len() > bytes.len()) {
            return Ok(None);
        }
        write_atomically(&path, &bytes)
            .and_then(|()| self.ledger.record(&name, chunk.count, self.recipe(chunk, chunk.count)))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Some(count))
    }

    /// A hash of all that the labels of the chunk's first `games` depend on.
    fn recipe(&self, chunk: &Chunk, games: u64) -> u64 {
        let facts = |record: &GameRecord| {
            let result = record.tags.outcome.map_or(3, |outcome| outcome.half_points(Color::White));
            let players =
                personas_of(record).into_iter().flat_map(|persona| persona.map_or([u16::MAX; 3], Persona::to_numbers));
            let surveyed = players.map(u64::from).chain(record.conditions.numbers()).filter(|_| self.args.forecast);
            Key::hash(record.fingerprint, surveyed.chain([result.into()]))
        };
        Key::hash(self.settings, chunk.games.iter().take(games as usize).map(facts))
    }

    /// The number of positions in the chunk's first `games`, and their bytes.
    fn label(&self, chunk: &Chunk, games: u64) -> (usize, Vec<u8>) {
        let args = self.args;
        let given = chunk.games.iter().take(games as usize);
        if args.forecast {
            let (mut forecaster, mut rng) = (self.forecaster.clone(), chunk_rng(args.seed, chunk.number));
            let surveys: Vec<Survey> =
                given.flat_map(|game| survey_game(&mut forecaster, game, args.one_in, &mut rng)).collect();
            return (surveys.len(), bytemuck::cast_slice(&surveys).to_vec());
        }
        let mut labeller = Labeller::new(&self.forecaster.nets.eval, args.nodes(), args.seed, chunk.number);
        let mut labels = Vec::new();
        let trust = if args.positions_only { Trust::Search } else { Trust::Players };
        for game in given {
            if args.play_on {
                labeller.label_play_on(game, &mut labels);
            } else {
                labeller.label_game(game, args.one_in, trust, &mut labels);
            }
        }
        (chunk.games.len() as u64..games).for_each(|_| labeller.label_self_play(&mut labels));
        args.encode(&labels)
    }
}

impl Args {
    fn nodes(&self) -> u64 {
        self.nodes.unwrap_or(if self.forecast { Forecaster::DEFAULT_NODES } else { 1000 })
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
        let source = if self.inputs.is_empty() {
            "selfplay"
        } else if self.play_on {
            "openings"
        } else {
            "games"
        };
        let extension = if self.forecast {
            "surveys"
        } else if self.bullet {
            "txt"
        } else {
            "labels"
        };
        format!("{source}-seed{}-nodes{}-{chunk:06}.{extension}", self.seed, self.nodes())
    }

    /// Sends the chunks that are this shard's, until nobody listens.
    fn plan(&self, collection: &Collection, sender: &mpsc::SyncSender<Chunk>) -> Result<()> {
        let per_chunk = if self.forecast { 100 } else { 1000 };
        let (part, parts) = self.shard;
        let offer = |number: u64, count, games| {
            let is_refused = number % parts == part - 1 && sender.send(Chunk { number, count, games }).is_err();
            if is_refused { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let limit = self.games.unwrap_or(u64::MAX);
        if self.inputs.is_empty() {
            let games_in = |number: u64| (limit - number * per_chunk).min(per_chunk);
            let _ = (0..limit.div_ceil(per_chunk)).try_for_each(|number| offer(number, games_in(number), Vec::new()));
            return Ok(());
        }
        let mut games = Vec::new();
        let mut read = 0;
        collection.for_each(|record| {
            games.push(record);
            read += 1;
            anyhow::Ok(match read {
                _ if read == limit => ControlFlow::Break(()),
                _ if read % per_chunk == 0 => offer(read / per_chunk - 1, per_chunk, std::mem::take(&mut games)),
                _ => ControlFlow::Continue(()),
            })
        })?;
        if !games.is_empty() {
            let _ = offer((read - 1) / per_chunk, games.len() as u64, games);
        }
        Ok(())
    }
}
