//! `touchmove play`: a practice game in the terminal.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use shakmaty::ByColor;

use super::hint::DEFAULT_MOVETIME;
use crate::{
    cli::{
        output::{BadUsage, Overwrite},
        position::PositionArgs,
        practice::{Rival, Scorebook, Second, Table},
        settings::{LimitArgs, ModeArgs, ModelArgs, PoolArg, check_knows_ratings, parse_rating},
    },
    coach::plan::Plan,
    hint::HintModel,
    player::{PLAYABLE_RATINGS, Player, Practice, Style, TimeControl},
    rating::Rating,
    search::Limits,
    store::Kind,
};

/// Play a practice game in the terminal, with hints on request
///
/// The engine takes half a second a move unless a clock or a limit is given. With a profile as its --model, it plays as
/// that person.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove play --elo 1500 --clock 5+3 --warn\n  touchmove play --model me.safetensors --black human e4 c5\n  \
    touchmove play --white engine --black engine"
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
    /// The engine's rating, from 800 to 2800, or any in a --pool [default: a profile's own, or else full strength]
    #[arg(long, value_parser = parse_rating)]
    elo: Option<u16>,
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
    let other = |player| if player == Player::Human { Player::Engine } else { Player::Human };
    let white = args.white.or(args.black.map(other)).unwrap_or(Player::Human);
    let players = ByColor { white, black: args.black.unwrap_or(other(white)) };
    let model = args.model.load()?;
    if let Some(points) = args.elo {
        ensure!(
            args.pool.pool.is_some() || PLAYABLE_RATINGS.contains(&points),
            BadUsage("without a --pool, --elo is from 800 to 2800")
        );
        check_knows_ratings(&model);
    }
    ensure!(args.elo.is_some() || args.pool.pool.is_none(), BadUsage("--pool needs --elo"));
    let game = args.position.game()?;
    args.overwrite.check(&args.out, Kind::Games, std::slice::from_ref(&args.model.model))?;

    // A profile is whom to play, not whose advice to take.
    let second =
        Second::new(args.mode.engine(model.impersonal()), args.limit.or(Limits::movetime(DEFAULT_MOVETIME)), args.warn);
    let rival = args.rival(model);
    let practice = Practice::new(game, players, rival.identity.clone(), args.clock);
    let scorebook = Scorebook::open(&args.out);
    let played = Table::new(practice, rival, second).play(&scorebook);
    scorebook.close().and(played)
}

impl Args {
    fn rival(&self, model: HintModel) -> Rival {
        let mut style = Style::default();
        style.plan.clone_from(&self.plan);
        style.elo = self.elo.map(|points| Rating::new(points, self.pool.pool));
        style.variety = self.variety;
        style.seed(self.seed);
        let usual = if self.clock.is_some() { Limits::default() } else { Limits::movetime(DEFAULT_MOVETIME) };
        let mut rival = Rival::new(self.mode.engine(model), style, self.limit.or(usual));
        rival.may_resign = !self.no_resign;
        rival
    }
}
