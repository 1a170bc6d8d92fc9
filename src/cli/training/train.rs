//! `touchmove train`: fits a hint network to games.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};

use super::{
    device::DeviceArg,
    progress::Status,
    run::{MAX_HELD_OUT, RunArgs, Settings, names_of, parse_widths},
    spooling::{Spooled, Spooling},
};
use crate::{
    cli::{
        input::GamesArgs,
        output::{BadUsage, note, warn},
        settings::{PoolArg, checked},
    },
    games::Holdout,
    hint::{Architecture, HintModel, Mover},
    net::ModelFile,
    rating::Rating,
    store::{BytesRead, Kind, hint_file},
    train::{Dataset, HintLearner},
};

/// From fewer positions than this, a new `board` net falls far short of the shipped one.
const FEW_POSITIONS: u64 = 5_000_000;
const FEW_HELD_OUT: u64 = 500;

/// Train a hint net on PGN games, or fine-tune one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  touchmove train data --out champions.safetensors\n  \
    touchmove train data --from builtin --player tal --out tal.safetensors\n  \
    touchmove train lichess.pgn.zst --balance --limit 10000000 --out club.safetensors")]
pub(crate) struct Args {
    /// The kind of net [default: board]
    #[arg(long)]
    arch: Option<Architecture>,
    /// Fine-tune this model file, or `builtin`, instead of starting afresh
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    /// The widths of a new board net's three layers, each a multiple of 32 [default: 256,64,64]
    #[arg(long, value_name = "A,B,C", value_parser = parse_widths::<3>, conflicts_with = "from")]
    widths: Option<[usize; 3]>,
    /// The share of games kept out of training, to score the net on [default: 0.02, or 0.1 with --from or --player]
    #[arg(long, value_name = "FRACTION", value_parser = parse_fraction)]
    holdout: Option<f64>,
    /// Let every rating count alike: each epoch takes as many positions from each band of 200 points
    #[arg(long)]
    balance: bool,
    /// Learn mostly from this net's opinions of the games' positions. Repeat it to put the mean of several nets into one
    #[arg(long, value_name = "MODEL")]
    teacher: Vec<PathBuf>,
    /// The rating that the net takes after when it is told none [default: that of --player, or the commonest among the strongest tenth of the games]
    #[arg(long, value_name = "ELO", value_parser = Rating::parse_points)]
    usual_elo: Option<u16>,
    /// Round a board net's weights as the shipped one's are: it then runs faster and compresses well, and is a little less exact
    #[arg(long)]
    compact: bool,
    /// How fast unused weights shrink, beside the learning rate [default: 0.03, or 0 with --from]
    #[arg(long, value_name = "RATE", value_parser = parse_fraction)]
    weight_decay: Option<f64>,
    /// Stop reading after this many usable games
    #[arg(long, value_name = "GAMES", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    pool: PoolArg,
    #[command(flatten)]
    device: DeviceArg,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    input: GamesArgs,
}

