//! The training loop that all networks share.

use std::{
    fs,
    ops::ControlFlow,
    panic,
    path::PathBuf,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use super::{
    Assessment, Dataset, Device, Learner, Milestone, TrainError,
    checkpoint::{self, LAYERS, Progress, STARTED_FROM, checkpoint_beside, list_layers},
    data::{BatchPlace, Feed},
    optimiser::AdamW,
    trainer::Trainer,
};
use crate::{
    net::{ModelFile, Provenance},
    samples::Correction,
    store::{own_name, write_atomically},
};

/// The most that a kill can cost.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(30);
/// A run with few epochs is assessed within them too, about this many times in all.
const MILESTONES: u64 = 12;
const WARM_UP_STEPS: u64 = 100;

/// How to train.
pub(crate) struct Schedule {
    pub(crate) epochs: u64,
    pub(crate) batch: usize,
    /// The peak learning rate. It falls in a straight line to zero.
    pub(crate) rate: f64,
    pub(crate) weight_decay: f32,
    pub(crate) seed: u64,
    /// The net to start from, instead of random weights. The result is never worse on the held-out samples.
    pub(crate) from: Option<ModelFile>,
    /// Whether the weights will come from a checkpoint. A built-in net may have changed its shape since.
    pub(crate) is_resumed: bool,
    pub(crate) out: PathBuf,
    /// Facts about the data, for the model file and for recognising a checkpoint.
    pub(crate) provenance: Provenance,
}

pub(crate) enum RunEvent<'a> {
    /// A batch is done, or in relearning a game.
    Step {
        samples_done: u64,
        samples_in_all: u64,
        loss: f32,
    },
    Milestone(Milestone),
    /// A poor hint in one of a few given games, which are counted from 1.
    Corrected {
        game: u64,
        correction: &'a Correction,
    },
    /// The run goes on without this checkpoint.
    Unsaved(TrainError),
}

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunEnd {
    /// The best net has been written.
    Finished,
    /// The observer broke off, and a checkpoint has been written.
    Interrupted,
    /// The loss stopped being a number. The best net before that has been written, if there was one.
    Diverged,
}

pub(crate) struct Run<'a, L: Learner> {
    pub(super) trainer: Trainer<'a, L>,
    pub(super) schedule: Schedule,
    held_out: Vec<L::Sample>,
    pub(super) progress: Progress,
    pub(super) checkpoint_interval: Duration,
}

impl<'a, L: Learner> Run<'a, L> {
    pub(crate) fn new(
        learner: &'a L,
        device: &'a Device,
        mut schedule: Schedule,
        held_out: Vec<L::Sample>,
    ) -> Result<Self, TrainError> {
        let trainer =
            Trainer::new(learner, device, schedule.seed, schedule.from.as_ref().filter(|_| !schedule.is_resumed))?;
        let settings = [
            (LAYERS, list_layers(trainer.weights()?.0.iter().map(|layer| (&layer.name[..], layer.columns)))),
            ("epochs", schedule.epochs.to_string()),
            ("batch", schedule.batch.to_string()),
            ("learning rate", schedule.rate.to_string()),
            ("seed", schedule.seed.to_string()),
        ];
        schedule.provenance.extend(settings.map(|(fact, value)| (fact.to_owned(), value)));
        schedule.provenance.extend(schedule.from.iter().map(|file| (STARTED_FROM.to_owned(), own_name(&file.name))));
        Ok(Self {
            trainer,
            schedule,
            held_out,
            progress: Progress::default(),
            checkpoint_interval: CHECKPOINT_INTERVAL,
        })
    }

    /// Tells how the choice of games differs from the one that an earlier release made for this run.
    pub(crate) fn resume(&mut self) -> Result<Vec<String>, TrainError> {
        let changes;
        let mut state = self.trainer.state()?;
        (self.progress, changes) =
            checkpoint::load(&checkpoint_beside(&self.schedule.out), &self.schedule.provenance, &mut state)?;
        self.trainer.set_state(&state);
        Ok(changes)
    }

    pub(crate) fn milestones(&self) -> &[Milestone] {
        &self.progress.milestones
    }

    /// How the best net did, if anything is held out.
    pub(crate) fn best_assessment(&self) -> Option<Assessment> {
        self.progress.best_assessment
    }

    /// Trains until the schedule is done or `observe` breaks.
    pub(crate) fn train(
        &mut self,
        data: &mut impl Dataset<Sample = L::Sample>,
        observe: &mut dyn FnMut(RunEvent) -> ControlFlow<()>,
    ) -> Result<RunEnd, TrainError> {
        if data.len() == 0 {
            return Err(TrainError::NoSamples("no position is left after holding some out"));
        }
        if self.schedule.from.is_some() && self.progress.milestones.is_empty() {
            let _ = observe(RunEvent::Milestone(self.assess(0.0)?));
        }
        let ending = self.train_epochs(data, observe)?;
        // A run that was resumed on fewer games may have had no step left.
        if ending == RunEnd::Finished && self.progress.recent_loss.1 > 0 {
            let _ = observe(RunEvent::Milestone(self.assess(self.schedule.epochs as f64)?));
        }
        self.conclude(ending)
    }

