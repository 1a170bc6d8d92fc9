//! `touchmove train-forecast`: fits one of the forecast's small nets to surveyed positions.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{
    device::DeviceArg,
    run::{MAX_HELD_OUT, RunArgs, Settings, names_of, parse_widths},
};
use crate::{
    forecast::{SmallNet, Survey, Target},
    store::{Kind, model_file},
    train::{Dataset, ForecastLearner, RecordFiles},
};

const WIDTHS: [usize; 2] = [64, 32];

/// Train the forecast's second stage, or its net for thinking times or outcomes, on positions that `datagen --forecast` surveyed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove train-forecast surveys --from builtin --out forecast.safetensors")]
pub(crate) struct Args {
    /// Survey files, or folders of them
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// What to forecast
    #[arg(long, value_enum, default_value = "moves", ignore_case = true)]
    target: Target,
    /// The widths of its two hidden layers, each a multiple of 32. With --from they may grow [default: those of --from, or 64,32]
    #[arg(long, value_name = "A,B", value_parser = parse_widths::<2>)]
    widths: Option<[usize; 2]>,
    /// Go on from this net, or `builtin`, instead of starting afresh: it needs far fewer positions
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    #[command(flatten)]
    device: DeviceArg,
    #[command(flatten)]
    run: RunArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (target, architecture) = (args.target, args.target.into());
    let _claim = args.run.claim_outputs(Kind::Net(architecture), &args.inputs, args.from.as_deref())?;
    let from = args.from.as_deref().map(|path| model_file(path, architecture)).transpose()?;
    let parents = from.as_ref().map(|file| SmallNet::from_file(file, target)).transpose()?.map(|net| net.widths());
    let widths = args.run.resumed_widths(["first", "second"]).or(args.widths).or(parents).unwrap_or(WIDTHS);
    if let Some([first, second]) = parents.filter(|_| args.widths.is_some()) {
        ensure!(
            widths[0] >= first && widths[1] >= second,
            "a net can only grow, and that of --from has --widths {first},{second}"
        );
    }
    let device = args.device.open()?;
    let (mut training, mut held_out) = RecordFiles::<Survey>::open(&args.inputs)?;
    let positions = training.len();
    ensure!(positions > 0, "no surveyed position in the input; `touchmove datagen --forecast` makes them");
    let needed = match target {
        Target::Moves => "a choice of moves",
        Target::Time => "clock times",
        Target::Outcome => "a result",
    };
    let has_answer = |survey: &Survey| survey.example(target).is_some();
    ensure!(training.draw(MAX_HELD_OUT)?.iter().any(has_answer), "too few of the surveys are of games with {needed}");
    let provenance = [
        ("data", names_of(&args.inputs)),
        ("data fingerprint", format!("{:016x}", training.fingerprint()?)),
        ("positions", positions.to_string()),
    ];
    let usual = Settings {
        epochs: 4,
        batch: (positions as usize / 500).clamp(128, 1024),
        rate: if from.is_some() { 0.001 } else { 0.005 },
        weight_decay: 0.05,
    };
    let schedule = args.run.schedule(usual, from, provenance);
    args.run.train(&ForecastLearner { target, widths }, &device, schedule, &mut training, held_out.draw(MAX_HELD_OUT)?)
}
