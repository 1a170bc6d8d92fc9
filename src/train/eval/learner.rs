//! The evaluation's matrices, and a step in them. `eval/nnue.rs` computes the same net in integers.

use fastrand::Rng;
use rayon::prelude::*;
use shakmaty::Role;

use super::{
    HIDDEN, KING, OUTPUT, OUTPUT_BIAS, PATTERNS, POLICY, POLICY_BIAS,
    lambda_returns::CENTIPAWNS_PER_LOGIT,
    pass::{Goal, Pass},
    scatter::scatter,
    snapshot::{Activity, Snapshot},
};
use crate::{
    chess::Position,
    eval::{FEATURES, Nnue, OUTPUT_BUCKETS, PATTERN_ROWS, Policy, Shape},
    labels::Label,
    net::{ACTIVATION_ONE, Cpu, Matrix, ModelError, ModelFile},
    train::{
        Assessment, Learner,
        bags::add,
        optimiser::AdamW,
        weights::{STRIP, Spec, Weights},
    },
};

/// The labels of one pass, and of the passes whose slopes are held at once: few enough to stay in the cache.
const PASS: usize = 128;
const ROUND: usize = 8 * PASS;
/// The policy head needs fewer labels than the evaluation, so it learns from one in this many.
const POLICY_STEP: usize = 4;
const POLICY_WEIGHT: f32 = 0.003;
/// A bucket's own weights see few labels, so they are held close to the shared ones.
const KING_WEIGHT_DECAY: f32 = 0.3;
/// The value of a pawn is measured in level positions with at least this many pieces.
const CALIBRATION_PIECES: usize = 16;
const LEVEL_CENTIPAWNS: u16 = 50;

pub(crate) struct EvalLearner {
    pub(super) shape: Shape,
    pub(super) goal: Goal,
}

/// For each matrix, for each of its strips.
pub(super) type Gradient = Vec<Vec<Vec<f32>>>;

impl EvalLearner {
    pub(crate) fn new(shape: Shape, result_weight: f32) -> Self {
        Self { shape, goal: Goal { result_weight, policy_weight: POLICY_WEIGHT } }
    }

    pub(super) fn passes(&self, net: &Snapshot, labels: &[Label], policy_step: usize) -> Vec<Pass> {
        let cpu = Cpu::detect();
        let pass = |labels| {
            cpu.run_widest(
                #[inline(always)]
                |_| Pass::over(net, labels, self.goal, policy_step),
            )
        };
        labels.par_chunks(PASS).map(pass).collect()
    }

    /// The sum of the labels' losses, and its gradient. Strips are the unit of parallel work, so that the sums' order is fixed.
    pub(super) fn differentiate(&self, weights: &Weights, labels: &[Label], policy_step: usize) -> (f32, Gradient) {
        let net = Snapshot::of(weights, self.shape);
        let zeros = |strips: &[_]| {
            strips.iter().map(|strip: &crate::train::weights::Strip| vec![0.0; strip.values.len()]).collect()
        };
        let mut gradient: Gradient = weights.0.iter().map(|parameter| zeros(&parameter.strips)).collect();
        let bias_start = self.shape.king_buckets * FEATURES * STRIP;
        let mut merged = vec![vec![0.0; bias_start + STRIP]; self.shape.width / STRIP];
        let (cpu, mut loss) = (Cpu::detect(), 0.0);
        for round in labels.chunks(ROUND) {
            let passes = self.passes(&net, round, policy_step);
            scatter(&passes.iter().map(|pass| &pass.sums).collect::<Vec<_>>(), &mut merged);
            scatter(&passes.iter().map(|pass| &pass.patterns).collect::<Vec<_>>(), &mut gradient[PATTERNS]);
            gradient[POLICY].par_iter_mut().enumerate().for_each(|(strip, gradient)| {
                cpu.run_widest(
                    #[inline(always)]
                    |_| {
                        for pass in &passes {
                            pass.policy.scatter(strip, gradient.as_chunks_mut().0);
                        }
                    },
                )
            });
            for pass in &passes {
                loss += pass.loss;
                add(&mut gradient[OUTPUT][0], pass.output.as_flattened());
                add(&mut gradient[OUTPUT_BIAS][0], &pass.output_biases);
                gradient[POLICY_BIAS].iter_mut().for_each(|biases| add(biases, &pass.policy.biases));
            }
        }
        gradient[HIDDEN].par_iter_mut().zip(&mut merged).for_each(|(shared, merged)| {
            shared[FEATURES * STRIP..].copy_from_slice(&merged.split_off(bias_start));
            merged.chunks(FEATURES * STRIP).for_each(|bucket| add(shared, bucket));
        });
        if self.shape.king_buckets > 1 {
            gradient[KING] = merged;
        }
        (loss, gradient)
    }
}

