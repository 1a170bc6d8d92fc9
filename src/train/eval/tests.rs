use std::sync::Arc;

use fastrand::Rng;
use shakmaty::Color;

use super::{
    EvalLearner, HIDDEN, KING, OUTPUT, OUTPUT_BIAS, PATTERNS, POLICY, POLICY_BIAS,
    lambda_returns::{blend, expected_points},
    pass::Goal,
    snapshot::{Activity, Snapshot},
};
use crate::{
    chess::{Game, MoveList, Position, testing::*},
    eval::{Evaluator, Nnue, Policy, Score, Shape, Surprises},
    labels::Label,
    net::{ACTIVATION_ONE, Cpu, ModelFile},
    pgn::Outcome,
    train::{Learner, optimiser::AdamW, weights::Weights},
};

const SMALL: Shape = Shape { width: 128, king_buckets: 2, policy_width: 64, has_patterns: true };

/// Both kings change wings and ranks.
fn game() -> Game {
    game_of("e4 Nf6 e5 d5 d4 Nc6 Nf3 Bg4 Bb5 Qd7 O-O O-O-O h3 Kb8 Kh2 a6 Kg3 Ka7 Re1 Kb6 a4 e6")
}

fn labels() -> Vec<Label> {
    let game = game();
    let label = |((stage, &played), ply): ((Game, _), i32)| {
        Label::new(stage.position(), Score::estimate(ply * 17 % 200), played)
    };
    replay(&game).zip(game.moves()).zip(0..).map(label).collect()
}

/// With no matrix left at zero.
fn noise(learner: &EvalLearner) -> Weights {
    let mut specs = learner.specs();
    for spec in &mut specs {
        spec.spread = if spec.name == "patterns" { 0.02 } else { 0.1 };
    }
    Weights::random(specs, &mut Rng::with_seed(1))
}

fn exported(learner: &EvalLearner, weights: &Weights) -> ModelFile {
    learner.export(weights, &[]).unwrap().0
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
    let weights = learner.inherit(&file, &mut Rng::with_seed(1)).unwrap();
    let net = Snapshot::of(&weights, learner.shape);
    for (label, (value, surprise)) in labels().into_iter().zip(opinions(&file)) {
        let logit =
            net.logit(&Position::from_board(label.board(), label.turn()).unwrap(), &mut Activity::new(learner.shape));
        assert!((logit * f32::from(file.matrices["scale"].values[0]) - value as f32).abs() < 1.5, "{logit}, {value}");
        let loss = learner.passes(&net, &[label], 1)[0].policy.loss;
        assert!((loss - f32::from(surprise) / f32::from(Policy::ONE)).abs() < 0.15, "{loss}, {surprise}");
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const POLICY_WEIGHT: f32 = 0.05;
    let learner = EvalLearner { shape: SMALL, goal: Goal { result_weight: 0.0, policy_weight: POLICY_WEIGHT } };
    let (mut weights, labels) = (noise(&learner), labels());
    let (_, gradient) = learner.differentiate(&weights, &labels, 1);
    // Whole steps of the rounded hidden layer.
    let step = 2.0 / f32::from(ACTIVATION_ONE);
    for number in [HIDDEN, KING, OUTPUT, OUTPUT_BIAS, POLICY, POLICY_BIAS, PATTERNS] {
        let slopes = gradient[number]
            .iter()
            .enumerate()
            .flat_map(|(strip, slopes)| slopes.iter().enumerate().map(move |(index, &slope)| (strip, index, slope)));
        let (strip, index, slope) = slopes.max_by(|a, b| a.2.abs().total_cmp(&b.2.abs())).unwrap();
        let mut loss_after = |change| {
            weights.0[number].strips[strip].values[index] += change;
            let pass = &learner.passes(&Snapshot::of(&weights, SMALL), &labels, 1)[0];
            if [POLICY, POLICY_BIAS].contains(&number) {
                pass.policy.loss
            } else {
                pass.loss + POLICY_WEIGHT * pass.policy.loss
            }
        };
        let measured = (loss_after(step) - loss_after(-2.0 * step)) / (2.0 * step);
        loss_after(step);
        assert!(slope != 0.0 && (measured / slope - 1.0).abs() < 0.03, "matrix {number}: {measured}, {slope}");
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
    let file = exported(&small, &noise(&small));
    let large = EvalLearner::new(Shape { width: 192, king_buckets: 8, policy_width: 128, has_patterns: true }, 0.0);
    let grown = exported(&large, &large.inherit(&file, &mut Rng::with_seed(2)).unwrap());
    assert_eq!(Nnue::from_file(&grown).unwrap().shape(), large.shape);
    assert_eq!(opinions(&grown), opinions(&file));

    let mut headless = file.clone();
    headless.matrices.retain(|name, _| name != "policy" && name != "patterns");
    let grown = exported(&large, &large.inherit(&headless, &mut Rng::with_seed(2)).unwrap());
    assert!(opinions(&grown).iter().zip(opinions(&headless)).all(|(new, old)| new.0 == old.0));
}

#[test]
fn training_learns_scores_and_moves_alike_on_any_number_of_cores() {
    let learner = EvalLearner::new(SMALL, 0.0);
    // An odd number, so that each takes its turn with the policy head.
    let batch = labels()[1..].repeat(15);
    let [one, three] = [1, 3].map(|cores| {
        let mut weights = Weights::random(learner.specs(), &mut Rng::with_seed(1));
        rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap().install(|| {
            for step in 1..=40 {
                learner.train_on(&mut weights, AdamW { rate: 0.003, weight_decay: 0.0, step }, &batch);
            }
        });
        learner.export(&weights, &labels()[1..]).unwrap()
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
