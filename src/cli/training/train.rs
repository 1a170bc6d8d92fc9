//! `touchmove train`: fits a hint network to games.

use std::{ops::ControlFlow, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::run::{MAX_HELD_OUT, RunArgs, Settings, names_of};
use crate::{
    chess::Key,
    cli::{
        input::FilterArgs,
        output::{BadUsage, warn},
        settings::PoolArg,
    },
    corpus::{Roster, Spool, cast_of},
    games::Holdout,
    hint::{Architecture, HintModel, MAX_WIDTH, WIDTH_STEP},
    store::Kind,
    train::{Dataset, HintLearner, columns_in},
};

/// Train a hint net on PGN games, or fine-tune one
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  touchmove train data --out champions.safetensors\n  \
    touchmove train data --from builtin --player tal --out tal.safetensors")]
pub(crate) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The kind of net [default: board]
    #[arg(long)]
    arch: Option<Architecture>,
    /// Fine-tune this model file, or `builtin`, instead of starting afresh
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    /// The widths of a new board net's three layers, each a multiple of 32 [default: 256,64,64]
    #[arg(long, value_name = "A,B,C", value_parser = parse_widths, conflicts_with = "from")]
    widths: Option<[usize; 3]>,
    /// The share of games kept out of training, to score the net on [default: 0.02, or 0.1 with --from or --player]
    #[arg(long, value_name = "FRACTION", value_parser = parse_fraction)]
    holdout: Option<f64>,
    #[command(flatten)]
    pool: PoolArg,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

fn parse_fraction(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|fraction| (0.0..1.0).contains(fraction))
        .ok_or("expected a number from 0 to below 1, such as 0.05")
}

fn parse_widths(text: &str) -> Result<[usize; 3], &'static str> {
    let width = |part: &str| {
        part.trim()
            .parse()
            .ok()
            .filter(|width: &usize| width.is_multiple_of(WIDTH_STEP) && (WIDTH_STEP..=MAX_WIDTH).contains(width))
    };
    let widths: Option<Vec<usize>> = text.split(',').map(width).collect();
    widths
        .and_then(|widths| widths.try_into().ok())
        .ok_or("expected three multiples of 32 up to 1024, such as 128,32,32")
}

impl Args {
    /// Those of the `board` net in the checkpoint.
    fn resumed_widths(&self) -> Option<[usize; 3]> {
        let run = self.run.resumed()?;
        let widths: Option<Vec<_>> =
            ["position", "context", "moves"].iter().map(|name| columns_in(&run, name)).collect();
        parse_widths(&widths?.join(",")).ok()
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let _claim = args.run.claim_outputs(Kind::HintNet, &args.inputs, args.from.as_deref())?;
    let architecture = args.arch.unwrap_or(Architecture::Board);
    if args.widths.is_some() && architecture != Architecture::Board {
        bail!(BadUsage("--widths is for a board net only"));
    }
    let from = args
        .from
        .as_deref()
        .map(|path| if path.as_os_str() == "builtin" { architecture.name().as_ref() } else { path });
    let from = from.map(HintModel::find_file).transpose()?;
    let fresh = || args.widths.map_or_else(|| HintLearner::new(architecture), HintLearner::board);
    let mut learner = from.as_ref().map_or_else(|| Ok(fresh()), HintLearner::like)?;
    if let Some(widths) = args.resumed_widths().filter(|_| from.is_some()) {
        learner = HintLearner::board(widths);
    }
    if let Some((file, asked)) = from.as_ref().zip(args.arch) {
        ensure!(
            file.architecture == asked.name(),
            "{} is a {} net, but --arch says {}",
            file.name,
            file.architecture,
            asked.name()
        );
    }

    let mut selection = args.filter.select(&args.inputs).without_copies();
    selection.filter.drops_bots = true;
    selection.filter.pool = args.pool.pool;
    let filter = &selection.filter;
    let player = (!filter.players.is_empty()).then(|| filter.players.join("; "));
    let is_personal = from.is_some() && player.is_some();
    let holdout = args.holdout.unwrap_or(if from.is_some() || player.is_some() { 0.1 } else { 0.02 });
    let spool_failed = "cannot keep the games in a temporary file";
    let mut training = Spool::new().context(spool_failed)?;
    let mut held_out = Spool::new().context(spool_failed)?;
    let mut fingerprint = 0;
    let mut roster = Roster::default();
    let census = selection.for_each(|selected| {
        let cast = cast_of(&selected);
        let is_held_out = Holdout { share: holdout, seed: args.run.seed }.contains(selected.fingerprint);
        if is_held_out { &mut held_out } else { &mut training }.add(&selected.game, cast).context(spool_failed)?;
        roster.add(cast);
        fingerprint = Key::numbered(fingerprint ^ selected.fingerprint).0;
        Ok(ControlFlow::Continue(()))
    })?;
    if holdout > 0.0 && held_out.len() == 0 {
        ensure!(
            from.is_none(),
            "too few games to hold any out, so a fine-tuned net cannot be checked: raise --holdout, or set it to 0 to go without"
        );
        warn("too few games to hold any out, so the net will not be scored");
    }

    // Told no rating, the net is the player, or else as good as the collection gets.
    learner.usual = roster.typical(if player.is_some() { 1 } else { 10 });
    let positions = training.len();
    let mut provenance = vec![
        ("data", names_of(&args.inputs)),
        ("data fingerprint", format!("{fingerprint:016x}")),
        ("games", census.used.to_string()),
        ("positions", positions.to_string()),
        ("holdout", holdout.to_string()),
    ];
    provenance.extend(player.map(|player| ("player", player)));
    provenance.extend(filter.pool.map(|pool| ("pool", pool.name().into())));
    provenance.extend(filter.min_elo.map(|elo| ("minimum Elo", elo.to_string())));
    let usual = Settings {
        epochs: (4_000_000 / positions.max(1)).clamp(1, 3),
        batch: (positions as usize / 500).clamp(256, 8192),
        rate: if from.is_some() { 0.0006 } else { 0.004 },
        weight_decay: if from.is_some() { 0.0 } else { 0.03 },
    };
    let plan = args.run.plan(usual, from, provenance);
    let learner = if is_personal { learner.for_one_player() } else { learner };
    args.run.train(&learner, plan, &mut training, held_out.draw(MAX_HELD_OUT)?)
}
