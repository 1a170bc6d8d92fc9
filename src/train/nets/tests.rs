use std::{ops::ControlFlow, path::Path};

use burn_tensor::activation::softmax;
use shakmaty::ByColor;

use super::forecast;
use crate::{
    chess::{Game, testing::*},
    forecast::{Forecaster, Nets, SecondStage},
    hint::{Architecture, HintModel, Mover, Persona, Venue, paper::output_of},
    net::ModelFile,
    samples::{Personas, Sample, samples_of},
    store::hint_file,
    train::{
        graph::Graph,
        move_layer::{MoveBags, MoveLayer, Place},
        weights::{Spec, Weights, values_of},
        *,
    },
};

const CLUB_PLAYER: Persona = Persona { rating: Some(1400), venue: Venue::Online, year: Some(2013) };
const BOTH: Personas = ByColor { white: Some(Persona::GRANDMASTER), black: Some(CLUB_PLAYER) };

fn game() -> Game {
    game_of("e4 Nf6 e5 d5 exd6 Nc6 dxc7 Bg4 cxd8=Q+ Rxd8 Nf3 e6 Bb5 Be7 O-O O-O Qe1 Kh8")
}

fn samples() -> Vec<Sample> {
    samples_of(&game(), BOTH).collect()
}

fn spool() -> Spool {
    let mut spool = Spool::new().unwrap();
    for plies in 1..=18 {
        spool.add(&game().truncated(plies), BOTH).unwrap();
    }
    spool
}

fn schedule(out: &Path) -> Schedule {
    Schedule {
        epochs: 3,
        batch: 150,
        rate: 0.01,
        weight_decay: 0.01,
        seed: 7,
        from: None,
        is_resumed: false,
        out: out.into(),
        provenance: [].into(),
    }
}

#[test]
fn burn_and_the_engine_give_the_same_hints() {
    for name in ["board", "paper"] {
        let file = hint_file(name.as_ref()).unwrap();
        let learner = HintLearner::like(&file).unwrap();
        let model = HintModel::from_file(&file).unwrap();
        let weights = Weights::from_file(learner.specs(), &file).unwrap();
        let samples = samples();
        let logits = learner.choices(&mut Graph::new(&weights), &samples).logits;
        let columns = logits.dims()[1];
        for (Sample { situation, persona, .. }, row) in
            samples.iter().zip(values_of(softmax(logits, 1)).chunks(columns))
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
    let net = Nets::default().second_stage;
    let file = ModelFile::builtin(SecondStage::ARCHITECTURE).unwrap();
    let weights = Weights::from_file(ForecastLearner { widths: net.widths() }.specs(), &file).unwrap();
    let mut forecaster = Forecaster::new();
    forecaster.set_nodes(500);
    let game = game();
    let surveys: Vec<_> = replay(&game)
        .zip(game.moves())
        .filter_map(|(game, &played)| forecaster.survey(&game, Mover::Usual, played))
        .collect();
    let logits = forecast::choices(&mut Graph::new(&weights), &surveys).logits;
    let columns = logits.dims()[1];
    for (survey, row) in surveys.iter().zip(values_of(softmax(logits, 1)).chunks(columns)) {
        assert!(
            net.probabilities(survey).iter().zip(row).all(|(engine, &burn)| (engine - f64::from(burn)).abs() < 1e-4)
        );
    }
}

/// Part of it is worked by hand, so it is held to the loss's own slope, for each matrix.
#[test]
fn the_board_nets_gradient_is_the_slope_of_its_loss() {
    const NUDGE: f32 = 0.003;
    let learner = HintLearner::board([32, 32, 64]);
    let samples = &samples()[..6];
    let mut weights = Weights::random(learner.specs(), &mut fastrand::Rng::with_seed(1));
    let mut graph = Graph::new(&weights);
    let loss = learner.loss(&mut graph, samples);
    let shares = graph.differentiate(&loss);
    for number in 0..weights.0.len() {
        let last = weights.0[number].strips.len() - 1;
        let own = shares.iter().filter(|share| share.parameter == number);
        let gradient = step::gather(&weights.0[number].strips[last], (last, last + 1), own);
        let length = gradient.iter().map(|slope| slope * slope).sum::<f32>().sqrt();
        let [ahead, behind, _] = [NUDGE, -2.0 * NUDGE, NUDGE].map(|nudge| {
            let values = &mut weights.0[number].strips[last].values;
            values.iter_mut().zip(&gradient).for_each(|(value, slope)| *value += nudge * slope / length);
            learner.loss(&mut Graph::new(&weights), samples).into_scalar::<f32>()
        });
        let slope = (ahead - behind) / (2.0 * NUDGE);
        assert!((slope / length - 1.0).abs() < 0.05, "matrix {number}: {slope}, not {length}");
    }
}

fn train_paper(schedule: Schedule, resumes: bool, mut steps: usize) -> RunEnd {
    let learner = HintLearner::new(Architecture::Paper);
    let mut run = Run::new(&learner, schedule, samples()).unwrap();
    if resumes {
        run.resume().unwrap();
    }
    let mut count_down = |event: RunEvent| {
        steps -= usize::from(matches!(event, RunEvent::Step { .. }));
        if steps == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    run.train(&mut spool(), &mut count_down).unwrap()
}

#[test]
fn the_net_is_the_same_after_a_resume_and_on_any_number_of_cores() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed] = ["whole", "resumed"].map(|name| folder.path().join(name));
    let on_cores = |cores| rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap();
    assert_eq!(
        on_cores(1).install(|| train_paper(Schedule { batch: 200, epochs: 6, ..schedule(&whole) }, false, usize::MAX)),
        RunEnd::Finished
    );
    let again = || Schedule { batch: 200, epochs: 6, ..schedule(&resumed) };
    assert_eq!(on_cores(3).install(|| train_paper(again(), false, 3)), RunEnd::Interrupted);
    assert!(!resumed.exists());
    assert_eq!(train_paper(again(), true, usize::MAX), RunEnd::Finished);
    assert_eq!(std::fs::read(whole).unwrap(), std::fs::read(&resumed).unwrap());
    assert!(!checkpoint_beside(&again().out).exists());
}

