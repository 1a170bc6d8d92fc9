//! How fast a profile's player moves, beside others of their rating.

use crate::net::{Matrix, ModelError, ModelFile};

/// The plies at which the stages of a game after the first begin.
const STAGES: [u16; 2] = [20, 60];
const THOUSANDTHS: f64 = 1000.0;
const LIMITS: [f64; 2] = [0.2, 5.0];
/// The usual pace counts as so many moves, so that a few games change little.
const PRIOR_MOVES: f64 = 20.0;

/// For each stage of a game, how many times as long their moves take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace(pub(crate) [f64; STAGES.len() + 1]);

impl Pace {
    pub(crate) const TENSOR: &str = "pace";
    pub(crate) const USUAL: Self = Self([1.0; STAGES.len() + 1]);

    /// From each move's ply, and how many times as long as usual it took.
    pub(crate) fn fit(moves: impl IntoIterator<Item = (u16, f64)>) -> Self {
        let mut sums = Self::USUAL.0.map(|usual| (PRIOR_MOVES * usual, PRIOR_MOVES));
        for (ply, factor) in moves {
            let (sum, count) = &mut sums[stage_at(ply)];
            // One trip to the door says nothing.
            (*sum, *count) = (*sum + factor.min(4.0 * LIMITS[1]), *count + 1.0);
        }
        Self(sums.map(|(sum, count)| (sum / count).clamp(LIMITS[0], LIMITS[1])))
    }

    pub(crate) fn factor_at(self, ply: u16) -> f64 {
        self.0[stage_at(ply)]
    }

    pub(super) fn from_file(file: &ModelFile) -> Result<Self, ModelError> {
        if !file.matrices.contains_key(Self::TENSOR) {
            return Ok(Self::USUAL);
        }
        let values = &file.matrix(Self::TENSOR, [1, Self::USUAL.0.len()], i16::MAX)?.values;
        Ok(Self(std::array::from_fn(|stage| (f64::from(values[stage]) / THOUSANDTHS).clamp(LIMITS[0], LIMITS[1]))))
    }

    pub(crate) fn to_matrix(self) -> Matrix {
        Matrix {
            columns: self.0.len(),
            values: self.0.iter().map(|factor| (factor * THOUSANDTHS).round() as i16).collect(),
        }
    }
}

fn stage_at(ply: u16) -> usize {
    STAGES.partition_point(|&start| start <= ply)
}
