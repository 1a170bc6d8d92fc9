use burn::tensor::activation::softmax;

use super::forecast;
use crate::{
    forecast::{SmallNet, Target},
    hint::{HintModel, Mover, paper::output_of},
    net::ModelFile,
    samples::Sample,
    store::hint_file,
    train::{device::values_of, layers::Tape, testing::*, trainer::Trainer, *},
};

#[test]
fn burn_and_the_engine_give_the_same_hints() {
    for name in ["board", "paper"] {
        let file = hint_file(name.as_ref()).unwrap();
        let learner = HintLearner::like(&file).unwrap();
        let model = HintModel::from_file(&file).unwrap();
        let (device, samples) = (Device::cpu(), samples());
        let trainer = Trainer::new(&learner, &device, 1, Some(&file)).unwrap();
        let (inputs, _) = learner.chunk(&samples.iter().collect::<Vec<_>>(), &device, |_, _, _| 0.0);
        let logits = trainer.net().forward(inputs, &Tape::new(&device).0);
        let columns = logits.dims()[1];
        for (Sample { situation, persona, .. }, row) in
            samples.iter().zip(values_of(softmax(logits, 1)).unwrap().chunks(columns))
        {
            let hint = model.hint_for(situation, Mover::Known(*persona));
            for (column, mv) in situation.position.legal_moves().into_iter().enumerate() {
                let (burn, engine) = match name {
                    "board" => (row[column], hint.probability_of(mv)),
                    _ => (row[output_of(situation, mv)], hint.probabilities()[output_of(situation, mv)]),
                };
                assert!((f64::from(burn) - engine).abs() < 0.005, "{name} {mv:?}: {burn} and {engine}");
            }
        }
    }
}

#[test]
fn burn_and_the_engine_give_the_same_forecasts() {
    let (device, surveys) = (Device::cpu(), surveys_of(&game(), 500));
    for target in [Target::Moves, Target::Time, Target::Outcome] {
        let (net, file) = (SmallNet::builtin(target), ModelFile::builtin(target.into()).unwrap());
        // A net that has just grown says what it said before.
        let learner = ForecastLearner { target, widths: net.widths().map(|width| width + 32) };
        let trainer = Trainer::new(&learner, &device, 1, Some(&file)).unwrap();
        let examples: Vec<_> = surveys.iter().map(|survey| survey.example(target)).collect();
        let logits = trainer.net().forward(forecast::Inputs::of(&examples, target), &Tape::new(&device).0);
        let columns = logits.dims()[1];
        for (example, row) in examples.iter().zip(values_of(softmax(logits, 1)).unwrap().chunks(columns)) {
            let engines = example.as_ref().unwrap().probabilities(&net, target);
            assert!(engines.iter().zip(row).all(|(engine, &burn)| (engine - f64::from(burn)).abs() < 1e-4), "{target}");
        }
    }
}

#[test]
fn the_board_nets_gradient_is_the_slope_of_its_loss() {
    const NUDGE: f32 = 0.003;
    let (learner, device, samples) = (HintLearner::board([32, 32, 64]), Device::cpu(), &samples()[..6]);
    let mut trainer = Trainer::new(&learner, &device, 1, None).unwrap();
    let (weights, (_, gradient)) = (trainer.weights().unwrap(), gradient_of(&trainer, samples));
    for (number, layer) in weights.0.iter().enumerate() {
        let slopes = || gradient.iter().filter(|(field, _)| *field == layer.name).flat_map(|(_, slopes)| slopes);
        let length = slopes().map(|slope| slope * slope).sum::<f32>().sqrt();
        let [ahead, behind] = [NUDGE, -NUDGE].map(|nudge| {
            let mut nudged = weights.clone();
            nudged.0[number]
                .values
                .iter_mut()
                .zip(slopes())
                .for_each(|(value, slope)| *value += nudge * slope / length);
            trainer.set_weights(&nudged);
            gradient_of(&trainer, samples).0
        });
        let slope = (ahead - behind) / (2.0 * NUDGE);
        assert!((slope / length - 1.0).abs() < 0.05, "{}: {slope}, not {length}", layer.name);
    }
}
