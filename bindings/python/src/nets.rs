//! A set of nets, and everything that can be asked of it. A `row` is a JSON object, as `predict --positions` reads them.

#![expect(clippy::needless_pass_by_value, reason = "Python's arguments are converted into owned values")]

use std::{collections::BTreeSet, num::NonZero, ops::ControlFlow, time::Duration};

use pyo3::prelude::*;
use touchmove::{
    Control, Forecaster, Limits, Pool,
    app::{self, AdviceOptions, GameRecord, RatedPlayer, ReviewOptions, Row},
};

use crate::{
    forecasts,
    games::{Games, value_error},
    workers,
};

type Objects<'py> = Vec<Bound<'py, PyAny>>;

#[pyclass(frozen)]
pub(crate) struct Nets(touchmove::Nets);

/// It is `_arguments.Budget`.
#[derive(FromPyObject)]
struct Budget {
    nodes: Option<u64>,
    depth: Option<u32>,
    seconds: Option<f64>,
}

#[pymethods]
impl Nets {
    /// The embedded ones, but for the one in a `file`, which is a name and bytes.
    #[new]
    fn new(py: Python, file: Option<(String, &[u8])>) -> PyResult<Self> {
        let own =
            |nets: touchmove::Nets| file.iter().try_fold(nets, |nets, (name, bytes)| nets.with_bytes(name, bytes));
        py.detach(|| own(touchmove::Nets::default())).map(Self).map_err(value_error)
    }

    fn player(&self) -> Option<(&str, Option<u16>, Option<&str>)> {
        let (name, rating) = self.0.player()?;
        Some((name, rating.map(|rating| rating.points), rating.and_then(|rating| rating.pool).map(Pool::name)))
    }

    fn knows_ratings(&self) -> bool {
        self.0.knows_ratings()
    }

    fn predict<'py>(
        &self,
        rows: Vec<String>,
        usual: &str,
        nodes: Option<u64>,
        threads: NonZero<usize>,
        make: &Bound<'py, PyAny>,
    ) -> PyResult<(Objects<'py>, BTreeSet<String>)> {
        forecasts::of_rows(make.py(), || self.forecaster(nodes), &rows, &row(usual)?, threads.get(), make)
    }

    fn predict_games<'py>(
        &self,
        games: Games,
        usual: &str,
        nodes: Option<u64>,
        threads: NonZero<usize>,
        make: &Bound<'py, PyAny>,
    ) -> PyResult<(Objects<'py>, Vec<String>)> {
        let (py, usual) = (make.py(), row(usual)?);
        let (records, warnings) = games.read(py, &usual)?;
        let forecaster = || self.forecaster(nodes);
        Ok((forecasts::of_games(py, forecaster, &records, usual.rating_source(), threads.get(), make)?, warnings))
    }

    /// The advice as JSON, as text and as SVG, and some warnings.
    fn hint(
        &self,
        py: Python,
        position: &str,
        usual: &str,
        plan: Option<&str>,
        budget: Budget,
    ) -> PyResult<([String; 3], Vec<String>)> {
        let (position, usual, mut options) = (row(position)?, row(usual)?, AdviceOptions::default());
        (options.rating, options.conditions) = (position.rating(&usual), position.conditions(&usual));
        options.search.limits = budget.limits()?;
        options.plan = plan.map(str::parse).transpose().map_err(value_error)?;
        let advice = workers::run(py, |control| app::advise_with(&self.0, &position.game, &options, control))?;
        let advice = advice.map_err(value_error)?;
        let json = serde_json::to_string(&advice).map_err(value_error)?;
        Ok(([json, advice.to_string(), advice.svg()], position.warnings()))
    }

    /// As JSON, the games' ratings and that of the sides that were chosen, and some warnings.
    fn rate(&self, py: Python, games: Games, usual: &str, threads: NonZero<usize>) -> PyResult<(String, Vec<String>)> {
        let (records, warnings) = games.read(py, &row(usual)?)?;
        let rate = |record: &GameRecord, _: &Control| app::rate(&self.0, record);
        let (games, mut player) = (workers::map(py, &records, threads.get(), || rate, Ok)?, RatedPlayer::default());
        for game in &games {
            player.add(game);
        }
        Ok((serde_json::to_string(&(games, player.estimate())).map_err(value_error)?, warnings))
    }

    /// Each game's review as JSON and as PGN, and some warnings.
    fn review(
        &self,
        py: Python,
        games: Games,
        usual: &str,
        budget: Budget,
        threads: NonZero<usize>,
    ) -> PyResult<(Vec<[String; 2]>, Vec<String>)> {
        let (usual, mut options) = (row(usual)?, ReviewOptions::default());
        (options.limits, options.ratings) = (budget.limits()?, usual.rating_source());
        let (records, warnings) = games.read(py, &usual)?;
        // With fewer games than threads, each game is shared out too.
        (options.threads, options.is_for_page) = (threads.get().div_ceil(records.len().max(1)), false);
        let review = |record: &GameRecord, control: &Control| {
            let go_on = |_| if control.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
            app::review(&self.0, record.clone(), &options, go_on)
        };
        let convert = |review: Result<app::Review, _>| {
            let review = review.map_err(value_error)?;
            Ok([serde_json::to_string(&review).map_err(value_error)?, review.pgn()])
        };
        Ok((workers::map(py, &records, threads.get(), || review, convert)?, warnings))
    }
}

impl Nets {
    fn forecaster(&self, nodes: Option<u64>) -> Forecaster {
        let mut forecaster = Forecaster::with(&self.0);
        forecaster.set_nodes(nodes.unwrap_or(Forecaster::DEFAULT_NODES));
        forecaster
    }
}

impl Budget {
    fn limits(&self) -> PyResult<Limits> {
        let mut limits = Limits::default();
        (limits.nodes, limits.depth) = (self.nodes, self.depth);
        limits.movetime = self.seconds.map(Duration::try_from_secs_f64).transpose().map_err(value_error)?;
        Ok(limits)
    }
}

fn row(json: &str) -> PyResult<Row> {
    Row::from_json(json).map_err(value_error)
}
