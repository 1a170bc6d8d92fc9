//! The evaluation in Burn. `eval/nnue.rs` computes the same in integers.

use burn_tensor::{Tensor, activation::sigmoid};
use rayon::prelude::*;
use shakmaty::{Role, Square};

use crate::{
    corpus::Label,
    eval::{FEATURES, Nnue, OUTPUT_BUCKETS, Perspective, output_bucket},
    net::{ACTIVATION_ONE, Matrix, ModelError, ModelFile},
    train::{
        Assessment, Learner,
        bags::Bags,
        graph::{Activation, Graph},
        weights::{Spec, Weights, values_of},
    },
};

/// A score of this many centipawns is taken for an expected result of 73%.
const CENTIPAWNS_PER_LOGIT: f32 = 180.0;
/// The value of a pawn is measured in level positions with at least this many pieces.
const CALIBRATION_PIECES: usize = 16;
const LEVEL_CENTIPAWNS: u16 = 50;

const HIDDEN: usize = 0;
const OUTPUT: usize = 1;
const OUTPUT_BIAS: usize = 2;

pub(crate) struct EvalLearner {
    pub(crate) width: usize,
    /// How much of the target is the game's result, where known; the rest is the search's score.
    pub(crate) result_weight: f32,
}

/// A labelled position, less the piece on any square named.
pub(crate) type Board<'a> = (&'a Label, Option<Square>);

/// The expected result of each board for its mover, as a logit.
pub(crate) fn logits(graph: &mut Graph, boards: &[Board]) -> Tensor<2> {
    let mut bags = Bags::default();
    let mut buckets = vec![[0.0; OUTPUT_BUCKETS]; boards.len()];
    for (&(label, removed), bucket) in boards.iter().zip(&mut buckets) {
        let pieces: arrayvec::ArrayVec<_, 32> = label.pieces().filter(|&(_, square)| Some(square) != removed).collect();
        for color in [label.turn(), !label.turn()] {
            let king =
                pieces.iter().find(|(piece, _)| *piece == color.king()).map_or(Square::A1, |&(_, square)| square);
            let perspective = Perspective::new(color, king);
            bags.rows.extend(pieces.iter().map(|&(piece, square)| perspective.feature(piece, square) as u16));
            bags.rows.push(FEATURES as u16);
            bags.close();
        }
        bucket[output_bucket(pieces.len())] = 1.0;
    }
    let neurons = graph.sum_rows(HIDDEN, bags, Activation::ScRelu);
    let both_sides = [boards.len(), 2 * neurons.dims()[1]];
    let outputs = neurons.reshape(both_sides).matmul(graph.dense(OUTPUT).transpose()) + graph.dense(OUTPUT_BIAS);
    (outputs * graph.constant(buckets.into_flattened(), OUTPUT_BUCKETS)).sum_dim(1)
}

impl Learner for EvalLearner {
    type Sample = Label;

    const CHUNK: usize = 256;

    fn specs(&self) -> Vec<Spec> {
        let spec = |name, shape, spread, one, limit| Spec {
            name,
            shape,
            is_sparse: false,
            spread,
            blank_rows: [0, 0],
            one,
            limit,
            pace: 1.0,
        };
        vec![
            Spec {
                is_sparse: true,
                ..spec("hidden", [FEATURES + 1, self.width], 0.08, ACTIVATION_ONE, Nnue::HIDDEN_LIMIT)
            },
            spec("output", [OUTPUT_BUCKETS, 2 * self.width], 0.05, Nnue::OUTPUT_ONE, Nnue::OUTPUT_LIMIT),
            spec("output_bias", [1, OUTPUT_BUCKETS], 0.0, Nnue::OUTPUT_BIAS_ONE, i16::MAX),
        ]
    }

    /// The squared error in expected result, so that the gap between won and very won counts for little.
    fn loss(&self, graph: &mut Graph, labels: &[Label]) -> Tensor<1> {
        let target = |label: &Label| {
            let expected = 1.0 / (1.0 + (-f32::from(label.centipawns()) / CENTIPAWNS_PER_LOGIT).exp());
            label.points().map_or(expected, |points| expected + self.result_weight * (points - expected))
        };
        let targets = graph.constant(labels.iter().map(target).collect(), 1);
        let boards: Vec<Board> = labels.iter().map(|label| (label, None)).collect();
        (sigmoid(logits(graph, &boards)) - targets).square().sum()
    }

    fn export(&self, weights: &Weights, held_out: &[Label]) -> Result<(ModelFile, Option<Assessment>), ModelError> {
        let mut file = weights.quantised(Nnue::ARCHITECTURE);
        let scale = pawn_in_logits(weights, held_out).map_or(CENTIPAWNS_PER_LOGIT, |pawn| 100.0 / pawn);
        file.matrices
            .insert("scale".into(), Matrix { columns: 1, values: vec![scale.clamp(20.0, 2000.0).round() as i16] });
        let loss_of = |chunk: &[Label]| self.loss(&mut Graph::new(weights), chunk).into_scalar::<f64>();
        let losses: Vec<f64> = held_out.par_chunks(Self::CHUNK).map(loss_of).collect();
        let loss = losses.iter().sum::<f64>() / held_out.len() as f64;
        Ok((file, (!held_out.is_empty()).then_some(Assessment { loss, ..Assessment::default() })))
    }
}

/// What the net thinks it costs, on average, to lose a pawn. The output is scaled to make that 100,
/// so that the search's margins and `HintMargin` mean the same with every net.
fn pawn_in_logits(weights: &Weights, labels: &[Label]) -> Option<f32> {
    let is_level = |label: &&Label| {
        label.centipawns().unsigned_abs() <= LEVEL_CENTIPAWNS && label.occupied().count() >= CALIBRATION_PIECES
    };
    let mut boards = Vec::new();
    let mut signs = Vec::new();
    for label in labels.iter().filter(is_level).step_by(7).take(1000) {
        for (piece, square) in label.pieces().filter(|(piece, _)| piece.role == Role::Pawn) {
            let sign = if piece.color == label.turn() { 1.0 } else { -1.0 };
            boards.extend([(label, None), (label, Some(square))]);
            signs.extend([sign, -sign]);
        }
    }
    let logits = boards.chunks(EvalLearner::CHUNK).flat_map(|chunk| values_of(logits(&mut Graph::new(weights), chunk)));
    let mean = logits.zip(&signs).map(|(logit, sign)| logit * sign).sum::<f32>() * 2.0 / signs.len() as f32;
    (mean > 0.0).then_some(mean)
}