#[test]
fn a_checkpoint_of_another_run_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("net");
    let learner = HintLearner::new(Architecture::Paper);
    train_paper(schedule(&out), false, 1);
    let error = Run::new(&learner, Schedule { seed: 8, ..schedule(&out) }, Vec::new()).unwrap().resume().unwrap_err();
    assert!(error.to_string().contains("different run: seed was \"7\", and is now \"8\""), "{error}");
}

#[test]
fn a_checkpoint_that_cannot_be_saved_is_only_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("net");
    std::fs::create_dir(checkpoint_beside(&out)).unwrap();
    let learner = HintLearner::new(Architecture::Paper);
    let mut run = Run::new(&learner, schedule(&out), Vec::new()).unwrap();
    run.checkpoint_interval = std::time::Duration::ZERO;
    let mut warnings = 0;
    let mut count = |event: RunEvent| {
        warnings += u32::from(matches!(event, RunEvent::Unsaved(_)));
        ControlFlow::Continue(())
    };
    assert_eq!(run.train(&mut spool(), &mut count).unwrap(), RunEnd::Finished);
    assert!(warnings == 6 && out.is_file(), "{warnings}");
}

/// Its loss is a number for the first few batches only.
struct Diverging(HintLearner, std::sync::atomic::AtomicUsize);

impl Learner for Diverging {
    type Sample = Sample;

    fn specs(&self) -> Vec<Spec> {
        self.0.specs()
    }

    fn train_on(&self, weights: &mut Weights, optimiser: optimiser::AdamW, batch: &[Sample]) -> f32 {
        let factor = if self.1.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 3 { 1.0 } else { f32::NAN };
        step::descend(weights, optimiser, batch, |graph, chunk| self.0.loss(graph, chunk).mul_scalar(factor))
    }

    fn export(&self, weights: &Weights, held_out: &[Sample]) -> Result<(ModelFile, Option<Assessment>), ModelError> {
        self.0.export(weights, held_out)
    }
}

