//! Making, growing and exporting the evaluation.

use shakmaty::Role;

use super::{
    kernel::{self, ROUND, passes},
    lambda_returns::CENTIPAWNS_PER_LOGIT,
    net::{Evaluation, Inputs},
    snapshot::{Activity, Snapshot},
    targets::{Goal, POLICY_STEP},
};
use crate::{
    chess::Position,
    eval::{FEATURES, Nnue, Policy, Shape},
    labels::Label,
    net::{ACTIVATION_ONE, Matrix, ModelError, ModelFile},
    train::{
        Assessment, Device, Learner,
        device::USUAL_WIDTH,
        gradient::{Chunks, Gradient},
        layers::Init,
        weights::{Spec, Weights},
    },
};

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

/// Labels, in the form that a device wants.
pub(crate) enum Batch {
    Labels(Vec<Label>),
    Chunks(Chunks<Inputs>),
}

impl EvalLearner {
    pub(crate) fn new(shape: Shape, result_weight: f32) -> Self {
        Self { shape, goal: Goal { result_weight, policy_weight: POLICY_WEIGHT } }
    }
}

impl Learner for EvalLearner {
    type Sample = Label;
    type Net = Evaluation;
    type Batch = Batch;

    fn new_net(&self, init: &mut Init) -> Evaluation {
        Evaluation::new(self.shape, init)
    }

    fn spec(&self, field: &str) -> Spec {
        let (one, limit, pace) = match field {
            "output" => (Nnue::OUTPUT_ONE, Nnue::OUTPUT_LIMIT, 1.0),
            "output_bias" => (Nnue::OUTPUT_BIAS_ONE, i16::MAX, 1.0),
            "king" => (ACTIVATION_ONE, Nnue::HIDDEN_LIMIT, 0.5),
            "policy" => (Policy::ONE, Policy::LIMIT, 10.0),
            "policy_bias" => (Policy::ONE, Policy::LIMIT, 8.0),
            "patterns" => (ACTIVATION_ONE, Nnue::PATTERN_LIMIT, 4.0),
            _ => (ACTIVATION_ONE, Nnue::HIDDEN_LIMIT, 1.0),
        };
        Spec { one, limit, pace, weight_decay: (field == "king").then_some(KING_WEIGHT_DECAY) }
    }

    /// The net may be of a smaller shape. New neurons have no say at first, and new buckets copy those that they split.
    fn inherit(&self, weights: &mut Weights, file: &ModelFile) -> Result<(), ModelError> {
        let (old, new) = (Nnue::from_file(file)?.shape(), self.shape);
        let stored = |name: &str, row: usize, column: usize| {
            let matrix = file.matrices.get(name).filter(|matrix| column < matrix.columns)?;
            Some(f32::from(*matrix.values.get(row * matrix.columns + column)?) / f32::from(self.spec(name).one))
        };
        // The policy head and the patterns use the first neurons. If both are new, the new neurons go there, to be shaped freely.
        let first_old =
            if old.policy_width == 0 && !old.has_patterns { new.width.saturating_sub(old.width) } else { 0 };
        let old_neuron = |neuron: usize| neuron.checked_sub(first_old).filter(|&neuron| neuron < old.width);
        let hidden = |row, neuron| stored("hidden", row, old_neuron(neuron)?);
        let shared = |row: usize, column| {
            let buckets = (0..old.king_buckets).map(|bucket| hidden(bucket * FEATURES + row, column));
            Some(buckets.sum::<Option<f32>>()? / old.king_buckets as f32)
        };
        weights.overwrite("hidden", |row, column| {
            if row < FEATURES { shared(row, column) } else { hidden(old.king_buckets * FEATURES, column) }
        });
        weights.overwrite("king", |row, column| {
            let (bucket, row) = (row / FEATURES * old.king_buckets / new.king_buckets, row % FEATURES);
            Some(hidden(bucket * FEATURES + row, column)? - shared(row, column)?)
        });
        weights.overwrite("output", |row, column| {
            let (side, neuron) = (column / new.width, column % new.width);
            old_neuron(neuron).map_or(Some(0.0), |neuron| stored("output", row, side * old.width + neuron))
        });
        for name in ["output_bias", "policy", "policy_bias", "patterns"] {
            weights.overwrite(name, |row, column| stored(name, row, column));
        }
        Ok(())
    }

    fn prepare(&self, labels: &[Label], device: &Device) -> Batch {
        if device.has_cpu_kernels {
            Batch::Labels(labels.to_vec())
        } else {
            Batch::Chunks(Chunks::new(labels, device.chunk(USUAL_WIDTH), |labels| {
                Inputs::of(labels, self.shape, self.goal)
            }))
        }
    }

    fn differentiate(&self, net: &Evaluation, batch: Batch, device: &Device) -> Gradient {
        match batch {
            Batch::Labels(labels) => kernel::differentiate(net, self.shape, self.goal, &labels, device),
            Batch::Chunks(chunks) => {
                chunks.differentiate(net, device, |net, inputs, tape| net.loss(inputs, self.goal, tape))
            }
        }
    }

    fn export(&self, weights: &Weights, held_out: &[Label]) -> Result<(ModelFile, Option<Assessment>), ModelError> {
        let net = Snapshot::of(self.shape, |field| weights.values(field));
        let mut file = weights.quantised(Nnue::ARCHITECTURE, |field| self.spec(field));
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
        for pass in held_out.chunks(ROUND).flat_map(|round| passes(&net, round, self.goal, 1)) {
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
