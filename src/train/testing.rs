//! Samples for the tests, and gradients as plain numbers.

use std::time::Duration;

use shakmaty::ByColor;

use super::{
    Learner, Spool, SpoolWriter,
    device::values_of,
    trainer::Trainer,
    weights::{Parameter, parameters_of},
};
use crate::{
    chess::{Game, testing::*},
    eval::{Score, Shape},
    forecast::{Forecaster, Survey},
    games::GameConditions,
    hint::{Conditions, Mover, Persona, Situation, Venue},
    labels::Label,
    samples::{Personas, Sample, samples_of},
};

pub(super) const CLUB_PLAYER: Persona = Persona { rating: Some(1400), venue: Venue::Online, year: Some(2013) };
pub(super) const BOTH: Personas = ByColor { white: Some(Persona::GRANDMASTER), black: Some(CLUB_PLAYER) };
pub(super) const SMALL_EVALUATION: Shape = Shape { width: 128, king_buckets: 2, policy_width: 64, has_patterns: true };

pub(super) fn game() -> Game {
    game_of("e4 Nf6 e5 d5 exd6 Nc6 dxc7 Bg4 cxd8=Q+ Rxd8 Nf3 e6 Bb5 Be7 O-O O-O Qe1 Kh8")
}

/// Both kings change wings and ranks.
pub(super) fn king_walk() -> Game {
    game_of("e4 Nf6 e5 d5 d4 Nc6 Nf3 Bg4 Bb5 Qd7 O-O O-O-O h3 Kb8 Kh2 a6 Kg3 Ka7 Re1 Kb6 a4 e6")
}

pub(super) fn samples() -> Vec<Sample> {
    samples_of(&game(), BOTH).collect()
}

/// With scores that mean nothing.
pub(super) fn labels_of(game: &Game) -> Vec<Label> {
    let label = |((stage, &played), ply): ((Game, _), i32)| {
        Label::new(stage.position(), Score::estimate(ply * 17 % 200), played)
    };
    replay(game).zip(game.moves()).zip(0..).map(label).collect()
}

pub(super) fn surveys_of(game: &Game, nodes: u64) -> Vec<Survey> {
    let mut forecaster = Forecaster::new();
    forecaster.set_nodes(nodes);
    let timed = Conditions::default().with_clocks(Duration::from_mins(1), None);
    let survey = |(game, &played): (Game, _)| {
        let survey = forecaster.survey(&game, &Situation::of(&game).under(timed), Mover::Usual, played);
        survey.with_sequel(Some(game.moves().len() as f32), Some(2 * u8::from(game.turn().is_white())))
    };
    replay(game).zip(game.moves()).map(survey).collect()
}

pub(super) fn spool_of(games: impl IntoIterator<Item = (Game, Personas, u8)>) -> Spool {
    let mut spool = SpoolWriter::new(&std::env::temp_dir()).unwrap();
    games
        .into_iter()
        .for_each(|(game, personas, group)| spool.add(&game, &GameConditions::default(), personas, group).unwrap());
    spool.finish().unwrap()
}

/// With no field left at zero.
pub(super) fn add_noise<L: Learner>(trainer: &mut Trainer<L>, spread: f32) {
    let (mut weights, mut rng) = (trainer.weights().unwrap(), fastrand::Rng::with_seed(1));
    for weight in weights.0.iter_mut().flat_map(|layer| &mut layer.values) {
        *weight += (2.0 * rng.f32() - 1.0) * spread;
    }
    trainer.set_weights(&weights);
}

/// The loss, and each parameter's field and gradient.
pub(super) fn gradient_of<L: Learner>(trainer: &Trainer<L>, samples: &[L::Sample]) -> (f32, Vec<(String, Vec<f32>)>) {
    let Trainer { learner, device, .. } = trainer;
    let mut gradient = learner.differentiate(trainer.net(), learner.prepare(samples, device), device);
    let slopes = |Parameter { field, id, tensor }| {
        let Some(table) = gradient.tables.get(&id) else {
            return (field, values_of(gradient.tensors.remove(&id).unwrap()).unwrap());
        };
        (field, (0..tensor.dims()[0]).flat_map(|row| table.row(row)).flatten().copied().collect())
    };
    let slopes = parameters_of(trainer.net()).into_iter().map(slopes).collect();
    (values_of(gradient.loss).unwrap()[0], slopes)
}

/// The length of the difference, as a share of the length of what is `expected`.
pub(super) fn relative_error(found: &[f32], expected: &[f32]) -> f32 {
    assert_eq!(found.len(), expected.len());
    let error: f32 = found.iter().zip(expected).map(|(found, expected)| (found - expected).powi(2)).sum();
    (error / expected.iter().map(|value| value * value).sum::<f32>()).sqrt()
}
