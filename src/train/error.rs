//! Why a run cannot start, or go on.

use std::{io, path::PathBuf};

use crate::net::ModelError;

pub(crate) const TEMPORARY_FOLDER_HINT: &str =
    if cfg!(windows) { "set TMP to another folder" } else { "set TMPDIR to another folder" };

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
    #[error("cannot keep the games in a temporary file in {}: {TEMPORARY_FOLDER_HINT}", .0.display())]
    Spool(PathBuf, #[source] io::Error),
    #[error("cannot train on a GPU: {0}")]
    NoGpu(String),
    #[error("the GPU failed: {0}; `--device cpu` needs none, and can resume from any checkpoint")]
    Device(String),
    #[error("there is nothing to train on: {0}")]
    NoSamples(&'static str),
}
