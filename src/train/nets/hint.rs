//! Training a hint network of either kind.

use burn::{module::Module, tensor::Tensor};
use fastrand::Rng;

use super::{
    board::{self, Board},
    paper::{self, Paper},
};
use crate::{
    accuracy::{Predictor, Tally},
    chess::{Move, Slot},
    hint::{Architecture, GRAIN, Hint, HintModel, Mover, Persona, paper::output_of},
    motif::OPENING_PLIES,
    net::{Matrix, ModelError, ModelFile},
    samples::Sample,
    train::{
        Assessment, Device, Learner,
        gradient::{Chunks, Gradient},
        layers::{Init, Tape, Targets},
        weights::{Spec, Weights},
    },
};

/// One `board` sample in this many loses some or all of its history, so that a bare FEN is familiar.
const FORGETTING_ODDS: u32 = 6;
const PLAYERS_OPENING_WEIGHT: f32 = 4.0;
const FEW_GAMES_MOVE_PACE: f64 = 0.3;
/// With teachers, the move that was played is only the rest of a target.
const TEACHERS_SHARE: f32 = 0.7;
const DENSE_PACE: f64 = 0.4;
/// Dense layers are rounded only so that the file compresses.
const DENSE_GRAIN: i16 = 4;

#[derive(Module, Debug)]
#[expect(clippy::large_enum_variant, reason = "Burn's modules cannot be boxed")]
pub(crate) enum HintNet {
    Board(Board),
    Paper(Paper),
}

pub(crate) enum Inputs {
    Board(board::Inputs),
    Paper(paper::Inputs),
}

impl HintNet {
    pub(super) fn forward(&self, inputs: Inputs, tape: &Tape) -> Tensor<2> {
        match (self, inputs) {
            (Self::Board(net), Inputs::Board(inputs)) => net.forward(inputs, tape),
            (Self::Paper(net), Inputs::Paper(inputs)) => net.forward(inputs, tape),
            _ => unreachable!("one learner makes both"),
        }
    }
}

#[derive(Clone, Copy)]
enum Widths {
    Board([usize; 3]),
    Paper(usize),
}

pub(crate) struct HintLearner {
    widths: Widths,
    /// A factor on the learning rate of the table of move facts.
    move_pace: f64,
    /// How much a sample from the opening counts, beside any other.
    opening_weight: f32,
    /// Whom the net is to take after when it is told no rating.
    pub(crate) usual: Persona,
    /// Whether a `board` net is rounded so far that its tables fit in a byte a weight.
    pub(crate) is_compact: bool,
    /// Nets whose mean opinion is to be learnt.
    pub(crate) teachers: Vec<HintModel>,
}

impl HintLearner {
    fn of(widths: Widths) -> Self {
        Self {
            widths,
            move_pace: 1.0,
            opening_weight: 1.0,
            usual: Persona::GRANDMASTER,
            is_compact: false,
            teachers: Vec::new(),
        }
    }

    pub(crate) fn new(architecture: Architecture) -> Self {
        match architecture {
            Architecture::Board => Self::board(board::WIDTHS),
            Architecture::Paper => Self::of(Widths::Paper(paper::WIDTH)),
        }
    }

    pub(crate) fn board(widths: [usize; 3]) -> Self {
        Self::of(Widths::Board(widths))
    }

    /// For going on from the net in `file`.
    pub(crate) fn like(file: &ModelFile) -> Result<Self, ModelError> {
        let usual = HintModel::from_file(file)?.usual();
        let width = |name| file.matrices[name].columns;
        let widths = match Architecture::of(file)? {
            Architecture::Board => Widths::Board(["position", "context", "moves"].map(width)),
            Architecture::Paper => Widths::Paper(width("input")),
        };
        Ok(Self { usual, ..Self::of(widths) })
    }

    /// For one player's few games. What sets a player apart is mostly their openings.
    pub(crate) fn for_one_player(self) -> Self {
        Self { opening_weight: PLAYERS_OPENING_WEIGHT, ..self.for_few_games() }
    }

    /// The large table of move facts would only learn a few games by heart.
    pub(crate) fn for_few_games(self) -> Self {
        Self { move_pace: FEW_GAMES_MOVE_PACE, ..self }
    }

    fn architecture(&self) -> Architecture {
        match self.widths {
            Widths::Board(_) => Architecture::Board,
            Widths::Paper(_) => Architecture::Paper,
        }
    }

