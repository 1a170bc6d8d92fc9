//! What the training loop needs to know about a network.

use burn_tensor::Tensor;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    graph::Graph,
    weights::{Spec, Weights},
};
use crate::net::{ModelError, ModelFile};

pub(crate) trait Learner: Sync {
    type Sample: Send + Sync;

    /// How many samples Burn is given at a time: few enough that its tensors stay in the cache.
    const CHUNK: usize;

    /// The matrices. A [`Graph`] refers to them by their place in this list.
    fn specs(&self) -> Vec<Spec>;

    /// The sum of the samples' losses.
    fn loss(&self, graph: &mut Graph, samples: &[Self::Sample]) -> Tensor<1>;

    /// The net as the engine will run it, and how it does on `held_out`, which may be empty.
    fn export(
        &self,
        weights: &Weights,
        held_out: &[Self::Sample],
    ) -> Result<(ModelFile, Option<Assessment>), ModelError>;

    /// Varies a sample at random before it is trained on.
    fn augment(&self, _sample: &mut Self::Sample, _rng: &mut Rng) {}
}

/// How a net does on samples that it was not trained on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assessment {
    pub(crate) loss: f64,
    /// For a hint net, the shares of pieces and of moves that it gets right.
    pub(crate) accuracy: Option<(f64, f64)>,
    /// For a second stage, which knows nothing of pieces, the share of moves.
    #[serde(default)]
    pub(crate) moves: Option<f64>,
    /// In relearning, the share of hints that the search overrules. The loss is then the points that a hint gives away.
    #[serde(default)]
    pub(crate) poor_hints: Option<f64>,
}

impl Assessment {
    /// A hint net is better if it gets more right, without getting fewer moves right.
    pub(super) fn is_at_least(self, other: Self) -> bool {
        match self.accuracy.zip(other.accuracy) {
            Some(((pieces, moves), (other_pieces, other_moves))) => {
                moves >= other_moves && pieces + moves >= other_pieces + other_moves
            }
            None => self.loss <= other.loss,
        }
    }
}

impl std::fmt::Display for Assessment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (self.accuracy, self.moves) {
            (Some((pieces, moves)), _) => {
                write!(f, "{:.1}% of pieces, {:.1}% of moves, loss {:.4}", 100.0 * pieces, 100.0 * moves, self.loss)
            }
            (None, Some(moves)) => write!(f, "{:.1}% of moves, loss {:.4}", 100.0 * moves, self.loss),
            (None, None) if let Some(poor) = self.poor_hints => {
                write!(f, "{:.1}% of hints are poor, and a hint gives away {:.4} points", 100.0 * poor, self.loss)
            }
            (None, None) => write!(f, "loss {:.6}", self.loss),
        }
    }
}

/// The state of the net at one point of the run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Milestone {
    /// Counted from 0 at the start, so that 1.0 is the end of the first.
    pub(crate) epoch: f64,
    /// The mean since the last milestone. There is none before training starts.
    pub(crate) training_loss: Option<f64>,
    pub(crate) held_out: Option<Assessment>,
}