#[test]
fn a_loss_that_is_not_a_number_stops_the_run_and_keeps_the_best_net() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("net");
    let learner = Diverging(HintLearner::new(Architecture::Paper), 0.into());
    let mut run = Run::new(&learner, schedule(&out), samples()).unwrap();
    assert_eq!(run.train(&mut spool(), &mut |_| ControlFlow::Continue(())).unwrap(), RunEnd::Diverged);
    assert_eq!(hint_file(&out).unwrap().training["held-out score"], run.best_assessment().unwrap().to_string());
}

#[test]
fn fine_tuning_that_only_hurts_hands_back_the_net_that_it_started_from() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("net");
    let file = hint_file("paper".as_ref()).unwrap();
    let model = HintModel::from_file(&file).unwrap();
    // The net gets all of these right, so nothing can be gained on them.
    let mut held_out = samples();
    for sample in &mut held_out {
        let hint = model.hint_for(&sample.situation, Mover::Usual);
        sample.played = hint.weighted_moves().iter().find(|(mv, _)| mv.from() == hint.pieces()[0].square).unwrap().0;
    }
    let learner = HintLearner::like(&file).unwrap();
    let mut run =
        Run::new(&learner, Schedule { from: Some(file.clone()), rate: 1.0, ..schedule(&out) }, held_out).unwrap();
    run.train(&mut spool(), &mut |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(hint_file(&out).unwrap().matrices, file.matrices);
}

#[test]
fn the_spool_gives_back_the_chosen_sides_moves() {
    let mut game = Game::from_fen("4k3/8/8/8/8/8/8/5KR1 b G -").unwrap();
    for text in ["Kd7", "O-O", "Kd6"] {
        game.play(text).unwrap();
    }
    let mut spool = Spool::new().unwrap();
    spool.add(&game, ByColor { white: None, black: Some(CLUB_PLAYER) }).unwrap();
    let played: Vec<_> = spool.draw(usize::MAX).unwrap().iter().map(|sample| (sample.played, sample.persona)).collect();
    assert_eq!((spool.len(), played), (2, vec![(game.moves()[0], CLUB_PLAYER), (game.moves()[2], CLUB_PLAYER)]));
}

#[test]
fn even_an_unlikely_move_is_pushed_down() {
    let width = 32;
    let weights =
        Weights::random(vec![super::choices::spec("moves", [1, width], true)], &mut fastrand::Rng::with_seed(1));
    let mut bags = MoveBags::default();
    bags.pieces.close();
    for column in 0..2 {
        bags.moves.close();
        bags.places.push(Place { sample: 0, column, piece: 0 });
    }
    let ones = vec![1.0; width];
    let (mut layer, _) = MoveLayer::forward(bags, &weights.0[0].strips, &ones, ones.clone(), width);
    assert_eq!(layer.backward(&[-1.0, 1e-6]).moves[width..], vec![1e-6; width]);
}

#[test]
fn relearning_gives_the_same_net_after_an_interruption() {
    let folder = tempfile::tempdir().unwrap();
    let relearn = |name: &str, resumes: bool, mut games: usize| {
        let from = hint_file("paper".as_ref()).unwrap();
        let learner = SoftTargetLearner(HintLearner::like(&from).unwrap());
        let schedule = Schedule { from: Some(from), batch: 1024, ..schedule(&folder.path().join(name)) };
        let mut run = Run::new(&learner, schedule, Vec::new()).unwrap();
        if resumes {
            run.resume().unwrap();
        }
        let mut count_down = |event: RunEvent| {
            games -= usize::from(matches!(event, RunEvent::Step { .. }));
            if games == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        run.relearn(&mut RelearnGames { games: Spool::new().unwrap(), self_play: 2 }, 20, &mut count_down).unwrap()
    };
    let endings = [relearn("whole", false, 99), relearn("parts", false, 3), relearn("parts", true, 99)];
    assert_eq!(endings, [RunEnd::Finished, RunEnd::Interrupted, RunEnd::Finished]);
    let [whole, parts] = ["whole", "parts"].map(|name| std::fs::read(folder.path().join(name)).unwrap());
    assert!(whole == parts);
}