    pub(super) fn chunk_size(&self, device: &Device) -> usize {
        let (Widths::Board([.., width]) | Widths::Paper(width)) = self.widths;
        device.chunk(width)
    }

    /// `weight` says how much a legal move counts, given its sample's place, its own, and itself.
    pub(super) fn chunk(
        &self,
        samples: &[&Sample],
        device: &Device,
        weight: impl Fn(usize, usize, Move) -> f32,
    ) -> (Inputs, Targets) {
        let (inputs, columns) = match self.widths {
            Widths::Board(_) => {
                let inputs = board::Inputs::of(samples, device);
                let columns = inputs.columns;
                (Inputs::Board(inputs), columns)
            }
            Widths::Paper(_) => (Inputs::Paper(paper::Inputs::of(samples, device)), Slot::COUNT),
        };
        let weight = &weight;
        let targets = samples.iter().enumerate().map(|(row, Sample { situation, .. })| {
            situation.position.legal_moves().into_iter().enumerate().map(move |(place, mv)| match self.widths {
                Widths::Board(_) => (place, weight(row, place, mv)),
                Widths::Paper(_) => (output_of(situation, mv), weight(row, place, mv)),
            })
        });
        (inputs, Targets::new(columns, targets))
    }
}

impl Learner for HintLearner {
    type Sample = Sample;
    type Net = HintNet;
    type Batch = Chunks<(Inputs, Targets)>;

    fn new_net(&self, init: &mut Init) -> HintNet {
        match self.widths {
            Widths::Board(widths) => HintNet::Board(Board::new(widths, init)),
            Widths::Paper(width) => HintNet::Paper(Paper::new(width, init)),
        }
    }

    fn spec(&self, field: &str) -> Spec {
        let pace = match field {
            "position" | "input" => 1.0,
            "moves" => self.move_pace,
            _ => DENSE_PACE,
        };
        Spec { pace, ..Spec::FORECASTING }
    }

    fn augment(&self, sample: &mut Sample, rng: &mut Rng) {
        sample.situation.conditions = sample.situation.conditions.partly_forgotten(rng);
        if self.architecture() == Architecture::Board && rng.u32(..FORGETTING_ODDS) == 0 {
            sample.situation.forget_all_but(rng.usize(..12).saturating_sub(8));
        }
    }

    fn prepare(&self, samples: &[Sample], device: &Device) -> Self::Batch {
        Chunks::new(samples, self.chunk_size(device), |samples| {
            let opinions = |sample: &Sample| -> Vec<Hint> {
                self.teachers.iter().map(|net| net.hint_for(&sample.situation, Mover::Known(sample.persona))).collect()
            };
            let opinions: Vec<_> = samples.iter().map(opinions).collect();
            let taught = if self.teachers.is_empty() { 0.0 } else { TEACHERS_SHARE };
            self.chunk(&samples.iter().collect::<Vec<_>>(), device, |row, _, mv| {
                let Sample { played, ply, .. } = samples[row];
                let opinion: f64 = opinions[row].iter().map(|hint| hint.probability_of(mv)).sum();
                let target = (1.0 - taught) * f32::from(played == mv)
                    + taught * opinion as f32 / self.teachers.len().max(1) as f32;
                if ply < OPENING_PLIES { self.opening_weight * target } else { target }
            })
        })
    }

    fn differentiate(&self, net: &HintNet, batch: Self::Batch, device: &Device) -> Gradient {
        batch.differentiate(net, device, |net, (inputs, targets), tape| {
            targets.cross_entropy(net.forward(inputs, tape), tape)
        })
    }

    fn export(&self, weights: &Weights, held_out: &[Sample]) -> Result<(ModelFile, Option<Assessment>), ModelError> {
        let mut file = weights.quantised(self.architecture().into(), |field| self.spec(field));
        if self.architecture() == Architecture::Board {
            file.matrices.iter_mut().filter(|_| self.is_compact).for_each(|(name, matrix)| compact(name, matrix));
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
}

fn compact(name: &str, matrix: &mut Matrix) {
    let (grain, limit) = if matches!(name, "position" | "moves") {
        (GRAIN, i8::MAX.into())
    } else {
        (DENSE_GRAIN, i16::MAX / DENSE_GRAIN)
    };
    for weight in matrix.values.to_mut() {
        *weight = ((f32::from(*weight) / f32::from(grain)).round_ties_even() as i16).clamp(-limit, limit) * grain;
    }
}
