//! `touchmove accuracy`: how often a net names the piece that was moved.

use std::{ops::ControlFlow, path::PathBuf};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::{
    input::{FilterArgs, for_each_game},
    output::print,
};
use crate::{
    corpus::{
        Sample,
        accuracy::{OPENING_PLIES, Predictor, Tally},
        samples_of,
    },
    hint::{HintModel, Situation},
};

/// How many positions are scored at a time, on all cores.
const BATCH: usize = 1 << 14;

/// Score a hint net against the moves played in games, beside two baselines
#[derive(clap::Args)]
#[command(after_help = "Example:\n  touchmove accuracy data --player tal")]
pub(super) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2 or .zip), folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// A model file from `touchmove train`, or an embedded net: board or paper
    #[arg(long, value_name = "FILE", default_value = "board")]
    model: PathBuf,
    /// Show the net each position as a bare FEN, without the moves that led to it
    #[arg(long)]
    bare: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

struct Row<'a> {
    name: &'static str,
    predictor: Predictor<'a>,
    overall: Tally,
    after_opening: Tally,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let model = HintModel::load(&args.model)?;
    let mut rows =
        [("model", Predictor::Net(&model)), ("random", Predictor::Random), ("most_mobile", Predictor::MostMobile)].map(
            |(name, predictor)| Row { name, predictor, overall: Tally::default(), after_opening: Tally::default() },
        );
    let mut samples = Vec::new();
    let census = for_each_game(&args.inputs, &args.filter.filter(false), |selected| {
        let strip = |sample: Sample| {
            if args.bare { Sample { situation: Situation::bare(&sample.situation.position), ..sample } } else { sample }
        };
        samples.extend(
            samples_of(selected.game.start(), selected.game.moves().iter().copied(), selected.sides).map(strip),
        );
        if samples.len() >= BATCH {
            score(&mut rows, &mut samples);
        }
        Ok(ControlFlow::Continue(()))
    })?;
    score(&mut rows, &mut samples);
    ensure!(rows[0].overall.positions > 0, "the chosen player made no move in these games");
    Ok(if args.json { print(to_json(&rows, census.used)) } else { print(to_table(&rows)) }?)
}

fn score(rows: &mut [Row], samples: &mut Vec<Sample>) {
    for row in rows {
        for (sample, tally) in samples.iter().zip(row.predictor.tallies(samples)) {
            row.overall = row.overall + tally;
            if sample.ply >= OPENING_PLIES {
                row.after_opening = row.after_opening + tally;
            }
        }
    }
    samples.clear();
}

fn to_json(rows: &[Row], games: u64) -> Value {
    let figures = |tally: &Tally| json!({"positions": tally.positions, "top1": tally.piece_accuracy(), "top3": tally.top_three_accuracy(), "move": tally.move_accuracy()});
    let mut object = json!({"games": games, "positions": rows[0].overall.positions});
    for row in rows {
        object[row.name] = json!({"overall": figures(&row.overall), "after_ply_20": figures(&row.after_opening)});
    }
    object
}

fn to_table(rows: &[Row]) -> String {
    let percent = |share: f64| if share.is_nan() { format!("{:>9}", "-") } else { format!("{:>8.1}%", 100.0 * share) };
    let figures = |tally: &Tally| {
        [tally.piece_accuracy(), tally.top_three_accuracy(), tally.move_accuracy()].map(percent).concat()
    };
    let (all, later) = (
        format!("all {} positions", rows[0].overall.positions),
        format!("{} after ply {OPENING_PLIES}", rows[0].after_opening.positions),
    );
    let columns = format!("{:>9}{:>9}{:>9}", "top-1", "top-3", "move");
    let mut lines = vec![format!("{:12}{all:>27}   {later:>27}", ""), format!("{:12}{columns}   {columns}", "")];
    lines.extend(rows.iter().map(|row| {
        format!("{:12}{}   {}", row.name.replace('_', " "), figures(&row.overall), figures(&row.after_opening))
    }));
    lines.join("\n")
}
