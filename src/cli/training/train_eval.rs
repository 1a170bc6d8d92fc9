//! `touchmove train-eval`: fits the evaluation to labelled positions.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::run::{MAX_HELD_OUT, RunArgs, Settings, names_of};
use crate::{
    cli::{output::warn, overwrite::Kind},
    eval::Nnue,
    net::Block,
    train::{Dataset, EvalLearner, RecordFiles},
};

/// Train the evaluation on positions that datagen labelled
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove train-eval labels --from builtin --out eval.safetensors")]
pub(crate) struct Args {
    /// Label files, or folders of them
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The width of the hidden layer: a multiple of 64
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = parse_width, conflicts_with = "from")]
    width: usize,
    /// Go on from this evaluation file, or `builtin`, instead of starting afresh
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    /// How much of each target is the game's result; the rest is the search's score
    #[arg(long, value_name = "FRACTION", default_value_t = 0.25, value_parser = parse_weight)]
    result_weight: f32,
    #[command(flatten)]
    run: RunArgs,
}

fn parse_width(text: &str) -> Result<usize, String> {
    let is_valid = |width: &usize| width.is_multiple_of(Block::LANES) && (1..=Nnue::MAX_WIDTH).contains(width);
    text.parse().ok().filter(is_valid).ok_or(format!(
        "expected a multiple of {} up to {}",
        Block::LANES,
        Nnue::MAX_WIDTH
    ))
}

fn parse_weight(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|weight| (0.0..=1.0).contains(weight)).ok_or("expected a number from 0 to 1")
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let _claim = args.run.claim_outputs(Kind::Net(Nnue::ARCHITECTURE), &args.inputs, args.from.as_deref())?;
    let from = args.from.as_deref().map(Nnue::find_file).transpose()?;
    let width = from.as_ref().map(Nnue::from_file).transpose()?.map_or(args.width, |net| net.width());
    let (mut training, mut held_out) = RecordFiles::open(&args.inputs)?;
    let positions = training.len();
    ensure!(positions > 0, "no labelled position in the input; `touchmove datagen` makes them");
    if held_out.len() == 0 {
        warn("too few positions to hold any out, so the net will be neither scored nor scaled to the pawn");
    }
    let provenance = [
        ("data", names_of(&args.inputs)),
        ("data fingerprint", format!("{:016x}", training.fingerprint()?)),
        ("positions", positions.to_string()),
        ("result weight", args.result_weight.to_string()),
    ];
    let usual = Settings {
        epochs: 4,
        batch: (positions as usize / 100).clamp(256, 8192),
        rate: if from.is_some() { 0.001 } else { 0.003 },
        weight_decay: 0.01,
    };
    let plan = args.run.plan(usual, from, provenance);
    let learner = EvalLearner { width, result_weight: args.result_weight };
    args.run.train(&learner, plan, &mut training, held_out.draw(4 * MAX_HELD_OUT)?)
}