    /// Leaves a checkpoint or a net behind.
    pub(super) fn conclude(&mut self, ending: RunEnd) -> Result<RunEnd, TrainError> {
        if ending == RunEnd::Interrupted {
            self.save_checkpoint()?;
        } else {
            self.write_best()?;
            let _ = fs::remove_file(checkpoint_beside(&self.schedule.out));
        }
        Ok(ending)
    }

    fn train_epochs(
        &mut self,
        data: &mut impl Dataset<Sample = L::Sample>,
        observe: &mut dyn FnMut(RunEvent) -> ControlFlow<()>,
    ) -> Result<RunEnd, TrainError> {
        let Schedule { epochs, batch, seed, .. } = self.schedule;
        let Trainer { learner, device, .. } = self.trainer;
        let feed = Feed { learner, device, epochs, batch, seed, steps_done: self.progress.steps };
        let (epoch_size, (sender, batches)) = (data.len(), mpsc::sync_channel(feed.ahead()));
        thread::scope(|scope| {
            let feeder = scope.spawn(move || feed.send(data, &sender));
            let ending = self.take_steps(batches, epoch_size, observe);
            feeder.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?;
            ending
        })
    }

    fn take_steps(
        &mut self,
        batches: impl IntoIterator<Item = (BatchPlace, L::Batch)>,
        epoch_size: u64,
        observe: &mut dyn FnMut(RunEvent) -> ControlFlow<()>,
    ) -> Result<RunEnd, TrainError> {
        let Schedule { epochs, batch, rate, weight_decay, .. } = self.schedule;
        let samples_in_all = epoch_size.saturating_mul(epochs);
        let warm_up_steps = WARM_UP_STEPS.min(samples_in_all / batch as u64 / 10).max(1);
        let milestone_of = |samples: u64| samples * MILESTONES.div_ceil(epochs) / epoch_size;
        let mut saved = Instant::now();
        for (BatchPlace { step, samples }, batch) in batches {
            let warm_up = (step as f64 / warm_up_steps as f64).min(1.0);
            let rate = rate * warm_up * (1.0 - samples.start as f64 / samples_in_all as f64);
            let loss = self.trainer.step(batch, AdamW { rate, weight_decay, step })?;
            if !loss.is_finite() {
                return Ok(RunEnd::Diverged);
            }
            let (sum, count) = self.progress.recent_loss;
            self.progress.steps = step;
            self.progress.recent_loss = (sum + f64::from(loss), count + 1);
            if milestone_of(samples.end) > milestone_of(samples.start) {
                let _ = observe(RunEvent::Milestone(self.assess(samples.end as f64 / epoch_size as f64)?));
            }
            if observe(RunEvent::Step { samples_done: samples.end, samples_in_all, loss }).is_break() {
                return Ok(RunEnd::Interrupted);
            }
            self.save_now_and_then(&mut saved, observe);
        }
        Ok(RunEnd::Finished)
    }

    /// Records a milestone, and keeps the net if it is the best so far. With nothing held out, that is the latest.
    fn assess(&mut self, epoch: f64) -> Result<Milestone, TrainError> {
        let (file, held_out) = self.trainer.export(&self.held_out)?;
        let progress = &mut self.progress;
        if held_out.zip(progress.best_assessment).is_none_or(|(new, best)| new.is_at_least(best)) {
            progress.best = Some(file);
            progress.best_assessment = held_out;
        }
        let (sum, count) = std::mem::take(&mut progress.recent_loss);
        let milestone = Milestone { epoch, training_loss: (count > 0).then(|| sum / count as f64), held_out };
        progress.milestones.push(milestone);
        Ok(milestone)
    }

    pub(super) fn save_now_and_then(&self, saved: &mut Instant, observe: &mut dyn FnMut(RunEvent) -> ControlFlow<()>) {
        if saved.elapsed() >= self.checkpoint_interval {
            let _ = self.save_checkpoint().map_err(|error| observe(RunEvent::Unsaved(error)));
            *saved = Instant::now();
        }
    }

    fn save_checkpoint(&self) -> Result<(), TrainError> {
        checkpoint::save(
            &checkpoint_beside(&self.schedule.out),
            &self.schedule.provenance,
            &self.progress,
            &self.trainer.state()?,
        )
    }

    fn write_best(&mut self) -> Result<(), TrainError> {
        let Some(best) = &mut self.progress.best else { return Ok(()) };
        best.training.clone_from(&self.schedule.provenance);
        best.training
            .extend(self.progress.best_assessment.map(|score| ("held-out score".to_owned(), score.to_string())));
        write_atomically(&self.schedule.out, &best.to_bytes())
            .map_err(|cause| TrainError::Write(self.schedule.out.clone(), cause))
    }
}
