//! The arguments that set up the engine and limit its search.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
    sync::Once,
    time::Duration,
};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::{BadUsage, warn};
use crate::{
    chess::Slot,
    engine::{Engine, HintMode, SearchOptions},
    forecast::{Forecaster, Nets, SmallNet, Target},
    games::{Holdout, RatingSource},
    hint::HintModel,
    practical::OpponentModel,
    rating::{Pool, Rating},
    render::english,
    search::Limits,
    store::{hint_file, model_file},
};

#[derive(clap::Args)]
pub(super) struct ModelArgs {
    /// A model file from `touchmove train`, `profile` or `relearn`, or an embedded net: board or paper
    #[arg(long, value_name = "FILE", default_value = "board")]
    pub(super) model: PathBuf,
}

impl ModelArgs {
    pub(super) fn holdout(&self) -> Result<Holdout> {
        let file = hint_file(&self.model)?;
        Holdout::of(&file.training).with_context(|| format!("model {} does not say which games it held out", file.name))
    }

    pub(super) fn nets(&self) -> Result<Nets> {
        Ok(Nets { hint: HintModel::load(&self.model)?, ..Nets::default() })
    }
}

#[derive(clap::Args)]
pub(super) struct PoolArg {
    /// The pool that --elo is in, or else the games' ratings [default: each game's own. Without one, a rating is Lichess's up to 2400, and FIDE's from 2600]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Pool::all().map(Pool::name)).try_map(|name| name.parse::<Pool>()))]
    pub(super) pool: Option<Pool>,
}

/// `--against`: a rating in the `pool`, or else a profile's file.
pub(super) fn opponent_model(text: &Path, pool: Option<Pool>) -> Result<OpponentModel> {
    let Some(digits) = text.to_str().filter(|text| text.bytes().all(|byte| byte.is_ascii_digit())) else {
        return Ok(OpponentModel::new(HintModel::load(text)?, None));
    };
    let points =
        Rating::parse_points(digits).map_err(|_| BadUsage("--against is a rating from 100 to 3500, or a profile"))?;
    Ok(OpponentModel::rated(Rating::new(points, pool)))
}

#[derive(clap::Args)]
pub(super) struct RatingArgs {
    /// The mover's rating. `tags` takes it from each game, `tags+300` adds to that, and `none` is the net's usual player [default: tags]
    #[arg(long, value_name = "N|tags|none", value_parser = parse_rating_source)]
    pub(super) elo: Option<RatingSource>,
    #[command(flatten)]
    pool: PoolArg,
}

impl RatingArgs {
    pub(super) fn pool(&self) -> Option<Pool> {
        self.pool.pool
    }

    pub(super) fn source(&self) -> RatingSource {
        match self.elo.unwrap_or_default() {
            RatingSource::Fixed(rating) => {
                RatingSource::Fixed(rating.map(|rating| Rating { pool: self.pool(), ..rating }))
            }
            tags @ RatingSource::Tags(_) => tags,
        }
    }
}

fn parse_rating_source(text: &str) -> Result<RatingSource, String> {
    match text.to_lowercase().strip_prefix("tags") {
        Some("") => Ok(RatingSource::Tags(0)),
        Some(offset)
            if offset.starts_with(['+', '-'])
                && let Ok(offset) = offset.parse() =>
        {
            Ok(RatingSource::Tags(offset))
        }
        _ if text.eq_ignore_ascii_case("none") => Ok(RatingSource::Fixed(None)),
        _ => Rating::parse_points(text)
            .map(|points| RatingSource::Fixed(Some(points.into())))
            .map_err(|expected| format!("{expected}, `tags` or `none`")),
    }
}

/// It warns at most once.
pub(super) fn check_knows_ratings(nets: &Nets, is_told_one: bool) {
    static WARNED: Once = Once::new();
    if is_told_one && !nets.knows_ratings() {
        WARNED.call_once(|| warn(english::KNOWS_NO_RATINGS));
    }
}

#[derive(clap::Args)]
pub(super) struct ForecastArgs {
    /// A net from `touchmove train-forecast`. Repeat it for the nets of several targets
    #[arg(long, value_name = "FILE")]
    second_stage: Vec<PathBuf>,
}

impl ForecastArgs {
    pub(super) fn forecaster(&self, nets: &Nets, nodes: u64) -> Result<Forecaster> {
        let mut nets = nets.clone();
        for path in &self.second_stage {
            let file = model_file(path, Target::Moves.into())?;
            let target = file.architecture.parse().unwrap_or(Target::Moves);
            nets.small[target as usize] = SmallNet::from_file(&file, target)?.into();
        }
        let mut forecaster = Forecaster::with(&nets);
        forecaster.set_nodes(nodes);
        Ok(forecaster)
    }
}

#[derive(clap::Args)]
pub(super) struct ModeArgs {
    /// How far the hint binds the search
    #[arg(long, value_enum, default_value_t, value_name = "MODE", ignore_case = true)]
    mode: HintMode,
    /// By how many centipawns another piece's move must be better to overrule a guarded hint [default: a few, by how unlikely the move is]
    #[arg(long, value_name = "CP", value_parser = clap::value_parser!(u16).range(..=i64::from(Engine::MAX_MARGIN)))]
    margin: Option<u16>,
    /// How many of the likeliest pieces count as hinted
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=Slot::COUNT as i64))]
    pieces: u8,
}

impl ModeArgs {
    pub(super) fn options(&self, limits: Limits) -> SearchOptions {
        SearchOptions { mode: self.mode, margin: self.margin, pieces: self.pieces.into(), limits }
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
    pub(super) fn limits(&self) -> Limits {
        Limits {
            movetime: self.movetime.map(Duration::from_millis),
            depth: self.depth,
            nodes: self.nodes,
            ..Limits::default()
        }
    }
}

/// A value that `is_valid`, or else what is `expected`.
pub(super) fn checked<T: FromStr>(text: &str, is_valid: fn(&T) -> bool, expected: &str) -> Result<T, String> {
    text.trim().parse().ok().filter(is_valid).ok_or_else(|| format!("expected {expected}"))
}
