//! Training a hint network of either kind.

use burn_tensor::Tensor;
use fastrand::Rng;

use super::{board, choices::Choices, paper};
use crate::{
    accuracy::{Predictor, Tally},
    hint::{Architecture, HintModel, Persona},
    motif::OPENING_PLIES,
    net::{ModelError, ModelFile},
    samples::Sample,
    train::{
        Assessment, Learner,
        graph::Graph,
        optimiser::AdamW,
        step::descend,
        weights::{Spec, Weights},
    },
};

/// One `board` sample in this many loses some or all of its history, so that a bare FEN is familiar.
const FORGETTING_ODDS: u32 = 6;
const PLAYERS_OPENING_WEIGHT: f32 = 4.0;
const FEW_GAMES_MOVE_PACE: f64 = 0.3;

pub(crate) struct HintLearner {
    pub(super) architecture: Architecture,
    specs: Vec<Spec>,
    /// How much a sample from the opening counts, beside any other.
    opening_weight: f32,
    /// Whom the net is to take after when it is told no rating.
    pub(crate) usual: Persona,
}

impl HintLearner {
    pub(crate) fn new(architecture: Architecture) -> Self {
        let specs = match architecture {
            Architecture::Board => board::specs(board::WIDTHS),
            Architecture::Paper => paper::specs(paper::WIDTH),
        };
        Self { architecture, specs, opening_weight: 1.0, usual: Persona::GRANDMASTER }
    }

    /// A `board` net of other widths than the usual.
    pub(crate) fn board(widths: [usize; 3]) -> Self {
        Self { specs: board::specs(widths), ..Self::new(Architecture::Board) }
    }

    /// For going on from the net in `file`.
    pub(crate) fn like(file: &ModelFile) -> Result<Self, ModelError> {
        let usual = HintModel::from_file(file)?.usual();
        let mut learner = Self { usual, ..Self::new(Architecture::of(file)?) };
        for spec in &mut learner.specs {
            let Some(matrix) = file.matrices.get(spec.name) else { continue };
            spec.shape = [matrix.rows(), matrix.columns];
        }
        Ok(learner)
    }

    /// For one player's few games. What sets a player apart is mostly their openings.
    pub(crate) fn for_one_player(mut self) -> Self {
        self.opening_weight = PLAYERS_OPENING_WEIGHT;
        self.for_few_games()
    }

    /// The large table of move facts would only learn a few games by heart.
    pub(crate) fn for_few_games(mut self) -> Self {
        for spec in self.specs.iter_mut().filter(|spec| spec.name == "moves") {
            spec.pace *= FEW_GAMES_MOVE_PACE;
        }
        self
    }

    pub(crate) fn choices(&self, graph: &mut Graph, samples: &[Sample]) -> Choices {
        match self.architecture {
            Architecture::Board => board::choices(graph, samples),
            Architecture::Paper => paper::choices(graph, samples),
        }
    }

    /// Cross-entropy over the legal choices only.
    pub(super) fn loss(&self, graph: &mut Graph, samples: &[Sample]) -> Tensor<1> {
        self.choices(graph, samples)
            .loss(graph, |row| if samples[row].ply < OPENING_PLIES { self.opening_weight } else { 1.0 })
    }
}

impl Learner for HintLearner {
    type Sample = Sample;

    fn specs(&self) -> Vec<Spec> {
        self.specs.clone()
    }

    fn train_on(&self, weights: &mut Weights, optimiser: AdamW, batch: &[Sample]) -> f32 {
        descend(weights, optimiser, batch, |graph, chunk| self.loss(graph, chunk))
    }

    fn export(&self, weights: &Weights, held_out: &[Sample]) -> Result<(ModelFile, Option<Assessment>), ModelError> {
        let mut file = weights.quantised(self.architecture.into());
        if self.architecture == Architecture::Board {
            file.matrices.insert(Persona::TENSOR.into(), self.usual.to_matrix());
        }
        let tally: Tally = Predictor::Net(&HintModel::from_file(&file)?).tallies(held_out).into_iter().sum();
        let assessment = Assessment {
            loss: tally.loss(),
            accuracy: Some((tally.piece_accuracy(), tally.move_accuracy())),
            ..Assessment::default()
        };
        Ok((file, (tally.positions > 0).then_some(assessment)))
    }

    fn augment(&self, sample: &mut Sample, rng: &mut Rng) {
        if self.architecture == Architecture::Board && rng.u32(..FORGETTING_ODDS) == 0 {
            sample.situation.forget_all_but(rng.usize(..12).saturating_sub(8));
        }
    }
}
