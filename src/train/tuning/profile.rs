//! Making a player's profile: the embedded net tuned on their moves, and their repertoire.

use shakmaty::ByColor;

use crate::{
    accuracy::{Predictor, Tally},
    games::PlayerGame,
    hint::{HintModel, Persona, Repertoire},
    net::ModelFile,
    samples::{Sample, samples_of},
    train::{Device, HintLearner, TrainError, data::rng_for, optimiser::AdamW, trainer::Trainer},
};

const BATCH: usize = 256;
const RATE: f64 = 0.0008;
const EPOCHS: usize = 2;
/// The net is tuned on no more than this many of the latest games.
const TUNING_GAMES: usize = 3000;
/// The trial keeps back one game in this many, up to the limit.
const TRIAL_PARTS: usize = 5;
const MAX_TRIAL_GAMES: usize = 100;
/// With fewer games kept back than this, its figures would be noise.
const MIN_TRIAL_GAMES: usize = 4;

/// The games and the rating that a profile is fitted to.
pub(crate) struct ProfileFit<'a> {
    /// Oldest first.
    pub(crate) games: &'a [PlayerGame],
    pub(crate) persona: Persona,
}

/// How well the player's latest games are predicted without having been seen.
pub(crate) struct HeldOutScores {
    pub(crate) games: usize,
    pub(crate) by_rating: Tally,
    pub(crate) by_profile: Tally,
}

impl ProfileFit<'_> {
    /// The positions that [`Self::trial`] and [`Self::fit`] will train on, together.
    pub(crate) fn work(&self) -> u64 {
        let earlier = self.split().map_or(0, |(earlier, _)| earlier.samples().len());
        (EPOCHS * (earlier + self.samples().len())) as u64
    }

    /// Makes a profile without the latest games, and scores it on them. `None` if there are too few.
    pub(crate) fn trial(&self, on_batch: &dyn Fn(u64)) -> Result<Option<HeldOutScores>, TrainError> {
        let Some((earlier, latest)) = self.split() else { return Ok(None) };
        let samples = latest.samples();
        let score = |model| Predictor::Net(&model).tallies(&samples).into_iter().sum::<Tally>();
        let by_profile = score(HintModel::from_file(&earlier.fit(on_batch)?)?);
        let trial = HeldOutScores { games: latest.games.len(), by_rating: score(HintModel::board()), by_profile };
        Ok((!samples.is_empty()).then_some(trial))
    }

    /// The profile, with no provenance yet. `on_batch` is told of each batch's size.
    pub(crate) fn fit(&self, on_batch: &dyn Fn(u64)) -> Result<ModelFile, TrainError> {
        let start = ModelFile::builtin("board")?;
        let mut learner = HintLearner::like(&start)?.for_few_games();
        learner.usual = self.persona;
        let device = Device::cpu();
        let mut trainer = Trainer::new(&learner, &device, 0, Some(&start))?;
        let mut rng = rng_for([0]);
        let mut samples = self.samples();
        for Sample { situation, .. } in &mut samples {
            situation.conditions = situation.conditions.partly_forgotten(&mut rng);
        }
        let batches = samples.len().div_ceil(BATCH);
        let mut step = 0;
        for _ in 0..EPOCHS {
            rng.shuffle(&mut samples);
            for batch in samples.chunks(samples.len().div_ceil(batches.max(1)).max(1)) {
                let rate = RATE * (1.0 - step as f64 / (EPOCHS * batches) as f64);
                step += 1;
                trainer.train_on(batch, AdamW { rate, weight_decay: 0.0, step })?;
                on_batch(batch.len() as u64);
            }
        }
        let (mut file, _) = trainer.export(&[])?;
        file.matrices.insert(Repertoire::TENSOR.into(), self.repertoire().to_matrix());
        Ok(file)
    }

    pub(crate) fn repertoire(&self) -> Repertoire {
        Repertoire::new(self.games.iter().map(PlayerGame::opening_game).collect())
    }

    fn split(&self) -> Option<(Self, Self)> {
        let kept_back = (self.games.len() / TRIAL_PARTS).min(MAX_TRIAL_GAMES);
        let (earlier, latest) = self.games.split_at(self.games.len() - kept_back);
        (kept_back >= MIN_TRIAL_GAMES).then_some((Self { games: earlier, ..*self }, Self { games: latest, ..*self }))
    }

    fn samples(&self) -> Vec<Sample> {
        let personas = |own| ByColor::new_with(|side| (side == own).then_some(self.persona));
        self.games
            .iter()
            .rev()
            .take(TUNING_GAMES)
            .flat_map(|game| samples_of(&game.game, personas(game.side)).map(|sample| sample.under(&game.conditions)))
            .collect()
    }
}
