//! Forecasts in bulk.

use std::{collections::BTreeSet, ops::Range};

use pyo3::{
    intern,
    prelude::*,
    types::{IntoPyDict, PyString},
};
use touchmove::{
    Control, Forecaster,
    app::{self, GameRecord, Prediction, RatingSource, Row},
};

use crate::workers;

/// Enough that waking the main thread costs little beside the hint net.
const POSITIONS_IN_A_JOB: usize = 32;
/// So that the threads finish together.
const JOBS_FOR_A_THREAD: usize = 8;

/// A `Forecast` for each row or the reason why there is none, and some warnings.
pub(crate) fn of_rows<'py>(
    py: Python<'py>,
    forecaster: impl Fn() -> Forecaster + Sync,
    rows: &[String],
    usual: &Row,
    threads: usize,
    make: &Bound<'py, PyAny>,
) -> PyResult<(Vec<Bound<'py, PyAny>>, BTreeSet<String>)> {
    let size = (rows.len() / JOBS_FOR_A_THREAD / threads).clamp(1, POSITIONS_IN_A_JOB);
    let new_worker = || {
        let mut forecaster = forecaster();
        move |rows: &&[String], control: &Control| {
            let forecast = |text: &String| {
                let row = Row::from_json(text)?;
                Ok((
                    app::predict_under(&mut forecaster, &row.game, row.rating(usual), row.conditions(usual)),
                    row.warnings(),
                ))
            };
            rows.iter().take_while(|_| !control.is_stopped()).map(forecast).collect::<Vec<Result<_, app::Error>>>()
        }
    };
    let mut all_warnings = BTreeSet::new();
    let mut convert = |done: Result<(Prediction, Vec<String>), app::Error>| match done {
        Ok((prediction, warnings)) => {
            all_warnings.extend(warnings);
            to_python(&prediction, make)
        }
        Err(error) => Ok(PyString::new(py, &error.to_string()).into_any()),
    };
    let convert_all = |done: Vec<_>| done.into_iter().map(&mut convert).collect::<PyResult<Vec<_>>>();
    let forecasts = workers::map(py, &rows.chunks(size).collect::<Vec<_>>(), threads, new_worker, convert_all)?;
    Ok((forecasts.into_iter().flatten().collect(), all_warnings))
}

/// A `Forecast` for the position before each move.
pub(crate) fn of_games<'py>(
    py: Python<'py>,
    forecaster: impl Fn() -> Forecaster + Sync,
    records: &[GameRecord],
    ratings: RatingSource,
    threads: usize,
    make: &Bound<'py, PyAny>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let runs = |(number, record): (usize, &GameRecord)| {
        let plies = record.game().moves().len();
        (0..plies).step_by(POSITIONS_IN_A_JOB).map(move |first| (number, first..plies.min(first + POSITIONS_IN_A_JOB)))
    };
    let new_worker = || {
        let mut forecaster = forecaster();
        move |(number, plies): &(usize, Range<usize>), control: &Control| {
            let predictions = app::predict_game(&mut forecaster, &records[*number], ratings, plies.clone());
            predictions.take_while(|_| !control.is_stopped()).collect::<Vec<_>>()
        }
    };
    let convert =
        |done: Vec<_>| done.iter().map(|prediction| to_python(prediction, make)).collect::<PyResult<Vec<_>>>();
    let jobs: Vec<_> = records.iter().enumerate().flat_map(runs).collect();
    Ok(workers::map(py, &jobs, threads, new_worker, convert)?.into_iter().flatten().collect())
}

/// There are few names of moves and squares, and millions of forecasts may be held.
fn to_python<'py>(prediction: &Prediction, make: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, Prediction { game, ply, fen, ending, forecast, outcome, thinking_times, .. }) = (make.py(), prediction);
    let moves = prediction.moves().map(|(uci, probability)| (PyString::intern(py, uci), probability));
    let pieces =
        forecast.pieces().iter().map(|piece| (PyString::intern(py, &piece.square.to_string()), piece.probability));
    let likeliest = prediction.moves().next().map(|(uci, _)| PyString::intern(py, uci));
    let times = prediction.moves().zip(thinking_times);
    let seconds = times.map(|((uci, _), time)| (PyString::intern(py, uci), time.median().as_secs_f64()));
    let chances =
        [(intern!(py, "win"), outcome.win), (intern!(py, "draw"), outcome.draw), (intern!(py, "loss"), outcome.loss)];
    make.call1((
        likeliest,
        moves.into_py_dict(py)?,
        pieces.into_py_dict(py)?,
        fen,
        ending,
        game,
        ply,
        prediction.played(),
        chances.into_py_dict(py)?,
        seconds.into_py_dict(py)?,
    ))
}
