//! Fitting networks, with Burn.
//!
//! A [`Learner`] says what a network computes, a [`Dataset`] where its samples lie, and a [`Device`] where it is trained.
//! `run` is the loop that all networks share, and `trainer` takes one step of it.

mod assessment;
mod checkpoint;
mod data;
mod device;
mod error;
mod eval;
#[cfg(feature = "gpu")]
mod gpu;
mod gradient;
mod layers;
mod learner;
mod nets;
mod optimiser;
mod plot;
mod run;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod trainer;
mod tuning;
mod weights;

pub(crate) use assessment::{Assessment, Milestone};
pub(crate) use checkpoint::{checkpoint_beside, columns_in, saved_run};
pub(crate) use data::{Balanced, Dataset, RecordFiles, Spool, SpoolWriter, band_of};
pub(crate) use device::Device;
pub(crate) use error::{TEMPORARY_FOLDER_HINT, TrainError};
pub(crate) use eval::{EvalLearner, Interleaved, LambdaReturns};
pub(crate) use learner::Learner;
pub(crate) use nets::{ForecastLearner, HintLearner, SoftTargetLearner};
pub(crate) use plot::learning_curves;
pub(crate) use run::{Run, RunEnd, RunEvent, Schedule};
pub(crate) use tuning::{ProfileFit, RelearnGames};
