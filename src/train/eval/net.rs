//! The evaluation in Burn. `eval/nnue.rs` computes the same net in integers.

use burn::{
    module::{Module, Param},
    nn::loss::{MseLoss, Reduction},
    tensor::{
        Tensor,
        activation::{relu, sigmoid},
    },
};

use super::{
    snapshot::hidden_rows,
    targets::{Goal, POLICY_STEP, quiet_choices},
};
use crate::{
    chess::Position,
    eval::{FEATURES, Nnue, OUTPUT_BUCKETS, PATTERN_ROWS, Patterns, Policy, Shape, output_bucket},
    labels::Label,
    net::ACTIVATION_ONE,
    train::layers::{Bags, Init, Ragged, SparseMatrix, Tape, Targets},
};

#[derive(Module, Debug)]
pub(crate) struct Evaluation {
    /// What all king buckets share, and then the bias.
    hidden: Param<Tensor<2>>,
    output: Param<Tensor<2>>,
    output_bias: Param<Tensor<2>>,
    /// What each bucket adds to `hidden`.
    king: Option<Param<Tensor<2>>>,
    policy: Option<Param<Tensor<2>>>,
    policy_bias: Option<Param<Tensor<2>>>,
    patterns: Option<Param<Tensor<2>>>,
}

impl Evaluation {
    pub(super) fn new(shape: Shape, init: &mut Init) -> Self {
        let Shape { width, king_buckets, policy_width, has_patterns } = shape;
        Self {
            hidden: init.matrix([FEATURES + 1, width], 0.08),
            output: init.matrix([OUTPUT_BUCKETS, 2 * width], 0.05),
            output_bias: init.matrix([1, OUTPUT_BUCKETS], 0.0),
            king: (king_buckets > 1).then(|| init.matrix([king_buckets * FEATURES, width], 0.0)),
            policy: (policy_width > 0).then(|| init.matrix([Policy::ROWS, policy_width], 0.0)),
            policy_bias: (policy_width > 0).then(|| init.matrix([1, Policy::CASES], 0.0)),
            patterns: has_patterns.then(|| init.matrix([PATTERN_ROWS, shape.pattern_width()], 0.0)),
        }
    }

    /// The mean squared error in expected result, so that the gap between won and very won counts for little. The policy
    /// head's loss is in its gradient, but not in its value.
    pub(super) fn loss(&self, inputs: Inputs, goal: Goal, tape: &Tape) -> Tensor<1> {
        let Inputs { sides, patterns, buckets, points, quiet_moves } = inputs;
        let labels = points.len() as f32;
        let table = rounded(self.merged(), Nnue::HIDDEN_LIMIT);
        let [ours, mut theirs] = sides.map(|side| side.times(table.clone()));
        if let Some(table) = &self.patterns {
            let [narrow, wide] = [&table.val(), &theirs].map(|matrix| matrix.dims()[1]);
            let sums = patterns.times(rounded(table.val(), Nnue::PATTERN_LIMIT));
            theirs = theirs + sums.pad([(0, 0), (0, wide - narrow)], 0.0);
        }
        let [ours, theirs] = [ours, theirs].map(squared_clipped);
        let outputs = Tensor::cat(vec![ours.clone(), theirs], 1).matmul(self.output.val().transpose());
        let logits = ((outputs + self.output_bias.val()) * tape.constant(buckets, OUTPUT_BUCKETS)).sum_dim(1);
        let loss = MseLoss::new().forward(sigmoid(logits), tape.constant(points, 1), Reduction::Mean);

        let (Some(moves), Some(table), Some(biases)) = (quiet_moves, &self.policy, &self.policy_bias) else {
            return loss;
        };
        let neurons = moves.labels.times(ours).narrow(1, 0, table.dims()[1]);
        let neurons = with_slope(neurons.clone(), neurons * goal.policy_weight);
        let biases = moves.cases.times(biases.val().transpose());
        let logits = moves.choices.logits(moves.rows.times(table.val()), neurons, Some(biases), tape);
        let share = logits.dims()[0] as f32 / labels;
        with_slope(loss.clone(), loss + moves.played.cross_entropy(logits, tape) * share)
    }

