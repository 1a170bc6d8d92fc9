//! `touchmove hint`: which piece to move, where, and why.

use std::{io::Write, path::PathBuf, time::Duration};

use anyhow::Result;

use super::{
    advice_json, advice_text, diagram,
    output::{check_output, print, write_output},
    position::PositionArgs,
    settings::{LimitArgs, ModeArgs, ModelArgs},
};
use crate::{
    chess::Game,
    coach::{Advice, Picture, Plan},
    search::Limits,
};

pub(super) const DEFAULT_MOVETIME: Duration = Duration::from_millis(500);

/// Show which piece a grandmaster would move, and the engine's move with its reasons
///
/// The search takes half a second unless a limit is given.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  touchmove hint e4 e5 Nf3\n  touchmove hint 5254 5755 7163 --reveal piece\n  \
    touchmove hint --pgn games.pgn --game 3 --ply 20 --plan attack")]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Look for a sound move that serves a plan: attack, defend, develop, gain-space, simplify or promote, or a mix
    /// such as "attack=1,develop=0.6"
    #[arg(long)]
    plan: Option<Plan>,
    /// How much to give away
    #[arg(long, value_enum, default_value_t, value_name = "WHAT", ignore_case = true)]
    reveal: Reveal,
    /// Also draw the board in this SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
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
    let (game, mut engine) = (args.position.game()?, args.mode.engine(args.model.load()?));
    args.svg.iter().try_for_each(|path| check_output(path, args.position.file()))?;
    let limits = args.limit.or(Limits::movetime(DEFAULT_MOVETIME));
    let advice =
        game.ending().is_none().then(|| Advice::seek(&mut engine, &game, &limits, args.plan.as_ref())).flatten();
    let picture = picture(&game, advice.as_ref(), args.reveal);
    if let Some(path) = &args.svg {
        write_output(path, &picture.to_string())?;
    }
    if args.json {
        return Ok(print(match (&advice, args.reveal) {
            (None, _) => advice_json::ending(&game),
            (Some(advice), Reveal::Piece) => advice_json::piece(&game, advice),
            (Some(advice), Reveal::Move) => advice_json::whole(&game, advice),
        })?);
    }
    let board =
        diagram::draw(&game, shakmaty::Color::White, picture.heat.first().map(|&(square, _)| square), picture.arrow);
    let words = match (&advice, args.reveal) {
        (None, _) => game.ending().map(|ending| format!("The game is over: {ending}.")).unwrap_or_default(),
        (Some(advice), Reveal::Piece) => advice_text::piece(advice),
        (Some(advice), Reveal::Move) => advice_text::whole(&game, advice, args.mode.mode),
    };
    Ok(writeln!(anstream::stdout(), "{board}\n{words}")?)
}

/// What may be shown on the board.
fn picture<'a>(game: &'a Game, advice: Option<&Advice>, reveal: Reveal) -> Picture<'a> {
    let (heat, arrow) = match (advice, reveal) {
        (None, _) => (Vec::new(), None),
        (Some(advice), Reveal::Piece) => (vec![(advice.best().from(), 1.0)], None),
        (Some(advice), Reveal::Move) => {
            (advice.hint.pieces().iter().map(|piece| (piece.square, piece.probability)).collect(), Some(advice.best()))
        }
    };
    Picture { game, heat, arrow }
}
