//! The arguments that set up the engine and limit its search.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;

use crate::{
    chess::Slot,
    engine::{Engine, HintMode},
    hint::HintModel,
    search::Limits,
};

#[derive(clap::Args)]
pub(super) struct ModelArgs {
    /// A model file from `touchmove train`, or an embedded net: board or paper
    #[arg(long, value_name = "FILE", default_value = "board")]
    model: PathBuf,
}

impl ModelArgs {
    pub(super) fn load(&self) -> Result<HintModel> {
        Ok(HintModel::load(&self.model)?)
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
