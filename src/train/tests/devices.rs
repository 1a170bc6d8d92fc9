//! Our kernels for the CPU are held to Burn's own operations, and a GPU to both.

use super::runs::{schedule, train_paper_on};
use crate::{
    forecast::Target,
    hint::Architecture,
    store::hint_file,
    train::{optimiser::AdamW, testing::*, trainer::Trainer, *},
};

fn board() -> HintLearner {
    HintLearner::board([32, 32, 32])
}

fn assert_same_gradient<L: Learner>(learner: &L, samples: &[L::Sample], other: &Device, tolerance: f32) {
    let [(loss, slopes), (expected_loss, expected)] = [&Device::cpu(), other].map(|device| {
        let mut trainer = Trainer::new(learner, device, 1, None).unwrap();
        add_noise(&mut trainer, 0.03);
        gradient_of(&trainer, samples)
    });
    assert!((loss / expected_loss - 1.0).abs() < 1e-4, "{loss}, not {expected_loss}");
    for ((field, slopes), (_, expected)) in slopes.iter().zip(&expected) {
        let error = relative_error(slopes, expected);
        // A bias on every choice alike has no gradient but rounding.
        assert!(error < tolerance || expected.len() == 1, "{field}: {error}");
    }
}

fn assert_same_gradients(other: &Device) {
    // More than one chunk.
    let samples = samples().repeat(20);
    assert_same_gradient(&board(), &samples, other, 1e-4);
    assert_same_gradient(&HintLearner::new(Architecture::Paper), &samples, other, 1e-4);
    assert_same_gradient(
        &ForecastLearner { target: Target::Moves, widths: [32, 32] },
        &surveys_of(&game(), 50).repeat(20),
        other,
        1e-4,
    );
    // This kernel keeps its slopes in 16 bits.
    assert_same_gradient(
        &EvalLearner::new(SMALL_EVALUATION, 0.0),
        &labels_of(&king_walk())[1..].repeat(15),
        other,
        0.01,
    );
}

fn assert_resumes_across(other: &Device) {
    let (folder, cpu) = (tempfile::tempdir().unwrap(), Device::cpu());
    let train = |name: &str, [first, second]: [&Device; 2]| {
        let out = folder.path().join(name);
        assert_eq!(train_paper_on(first, schedule(&out), false, 3), RunEnd::Interrupted);
        assert_eq!(train_paper_on(second, schedule(&out), true, usize::MAX), RunEnd::Finished);
        let file = hint_file(&out).unwrap();
        file.matrices
            .values()
            .flat_map(|matrix| matrix.values.iter().map(|&value| f32::from(value)))
            .collect::<Vec<_>>()
    };
    let expected = train("alone", [&cpu, &cpu]);
    for (name, devices) in [("there", [&cpu, other]), ("back", [other, &cpu])] {
        let error = relative_error(&train(name, devices), &expected);
        assert!(error < 0.005, "{name}: {error}");
    }
}

#[test]
fn our_kernels_give_burns_gradients() {
    assert_same_gradients(&Device::cpu_as_gpu());
}

#[test]
fn our_optimiser_takes_burns_steps() {
    let (learner, samples) = (board(), samples());
    let [ours, burns] = [Device::cpu(), Device::cpu_as_gpu()].map(|device| {
        let mut trainer = Trainer::new(&learner, &device, 1, None).unwrap();
        for (step, batch) in (1..).zip(samples.chunks(6)) {
            trainer.train_on(batch, AdamW { rate: 0.01, weight_decay: 0.5, step }).unwrap();
        }
        trainer.state().unwrap()
    });
    for (ours, burns) in ours.iter().zip(&burns).flat_map(|(ours, burns)| ours.0.iter().zip(&burns.0)) {
        let error = relative_error(&ours.values, &burns.values);
        assert!(error < 1e-3, "{}: {error}", ours.name);
    }
}

#[test]
fn a_checkpoint_goes_on_with_or_without_our_kernels() {
    assert_resumes_across(&Device::cpu_as_gpu());
}

#[cfg(not(feature = "gpu"))]
#[test]
fn a_build_without_the_feature_says_how_to_get_it() {
    assert!(Device::gpu().unwrap_err().to_string().contains("--features gpu"));
    assert!(Device::best().has_cpu_kernels);
}