fn parse_fraction(text: &str) -> Result<f64, String> {
    checked(text, |fraction| (0.0..1.0).contains(fraction), "a number from 0 to below 1, such as 0.05")
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let _claim = args.run.claim_outputs(Kind::HintNet, &args.input.inputs, args.from.as_deref())?;
    let architecture = args.arch.unwrap_or(Architecture::Board);
    if (args.widths.is_some() || args.compact) && architecture != Architecture::Board {
        bail!(BadUsage("--widths and --compact are for a board net only"));
    }
    let builtin = Path::new::<str>(architecture.into());
    let from =
        args.from.as_deref().map(|path| hint_file(if path == "builtin" { builtin } else { path })).transpose()?;
    let fresh = || args.widths.map_or_else(|| HintLearner::new(architecture), HintLearner::board);
    let mut learner = from.as_ref().map_or_else(|| Ok(fresh()), HintLearner::like)?;
    if let Some(widths) = args.run.resumed_widths(["position", "context", "moves"]).filter(|_| from.is_some()) {
        learner = HintLearner::board(widths);
    }
    if let Some((ModelFile { name, architecture, .. }, asked)) = from.as_ref().zip(args.arch) {
        ensure!(architecture.parse() == Ok(asked), "{name} is a {architecture} net, but --arch says {asked}");
    }

    let teachers = args.teacher.iter().map(|path| HintModel::from_file(&hint_file(path)?).map_err(Into::into));
    let teachers: Vec<_> = teachers.collect::<Result<_>>()?;

    let device = args.device.open()?;
    let (bytes, status) = (BytesRead::default(), Status::new());
    let on_warning = |warning: &dyn Display| status.line(&format!("warning: {warning}"));
    let on_note = |count: &dyn Display| status.line(&count.to_string());
    let mut collection = args.input.select_counting(&bytes)?.without_copies();
    (collection.on_warning, collection.on_note) = (&on_warning, &on_note);
    collection.reading.is_parallel = true;
    collection.filter.drops_bots = true;
    collection.filter.pool = args.pool.pool;
    let filter = &collection.filter;
    let player = (!filter.players.is_empty()).then(|| filter.players.join("; "));
    let is_personal = from.is_some() && player.is_some();
    let holdout = args.holdout.unwrap_or(if from.is_some() || player.is_some() { 0.1 } else { 0.02 });
    let spooling = Spooling {
        folder: &args.run.spool_folder(),
        holdout: Holdout { share: holdout, seed: args.run.seed },
        is_balanced: args.balance,
        limit: args.limit,
        bytes: &bytes,
    };
    let Spooled { mut training, mut held_out, games, fingerprint, personas } = spooling.read(&collection, &status)?;
    if args.balance {
        note(&training);
    }
    if holdout > 0.0 && held_out.len() == 0 {
        ensure!(
            from.is_none(),
            "too few games to hold any out, so a fine-tuned net cannot be checked: raise --holdout, or set it to 0 to go without"
        );
        warn("too few games to hold any out, so the net will not be scored");
    } else if (1..FEW_HELD_OUT).contains(&held_out.len()) {
        warn(
            "so few positions are held out that luck has a say in which net is written: raise --holdout, or set it to 0",
        );
    }

    // Told no rating, the net is the player, or else as good as the collection gets.
    let typical = || personas.typical(if player.is_some() { 1 } else { 10 });
    learner.usual = args.usual_elo.map_or_else(typical, |points| Mover::persona_at(Rating::new(points, filter.pool)));
    learner.is_compact = args.compact;
    learner.teachers = teachers;
    let positions = training.len();
    if from.is_none()
        && architecture == Architecture::Board
        && positions < FEW_POSITIONS
        && args.widths.is_none()
        && !args.run.resume
    {
        note("with so few games, starting from the shipped net does far better: add --from builtin");
    }
    let mut provenance = vec![
        ("data", names_of(&args.input.inputs)),
        ("data fingerprint", format!("{fingerprint:016x}")),
        ("games", games.to_string()),
        ("positions", positions.to_string()),
        ("holdout", holdout.to_string()),
    ];
    provenance.extend(args.balance.then(|| ("balanced", "by rating".into())));
    provenance.extend((!args.teacher.is_empty()).then(|| ("teachers", names_of(&args.teacher))));
    provenance.extend(args.compact.then(|| ("rounded", "compact".into())));
    provenance.extend(args.weight_decay.map(|decay| ("weight decay", decay.to_string())));
    provenance.extend(player.map(|player| ("player", player)));
    provenance.extend(filter.pool.map(|pool| ("pool", pool.name().into())));
    provenance.extend(filter.min_elo.map(|elo| ("minimum Elo", elo.to_string())));
    let usual = Settings {
        epochs: (4_000_000 / positions.max(1)).clamp(1, 3),
        batch: (positions as usize / 500).clamp(256, 8192),
        rate: if from.is_some() { 0.0006 } else { 0.004 },
        weight_decay: args.weight_decay.unwrap_or(if from.is_some() { 0.0 } else { 0.03 }) as f32,
    };
    let schedule = args.run.schedule(usual, from, provenance);
    let learner = if is_personal { learner.for_one_player() } else { learner };
    args.run.train(&learner, &device, schedule, &mut training, held_out.draw(MAX_HELD_OUT)?)
}
