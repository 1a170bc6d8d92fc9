//! The paper's last step: the game tree corrects the hints of some games, the net learns from that, and the next games
//! meet the better net. Each such round is a milestone, scored on hints that have not been corrected yet.

use std::{ops::ControlFlow, time::Instant};

use rayon::prelude::*;

use crate::{
    hint::{HintModel, Repertoire},
    samples::{Correction, Corrector, Sample, SoftTarget},
    train::{
        Assessment, Dataset, Milestone, Run, RunEnd, RunEvent, SoftTargetLearner, Spool, TrainError, data::rng_for,
        optimiser::AdamW,
    },
};

const ROUND_GAMES: u64 = 100;
/// A round's lessons are repeated if they are fewer than this.
const LEAST_LESSONS: usize = 2048;
/// For each hundred lessons, the net rehearses this many of the opinions that it started with.
const REHEARSALS: usize = 10;
const WARM_UP_STEPS: u64 = 10;
/// Up to this many positions are few enough to be gone over until every hint is right.
const FEW_POSITIONS: u64 = 1000;
const PASSES_OVER_FEW: u64 = 30;

type Observer<'a> = &'a mut dyn FnMut(RunEvent) -> ControlFlow<()>;

/// The games to learn from: the given ones, and then those of self-play.
pub(crate) struct RelearnGames {
    pub(crate) games: Spool,
    pub(crate) self_play: u64,
}

enum Source {
    Given(Vec<Sample>),
    SelfPlay { seeds: [u64; 3] },
}

impl RelearnGames {
    pub(crate) fn is_short(&self) -> bool {
        self.self_play == 0 && self.games.len() <= FEW_POSITIONS
    }

    pub(crate) fn usual_passes(&self) -> u64 {
        if self.is_short() { PASSES_OVER_FEW } else { 1 }
    }

    /// Many shallow corrections teach more than a few deep ones, so only a few games get a long search.
    pub(crate) fn usual_nodes(&self) -> u64 {
        if self.is_short() { (3_000_000 / self.games.len().max(1)).min(100_000) } else { 150 }
    }

    fn length(&self) -> u64 {
        (self.games.block_sizes().len() as u64).saturating_add(self.self_play)
    }

    fn source(&mut self, seeds @ [_, _, number]: [u64; 3]) -> Result<Source, TrainError> {
        if number >= self.games.block_sizes().len() as u64 {
            return Ok(Source::SelfPlay { seeds });
        }
        let mut samples = Vec::new();
        self.games.read_block(number as usize, &mut samples)?;
        Ok(Source::Given(samples))
    }
}

impl Source {
    fn corrections(&self, model: &HintModel, nodes: u64) -> Vec<Correction> {
        match self {
            Self::Given(samples) => {
                let correct =
                    |corrector: &mut Corrector, sample: &Sample| corrector.correct(&sample.situation, sample.ply);
                samples
                    .par_iter()
                    .with_min_len(8)
                    .map_init(|| Corrector::new(model, nodes), correct)
                    .flatten()
                    .collect()
            }
            Self::SelfPlay { seeds } => Corrector::new(model, nodes).self_play(&mut rng_for(*seeds)),
        }
    }
}

