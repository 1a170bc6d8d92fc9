//! Fitting networks: those in `nets` with Burn, and the evaluation by hand.
//!
//! A [`Learner`] says what a network computes, and a [`Dataset`] where its samples lie. `run` is the
//! loop that all networks share, and `step` one turn of it.

mod bags;
mod checkpoint;
mod dataset;
mod eval;
mod graph;
mod learner;
mod move_layer;
mod nets;
mod optimiser;
mod plot;
mod record_files;
mod run;
mod spool;
mod step;
mod tuning;
mod weights;

use std::{io, path::PathBuf};

pub(crate) use checkpoint::{checkpoint_beside, columns_in, saved_run};
pub(crate) use dataset::Dataset;
pub(crate) use eval::{EvalLearner, Interleaved, LambdaReturns};
pub(crate) use learner::{Assessment, Learner, Milestone};
pub(crate) use nets::{ForecastLearner, HintLearner, SoftTargetLearner};
pub(crate) use plot::learning_curves;
pub(crate) use record_files::RecordFiles;
pub(crate) use run::{Run, RunEnd, RunEvent, Schedule};
pub(crate) use spool::Spool;
pub(crate) use tuning::{ProfileFit, RelearnGames};

use crate::net::ModelError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TrainError {
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error("cannot read the training data")]
    Data(#[from] io::Error),
    #[error("cannot write {}", .0.display())]
    Write(PathBuf, #[source] io::Error),
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, String),
    #[error("there is nothing to train on: {0}")]
    NoSamples(&'static str),
}