impl Learner for EvalLearner {
    type Sample = Label;

    fn specs(&self) -> Vec<Spec> {
        let Shape { width, king_buckets, policy_width, .. } = self.shape;
        let dense = |name, shape, spread, (one, limit)| Spec {
            name,
            shape,
            is_sparse: false,
            spread,
            blank_rows: [0, 0],
            one,
            limit,
            pace: 1.0,
        };
        let sparse = |name, shape, spread, range| Spec { is_sparse: true, ..dense(name, shape, spread, range) };
        let (hidden, policy) = ((ACTIVATION_ONE, Nnue::HIDDEN_LIMIT), (Policy::ONE, Policy::LIMIT));
        vec![
            sparse("hidden", [FEATURES + 1, width], 0.08, hidden),
            dense("output", [OUTPUT_BUCKETS, 2 * width], 0.05, (Nnue::OUTPUT_ONE, Nnue::OUTPUT_LIMIT)),
            dense("output_bias", [1, OUTPUT_BUCKETS], 0.0, (Nnue::OUTPUT_BIAS_ONE, i16::MAX)),
            Spec {
                pace: 0.5,
                ..sparse("king", [king_buckets * FEATURES, if king_buckets > 1 { width } else { 0 }], 0.0, hidden)
            },
            Spec { pace: 10.0, ..sparse("policy", [Policy::ROWS, policy_width], 0.0, policy) },
            Spec {
                pace: 8.0,
                ..dense("policy_bias", [1, if policy_width > 0 { Policy::CASES } else { 0 }], 0.0, policy)
            },
            Spec {
                pace: 4.0,
                ..sparse(
                    "patterns",
                    [PATTERN_ROWS, self.shape.pattern_width()],
                    0.0,
                    (ACTIVATION_ONE, Nnue::PATTERN_LIMIT),
                )
            },
        ]
    }

    /// The net may be of a smaller shape. New neurons have no say at first, and new buckets copy those that they split.
    fn inherit(&self, file: &ModelFile, rng: &mut Rng) -> Result<Weights, ModelError> {
        let (old, new) = (Nnue::from_file(file)?.shape(), self.shape);
        let mut weights = Weights::random(self.specs(), rng);
        let ones: Vec<_> = weights.0.iter().map(|parameter| (parameter.spec.name, parameter.spec.one)).collect();
        let stored = |number: usize, row: usize, column: usize| {
            let (name, one) = ones[number];
            let matrix = file.matrices.get(name).filter(|matrix| column < matrix.columns)?;
            Some(f32::from(*matrix.values.get(row * matrix.columns + column)?) / f32::from(one))
        };
        // The policy head and the patterns use the first neurons. If both are new, the new neurons go there, to be shaped freely.
        let first_old =
            if old.policy_width == 0 && !old.has_patterns { new.width.saturating_sub(old.width) } else { 0 };
        let old_neuron = |neuron: usize| neuron.checked_sub(first_old).filter(|&neuron| neuron < old.width);
        let hidden = |row, neuron| stored(HIDDEN, row, old_neuron(neuron)?);
        let shared = |row: usize, column| {
            let buckets = (0..old.king_buckets).map(|bucket| hidden(bucket * FEATURES + row, column));
            Some(buckets.sum::<Option<f32>>()? / old.king_buckets as f32)
        };
        weights.0[HIDDEN].overwrite(|row, column| {
            if row < FEATURES { shared(row, column) } else { hidden(old.king_buckets * FEATURES, column) }
        });
        weights.0[KING].overwrite(|row, column| {
            let (bucket, row) = (row / FEATURES * old.king_buckets / new.king_buckets, row % FEATURES);
            Some(hidden(bucket * FEATURES + row, column)? - shared(row, column)?)
        });
        weights.0[OUTPUT].overwrite(|row, column| {
            let (side, neuron) = (column / new.width, column % new.width);
            old_neuron(neuron).map_or(Some(0.0), |neuron| stored(OUTPUT, row, side * old.width + neuron))
        });
        for number in [OUTPUT_BIAS, POLICY, POLICY_BIAS, PATTERNS] {
            weights.0[number].overwrite(|row, column| stored(number, row, column));
        }
        Ok(weights)
    }

