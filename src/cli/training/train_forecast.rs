//! `touchmove train-forecast`: fits the forecast's second stage to surveyed positions.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{
    device::DeviceArg,
    run::{MAX_HELD_OUT, RunArgs, Settings, names_of},
};
use crate::{
    forecast::SecondStage,
    store::{Kind, model_file},
    train::{Dataset, ForecastLearner, RecordFiles},
};

const WIDTHS: [usize; 2] = [64, 32];

/// Train the forecast's second stage on positions that `datagen --forecast` surveyed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove train-forecast surveys --from builtin --out forecast.safetensors")]
pub(crate) struct Args {
    /// Survey files, or folders of them
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Go on from this second stage, or `builtin`, instead of starting afresh: it needs far fewer positions
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    #[command(flatten)]
    device: DeviceArg,
    #[command(flatten)]
    run: RunArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let _claim = args.run.claim_outputs(Kind::Net(SecondStage::ARCHITECTURE), &args.inputs, args.from.as_deref())?;
    let from = args.from.as_deref().map(|path| model_file(path, SecondStage::ARCHITECTURE)).transpose()?;
    let widths = from.as_ref().map(SecondStage::from_file).transpose()?.map_or(WIDTHS, |net| net.widths());
    let device = args.device.open()?;
    let (mut training, mut held_out) = RecordFiles::open(&args.inputs)?;
    let positions = training.len();
    ensure!(positions > 0, "no surveyed position in the input; `touchmove datagen --forecast` makes them");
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
    args.run.train(&ForecastLearner { widths }, &device, schedule, &mut training, held_out.draw(MAX_HELD_OUT)?)
}