impl Run<'_, SoftTargetLearner> {
    /// Goes on until the schedule's passes are done, one of them finds no poor hint, or `observe` breaks.
    pub(crate) fn relearn(
        &mut self,
        games: &mut RelearnGames,
        nodes: u64,
        observe: Observer,
    ) -> Result<RunEnd, TrainError> {
        let ending = self.go_through(games, nodes, observe)?;
        self.conclude(ending)
    }

    fn go_through(&mut self, games: &mut RelearnGames, nodes: u64, observe: Observer) -> Result<RunEnd, TrainError> {
        let from = self.schedule.from.as_ref().ok_or(TrainError::NoSamples("no net was given to start from"))?;
        let start = HintModel::from_file(from)?.net_alone();
        let rounds_in_pass = games.length().div_ceil(ROUND_GAMES);
        let rounds = rounds_in_pass.saturating_mul(self.schedule.epochs);
        let mut model = HintModel::from_file(&self.trainer.export(&[])?.0)?;
        let mut saved = Instant::now();
        for round in self.progress.milestones.len() as u64..rounds {
            let (pass, part) = (round / rounds_in_pass, round % rounds_in_pass);
            let Some(corrections) = self.correct(games, (&model, nodes), [pass, part], observe)? else {
                return Ok(RunEnd::Interrupted);
            };
            let held_out = assess(&corrections);
            let is_learnt = rounds_in_pass == 1 && !corrections.iter().any(Correction::is_poor);
            let training_loss = (!is_learnt).then(|| {
                // A hint that is still poor when its game comes round again is simply told.
                let lessons = corrections.iter().map(|correction| {
                    let is_told = pass > 0 && games.is_short() && correction.is_poor();
                    let lesson = if is_told { SoftTarget::outright } else { SoftTarget::gentle };
                    lesson(correction, start.usual())
                });
                self.teach(lessons.collect(), &start, [round, rounds])
            });
            let training_loss = training_loss.transpose()?;
            if training_loss.is_some_and(|loss| !loss.is_finite()) {
                return Ok(RunEnd::Diverged);
            }
            model = self.export()?;
            let milestone = Milestone { epoch: (round + 1) as f64 / rounds_in_pass as f64, training_loss, held_out };
            self.progress.milestones.push(milestone);
            let _ = observe(RunEvent::Milestone(milestone));
            if is_learnt {
                break;
            }
            self.save_now_and_then(&mut saved, observe);
        }
        Ok(RunEnd::Finished)
    }

    /// Searches one round's games. `None` if `observe` breaks.
    fn correct(
        &self,
        games: &mut RelearnGames,
        (model, nodes): (&HintModel, u64),
        [pass, part]: [u64; 2],
        observe: Observer,
    ) -> Result<Option<Vec<Correction>>, TrainError> {
        let length = games.length();
        let numbers: Vec<u64> = (part * ROUND_GAMES..length).take(ROUND_GAMES as usize).collect();
        let mut corrections = Vec::new();
        for numbers in numbers.chunks(5 * rayon::current_num_threads()) {
            let sources = numbers.iter().map(|&number| games.source([self.schedule.seed, pass, number]));
            let sources: Vec<Source> = sources.collect::<Result<_, _>>()?;
            let found: Vec<_> = sources.par_iter().with_max_len(1).map(|game| game.corrections(model, nodes)).collect();
            for (number, game) in numbers.iter().zip(found) {
                for correction in game.iter().filter(|found| pass == 0 && games.is_short() && found.is_poor()) {
                    let _ = observe(RunEvent::Corrected { game: number + 1, correction });
                }
                let loss = assess(&game).map_or(0.0, |assessment| assessment.loss as f32);
                let samples_in_all = length.saturating_mul(self.schedule.epochs);
                if observe(RunEvent::Step { samples_done: pass * length + number + 1, samples_in_all, loss }).is_break()
                {
                    return Ok(None);
                }
                corrections.extend(game);
            }
        }
        Ok(Some(corrections))
    }

    /// Trains on a round's lessons among the `start` net's opinions, and returns the mean loss.
    fn teach(
        &mut self,
        lessons: Vec<SoftTarget>,
        start: &HintModel,
        [round, rounds]: [u64; 2],
    ) -> Result<f64, TrainError> {
        let count = lessons.len().max(LEAST_LESSONS);
        let mut lessons: Vec<SoftTarget> = lessons.into_iter().cycle().take(count).collect();
        let mut rng = rng_for([self.schedule.seed, round]);
        let wanted = (count * REHEARSALS / 100).max(LEAST_LESSONS);
        lessons.extend(std::iter::repeat_with(|| SoftTarget::rehearsal(start, &mut rng)).flatten().take(wanted));
        rng.shuffle(&mut lessons);
        let peak = self.schedule.rate * (1.0 - round as f64 / rounds as f64);
        let batches = lessons.chunks(lessons.len().div_ceil(lessons.len().div_ceil(self.schedule.batch)));
        let count = batches.len();
        let train = |batch| {
            self.progress.steps += 1;
            let step = self.progress.steps;
            let rate = peak * (step as f64 / WARM_UP_STEPS as f64).min(1.0);
            self.trainer.train_on(batch, AdamW { rate, weight_decay: 0.0, step }).map(f64::from)
        };
        Ok(batches.map(train).sum::<Result<f64, _>>()? / count as f64)
    }

    /// Makes the present weights the net to write, and returns that net without any repertoire, which it keeps.
    fn export(&mut self) -> Result<HintModel, TrainError> {
        let (mut file, _) = self.trainer.export(&[])?;
        let model = HintModel::from_file(&file)?;
        let repertoire = self.schedule.from.as_ref().and_then(|from| from.matrices.get(Repertoire::TENSOR));
        file.matrices.extend(repertoire.map(|matrix| (Repertoire::TENSOR.into(), matrix.clone())));
        self.progress.best = Some(file);
        Ok(model)
    }
}

fn assess(corrections: &[Correction]) -> Option<Assessment> {
    let mean = |value: fn(&Correction) -> f64| corrections.iter().map(value).sum::<f64>() / corrections.len() as f64;
    let poor_hints = Some(mean(|correction| correction.is_poor().into()));
    (!corrections.is_empty()).then(|| Assessment { loss: mean(Correction::loss), poor_hints, ..Assessment::default() })
}