    /// The engine's hidden layer: each bucket's rows with the shared ones added, and then the bias.
    fn merged(&self) -> Tensor<2> {
        let Some(king) = &self.king else { return self.hidden.val() };
        let [shared, bias] =
            [(0, FEATURES), (FEATURES, 1)].map(|(start, rows)| self.hidden.val().narrow(0, start, rows));
        Tensor::cat(vec![king.val() + shared.repeat_dim(0, king.dims()[0] / FEATURES), bias], 0)
    }
}

/// The one's value, with the other's gradient.
fn with_slope<const D: usize>(value: Tensor<D>, slope: Tensor<D>) -> Tensor<D> {
    value.detach() + (slope.clone() - slope.detach())
}

/// In the engine's integers, though the gradient takes no notice of the rounding.
fn rounded(weights: Tensor<2>, limit: i16) -> Tensor<2> {
    let scaled = weights * ACTIVATION_ONE;
    with_slope(scaled.clone().detach().clamp(-limit, limit).round(), scaled)
}

fn squared_clipped(sums: Tensor<2>) -> Tensor<2> {
    let is_full = sums.clone().greater_equal_scalar(ACTIVATION_ONE);
    (relu(sums).mask_fill(is_full, ACTIVATION_ONE) / ACTIVATION_ONE).square()
}

pub(crate) struct Inputs {
    /// The mover's rows, and the opponent's.
    sides: [SparseMatrix; 2],
    patterns: SparseMatrix,
    /// 1 for each label's output, and 0 for the others.
    buckets: Vec<f32>,
    points: Vec<f32>,
    quiet_moves: Option<QuietMoves>,
}

/// Those of the labels that the policy head learns from.
struct QuietMoves {
    labels: SparseMatrix,
    rows: SparseMatrix,
    cases: SparseMatrix,
    choices: Ragged,
    played: Targets,
}

impl Inputs {
    pub(super) fn of(labels: &[Label], shape: Shape, goal: Goal) -> Self {
        let [mut ours, mut theirs, mut patterns] = [(); 3].map(|()| Bags::default());
        let (mut buckets, mut points) = (vec![[0.0; OUTPUT_BUCKETS]; labels.len()], vec![0.5; labels.len()]);
        let mut choices = Vec::new();
        for (number, label) in labels.iter().enumerate() {
            // A label of an impossible position keeps no output and an even target, and so has no loss.
            if let Some(position) = Position::from_board(label.board(), label.turn()) {
                ours.rows.extend(hidden_rows(&position, label.turn(), shape));
                theirs.rows.extend(hidden_rows(&position, !label.turn(), shape));
                Patterns::list(&position, &mut patterns.rows);
                buckets[number][output_bucket(position.occupied().count())] = 1.0;
                points[number] = goal.points(label);
                let played = label.played().filter(|_| shape.policy_width > 0 && number % POLICY_STEP == 0);
                choices.extend(played.and_then(|played| Some((number, quiet_choices(&position, played)?))));
            }
            [&mut ours, &mut theirs, &mut patterns].into_iter().for_each(Bags::close);
        }
        let quiet_moves = (!choices.is_empty()).then(|| {
            let moves = || choices.iter().flat_map(|(_, (moves, _))| moves);
            let mut rows = Bags::default();
            moves().for_each(|input| rows.push(input.rows));
            let ragged = Ragged::new(&choices.iter().map(|(_, (moves, _))| moves.len()).collect::<Vec<_>>());
            QuietMoves {
                labels: SparseMatrix::picking(choices.iter().map(|&(number, _)| number), labels.len()),
                rows: SparseMatrix::new(rows, Policy::ROWS),
                cases: SparseMatrix::picking(moves().map(|input| input.case.into()), Policy::CASES),
                played: Targets::new(ragged.columns, choices.iter().map(|&(_, (_, played))| [(played, 1.0)])),
                choices: ragged,
            }
        });
        Self {
            sides: [ours, theirs].map(|side| SparseMatrix::new(side, shape.king_buckets * FEATURES + 1)),
            patterns: SparseMatrix::new(patterns, PATTERN_ROWS),
            buckets: buckets.into_flattened(),
            points,
            quiet_moves,
        }
    }
}
