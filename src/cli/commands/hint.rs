//! `touchmove hint`: which piece to move, where, and why.

use std::{io::Write, path::PathBuf, time::Duration};

use anyhow::{Result, ensure};

use crate::{
    app::{self, AdviceOptions, Plan, Row, TimeControl},
    cli::{
        output::{BadUsage, Overwrite, write_output},
        position::PositionArgs,
        settings::{LimitArgs, ModeArgs, ModelArgs, PoolArg, check_knows_ratings, opponent_model},
    },
    forecast::Forecaster,
    hint::Conditions,
    rating::Rating,
    render::{
        BoardView, diagram,
        json::{self, advice::AdviceJson},
        svg,
    },
    store::Kind,
};

/// Show which piece a grandmaster would move, and the engine's move with its reasons
///
/// The search takes half a second unless a limit is given.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  touchmove hint e4 e5 Nf3\n  touchmove hint 5254 5755 7163 --reveal piece\n  \
    touchmove hint e4 e5 --elo 1200\n  touchmove hint e4 --by-rating --svg shifts.svg\n  \
    touchmove hint --pgn games.pgn --game 3 --ply 20 --plan attack")]
pub(crate) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Look for a sound move that serves a plan: attack, defend, develop, gain-space, simplify or promote, or a mix
    /// such as "attack=1,develop=0.6"
    #[arg(long)]
    plan: Option<Plan>,
    /// Say what players of this rating would touch and play
    #[arg(long, value_name = "N", value_parser = Rating::parse_points)]
    elo: Option<u16>,
    /// Also show the most testing sound move against a player of this rating, or against a profile's player
    #[arg(long, value_name = "N|FILE", conflicts_with = "reveal")]
    against: Option<PathBuf>,
    #[command(flatten)]
    pool: PoolArg,
    #[command(flatten)]
    conditions: ConditionArgs,
    /// Instead, show how the likeliest moves shift from 800 to master; --svg then plots that
    #[arg(long, conflicts_with_all = ["elo", "against", "plan", "reveal", "movetime", "depth", "mode", "margin", "pieces", "clock", "time_control"])]
    by_rating: bool,
    /// How much to give away
    #[arg(long, value_enum, default_value_t, value_name = "WHAT", ignore_case = true)]
    reveal: Reveal,
    /// Also draw the board in this SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    mode: ModeArgs,
    #[command(flatten)]
    limit: LimitArgs,
    #[command(flatten)]
    model: ModelArgs,
}

#[derive(clap::Args)]
struct ConditionArgs {
    /// The opponent's rating, in the same pool [default: the same]
    #[arg(long, value_name = "N", value_parser = Rating::parse_points, requires = "elo")]
    opponent_elo: Option<u16>,
    /// Minutes for the game and seconds for each move, such as 5+3 [default: what is usual in --pool]
    #[arg(long, value_name = "MIN+SEC")]
    time_control: Option<TimeControl>,
    /// The mover's time left. Each move is then shown with the time that it would take
    #[arg(long, value_name = "SECONDS", value_parser = Row::parse_seconds)]
    clock: Option<Duration>,
    /// The opponent's [default: the same]
    #[arg(long, value_name = "SECONDS", value_parser = Row::parse_seconds, requires = "clock")]
    opponent_clock: Option<Duration>,
}

impl ConditionArgs {
    fn with(&self, points: Option<u16>) -> Conditions {
        let Self { opponent_elo: opponent_points, clock, opponent_clock, .. } = *self;
        let time_control = self.time_control.map(|control| [control.base, control.increment]);
        Row { points, opponent_points, time_control, clock, opponent_clock, ..Row::default() }
            .conditions(&Row::default())
    }
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Reveal {
    /// Only the piece to move
    Piece,
    /// The move, its reasons and its line
    #[default]
    Move,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (game, nets) = (args.position.game()?, args.model.nets()?);
    let rating = args.elo.map(|points| Rating::new(points, args.pool.pool));
    let is_rated = args.by_rating || rating.is_some();
    ensure!(
        is_rated || args.against.is_some() || args.pool.pool.is_none(),
        BadUsage("--pool needs --elo, --against or --by-rating")
    );
    let against = args.against.as_ref().map(|text| opponent_model(text, args.pool.pool)).transpose()?;
    check_knows_ratings(&nets, is_rated);
    let inputs = [args.position.file(), std::slice::from_ref(&args.model.model), args.against.as_slice()].concat();
    args.svg.iter().try_for_each(|path| args.overwrite.check(path, Kind::Picture, &inputs))?;
    let (mut board, search) = (BoardView::of(&game), args.mode.options(args.limit.limits()));
    let (words, json, picture) = if args.by_rating {
        let mut forecaster = Forecaster::with(&nets);
        forecaster.set_nodes(search.limits.nodes.unwrap_or(Forecaster::DEFAULT_NODES));
        let shift = app::by_rating(&mut forecaster, &game, args.pool.pool);
        (shift.to_string(), json::line(&shift), shift.svg())
    } else if game.ending().is_some() {
        let picture = svg::draw(&board.clone().seen_by(game.turn()), &game.fen());
        (String::new(), json::line(&AdviceJson::of_finished(&game)), picture)
    } else {
        let conditions = args.conditions.with(args.elo);
        let options = AdviceOptions {
            search,
            rating,
            conditions,
            plan: args.plan.clone(),
            against,
            hides_move: args.reveal == Reveal::Piece,
        };
        let advice = app::advise(&nets, &game, &options)?;
        board = board.with_advice(&advice);
        (advice.to_string(), json::line(&advice), advice.svg())
    };
    args.svg.iter().try_for_each(|path| write_output(path, &picture))?;
    let words = game.ending().map_or(words, |ending| format!("The game is over: {ending}."));
    let shown = if args.json { json } else { format!("{}\n{words}", diagram::draw(&board)) };
    Ok(writeln!(anstream::stdout(), "{shown}")?)
}
