//! `touchmove relearn`: the search corrects a net's poor hints, and the net learns from that.

use std::{ops::ControlFlow, path::PathBuf};

use anyhow::Result;

use super::{
    progress::Display,
    run::{RunArgs, Settings, names_of},
};
use crate::{
    chess::Key,
    cli::{
        input::FilterArgs,
        output::{note, print},
    },
    games::GameConditions,
    hint::{Architecture, HintModel, Profile},
    samples::personas_of,
    search::Searcher,
    store::{Kind, hint_file},
    train::{Dataset, Device, HintLearner, Milestone, RelearnGames, Run, SoftTargetLearner, SpoolWriter},
};

/// Improve a hint net by the search's corrections, game after game
///
/// A few games are gone over until none of their hints is poor, and any more only once.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  touchmove relearn game.pgn --from paper --out corrected.safetensors\n  \
    touchmove relearn --self-play 2000 --from board --out sounder.safetensors")]
pub(crate) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders of them, or - for standard input
    #[arg(required_unless_present = "self_play", value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Learn from this many games in which the net plays itself in the strict mode, after any that are given
    #[arg(long, value_name = "GAMES", value_parser = clap::value_parser!(u32).range(1..))]
    self_play: Option<u32>,
    /// The net to improve: a model file, board or paper
    #[arg(long, value_name = "MODEL")]
    from: PathBuf,
    /// The nodes for each correction [default: 150, or up to 100000 for a few games]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let _claim = args.run.claim_outputs(Kind::HintNet, &args.inputs, Some(&args.from))?;
    let from = hint_file(&args.from)?;
    let learner = SoftTargetLearner(HintLearner::like(&from)?.for_few_games());
    let (mut games, mut facts) = args.games()?;
    let nodes = args.nodes.unwrap_or(games.usual_nodes());
    facts.push(("corrected at nodes", nodes.to_string()));
    // A profile stays one.
    if HintModel::from_file(&from)?.profile().is_some() {
        let kept = [Profile::NAME, Profile::RATING, Profile::POOL, "games"];
        facts.extend(kept.into_iter().filter_map(|fact| Some((fact, from.training.get(fact)?.clone()))));
    }
    let rate = match Architecture::of(&from)? {
        Architecture::Paper => 0.005,
        Architecture::Board if games.is_short() => 0.0003,
        Architecture::Board => 0.001,
    };
    let usual = Settings { epochs: games.usual_passes(), batch: 512, rate, weight_decay: 0.0 };
    let schedule = args.run.schedule(usual, Some(from), facts);
    note(format_args!("positions given: {}; games of self-play: {}", games.games.len(), games.self_play));

    let display = Display::new(schedule.epochs, "games");
    let device = Device::cpu();
    let mut run = Run::new(&learner, &device, schedule, Vec::new())?;
    let pool = rayon::ThreadPoolBuilder::new().stack_size(Searcher::STACK_BYTES).build()?;
    pool.install(|| args.run.supervise(&mut run, display, |run, observe| run.relearn(&mut games, nodes, observe)))?;
    let scores: Vec<_> = run.milestones().iter().filter_map(|&Milestone { held_out, .. }| held_out).collect();
    match scores[..] {
        [] => {}
        [only] => print(format_args!("before: {only}"))?,
        [first, .., last] => print(format_args!("first round: {first}\nlast round:  {last}"))?,
    }
    args.run.announce()
}

impl Args {
    /// With the facts that tell it from another.
    fn games(&self) -> Result<(RelearnGames, Vec<(&'static str, String)>)> {
        let mut games = SpoolWriter::new(&self.run.spool_folder())?;
        let mut fingerprint = 0;
        if !self.inputs.is_empty() {
            self.filter.select(&self.inputs)?.without_copies().for_each(|record| {
                games.add(&record.game, &GameConditions::default(), personas_of(&record), 0)?;
                fingerprint = Key::hash(fingerprint, [record.fingerprint]);
                anyhow::Ok(ControlFlow::Continue(()))
            })?;
        }
        let games = games.finish()?;
        let self_play = self.self_play.map_or(0, u64::from);
        let facts = vec![
            ("data", if self.inputs.is_empty() { "self-play".into() } else { names_of(&self.inputs) }),
            ("data fingerprint", format!("{fingerprint:016x}")),
            ("positions", games.len().to_string()),
            ("self-play games", self_play.to_string()),
        ];
        Ok((RelearnGames { games, self_play }, facts))
    }
}
