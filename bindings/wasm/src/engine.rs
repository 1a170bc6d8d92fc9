//! The engine, for other people's pages.

use std::{fmt::Display, ops::ControlFlow, sync::mpsc, time::Duration};

use serde::Deserialize;
use serde_json::{Value, json};
use touchmove::{
    Forecaster, Limits, Nets, SearchOptions,
    app::{self, AdviceOptions, Collection, GameRecord, RatedPlayer, ReviewOptions, Row},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Engine {
    nets: Nets,
    forecaster: Forecaster,
}

/// `Options` in `touchmove.d.ts`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    elo: Option<Value>,
    pool: Option<String>,
    plan: Option<String>,
    player: Option<String>,
    nodes: Option<u64>,
    depth: Option<u32>,
    millis: Option<f64>,
}

#[wasm_bindgen]
impl Engine {
    /// With the embedded nets, but for the one in a model file's `bytes`.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Option<Vec<u8>>) -> Result<Self, String> {
        let own = |nets: Nets, bytes: Vec<u8>| nets.with_bytes("file", &bytes);
        let nets = bytes.into_iter().try_fold(Nets::default(), own).map_err(failure)?;
        Ok(Self { forecaster: Forecaster::with(&nets), nets })
    }

    /// A bad row gets an `error`, as in the command's output.
    pub fn predict(&mut self, row: &str, options: &str) -> Result<String, String> {
        let (options, usual) = Options::read(options)?;
        self.forecaster.set_nodes(options.nodes.unwrap_or(Forecaster::DEFAULT_NODES));
        Ok(match Row::from_json(row) {
            Ok(row) => {
                let (rating, conditions) = (row.rating(&usual), row.conditions(&usual));
                with_warnings(app::predict_under(&mut self.forecaster, &row.game, rating, conditions), row.warnings())
            }
            Err(error) => crate::json(json!({"error": error.to_string(), "pieces": [], "moves": []})),
        })
    }

    pub fn hint(&self, row: &str, options: &str) -> Result<String, String> {
        let ((given, usual), row) = (Options::read(options)?, Row::from_json(row).map_err(failure)?);
        let mut options = AdviceOptions::default();
        (options.rating, options.search.limits) = (row.rating(&usual), given.limits());
        options.conditions = row.conditions(&usual);
        options.plan = given.plan.as_deref().map(str::parse).transpose().map_err(failure)?;
        let advice = app::advise(&self.nets, &row.game, &options).map_err(failure)?;
        let mut answer = json!(advice);
        (answer["text"], answer["svg"]) = (advice.to_string().into(), advice.svg().into());
        Ok(with_warnings(answer, row.warnings()))
    }

    pub fn review(&self, pgn: &str, options: &str) -> Result<String, String> {
        let ((given, usual), mut options) = (Options::read(options)?, ReviewOptions::default());
        options.limits = given.limits();
        (options.ratings, options.is_for_page) = (usual.rating_source(), false);
        let (records, warnings) = read_games(pgn, &usual, given.player.as_deref())?;
        let review = |record| {
            let review = app::review(&self.nets, record, &options, |_| ControlFlow::Continue(()))?;
            let mut answer = json!(review);
            answer["pgn"] = review.pgn().into();
            Ok(answer)
        };
        let reviews: Result<Vec<Value>, app::Error> = records.into_iter().map(review).collect();
        Ok(with_warnings(json!({"reviews": reviews.map_err(failure)?}), warnings))
    }

    pub fn rate(&self, pgn: &str, options: &str) -> Result<String, String> {
        let (given, usual) = Options::read(options)?;
        let (records, warnings) = read_games(pgn, &usual, given.player.as_deref())?;
        let (games, mut player): (Vec<_>, _) =
            (records.iter().map(|record| app::rate(&self.nets, record)).collect(), RatedPlayer::default());
        games.iter().filter(|_| given.player.is_some()).for_each(|game| player.add(game));
        Ok(with_warnings(json!({"games": games, "player": player.estimate()}), warnings))
    }

    pub fn bench() -> String {
        let mut options = SearchOptions::default();
        options.limits = Limits::depth(app::BENCH_DEPTH);
        let (nodes, time) = app::bench(&options)
            .fold((0, Duration::ZERO), |(nodes, time), (_, found)| (nodes + found.nodes, time + found.elapsed));
        crate::json(json!({"nodes": nodes, "millis": time.as_millis()}))
    }
}

impl Options {
    /// They, and a row with their rating.
    fn read(text: &str) -> Result<(Self, Row), String> {
        let options: Self = serde_json::from_str(text).map_err(|cause| failure(format!("bad options: {cause}")))?;
        let usual = Row::from_json(&json!({"elo": options.elo, "pool": options.pool}).to_string()).map_err(failure)?;
        Ok((options, usual))
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.nodes, limits.depth, limits.movetime) =
            (self.nodes, self.depth, self.millis.map(|millis| Duration::from_millis(millis as u64)));
        limits
    }
}

/// With what is wrong with any.
fn read_games(pgn: &str, usual: &Row, player: Option<&str>) -> Result<(Vec<GameRecord>, Vec<String>), String> {
    let (sender, warnings) = mpsc::channel();
    let on_warning = |warning: &dyn Display| drop(sender.send(warning.to_string()));
    let mut games = Collection::from_bytes("the PGN", pgn.as_bytes());
    (games.filter.pool, games.on_warning) = (usual.pool, &on_warning);
    games.filter.players.extend(player.map(String::from));
    Ok((games.games().map_err(failure)?, warnings.try_iter().collect()))
}

fn with_warnings(answer: impl serde::Serialize, warnings: Vec<String>) -> String {
    let mut answer = json!(answer);
    answer["warnings"] = warnings.into();
    answer.to_string()
}

fn failure(cause: impl Display) -> String {
    json!({"error": cause.to_string()}).to_string()
}
