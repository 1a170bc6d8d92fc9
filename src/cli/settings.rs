//! The arguments that set up the engine and limit its search.

use std::{path::PathBuf, sync::Arc, time::Duration};

use anyhow::Result;

use crate::{
    chess::Slot,
    corpus::Briefing,
    engine::{Engine, HintMode},
    forecast::{Forecaster, SecondStage},
    hint::{HintModel, Mover},
    search::Limits,
};

#[derive(clap::Args)]
pub(super) struct ModelArgs {
    /// A model file from `touchmove train`, `profile` or `relearn`, or an embedded net: board or paper
    #[arg(long, value_name = "FILE", default_value = "board")]
    pub(super) model: PathBuf,
}

impl ModelArgs {
    pub(super) fn load(&self) -> Result<HintModel> {
        Ok(HintModel::load(&self.model)?)
    }
}

#[derive(clap::Args)]
pub(super) struct ForecastArgs {
    /// The mover's rating: Lichess's up to 2400, and FIDE's from 2600. `tags` takes it from each game, and `tags+300` adds to that [default: a grandmaster]
    #[arg(long, value_name = "N|tags", value_parser = parse_briefing)]
    elo: Option<Briefing>,
    /// A second stage from `touchmove train-forecast`
    #[arg(long, value_name = "FILE", default_value = "builtin")]
    second_stage: PathBuf,
}

pub(super) fn parse_briefing(text: &str) -> Result<Briefing, String> {
    match text.to_lowercase().strip_prefix("tags") {
        Some("") => Ok(Briefing::Rating { offset: 0 }),
        Some(offset)
            if offset.starts_with(['+', '-'])
                && let Ok(offset) = offset.parse() =>
        {
            Ok(Briefing::Rating { offset })
        }
        _ => parse_rating(text)
            .map(|rating| Briefing::Fixed(Mover::Rated(rating)))
            .map_err(|expected| format!("{expected}, or `tags`")),
    }
}

pub(super) fn parse_rating(text: &str) -> Result<u16, String> {
    let rating = text.parse().ok().filter(|rating| Mover::RATINGS.contains(rating));
    rating.ok_or_else(|| format!("expected a rating from {} to {}", Mover::RATINGS.start(), Mover::RATINGS.end()))
}

impl ForecastArgs {
    pub(super) fn briefing(&self) -> Briefing {
        self.elo.unwrap_or(Briefing::Fixed(Mover::Usual))
    }

    pub(super) fn forecaster(&self, model: HintModel, nodes: u64) -> Result<Forecaster> {
        let mut forecaster = Forecaster::of(model);
        forecaster.set_second_stage(Arc::new(SecondStage::load(&self.second_stage)?));
        forecaster.set_nodes(nodes);
        Ok(forecaster)
    }
}

#[derive(clap::Args)]
pub(super) struct ModeArgs {
    /// How far the hint binds the search
    #[arg(long, value_enum, default_value_t, value_name = "MODE", ignore_case = true)]
    pub(super) mode: HintMode,
    /// By how many centipawns a move must be better to overrule a guarded hint
    #[arg(long, value_name = "CP", default_value_t = Engine::DEFAULT_MARGIN, value_parser = clap::value_parser!(u16).range(..=i64::from(Engine::MAX_MARGIN)))]
    margin: u16,
    /// How many of the likeliest pieces count as hinted
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=Slot::COUNT as i64))]
    pieces: u8,
}

impl ModeArgs {
    pub(super) fn engine(&self, model: HintModel) -> Engine {
        let mut engine = Engine::new();
        engine.set_hint_model(model);
        engine.set_hint_mode(self.mode);
        engine.set_hint_margin(self.margin);
        engine.set_hint_pieces(self.pieces.into());
        engine
    }
}

#[derive(clap::Args)]
#[group(multiple = false)]
pub(super) struct LimitArgs {
    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Search to this depth instead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes instead
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
}

impl LimitArgs {
    pub(super) fn or(&self, default: Limits) -> Limits {
        let movetime = self.movetime.map(Duration::from_millis).map(Limits::movetime);
        movetime.or(self.depth.map(Limits::depth)).or(self.nodes.map(Limits::nodes)).unwrap_or(default)
    }
}
