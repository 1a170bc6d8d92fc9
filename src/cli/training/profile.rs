//! `touchmove profile`: a player's double, from their games.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::run::names_of;
use crate::{
    cli::{
        input::GamesArgs,
        output::{Overwrite, position_counter, print, print_facts},
        settings::{PoolArg, parse_rating},
    },
    games::{PlayerRating, RatingOrigin},
    hint::{HintModel, Mover, Profile, Repertoire, Venue},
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
    #[arg(long, value_name = "N", value_parser = parse_rating)]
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
    let mut player_games = args.input.select()?.player_games(Repertoire::MAX_GAMES)?;
    let rating = player_games.rating_history(&HintModel::board(), args.elo, args.pool.pool).usual();
    let profile = ProfileFit { games: &player_games.games, persona: Mover::persona_at(rating.rating) };
    let work = profile.work();
    ensure!(work > 0, "{:?} made no move in these games", player_games.name);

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
    let facts = [
        (Profile::NAME, player_games.name.clone()),
        (Profile::RATING, describe(rating)),
        ("games", player_games.games.len().to_string()),
        ("predicts", prediction),
    ];
    file.training.extend(facts.iter().map(|(fact, value)| ((*fact).to_owned(), value.clone())));
    file.training.extend(rating.rating.pool.map(|pool| (Profile::POOL.into(), pool.name().into())));
    file.training.insert("data".into(), names_of(&args.input.inputs));
    write_atomically(&args.out, &file.to_bytes()).with_context(|| format!("cannot write {}", args.out.display()))?;
    print_facts(facts)?;
    Ok(print(format_args!("{}\nwrote {}", english::profile::openings(&profile.repertoire()), args.out.display()))?)
}

/// `1500 (Chess.com rapid)`
fn describe(PlayerRating { rating, origin }: PlayerRating) -> String {
    let origin = match (origin, rating.pool, Mover::persona_at(rating).venue) {
        (RatingOrigin::Given, ..) => Some("as given"),
        (RatingOrigin::Estimated, ..) => Some(Profile::ESTIMATED),
        (RatingOrigin::Tags, None, Venue::Online) => Some("online"),
        (RatingOrigin::Tags, None, Venue::OverTheBoard) => Some("over the board"),
        (RatingOrigin::Tags, Some(_), _) => None,
    };
    let remarks: Vec<String> = rating.pool.iter().map(ToString::to_string).chain(origin.map(Into::into)).collect();
    format!("{} ({})", rating.points, remarks.join(", "))
}
