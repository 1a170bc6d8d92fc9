//! `touchmove train-eval`: fits the evaluation to labelled positions.

use std::{num::NonZero, path::PathBuf};

use anyhow::{Result, ensure};

use super::{
    device::DeviceArg,
    run::{MAX_HELD_OUT, RunArgs, Settings, names_of},
};
use crate::{
    cli::{output::warn, settings::checked},
    eval::{MAX_KING_BUCKETS, Nnue, Shape},
    labels::Label,
    net::{Block, Provenance},
    store::{Kind, model_file},
    train::{Dataset, EvalLearner, Interleaved, LambdaReturns, RecordFiles, columns_in},
};

const KING_BUCKETS: &str = "king buckets";
const LAMBDA: &str = "lambda";

/// Train the evaluation on positions that datagen labelled
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove train-eval labels --from builtin --out eval.safetensors")]
pub(crate) struct Args {
    /// Label files, or folders of them
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The width of the hidden layer: a multiple of 64 [default: that of --from, or 256]
    #[arg(long, value_name = "N", value_parser = parse_width)]
    width: Option<usize>,
    /// Into how many regions of the king the hidden layer is split: 1, 2, 4 or 8 [default: that of --from, or 1]
    #[arg(long, value_name = "N", value_parser = parse_buckets)]
    king_buckets: Option<usize>,
    /// How many of the hidden neurons the policy head reads: a multiple of 64 [default: that of --from, or half]
    #[arg(long, value_name = "N", value_parser = parse_width)]
    policy_width: Option<usize>,
    /// Go on from this evaluation file, or `builtin`, instead of starting afresh. The three sizes above may grow
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    /// How much of each target is the game's result; the rest is the search's score
    #[arg(long, value_name = "FRACTION", default_value_t = 0.25, value_parser = parse_weight)]
    result_weight: f32,
    /// How much of each score is taken from the next label of its game, which is blended in turn
    #[arg(long, value_name = "FRACTION", default_value_t = 0.0, value_parser = parse_weight)]
    lambda: f32,
    #[command(flatten)]
    device: DeviceArg,
    #[command(flatten)]
    run: RunArgs,
}

fn parse_width(text: &str) -> Result<usize, String> {
    let is_valid = |width: &usize| width.is_multiple_of(Block::LANES) && (1..=Nnue::MAX_WIDTH).contains(width);
    checked(text, is_valid, &format!("a multiple of {} up to {}", Block::LANES, Nnue::MAX_WIDTH))
}

fn parse_buckets(text: &str) -> Result<usize, String> {
    checked(text, |count: &usize| count.is_power_of_two() && *count <= MAX_KING_BUCKETS, "1, 2, 4 or 8")
}

fn parse_weight(text: &str) -> Result<f32, String> {
    checked(text, |weight| (0.0..=1.0).contains(weight), "a number from 0 to 1")
}

impl Args {
    /// What the flags leave open is as in the run being resumed, or else in the `parent`.
    fn shape(&self, resumed: Option<&Provenance>, parent: Option<Shape>, has_moves: bool) -> Result<Shape> {
        let resumed = resumed.and_then(|run| {
            let columns = |matrix| columns_in(run, matrix);
            let king_buckets = run.get(KING_BUCKETS).map_or(Ok(1), |count| parse_buckets(count)).ok()?;
            let width = parse_width(columns("hidden")?).ok()?;
            let policy_width = columns("policy").map_or(Ok(0), parse_width).ok()?;
            Some(Shape { width, king_buckets, policy_width, has_patterns: columns("patterns").is_some() })
        });
        let base =
            resumed.or(parent).unwrap_or(Shape { width: 256, king_buckets: 1, policy_width: 0, has_patterns: true });
        let width = self.width.unwrap_or(base.width);
        let gains_policy = resumed.is_none() && base.policy_width == 0 && has_moves;
        let usual_policy = if gains_policy { (width / 2).next_multiple_of(Block::LANES) } else { base.policy_width };
        let shape = Shape {
            width,
            king_buckets: self.king_buckets.unwrap_or(base.king_buckets),
            policy_width: self.policy_width.unwrap_or(usual_policy),
            has_patterns: resumed.is_none_or(|resumed| resumed.has_patterns),
        };
        ensure!(shape.policy_width <= width, "--policy-width cannot be more than the width, which is {width}");
        ensure!(has_moves || self.policy_width.is_none(), "these labels are too old to hold moves for a policy head");
        for (flag, asked, least) in [
            ("--width", self.width, parent.map(|parent| parent.width)),
            ("--king-buckets", self.king_buckets, parent.map(|parent| parent.king_buckets)),
            ("--policy-width", self.policy_width, parent.map(|parent| parent.policy_width)),
        ] {
            if let Some((asked, least)) = asked.zip(least) {
                ensure!(asked >= least, "a net can only grow, and that of --from has {flag} {least}");
            }
        }
        Ok(shape)
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let _claim = args.run.claim_outputs(Kind::Net(Nnue::ARCHITECTURE), &args.inputs, args.from.as_deref())?;
    let from = args.from.as_deref().map(|path| model_file(path, Nnue::ARCHITECTURE)).transpose()?;
    let parent = from.as_ref().map(Nnue::from_file).transpose()?.map(|net| net.shape());
    let device = args.device.open()?;
    let (mut training, held_out) = RecordFiles::<Label>::open(&args.inputs)?;
    let positions = training.len();
    ensure!(positions > 0, "no labelled position in the input; `touchmove datagen` makes them");
    if held_out.len() == 0 {
        warn("too few positions to hold any out, so the net will be neither scored nor scaled to the pawn");
    }
    let resumed = args.run.resumed();
    let has_moves = training.draw(MAX_HELD_OUT)?.iter().any(|label| label.played().is_some());
    let shape = args.shape(resumed.as_ref(), parent, has_moves)?;
    let provenance = [
        (KING_BUCKETS, shape.king_buckets.to_string()),
        (LAMBDA, args.lambda.to_string()),
        ("data", names_of(&args.inputs)),
        ("data fingerprint", format!("{:016x}", training.fingerprint()?)),
        ("positions", positions.to_string()),
        ("result weight", args.result_weight.to_string()),
    ];
    let batch = (positions as usize / 100).clamp(256, 16_384);
    let usual = Settings {
        epochs: 4,
        batch: resumed.as_ref().and_then(|run| run.get("batch")?.parse().ok()).map_or(batch, NonZero::get),
        rate: if from.is_some() { 0.001 } else { 0.003 },
        weight_decay: 0.01,
    };
    let schedule = args.run.schedule(usual, from, provenance);
    let [training, mut held_out] = [training, held_out].map(|labels| LambdaReturns { labels, lambda: args.lambda });
    // A run from before there was a lambda met its labels in order, and must go on in that order.
    let is_interleaved = resumed.is_none_or(|run| run.contains_key(LAMBDA));
    let parts = if is_interleaved { Interleaved::usual_parts(&training) } else { 1 };
    args.run.train(
        &EvalLearner::new(shape, args.result_weight),
        &device,
        schedule,
        &mut Interleaved::new(training, parts),
        held_out.draw(4 * MAX_HELD_OUT)?,
    )
}
