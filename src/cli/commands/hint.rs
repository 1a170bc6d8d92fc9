//! `touchmove hint`: which piece to move, where, and why.

use std::{io::Write, path::PathBuf, time::Duration};

use anyhow::{Result, ensure};

use crate::{
    chess::{Ending, Game},
    cli::{
        output::{BadUsage, Overwrite, print, write_output},
        position::PositionArgs,
        settings::{LimitArgs, ModeArgs, ModelArgs, PoolArg, check_knows_ratings, parse_rating},
    },
    coach::{Advice, plan::Plan},
    forecast::{Forecaster, Ladder},
    rating::Rating,
    render::{
        BoardView, diagram, english,
        json::{
            self,
            advice::{AdviceJson, PieceOnlyJson},
            forecast::LadderJson,
        },
        plot::LadderPlot,
        svg,
    },
    search::Limits,
    store::Kind,
};

pub(super) const DEFAULT_MOVETIME: Duration = Duration::from_millis(500);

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
    #[arg(long, value_name = "N", value_parser = parse_rating)]
    elo: Option<u16>,
    #[command(flatten)]
    pool: PoolArg,
    /// Instead, show how the likeliest moves shift from 800 to master; --svg then plots that
    #[arg(long, conflicts_with_all = ["elo", "plan", "reveal", "movetime", "depth", "mode", "margin", "pieces"])]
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

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Reveal {
    /// Only the piece to move
    Piece,
    /// The move, its reasons and its line
    #[default]
    Move,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let game = args.position.game()?;
    let model = args.model.load()?;
    let rating = args.elo.map(|points| Rating::new(points, args.pool.pool));
    let is_rated = args.by_rating || rating.is_some();
    ensure!(is_rated || args.pool.pool.is_none(), BadUsage("--pool needs --elo or --by-rating"));
    if is_rated {
        check_knows_ratings(&model);
    }
    let player = model.profile().map(|profile| profile.name.as_str());
    let mut engine = args.mode.engine(model.clone());
    let inputs = [args.position.file(), std::slice::from_ref(&args.model.model)].concat();
    args.svg.iter().try_for_each(|path| args.overwrite.check(path, Kind::Picture, &inputs))?;
    if args.by_rating {
        return show_ladder(args, &game, Forecaster::of(model.clone()), player);
    }
    let limits = args.limit.or(Limits::movetime(DEFAULT_MOVETIME));
    let advice = game
        .ending()
        .is_none()
        .then(|| Advice::seek(&mut engine, &game, rating, &limits, args.plan.as_ref()))
        .flatten();
    let board = board_view(&game, advice.as_ref(), args.reveal);
    if let Some(path) = &args.svg {
        write_output(path, &svg::draw(&board.clone().seen_by(game.turn()), &game.fen()))?;
    }
    if args.json {
        return Ok(print(match (&advice, args.reveal) {
            (None, _) => json::line(&AdviceJson::of_finished(&game)),
            (Some(advice), Reveal::Piece) => json::line(&PieceOnlyJson::new(&game, advice)),
            (Some(advice), Reveal::Move) => json::line(&AdviceJson::new(&game, advice)),
        })?);
    }
    let words = match (&advice, args.reveal) {
        (None, _) => game.ending().map(game_over).unwrap_or_default(),
        (Some(advice), Reveal::Piece) => english::advice::piece(advice),
        (Some(advice), Reveal::Move) => english::advice::whole(&game, advice, args.mode.mode, player),
    };
    Ok(writeln!(anstream::stdout(), "{}\n{words}", diagram::draw(&board))?)
}

fn show_ladder(args: &Args, game: &Game, mut forecaster: Forecaster, player: Option<&str>) -> Result<()> {
    forecaster.set_nodes(args.limit.or(Limits::default()).nodes.unwrap_or(Forecaster::DEFAULT_NODES));
    let ladder = if game.ending().is_none() {
        Ladder::climb(&mut forecaster, game, args.pool.pool)
    } else {
        Ladder { rungs: Vec::new() }
    };
    if let Some(path) = &args.svg {
        write_output(path, &LadderPlot::new(game, &ladder).to_string())?;
    }
    if args.json {
        return Ok(print(json::line(&LadderJson::new(game, &ladder)))?);
    }
    let words = game.ending().map_or_else(|| english::ladder::table(game, &ladder, player), game_over);
    Ok(writeln!(anstream::stdout(), "{}\n{words}", diagram::draw(&BoardView::of(game)))?)
}

fn game_over(ending: Ending) -> String {
    format!("The game is over: {ending}.")
}

/// What may be shown on the board.
fn board_view(game: &Game, advice: Option<&Advice>, reveal: Reveal) -> BoardView {
    let board = BoardView::of(game);
    match (advice, reveal) {
        (None, _) => board,
        (Some(advice), Reveal::Piece) => board.with_piece(advice.best().from()),
        (Some(advice), Reveal::Move) => board.with_hint(&advice.hint).with_arrow(Some(advice.best())),
    }
}
