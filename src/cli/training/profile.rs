//! `touchmove profile`: a player's double, from their games.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::run::names_of;
use crate::{
    cli::{
        input::{FilterArgs, read_career},
        output::{position_counter, print, print_facts},
        overwrite::{Kind, Overwrite},
        settings::parse_rating,
    },
    corpus::Career,
    hint::{HintModel, Mover, Persona, Pool, Profile},
    net::write_atomically,
    render::english,
    train::Portrait,
};

/// Make a player's double from their games: one file with a tuned net, their openings and their rating
///
/// The player is the one whose name is in nearly every game, unless --player names them.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  touchmove profile games.pgn --out me.safetensors\n  \
    touchmove profile data --player tal --out tal.safetensors")]
pub(crate) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Where to write the profile
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The player's rating: Lichess's up to 2400, and FIDE's from 2600 [default: from their latest games]
    #[arg(long, value_name = "N", value_parser = parse_rating)]
    elo: Option<u16>,
    #[command(flatten)]
    overwrite: Overwrite,
    #[command(flatten)]
    filter: FilterArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.overwrite.check(&args.out, Kind::HintNet, &args.inputs)?;
    let career = read_career(&args.inputs, &args.filter.filter(true))?;
    let (persona, source) = persona(&career, args.elo);
    let portrait = Portrait { games: &career.games, persona };
    let work = portrait.work();
    ensure!(work > 0, "{:?} made no move in these games", career.name);

    let counter = position_counter(Some(work));
    let trial = portrait.trial(&|positions| counter.inc(positions))?;
    let mut file = portrait.paint(&|positions| counter.inc(positions))?;
    drop(counter);
    let prediction = trial.map_or("not scored, as there are too few games to keep some back".into(), |trial| {
        let [own, plain] = [trial.by_profile, trial.by_rating].map(|tally| 100.0 * tally.move_accuracy());
        format!(
            "{own:.1}% of their moves in the latest {} games, unseen; {plain:.1}% from the rating alone",
            trial.games
        )
    });
    let facts = [
        (Profile::NAME, career.name.clone()),
        ("rating", format!("{} ({source})", persona.rating.unwrap_or_default())),
        ("games", career.games.len().to_string()),
        ("predicts", prediction),
    ];
    file.training.extend(facts.iter().map(|(fact, value)| ((*fact).to_owned(), value.clone())));
    file.training.insert("data".into(), names_of(&args.inputs));
    write_atomically(&args.out, &file.to_bytes()).with_context(|| format!("cannot write {}", args.out.display()))?;
    print_facts(facts)?;
    Ok(print(format_args!("{}\nwrote {}", english::profile::openings(&portrait.repertoire()), args.out.display()))?)
}

/// And where its rating is from.
fn persona(career: &Career, given: Option<u16>) -> (Persona, &'static str) {
    match (given, career.persona()) {
        (Some(rating), _) => (Mover::persona_at(rating), "as given"),
        (None, Some(persona)) => (persona, if persona.pool == Pool::Online { "online" } else { "over the board" }),
        (None, None) => (Mover::persona_at(career.estimate_rating(&HintModel::board())), "estimated from the moves"),
    }
}
