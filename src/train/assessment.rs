//! How well a net does, as a run goes on.

use serde::{Deserialize, Serialize};

/// How a net does on samples that it was not trained on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Assessment {
    pub(crate) loss: f64,
    /// For a hint net, the shares of pieces and of moves that it gets right.
    pub(crate) accuracy: Option<(f64, f64)>,
    /// For a second stage, which knows nothing of pieces, the share of moves.
    #[serde(default)]
    pub(crate) moves: Option<f64>,
    /// For an evaluation with a policy head, the share of quiet moves.
    #[serde(default)]
    pub(crate) quiet_moves: Option<f64>,
    /// What that head adds to the loss in training.
    #[serde(default)]
    pub(crate) policy_loss: f64,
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
            None => self.loss + self.policy_loss <= other.loss + other.policy_loss,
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
            (None, None) if let Some(quiets) = self.quiet_moves => {
                write!(f, "loss {:.6}, {:.1}% of quiet moves", self.loss, 100.0 * quiets)
            }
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
