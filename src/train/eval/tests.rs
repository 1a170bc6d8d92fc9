use std::sync::Arc;

use shakmaty::Color;

use super::{
    EvalLearner,
    kernel::passes,
    lambda_returns::{blend, expected_points},
    snapshot::{Activity, Snapshot},
};
use crate::{
    chess::{Game, MoveList, Position, testing::*},
    eval::{Evaluator, Nnue, Policy, Score, Shape, Surprises},
    labels::Label,
    net::{Cpu, ModelFile},
    pgn::Outcome,
    train::{
        Device,
        optimiser::AdamW,
        testing::{SMALL_EVALUATION as SMALL, add_noise, king_walk as game, labels_of},
        trainer::Trainer,
    },
};

fn labels() -> Vec<Label> {
    labels_of(&game())
}

/// The engine's value of each position of the game, and its surprise at the move played.
fn opinions(file: &ModelFile) -> Vec<(i32, i16)> {
    let mut evaluator = Evaluator::new(Cpu::detect(), Arc::new(Nnue::from_file(file).unwrap()));
    let game = game();
    let opinion = |(stage, played): (Game, _)| {
        let (position, mut quiets, mut surprises) = (stage.position(), MoveList::new(), Surprises::new());
        evaluator.reset(position);
        position.quiet_moves(&mut quiets);
        evaluator.score_quiets(position, &quiets, &mut surprises);
        let place = quiets.iter().position(|quiet| quiet == played).unwrap();
        (evaluator.evaluate(position).raw(), surprises.get(place).copied().unwrap_or(0))
    };
    replay(&game).zip(game.moves()).map(opinion).collect()
}

#[test]
fn the_trainer_and_the_engine_give_the_same_values_and_surprises() {
    let file = ModelFile::builtin(Nnue::ARCHITECTURE).unwrap();
    let learner = EvalLearner::new(Nnue::builtin().shape(), 0.0);
    let weights = Trainer::new(&learner, &Device::cpu(), 1, Some(&file)).unwrap().weights().unwrap();
    let net = Snapshot::of(learner.shape, |field| weights.values(field));
    for (label, (value, surprise)) in labels().into_iter().zip(opinions(&file)) {
        let logit =
            net.logit(&Position::from_board(label.board(), label.turn()).unwrap(), &mut Activity::new(learner.shape));
        assert!((logit * f32::from(file.matrices["scale"].values[0]) - value as f32).abs() < 1.5, "{logit}, {value}");
        let loss = passes(&net, &[label], learner.goal, 1)[0].policy.loss;
        assert!((loss - f32::from(surprise) / f32::from(Policy::ONE)).abs() < 0.15, "{loss}, {surprise}");
    }
}

#[test]
fn a_version_3_net_has_the_opinions_that_it_always_had() {
    let stored = zstd::decode_all(&include_bytes!("../../../tests/fixtures/eval-v3.safetensors.zst")[..]).unwrap();
    let opinions = opinions(&ModelFile::parse("fixture", &stored).unwrap());
    assert_eq!([8, 11, 17, 20].map(|ply| opinions[ply]), [(-245, 203), (-170, 3), (-29, 311), (-193, 356)]);
}

#[test]
fn a_net_that_has_grown_starts_with_the_same_opinions() {
    let small = EvalLearner::new(SMALL, 0.0);
    let device = Device::cpu();
    let mut trainer = Trainer::new(&small, &device, 1, None).unwrap();
    add_noise(&mut trainer, 0.05);
    let file = trainer.export(&[]).unwrap().0;
    let large = EvalLearner::new(Shape { width: 192, king_buckets: 8, policy_width: 128, has_patterns: true }, 0.0);
    let grow = |file: &ModelFile| Trainer::new(&large, &device, 2, Some(file)).unwrap().export(&[]).unwrap().0;
    let grown = grow(&file);
    assert_eq!(Nnue::from_file(&grown).unwrap().shape(), large.shape);
    assert_eq!(opinions(&grown), opinions(&file));

    let mut headless = file.clone();
    headless.matrices.retain(|name, _| name != "policy" && name != "patterns");
    let grown = grow(&headless);
    assert!(opinions(&grown).iter().zip(opinions(&headless)).all(|(new, old)| new.0 == old.0));
}

#[test]
fn training_learns_scores_and_moves_alike_on_any_number_of_cores() {
    let learner = EvalLearner::new(SMALL, 0.0);
    // An odd number, so that each takes its turn with the policy head.
    let batch = labels()[1..].repeat(15);
    let [one, three] = [1, 3].map(|cores| {
        rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap().install(|| {
            let device = Device::cpu();
            let mut trainer = Trainer::new(&learner, &device, 1, None).unwrap();
            for step in 1..=40 {
                trainer.train_on(&batch, AdamW { rate: 0.003, weight_decay: 0.0, step }).unwrap();
            }
            trainer.export(&labels()[1..]).unwrap()
        })
    });
    assert!(one.0.to_bytes() == three.0.to_bytes());
    let learnt = one.1.unwrap();
    assert!(learnt.loss < 0.004 && learnt.quiet_moves.unwrap() > 0.6, "{learnt}");
}

#[test]
fn hindsight_reaches_back_through_a_game_but_not_into_the_one_before() {
    let level = |ply: usize| Label::new(game().truncated(ply).position(), Score::DRAW, game().moves()[ply]);
    let mut games = [level(0), level(0), level(1), level(3)];
    Label::join(&mut games[..1], None);
    Label::join(&mut games[1..], Some(Outcome::Win(Color::White)));
    blend(&mut games, 0.5);
    for (label, points) in games.iter().zip([0.5, 0.5625, 0.375, 0.25]) {
        assert!((expected_points(label) - points).abs() < 0.001, "{points}");
    }
}
