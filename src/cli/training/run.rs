//! What the training commands share: their output arguments, Ctrl-C and closing words.

use std::{
    env, io,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::atomic::Ordering::Relaxed,
};

use anyhow::{Result, anyhow, bail, ensure};

use super::progress::Display;
use crate::{
    cli::{
        interrupt,
        output::{Overwrite, note, print, warn, write_output},
        settings::checked,
    },
    hint::{MAX_WIDTH, WIDTH_STEP},
    net::{ModelFile, Provenance},
    store::{Kind, Lock, is_same_file, own_name},
    train::{
        Assessment, Dataset, Device, Learner, Milestone, Run, RunEnd, RunEvent, Schedule, TrainError,
        checkpoint_beside, columns_in, learning_curves, saved_run,
    },
};

/// More held-out positions than this would not sharpen the score, only slow the run.
pub(super) const MAX_HELD_OUT: usize = 60_000;

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// Where to write the net
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many passes to make over the data [default: to suit its size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    epochs: Option<u64>,
    /// The peak learning rate [default: to suit the net]
    #[arg(long, value_name = "RATE", value_parser = parse_rate)]
    learning_rate: Option<f64>,
    /// The same seed, data and settings give the same net
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
    /// Go on from the checkpoint that an interrupted run left beside --out
    #[arg(long)]
    pub(super) resume: bool,
    /// Draw the learning curves in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// How a kind of net is trained unless the user says otherwise.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub(super) epochs: u64,
    pub(super) batch: usize,
    pub(super) rate: f64,
    pub(super) weight_decay: f32,
}

fn parse_rate(text: &str) -> Result<f64, String> {
    checked(text, |rate| (f64::MIN_POSITIVE..=1.0).contains(rate), "a number above 0 and up to 1")
}

pub(super) fn parse_widths<const N: usize>(text: &str) -> Result<[usize; N], String> {
    let expected = format!("{N} multiples of {WIDTH_STEP} up to {MAX_WIDTH}, such as 128{}", ",32".repeat(N - 1));
    let is_valid = |width: &usize| width.is_multiple_of(WIDTH_STEP) && (WIDTH_STEP..=MAX_WIDTH).contains(width);
    let widths: Result<Vec<_>, _> = text.split(',').map(|part| checked(part, is_valid, &expected)).collect();
    widths?.try_into().map_err(|_| format!("expected {expected}"))
}

