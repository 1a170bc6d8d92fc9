//! `touchmove rate`: at what rating games were played.

use anyhow::{Context, Result};

use crate::{
    app::{self, GameRecord, RatedPlayer},
    cli::{
        input::GamesArgs,
        output::print,
        pipeline::{self, Submit},
        settings::{ModelArgs, PoolArg},
    },
    render::{english, json},
    strength::Estimate,
};

/// Say at what rating each game was played, from its moves alone
///
/// No rating tag is read. Four times in five, the true rating lies in the range given. With --player, the last line rates all
/// of that player's games together.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  touchmove rate game.pgn\n  touchmove rate games.pgn --player ann --json")]
pub(crate) struct Args {
    /// Print a JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pool: PoolArg,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    input: GamesArgs,
}

#[derive(serde::Serialize)]
struct PlayerJson<'a> {
    player: &'a str,
    #[serde(flatten)]
    estimate: Estimate,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let nets = args.model.nets()?;
    let mut collection = args.input.select()?;
    collection.filter.pool = args.pool.pool;
    let mut player = RatedPlayer::default();
    pipeline::run(
        |submit: Submit<GameRecord>| collection.for_each(|record| Ok(submit(record))).map(drop),
        || |record: GameRecord| (app::rate(&nets, &record), record.tags),
        |(game, tags)| {
            player.add(&game);
            let sides = [game.white, game.black];
            Ok(print(if args.json { json::line(&game) } else { english::ratings::game(game.game, &tags, sides) })?)
        },
    )?;
    let Some(name) = collection.filter.players.first() else { return Ok(()) };
    let estimate = player.estimate().with_context(|| format!("{name:?} never had a choice of move in these games"))?;
    let line = if args.json {
        json::line(&PlayerJson { player: name, estimate })
    } else {
        english::ratings::player(name, estimate)
    };
    Ok(print(line)?)
}
