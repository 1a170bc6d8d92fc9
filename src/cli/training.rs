//! What `train` and `train-eval` share: their output arguments, progress display and Ctrl-C.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, bail, ensure};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::output::{check_output, is_same_file, note, print, warn, write_output};
use crate::{
    net::own_name,
    train::{Assessment, Dataset, Ending, Event, Learner, Milestone, Plan, Run, checkpoint_beside, learning_curves},
};

/// More held-out positions than this would not sharpen the score, only slow the run.
pub(super) const MAX_HELD_OUT: usize = 60_000;
/// How often progress is printed when there is no terminal to draw a bar on.
const PLAIN_INTERVAL: Duration = Duration::from_secs(10);
/// Runs with more epochs than this report at most one a second.
const MAX_LISTED_EPOCHS: u64 = 100;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// Where to write the net
    #[arg(long, value_name = "FILE")]
    pub(super) out: PathBuf,
    /// How many passes to make over the data [default: to suit its size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pub(super) epochs: Option<u64>,
    /// The peak learning rate [default: to suit the net]
    #[arg(long, value_name = "RATE", value_parser = parse_rate)]
    pub(super) learning_rate: Option<f64>,
    /// The same seed, data and settings give the same net
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
    /// Go on from the checkpoint that an interrupted run left beside --out
    #[arg(long)]
    resume: bool,
    /// Draw the learning curves in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

fn parse_rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rate| (f64::MIN_POSITIVE..=1.0).contains(rate))
        .ok_or("expected a number above 0 and up to 1")
}

impl RunArgs {
    /// Fails now, not after an hour of training.
    pub(super) fn check_outputs(&self, inputs: &[PathBuf]) -> Result<()> {
        check_output(&self.out, inputs)?;
        let Some(plot) = &self.plot else { return Ok(()) };
        let is_taken = is_same_file(plot, &self.out) || is_same_file(plot, &checkpoint_beside(&self.out));
        ensure!(!is_taken, "the plot {} would overwrite the net or its checkpoint", plot.display());
        check_output(plot, inputs)
    }

    pub(super) fn train<L: Learner>(
        &self,
        learner: &L,
        plan: Plan,
        data: &mut impl Dataset<Sample = L::Sample>,
        held_out: Vec<L::Sample>,
    ) -> Result<()> {
        let (checkpoint, mut display) = (checkpoint_beside(&self.out), Display::new(plan.epochs));
        note(format_args!(
            "positions: {} to train on, {} to score on; epochs: {}",
            data.len(),
            held_out.len(),
            plan.epochs
        ));
        let mut run = Run::new(learner, plan, held_out)?;
        if self.resume {
            run.resume()?;
        } else if checkpoint.exists() {
            bail!(
                "{} is left from an unfinished run: add --resume to go on with it, or delete it",
                checkpoint.display()
            );
        }
        if let Err(error) = ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed)) {
            warn(format_args!("Ctrl-C will not save a checkpoint: {error}"));
        }
        let ending = run.train(data, &mut |event| {
            display.show(&event);
            if INTERRUPTED.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        display.bar.finish_and_clear();
        let ending = ending?;
        if let Some(path) = &self.plot {
            plot(run.milestones(), path)?;
        }
        match ending {
            Ending::Finished => self.summarise(run.milestones(), run.best_assessment()),
            Ending::Interrupted => {
                bail!("interrupted; the run is saved in {}: add --resume to go on", checkpoint.display())
            }
            Ending::Diverged if run.milestones().is_empty() => {
                bail!("the loss is not a number, so no net was written; try a lower --learning-rate")
            }
            Ending::Diverged => {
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
        Ok(print(format_args!("wrote {}", self.out.display()))?)
    }
}

fn plot(milestones: &[Milestone], path: &Path) -> Result<()> {
    let svg = learning_curves(milestones).map_err(|cause| anyhow!("cannot draw the learning curves: {cause}"))?;
    write_output(path, &svg)
}

/// A bar on a terminal, and plain lines elsewhere.
struct Display {
    bar: ProgressBar,
    epochs: u64,
    /// When the first batch was done, and how many samples had been by then.
    start: Option<(Instant, u64)>,
    last_line: Instant,
    smoothed_loss: Option<f32>,
}

impl Display {
    fn new(epochs: u64) -> Self {
        let style = ProgressStyle::with_template("{bar:24} {msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        Self {
            bar: ProgressBar::new(0).with_style(style),
            epochs,
            start: None,
            last_line: Instant::now(),
            smoothed_loss: None,
        }
    }

    fn show(&mut self, event: &Event) {
        match *event {
            Event::Step { samples_done, samples_in_all, loss } => self.step(samples_done, samples_in_all, loss),
            Event::Milestone(milestone) => self.milestone(milestone),
        }
    }

    fn step(&mut self, done: u64, in_all: u64, loss: f32) {
        let loss =
            *self.smoothed_loss.insert(self.smoothed_loss.map_or(loss, |smoothed| 0.98 * smoothed + 0.02 * loss));
        let (started, done_before) = *self.start.get_or_insert((Instant::now(), done));
        let speed = (done - done_before) as f64 / started.elapsed().as_secs_f64();
        let Ok(left) = Duration::try_from_secs_f64((in_all - done) as f64 / speed) else { return };
        let status = format!(
            "{:.0}%, loss {loss:.4}, {speed:.0} positions/s, {} left",
            100.0 * done as f64 / in_all as f64,
            HumanDuration(left)
        );
        if io::stderr().is_terminal() {
            self.bar.set_length(in_all);
            self.bar.set_position(done);
            self.bar.set_message(status);
        } else if self.last_line.elapsed() >= PLAIN_INTERVAL {
            self.line(&status);
        }
    }

    fn milestone(&mut self, Milestone { epoch, training_loss, held_out }: Milestone) {
        if self.epochs > MAX_LISTED_EPOCHS && self.last_line.elapsed().as_secs() == 0 && epoch < self.epochs as f64 {
            return;
        }
        let parts = [
            training_loss.map(|loss| format!("training loss {loss:.5}")),
            held_out.map(|score| format!("held out {score}")),
        ];
        self.line(&format!(
            "epoch {epoch:.2}/{}: {}",
            self.epochs,
            parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
        ));
    }

    fn line(&mut self, text: &str) {
        self.bar.suspend(|| note(text));
        self.last_line = Instant::now();
    }
}

pub(super) fn names_of(paths: &[PathBuf]) -> String {
    paths.iter().map(own_name).collect::<Vec<_>>().join(", ")
}
