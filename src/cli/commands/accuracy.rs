//! `touchmove accuracy`: how often a net, or the whole engine, chooses as the players did.

use std::{ops::ControlFlow, path::PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use crate::cli::{
    input::{FilterArgs, for_each_game},
    output::print,
    settings::{ModeArgs, ModelArgs},
};
use crate::{
    corpus::{
        Sample,
        agreement::{Agreement, Examination},
        samples_of,
        scorecard::Comparison,
    },
    hint::{HintModel, Situation},
    render::{
        english,
        json::{self, accuracy::AccuracyJson},
    },
    search::{Limits, Searcher},
};

/// How many positions are scored at a time, on all cores.
const BATCH: usize = 1 << 14;

/// Score a hint net against the moves played in games, beside two baselines
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove accuracy data --player tal\n  touchmove accuracy data --nodes 10000 --mode off"
)]
pub(crate) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2 or .zip), folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    model: ModelArgs,
    /// Show the net each position as a bare FEN, without the moves that led to it
    #[arg(long)]
    bare: bool,
    /// Also show how often the net is right in each tenth of its confidence
    #[arg(long)]
    calibration: bool,
    /// Also score the whole engine, searching this many nodes in each position of a sample. Not with --bare
    #[arg(long, value_name = "N", conflicts_with = "bare")]
    nodes: Option<u64>,
    /// The size of that sample
    #[arg(long, value_name = "N", default_value_t = 5000, requires = "nodes", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    positions: u32,
    #[command(flatten)]
    mode: ModeArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let model = args.model.load()?;
    let mut comparison = Comparison::default();
    let mut samples = Vec::new();
    let mut examination = Examination::new(args.nodes.map_or(0, |_| args.positions as usize));
    let census = for_each_game(&args.inputs, &args.filter.filter(false), |selected| {
        let strip = |sample: Sample| {
            if args.bare { Sample { situation: Situation::bare(&sample.situation.position), ..sample } } else { sample }
        };
        samples.extend(
            samples_of(selected.game.start(), selected.game.moves().iter().copied(), selected.sides).map(strip),
        );
        examination.show(&selected);
        if samples.len() >= BATCH {
            comparison.add(&model, &samples);
            samples.clear();
        }
        Ok(ControlFlow::Continue(()))
    })?;
    comparison.add(&model, &samples);
    ensure!(comparison.model.overall.positions > 0, "the chosen player made no move in these games");
    let agreement = args.nodes.map(|nodes| examine(&examination, &args.mode, &model, nodes)).transpose()?;
    if args.json {
        return Ok(print(json::line(&AccuracyJson::new(census.used, &comparison, agreement)))?);
    }
    let mut parts = vec![english::accuracy::table(&comparison)];
    parts.extend(args.calibration.then(|| english::accuracy::calibration_table(&comparison.model)));
    parts.extend(agreement.as_ref().map(english::accuracy::agreement_line));
    Ok(print(parts.join("\n\n"))?)
}

fn examine(examination: &Examination, mode: &ModeArgs, model: &HintModel, nodes: u64) -> Result<Agreement> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(Searcher::STACK_BYTES).build()?;
    let bar = ProgressBar::new(examination.len() as u64);
    let agreement =
        pool.install(|| examination.sit(|| mode.engine(model.clone()), &Limits::nodes(nodes), || bar.inc(1)));
    bar.finish_and_clear();
    Ok(agreement)
}
