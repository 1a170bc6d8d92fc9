//! `touchmove play`: a practice game in the terminal.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::{
    app::{Odds, OpponentModel, Plan, Player, PracticeGame, PracticeOptions, TimeControl},
    chess::Game,
    cli::{
        output::{BadUsage, Overwrite},
        position::PositionArgs,
        practice,
        settings::{LimitArgs, ModeArgs, ModelArgs, PoolArg, check_knows_ratings, opponent_model},
    },
    player::PLAYABLE_RATINGS,
    rating::Rating,
    store::Kind,
};

/// Whom the engine gives odds to, unless it is told.
const USUAL_RATING: u16 = 1500;

/// Play a practice game in the terminal, with hints on request
///
/// The engine takes half a second a move unless a clock or a limit is given. With a profile as its --model, it plays as
/// that person. On a clock, a rating or a profile spends its time as that person would.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove play --elo 1500 --clock 5+3 --warn\n  touchmove play --model me.safetensors --black human e4 c5\n  \
    touchmove play --odds queen --against 1700\n  touchmove play --white engine --black engine"
)]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Who plays White [default: human, or engine if only Black is said to be human]
    #[arg(long, value_enum, value_name = "WHO", ignore_case = true)]
    white: Option<Player>,
    /// Who plays Black [default: the other kind]
    #[arg(long, value_enum, value_name = "WHO", ignore_case = true)]
    black: Option<Player>,
    /// The engine's rating, from 400 to 2800, or any in a --pool [default: a profile's own, or else full strength]
    #[arg(long, value_parser = Rating::parse_points)]
    elo: Option<u16>,
    /// The engine, or else White, starts without these pieces: queen, rook, knight, bishop or pawn, or several such as queen,rook
    #[arg(long, value_name = "PIECES")]
    odds: Option<Odds>,
    /// Your rating, or your profile. The engine plays the moves that score best against you [default: 1500 with --odds]
    #[arg(long, value_name = "N|FILE", conflicts_with = "elo")]
    against: Option<PathBuf>,
    #[command(flatten)]
    pool: PoolArg,
    /// Play on the clock: minutes for the game and seconds for each move, such as 5+3
    #[arg(long, value_name = "MIN+SEC")]
    clock: Option<TimeControl>,
    /// Be warned before a blunder of yours is played
    #[arg(long)]
    warn: bool,
    /// The engine plays a lost game to the end
    #[arg(long)]
    no_resign: bool,
    /// The engine's style, as for `hint --plan`
    #[arg(long)]
    plan: Option<Plan>,
    /// For how many opening moves the engine at full strength draws its choice from the hint
    #[arg(long, value_name = "MOVES", default_value_t = 6)]
    variety: u32,
    /// Makes the engine's draws repeatable; 0 does not
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The PGN file to add the game to
    #[arg(long, value_name = "FILE", default_value = "touchmove-games.pgn")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    mode: ModeArgs,
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    model: ModelArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (pool, nets) = (args.pool.pool, args.model.nets()?);
    let is_playable = pool.is_some() || args.elo.is_none_or(|points| PLAYABLE_RATINGS.contains(&points));
    ensure!(is_playable, BadUsage("without a --pool, --elo is from 400 to 2800"));
    ensure!(
        args.elo.is_some() || args.against.is_some() || pool.is_none(),
        BadUsage("--pool needs --elo or --against")
    );
    check_knows_ratings(&nets, args.elo.is_some());
    let mut game = args.position.game()?;
    ensure!(args.odds.is_none() || game == Game::new(), BadUsage("a game at --odds starts from the beginning"));
    let against = args.against.as_ref().map(|text| opponent_model(text, pool)).transpose()?;
    args.overwrite.check(
        &args.out,
        Kind::Games,
        &[std::slice::from_ref(&args.model.model), args.against.as_slice()].concat(),
    )?;
    let options = PracticeOptions {
        white: args.white,
        black: args.black,
        rating: args.elo.map(|points| Rating::new(points, pool)),
        against: against.or_else(|| args.odds.map(|_| OpponentModel::rated(USUAL_RATING.into()))),
        time_control: args.clock,
        warns: args.warn,
        never_resigns: args.no_resign,
        hand_and_brain: None,
        plan: args.plan.clone(),
        variety: args.variety,
        seed: args.seed,
        search: args.mode.options(args.limit.limits()),
    };
    let engine_side = options.players().find(|&player| player == Player::Engine);
    let is_at_full_strength = engine_side.is_some() && nets.hint.profile().is_none();
    ensure!(
        args.against.is_none() || is_at_full_strength,
        BadUsage("--against needs the engine to play, and not as a profile")
    );
    if let Some(odds) = args.odds {
        game = odds.start(engine_side.unwrap_or(shakmaty::Color::White));
    }
    practice::play(PracticeGame::new(&nets, game, &options), &args.out)
}