impl RunArgs {
    /// Fails now, not after an hour of training. The lock keeps other runs away from the net and its checkpoint.
    pub(super) fn claim_outputs(&self, kind: Kind, inputs: &[PathBuf], from: Option<&Path>) -> Result<Lock> {
        self.overwrite.check(&self.out, kind, inputs)?;
        let replaces_start = from.is_some_and(|from| from.exists() && is_same_file(from, &self.out));
        ensure!(
            !replaces_start || self.overwrite.force,
            "{} is the net to start from: choose another --out, or add --force",
            self.out.display()
        );
        if let Some(plot) = &self.plot {
            let is_taken = is_same_file(plot, &self.out) || is_same_file(plot, &checkpoint_beside(&self.out));
            ensure!(!is_taken, "the plot {} would overwrite the net or its checkpoint", plot.display());
            self.overwrite.check(plot, Kind::Picture, &[inputs, from.map(Path::to_owned).as_slice()].concat())?;
        }
        let lock = Lock::try_for(&self.out).map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => {
                anyhow!("another run is writing {}: wait for it, or choose another --out", self.out.display())
            }
            _ => anyhow!("cannot write beside {}: {error}", self.out.display()),
        })?;
        let checkpoint = checkpoint_beside(&self.out);
        let (name, exists) = (checkpoint.display(), checkpoint.exists());
        ensure!(
            self.resume || !exists,
            "{name} is left from an unfinished run: add --resume to go on with it, or delete it"
        );
        ensure!(!self.resume || exists, "cannot resume: there is no {name}");
        ensure!(
            !self.resume || self.resumed().is_some(),
            "{name}: cannot resume: it is damaged, or is not a checkpoint"
        );
        Ok(lock)
    }

    /// Where games wait. The system's own temporary folder may be held in memory, so it is used only if it was chosen.
    pub(super) fn spool_folder(&self) -> PathBuf {
        let beside_net = std::path::absolute(&self.out).ok().and_then(|out| out.parent().map(Path::to_owned));
        beside_net.filter(|_| cfg!(unix) && env::var_os("TMPDIR").is_none()).unwrap_or_else(env::temp_dir)
    }

    /// The data and settings of the run that is to be resumed. An earlier release may have had other defaults.
    pub(super) fn resumed(&self) -> Option<Provenance> {
        self.resume.then(|| saved_run(&checkpoint_beside(&self.out)))?
    }

    /// Those of these `layers` of the net in the checkpoint.
    pub(super) fn resumed_widths<const N: usize>(&self, layers: [&str; N]) -> Option<[usize; N]> {
        let run = self.resumed()?;
        let widths: Option<Vec<_>> = layers.iter().map(|name| columns_in(&run, name)).collect();
        parse_widths(&widths?.join(",")).ok()
    }

    /// `usual` has the settings that the flags may override.
    pub(super) fn schedule<'f>(
        &self,
        usual: Settings,
        from: Option<ModelFile>,
        facts: impl IntoIterator<Item = (&'f str, String)>,
    ) -> Schedule {
        Schedule {
            epochs: self.epochs.unwrap_or(usual.epochs),
            batch: usual.batch,
            rate: self.learning_rate.unwrap_or(usual.rate),
            weight_decay: usual.weight_decay,
            seed: self.seed,
            from,
            is_resumed: self.resume,
            out: self.out.clone(),
            provenance: facts.into_iter().map(|(fact, value)| (fact.to_owned(), value)).collect(),
        }
    }

    pub(super) fn train<L: Learner>(
        &self,
        learner: &L,
        device: &Device,
        schedule: Schedule,
        data: &mut impl Dataset<Sample = L::Sample>,
        held_out: Vec<L::Sample>,
    ) -> Result<()> {
        let display = Display::new(schedule.epochs, "positions");
        note(format_args!(
            "positions: {} to train on, {} to score on; epochs: {}",
            data.len(),
            held_out.len(),
            schedule.epochs
        ));
        let mut run = Run::new(learner, device, schedule, held_out)?;
        self.supervise(&mut run, display, |run, observe| run.train(data, observe))?;
        self.summarise(run.milestones(), run.best_assessment())
    }

    /// Resumes `run` if asked to, and shows how its `work` goes. It fails unless the work is finished.
    pub(super) fn supervise<'a, L: Learner>(
        &self,
        run: &mut Run<'a, L>,
        mut display: Display,
        work: impl FnOnce(&mut Run<'a, L>, &mut dyn FnMut(RunEvent) -> ControlFlow<()>) -> Result<RunEnd, TrainError>,
    ) -> Result<()> {
        let checkpoint = checkpoint_beside(&self.out);
        if self.resume {
            for change in run.resume()? {
                warn(format_args!("the release that began this run chose its games by other rules: {change}"));
            }
        }
        let interrupted = interrupt::flag();
        let ending = work(run, &mut |event| {
            display.show(&event);
            if interrupted.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        display.finish();
        let ending = ending?;
        if let Some(path) = &self.plot {
            plot(run.milestones(), path)?;
        }
        match ending {
            RunEnd::Finished => Ok(()),
            RunEnd::Interrupted => {
                bail!("interrupted; the run is saved in {}: add --resume to go on", checkpoint.display())
            }
            RunEnd::Diverged if run.milestones().is_empty() => {
                bail!("the loss is not a number, so no net was written; try a lower --learning-rate")
            }
            RunEnd::Diverged => {
                bail!("the loss is not a number; the best net before that is in {}", self.out.display())
            }
        }
    }

    fn summarise(&self, milestones: &[Milestone], best: Option<Assessment>) -> Result<()> {
        let before = milestones.first().filter(|first| first.training_loss.is_none()).and_then(|first| first.held_out);
        match (before, best) {
            (Some(before), Some(after)) => print(format_args!("held out before: {before}\nheld out after:  {after}"))?,
            (None, Some(score)) => print(format_args!("held out: {score}"))?,
            _ => {}
        }
        if before.is_some() && before == best {
            warn("training did not improve on the net that it started from, so that net is what was written");
        }
        self.announce()
    }

    pub(super) fn announce(&self) -> Result<()> {
        Ok(print(format_args!("wrote {}", self.out.display()))?)
    }
}

fn plot(milestones: &[Milestone], path: &Path) -> Result<()> {
    let svg = learning_curves(milestones).map_err(|cause| anyhow!("cannot draw the learning curves: {cause}"))?;
    write_output(path, &svg)
}

pub(super) fn names_of(paths: &[PathBuf]) -> String {
    paths.iter().map(own_name).collect::<Vec<_>>().join(", ")
}