    fn train_on(&self, weights: &mut Weights, optimiser: AdamW, batch: &[Label]) -> f32 {
        let (loss, gradient) = self.differentiate(weights, batch, POLICY_STEP);
        if loss.is_finite() {
            for (number, (parameter, gradient)) in weights.0.iter_mut().zip(gradient).enumerate() {
                let weight_decay = if number == KING { KING_WEIGHT_DECAY } else { optimiser.weight_decay };
                parameter.strips.par_iter_mut().zip(gradient).for_each(|(strip, mut gradient)| {
                    let share = (batch.len() as f32).recip();
                    for slope in &mut gradient {
                        *slope *= share;
                    }
                    AdamW { weight_decay, ..optimiser }.update(strip, &parameter.spec, &gradient);
                });
            }
        }
        loss / batch.len() as f32
    }

    fn export(&self, weights: &Weights, held_out: &[Label]) -> Result<(ModelFile, Option<Assessment>), ModelError> {
        let net = Snapshot::of(weights, self.shape);
        let mut file = weights.quantised(Nnue::ARCHITECTURE);
        let scale = pawn_in_logits(&net, held_out).map_or(CENTIPAWNS_PER_LOGIT, |pawn| 100.0 / pawn);
        file.matrices.remove("king");
        file.matrices.extend([
            (
                "hidden".into(),
                Matrix { columns: self.shape.width, values: bytemuck::cast_slice(&net.hidden).to_vec().into() },
            ),
            ("scale".into(), Matrix { columns: 1, values: vec![scale.clamp(20.0, 2000.0).round() as i16].into() }),
        ]);
        let (mut loss, mut policy_loss, mut named, mut moves) = (0.0, 0.0, 0, 0);
        for pass in held_out.chunks(ROUND).flat_map(|round| self.passes(&net, round, 1)) {
            loss += f64::from(pass.loss) / held_out.len() as f64;
            policy_loss +=
                f64::from(self.goal.policy_weight * pass.policy.loss) / (POLICY_STEP * held_out.len()) as f64;
            named += pass.policy.named;
            moves += pass.policy.len();
        }
        let quiet_moves = (moves > 0).then(|| named as f64 / moves as f64);
        Ok((
            file,
            (!held_out.is_empty()).then_some(Assessment { loss, quiet_moves, policy_loss, ..Assessment::default() }),
        ))
    }
}

/// What the net thinks it costs, on average, to lose a pawn. The output is scaled to make that 100,
/// so that the search's margins and `HintMargin` mean the same with every net.
fn pawn_in_logits(net: &Snapshot, labels: &[Label]) -> Option<f32> {
    let is_level = |label: &&Label| {
        label.centipawns().unsigned_abs() <= LEVEL_CENTIPAWNS && label.occupied().count() >= CALIBRATION_PIECES
    };
    let mut activity = Activity::new(net.shape);
    let mut costs = Vec::new();
    for label in labels.iter().filter(is_level).step_by(7).take(1000) {
        let mut value = |board| Some(net.logit(&Position::from_board(board, label.turn())?, &mut activity));
        let Some(whole) = value(label.board()) else { continue };
        for (pawn, square) in label.pieces().filter(|(piece, _)| piece.role == Role::Pawn) {
            let mut rest = label.board();
            rest.discard_piece_at(square);
            costs.extend(value(rest).map(|rest| if pawn.color == label.turn() { whole - rest } else { rest - whole }));
        }
    }
    let mean = costs.iter().sum::<f32>() / costs.len() as f32;
    (mean > 0.0).then_some(mean)
}
