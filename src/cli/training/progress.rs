//! Showing how a training run goes.

use std::{
    error::Error,
    io::{self, IsTerminal},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::{
    cli::output::note,
    render::english,
    train::{Milestone, RunEvent},
};

/// How often progress is printed when there is no terminal to draw a bar on.
const PLAIN_INTERVAL: Duration = Duration::from_secs(10);
/// Runs with more epochs than this report at most one a second.
const MAX_LISTED_EPOCHS: u64 = 100;

/// A bar on a terminal, and plain lines elsewhere.
pub(super) struct Status {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Status {
    const BAR_STEPS: u64 = 1000;

    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:24} {msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(Self::BAR_STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, last_line: Mutex::new(Instant::now()) }
    }

    pub(super) fn show(&self, share_done: f64, text: String) {
        if io::stderr().is_terminal() {
            self.bar.set_position((share_done * Self::BAR_STEPS as f64) as u64);
            self.bar.set_message(text);
        } else if self.since_last_line() >= PLAIN_INTERVAL {
            self.line(&text);
        }
    }

    /// One that stays.
    pub(super) fn line(&self, text: &str) {
        self.bar.suspend(|| note(text));
        *self.last_line.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
    }

    fn since_last_line(&self) -> Duration {
        self.last_line.lock().unwrap_or_else(PoisonError::into_inner).elapsed()
    }

    pub(super) fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

pub(super) struct Display {
    status: Status,
    epochs: u64,
    /// What the steps are counted in.
    unit: &'static str,
    /// When the first batch was done, and how many samples had been by then.
    start: Option<(Instant, u64)>,
    smoothed_loss: Option<f32>,
}

impl Display {
    pub(super) fn new(epochs: u64, unit: &'static str) -> Self {
        Self { status: Status::new(), epochs, unit, start: None, smoothed_loss: None }
    }

    pub(super) fn finish(&self) {
        self.status.finish();
    }

    pub(super) fn show(&mut self, event: &RunEvent) {
        match *event {
            RunEvent::Step { samples_done, samples_in_all, loss } => self.step(samples_done, samples_in_all, loss),
            RunEvent::Milestone(milestone) => self.milestone(milestone),
            RunEvent::Corrected { game, correction } => self.status.line(&english::correction(game, correction)),
            RunEvent::Unsaved(ref error) => {
                let cause = error.source().map(|cause| format!(": {cause}")).unwrap_or_default();
                self.status.line(&format!("warning: {error}{cause}; training goes on without a checkpoint"));
            }
        }
    }

    fn step(&mut self, done: u64, in_all: u64, loss: f32) {
        let loss =
            *self.smoothed_loss.insert(self.smoothed_loss.map_or(loss, |smoothed| 0.98 * smoothed + 0.02 * loss));
        let (started, done_before) = *self.start.get_or_insert((Instant::now(), done));
        let speed = (done - done_before) as f64 / started.elapsed().as_secs_f64();
        let Ok(left) = Duration::try_from_secs_f64((in_all - done) as f64 / speed) else { return };
        let status = format!(
            "{:.0}%, loss {loss:.4}, {speed:.0} {}/s, {} left",
            100.0 * done as f64 / in_all as f64,
            self.unit,
            HumanDuration(left)
        );
        self.status.show(done as f64 / in_all as f64, status);
    }

    fn milestone(&self, Milestone { epoch, training_loss, held_out }: Milestone) {
        if self.epochs > MAX_LISTED_EPOCHS && self.status.since_last_line().as_secs() == 0 && epoch < self.epochs as f64
        {
            return;
        }
        let parts = [
            training_loss.map(|loss| format!("training loss {loss:.5}")),
            held_out.map(|score| format!("{}{score}", if score.poor_hints.is_some() { "" } else { "held out " })),
        ];
        self.status.line(&format!(
            "epoch {epoch:.2}/{}: {}",
            self.epochs,
            parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
        ));
    }
}
