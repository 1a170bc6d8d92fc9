//! `touchmove profile`: a player's double, from their games.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::run::names_of;
use crate::{
    app::Double,
    cli::{
        input::GamesArgs,
        output::{Overwrite, position_counter, print, print_facts},
        settings::PoolArg,
    },
    hint::Repertoire,
    rating::Rating,
    render::english,
    store::{Kind, write_atomically},
    train::ProfileFit,
};

/// Make a player's double from their games: one file with a tuned net, their openings and their rating
///
/// The player is the one whose name is in nearly every game, unless --player names them.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  touchmove profile games.pgn --out me.safetensors\n  \
    touchmove profile data --player tal --out tal.safetensors")]
pub(crate) struct Args {
    /// Where to write the profile
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The player's rating [default: from their latest games in their main pool]
    #[arg(long, value_name = "N", value_parser = Rating::parse_points)]
    elo: Option<u16>,
    #[command(flatten)]
    pool: PoolArg,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    input: GamesArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.overwrite.check(&args.out, Kind::HintNet, &args.input.inputs)?;
    let double = Double::new(args.input.select()?.player_games(Repertoire::MAX_GAMES)?, args.elo, args.pool.pool);
    let profile = ProfileFit { games: &double.player.games, persona: double.persona() };
    let work = profile.work();
    ensure!(work > 0, "{:?} made no move in these games", double.player.name);

    let counter = position_counter(Some(work));
    let trial = profile.trial(&|positions| counter.inc(positions))?;
    let mut file = profile.fit(&|positions| counter.inc(positions))?;
    drop(counter);
    let prediction = trial.map_or("not scored, as there are too few games to keep some back".into(), |trial| {
        let [own, plain] = [trial.by_profile, trial.by_rating].map(|tally| 100.0 * tally.move_accuracy());
        format!(
            "{own:.1}% of their moves in the latest {} games, unseen; {plain:.1}% from the rating alone",
            trial.games
        )
    });
    let facts = double.sign(&mut file);
    file.training.insert("predicts".into(), prediction.clone());
    file.training.insert("data".into(), names_of(&args.input.inputs));
    write_atomically(&args.out, &file.to_bytes()).with_context(|| format!("cannot write {}", args.out.display()))?;
    print_facts(facts.into_iter().chain([("predicts", prediction)]))?;
    Ok(print(format_args!("{}\nwrote {}", english::profile::openings(&profile.repertoire()), args.out.display()))?)
}
