//! Reading the games that Python gives.

use std::{fmt::Display, ops::ControlFlow, path::PathBuf, sync::mpsc};

use pyo3::{exceptions::PyValueError, prelude::*, pybacked::PyBackedBytes};
use touchmove::app::{Collection, Error, GameRecord, Row};

use crate::workers;

/// PGN, with the choice of its games. It is `_arguments.Games`.
#[derive(FromPyObject)]
pub(crate) struct Games {
    source: Source,
    players: Vec<String>,
    encoding: Option<String>,
}

#[derive(FromPyObject)]
enum Source {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

impl Games {
    /// The games, and what is wrong with any. The `usual` row may say which pool their ratings are in.
    pub(crate) fn read(&self, py: Python, usual: &Row) -> PyResult<(Vec<GameRecord>, Vec<String>)> {
        let (sender, warnings) = mpsc::channel();
        let on_warning = |warning: &dyn Display| drop(sender.send(warning.to_string()));
        let records = workers::run(py, |control| {
            let mut games = match &self.source {
                Source::Bytes(bytes) => Collection::from_packed("the PGN", bytes),
                Source::Path(path) => Collection::from_paths(std::slice::from_ref(path)),
            };
            if let Some(encoding) = &self.encoding {
                games = games.in_encoding(encoding).ok_or(Error::Refused("there is no such encoding"))?;
            }
            (games.filter.players, games.filter.pool, games.on_warning) =
                (self.players.clone(), usual.pool, &on_warning);
            let mut records = Vec::new();
            games.for_each(|record| {
                records.push(record);
                if control.is_stopped() { Err(Error::Stopped) } else { Ok(ControlFlow::Continue(())) }
            })?;
            Ok::<_, Error>(records)
        })?;
        let warnings: Vec<_> = warnings.try_iter().collect();
        match (records, warnings.first()) {
            (Err(Error::NoGame(_)), Some(cause)) => Err(value_error(cause)),
            (records, _) => Ok((records.map_err(value_error)?, warnings)),
        }
    }
}

pub(crate) fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