/// These need a device for wgpu, which may be software.
#[cfg(feature = "gpu")]
mod gpu {
    use std::ops::ControlFlow;

    use super::*;
    use crate::{app::Collection, chess::Game, samples::samples_of};

    const STEPS: usize = 200;
    const SMALL_BATCH: usize = 32;
    /// The least that `train` uses. With a smaller one, a neuron that rounding switches moves a step's loss by a percent.
    const BOARD_BATCH: usize = 256;

    /// Of real games, shuffled: enough that none is met twice.
    fn samples_from<S>(batch: usize, of_game: impl Fn(&Game) -> Vec<S>) -> Vec<S> {
        let (paths, mut samples) = ([concat!(env!("CARGO_MANIFEST_DIR"), "/data/world-champions.pgn.zst")], Vec::new());
        let add = |record: crate::app::GameRecord| {
            samples.extend(of_game(record.game()));
            anyhow::Ok(if samples.len() < STEPS * batch { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        };
        Collection::from_paths(&paths).for_each(add).unwrap();
        fastrand::Rng::with_seed(1).shuffle(&mut samples);
        samples.truncate(STEPS * batch);
        samples
    }

    fn assert_same_losses<L: Learner>(learner: &L, samples: &[L::Sample], rate: f64) {
        let [cpu, gpu] = [Device::cpu(), Device::gpu().unwrap()].map(|device| {
            let mut trainer = Trainer::new(learner, &device, 1, None).unwrap();
            let train = |(batch, step)| trainer.train_on(batch, AdamW { rate, weight_decay: 0.03, step }).unwrap();
            samples.chunks(samples.len() / STEPS).zip(1..).take(STEPS).map(train).collect::<Vec<_>>()
        });
        let worst = cpu.iter().zip(&gpu).map(|(cpu, gpu)| (gpu / cpu - 1.0).abs()).max_by(f32::total_cmp).unwrap();
        println!("the greatest difference in a step's loss: {:.4}%", 100.0 * worst);
        assert!(worst < 0.01, "{worst}");
        assert!(gpu[STEPS - 20..].iter().sum::<f32>() < gpu[..20].iter().sum::<f32>(), "{gpu:?}");
    }

    #[test]
    fn gives_the_cpus_gradients() {
        assert_same_gradients(&Device::gpu().unwrap());
    }

    #[test]
    fn sums_more_rows_than_one_axis_of_a_dispatch_holds() {
        let (device, picks) = (Device::gpu().unwrap(), (0..150_000).map(|bag| bag % 7));
        let table = device.matrix((0..7 * 128).map(|index| index as f32).collect(), 128);
        let sums = device::values_of(layers::SparseMatrix::picking(picks, 7).times(table)).unwrap();
        assert!(sums.len() == 150_000 * 128 && (0..).zip(sums).all(|(index, sum)| sum as usize == index % (7 * 128)));
    }

    #[test]
    fn shares_checkpoints_with_the_cpu() {
        assert_resumes_across(&Device::gpu().unwrap());
    }

    #[test]
    fn trains_board_as_the_cpu_does() {
        assert_same_losses(&board(), &samples_from(BOARD_BATCH, |game| samples_of(game, BOTH).collect()), 0.001);
    }

    #[test]
    fn trains_paper_as_the_cpu_does() {
        let learner = HintLearner::new(Architecture::Paper);
        assert_same_losses(&learner, &samples_from(SMALL_BATCH, |game| samples_of(game, BOTH).collect()), 0.004);
    }

    #[test]
    fn trains_the_second_stage_as_the_cpu_does() {
        assert_same_losses(
            &ForecastLearner { target: Target::Moves, widths: [32, 32] },
            &samples_from(SMALL_BATCH, |game| surveys_of(game, 50)),
            0.001,
        );
    }

    #[test]
    fn trains_the_evaluation_as_the_cpu_does() {
        assert_same_losses(&EvalLearner::new(SMALL_EVALUATION, 0.0), &samples_from(SMALL_BATCH, labels_of), 0.0003);
    }
}
