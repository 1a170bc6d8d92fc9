//! `touchmove datagen`: training data for the evaluation.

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

use crate::cli::{input::for_each_game, output::note};
use crate::{
    corpus::{Filter, Selected, datagen::Labeller},
    eval::Nnue,
    net::write_atomically,
    search::Searcher,
};

const GAMES_PER_CHUNK: u64 = 1000;

/// Label positions with the engine's own search, for train-eval
///
/// With inputs, it labels the positions of their games; without, it plays itself from random
/// openings. Each 1,000 games become one file. Run the same command again to resume.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove datagen --games 20000 --out labels\n  touchmove datagen data --out labels --shard 1/4"
)]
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
    /// Each search ends with the iteration that passes this many nodes
    #[arg(long, value_name = "N", default_value_t = 1000)]
    nodes: u64,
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
}

fn parse_shard(text: &str) -> Result<(u64, u64), &'static str> {
    let numbers = text.split_once('/').and_then(|(part, parts)| part.parse().ok().zip(parts.parse().ok()));
    numbers.filter(|&(part, parts)| (1..=parts).contains(&part)).ok_or("expected K/N with K from 1 to N, such as 2/4")
}

enum Chunk {
    Games(Vec<Selected>),
    SelfPlay { games: u64 },
}

pub(super) fn run(args: &Args) -> Result<()> {
    let net = Arc::new(Nnue::load(&args.eval)?);
    fs::create_dir_all(&args.out).with_context(|| format!("cannot create {}", args.out.display()))?;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.unwrap_or(0))
        .stack_size(Searcher::STACK_BYTES)
        .build()?;
    let started = Instant::now();
    let total = AtomicU64::new(0);
    let kept = &AtomicU64::new(0);
    let label = |(number, chunk): (u64, Chunk)| -> Result<()> {
        let mut labeller = Labeller::new(net.clone(), args.nodes, args.seed, number)?;
        let mut labels = Vec::new();
        match chunk {
            Chunk::Games(games) => games.iter().for_each(|game| labeller.label_game(game, args.one_in, &mut labels)),
            Chunk::SelfPlay { games } => (0..games).for_each(|_| labeller.label_self_play(&mut labels)),
        }
        let path = args.path_of(number);
        write_atomically(&path, bytemuck::cast_slice(&labels))
            .with_context(|| format!("cannot write {}", path.display()))?;
        let total = total.fetch_add(labels.len() as u64, Relaxed) + labels.len() as u64;
        note(format_args!(
            "{}: {total} positions so far, {:.0} a second",
            path.display(),
            total as f64 / started.elapsed().as_secs_f64()
        ));
        Ok(())
    };
    let (sender, chunks) = mpsc::sync_channel(1);
    thread::scope(|scope| {
        let planner = scope.spawn(move || args.plan(&sender, kept));
        pool.install(|| chunks.into_iter().par_bridge().try_for_each(label))?;
        planner.join().map_err(|_| anyhow!("reading the games failed"))?
    })?;
    if let kept @ 1.. = kept.load(Relaxed) {
        note(format_args!(
            "files kept from an earlier run: {kept}; if it had other inputs or fewer games, use a new --seed or --out"
        ));
    }
    note(format_args!("done: {} new positions in {}", total.into_inner(), args.out.display()));
    Ok(())
}

impl Args {
    fn path_of(&self, chunk: u64) -> PathBuf {
        let source = if self.inputs.is_empty() { "selfplay" } else { "games" };
        self.out.join(format!("{source}-seed{}-nodes{}-{chunk:06}.labels", self.seed, self.nodes))
    }

    /// Sends the chunks that are this shard's and are not yet on disk, until nobody listens. Counts those on disk as `kept`.
    fn plan(&self, sender: &mpsc::SyncSender<(u64, Chunk)>, kept: &AtomicU64) -> Result<()> {
        let (part, parts) = self.shard;
        let offer = |number: u64, chunk| {
            if number % parts == part - 1 {
                if self.path_of(number).exists() {
                    kept.fetch_add(1, Relaxed);
                } else if sender.send((number, chunk)).is_err() {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        };
        let limit = self.games.unwrap_or(u64::MAX);
        if self.inputs.is_empty() {
            let games_in = |number: u64| (limit - number * GAMES_PER_CHUNK).min(GAMES_PER_CHUNK);
            let _ = (0..limit.div_ceil(GAMES_PER_CHUNK))
                .try_for_each(|number| offer(number, Chunk::SelfPlay { games: games_in(number) }));
            return Ok(());
        }
        let mut games = Vec::new();
        let mut read = 0;
        for_each_game(&self.inputs, &Filter { drops_duplicates: true, ..Filter::default() }, |selected| {
            games.push(selected);
            read += 1;
            Ok(match read {
                _ if read == limit => ControlFlow::Break(()),
                _ if read % GAMES_PER_CHUNK == 0 => {
                    offer(read / GAMES_PER_CHUNK - 1, Chunk::Games(std::mem::take(&mut games)))
                }
                _ => ControlFlow::Continue(()),
            })
        })?;
        if !games.is_empty() {
            let _ = offer((read - 1) / GAMES_PER_CHUNK, Chunk::Games(games));
        }
        Ok(())
    }
}
