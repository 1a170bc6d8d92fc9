//! The training loop that all networks share.

use std::{
    fs,
    ops::ControlFlow,
    path::PathBuf,
    time::{Duration, Instant},
};

use super::{
    Assessment, Dataset, Learner, Milestone, TrainError,
    checkpoint::{self, LAYERS, Progress, STARTED_FROM, checkpoint_beside, list_layers},
    dataset::{rng_for, windows},
    optimiser::AdamW,
    weights::Weights,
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
    pub(super) learner: &'a L,
    pub(super) schedule: Schedule,
    held_out: Vec<L::Sample>,
    pub(super) weights: Weights,
    pub(super) progress: Progress,
    pub(super) checkpoint_interval: Duration,
}

impl<'a, L: Learner> Run<'a, L> {
    pub(crate) fn new(learner: &'a L, mut schedule: Schedule, held_out: Vec<L::Sample>) -> Result<Self, TrainError> {
        let weights = match &schedule.from {
            Some(file) if !schedule.is_resumed => learner.inherit(file, &mut rng_for([schedule.seed]))?,
            _ => Weights::random(learner.specs(), &mut rng_for([schedule.seed])),
        };
        let settings = [
            (LAYERS, list_layers(learner.specs().iter().map(|spec| (spec.name, spec.shape[1])))),
            ("epochs", schedule.epochs.to_string()),
            ("batch", schedule.batch.to_string()),
            ("learning rate", schedule.rate.to_string()),
            ("seed", schedule.seed.to_string()),
        ];
        schedule.provenance.extend(settings.map(|(fact, value)| (fact.to_owned(), value)));
        schedule.provenance.extend(schedule.from.iter().map(|file| (STARTED_FROM.to_owned(), own_name(&file.name))));
        Ok(Self {
            learner,
            schedule,
            held_out,
            weights,
            progress: Progress::default(),
            checkpoint_interval: CHECKPOINT_INTERVAL,
        })
    }

    /// Tells how the choice of games differs from the one that an earlier release made for this run.
    pub(crate) fn resume(&mut self) -> Result<Vec<String>, TrainError> {
        let changes;
        (self.progress, changes) =
            checkpoint::load(&checkpoint_beside(&self.schedule.out), &self.schedule.provenance, &mut self.weights)?;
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
        let Schedule { epochs, batch: batch_size, seed, .. } = self.schedule;
        let epoch_size = data.len();
        let samples_in_all = data.len().saturating_mul(epochs);
        let milestone_of = |samples: u64| samples * MILESTONES.div_ceil(epochs) / epoch_size;
        let mut steps = 0;
        let mut samples_done = 0;
        let mut samples = Vec::new();
        let mut saved = Instant::now();
        for epoch in 0..epochs {
            for (number, window) in (0..).zip(windows(data, &mut rng_for([seed, epoch]))) {
                let batches = window.samples.div_ceil(batch_size);
                // A resumed run passes over what is done, and reads only the window that it stopped in.
                let is_done = steps + batches as u64 <= self.progress.steps;
                if !is_done {
                    self.fill(&mut samples, data, &window.blocks, [seed, epoch, number])?;
                }
                for index in 0..batches {
                    let range = index * window.samples / batches..(index + 1) * window.samples / batches;
                    let samples_before = samples_done;
                    steps += 1;
                    samples_done += range.len() as u64;
                    if steps <= self.progress.steps {
                        continue;
                    }
                    let warm_up = (steps as f64
                        / WARM_UP_STEPS.min(samples_in_all / batch_size as u64 / 10).max(1) as f64)
                        .min(1.0);
                    let rate = self.schedule.rate * warm_up * (1.0 - samples_before as f64 / samples_in_all as f64);
                    let optimiser = AdamW { rate, weight_decay: self.schedule.weight_decay, step: steps };
                    let loss = self.learner.train_on(&mut self.weights, optimiser, &samples[range]);
                    if !loss.is_finite() {
                        return Ok(RunEnd::Diverged);
                    }
                    let (sum, count) = self.progress.recent_loss;
                    self.progress.steps = steps;
                    self.progress.recent_loss = (sum + f64::from(loss), count + 1);
                    if milestone_of(samples_done) > milestone_of(samples_before) {
                        let _ = observe(RunEvent::Milestone(self.assess(samples_done as f64 / epoch_size as f64)?));
                    }
                    if observe(RunEvent::Step { samples_done, samples_in_all, loss }).is_break() {
                        return Ok(RunEnd::Interrupted);
                    }
                    self.save_now_and_then(&mut saved, observe);
                }
            }
        }
        Ok(RunEnd::Finished)
    }

    fn fill(
        &self,
        samples: &mut Vec<L::Sample>,
        data: &mut impl Dataset<Sample = L::Sample>,
        blocks: &[u32],
        seeds: [u64; 3],
    ) -> Result<(), TrainError> {
        let mut rng = rng_for(seeds);
        samples.clear();
        blocks.iter().try_for_each(|&block| data.read_block(block as usize, samples))?;
        for sample in &mut *samples {
            self.learner.augment(sample, &mut rng);
        }
        rng.shuffle(samples);
        Ok(())
    }

    /// Records a milestone, and keeps the net if it is the best so far. With nothing held out, that is the latest.
    fn assess(&mut self, epoch: f64) -> Result<Milestone, TrainError> {
        let (file, held_out) = self.learner.export(&self.weights, &self.held_out)?;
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
            &self.weights,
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
