use std::{ops::ControlFlow, path::Path, sync::LazyLock};

use crate::{
    hint::{Architecture, HintModel, Mover},
    net::{ModelError, ModelFile},
    samples::Sample,
    store::hint_file,
    train::{
        gradient::Gradient,
        layers::Init,
        testing::*,
        weights::{Spec, Weights},
        *,
    },
};

static DEVICE: LazyLock<Device> = LazyLock::new(Device::cpu);

fn spool() -> Spool {
    spool_of((1..=18).map(|plies| (game().truncated(plies), BOTH, 0)))
}

pub(super) fn schedule(out: &Path) -> Schedule {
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

fn train_paper(schedule: Schedule, resumes: bool, steps: usize) -> RunEnd {
    train_paper_on(&DEVICE, schedule, resumes, steps)
}

pub(super) fn train_paper_on(device: &Device, schedule: Schedule, resumes: bool, mut steps: usize) -> RunEnd {
    let learner = HintLearner::new(Architecture::Paper);
    let mut run = Run::new(&learner, device, schedule, samples()).unwrap();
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
    let error =
        Run::new(&learner, &DEVICE, Schedule { seed: 8, ..schedule(&out) }, Vec::new()).unwrap().resume().unwrap_err();
    assert!(error.to_string().contains("different run: seed was \"7\", and is now \"8\""), "{error}");
}

#[test]
fn a_checkpoint_that_cannot_be_saved_is_only_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("net");
    std::fs::create_dir(checkpoint_beside(&out)).unwrap();
    let learner = HintLearner::new(Architecture::Paper);
    let mut run = Run::new(&learner, &DEVICE, schedule(&out), Vec::new()).unwrap();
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
    type Net = <HintLearner as Learner>::Net;
    type Batch = <HintLearner as Learner>::Batch;

    fn new_net(&self, init: &mut Init) -> Self::Net {
        self.0.new_net(init)
    }

    fn spec(&self, field: &str) -> Spec {
        self.0.spec(field)
    }

    fn prepare(&self, samples: &[Sample], device: &Device) -> Self::Batch {
        self.0.prepare(samples, device)
    }

    fn differentiate(&self, net: &Self::Net, batch: Self::Batch, device: &Device) -> Gradient {
        let factor = if self.1.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 3 { 1.0 } else { f32::NAN };
        let gradient = self.0.differentiate(net, batch, device);
        Gradient { loss: gradient.loss * factor, ..gradient }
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
    let mut run = Run::new(&learner, &DEVICE, schedule(&out), samples()).unwrap();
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
        Run::new(&learner, &DEVICE, Schedule { from: Some(file.clone()), rate: 1.0, ..schedule(&out) }, held_out)
            .unwrap();
    run.train(&mut spool(), &mut |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(hint_file(&out).unwrap().matrices, file.matrices);
}

#[test]
fn relearning_gives_the_same_net_after_an_interruption() {
    let folder = tempfile::tempdir().unwrap();
    let relearn = |name: &str, resumes: bool, mut games: usize| {
        let from = hint_file("paper".as_ref()).unwrap();
        let learner = SoftTargetLearner(HintLearner::like(&from).unwrap());
        let schedule = Schedule { from: Some(from), batch: 1024, ..schedule(&folder.path().join(name)) };
        let mut run = Run::new(&learner, &DEVICE, schedule, Vec::new()).unwrap();
        if resumes {
            run.resume().unwrap();
        }
        let mut count_down = |event: RunEvent| {
            games -= usize::from(matches!(event, RunEvent::Step { .. }));
            if games == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        run.relearn(&mut RelearnGames { games: spool_of([]), self_play: 2 }, 20, &mut count_down).unwrap()
    };
    let endings = [relearn("whole", false, 99), relearn("parts", false, 3), relearn("parts", true, 99)];
    assert_eq!(endings, [RunEnd::Finished, RunEnd::Interrupted, RunEnd::Finished]);
    let [whole, parts] = ["whole", "parts"].map(|name| std::fs::read(folder.path().join(name)).unwrap());
    assert!(whole == parts);
}
