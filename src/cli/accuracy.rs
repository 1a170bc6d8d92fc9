//! `touchmove accuracy`: how often a net, or the whole engine, chooses as the players did.

use std::{ops::ControlFlow, path::PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::{
    input::{FilterArgs, for_each_game},
    output::print,
    settings::{ModeArgs, ModelArgs},
};
use crate::{
    corpus::{
        Sample,
        accuracy::{OPENING_PLIES, Predictor, Tally},
        agreement::{Agreement, Examination},
        samples_of,
    },
    hint::{HintModel, Situation},
    search::{Limits, Searcher},
};

/// How many positions are scored at a time, on all cores.
const BATCH: usize = 1 << 14;

/// Score a hint net against the moves played in games, beside two baselines
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove accuracy data --player tal\n  touchmove accuracy data --nodes 10000 --mode off"
)]
pub(super) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2 or .zip), folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    model: ModelArgs,
    /// Show the net each position as a bare FEN, without the moves that led to it
    #[arg(long)]
    bare: bool,
    /// Also show how often the net is right in each tenth of its confidence
    #[arg(long)]
    calibration: bool,
    /// Also score the whole engine, searching this many nodes in each position of a sample. Not with --bare
    #[arg(long, value_name = "N", conflicts_with = "bare")]
    nodes: Option<u64>,
    /// The size of that sample
    #[arg(long, value_name = "N", default_value_t = 5000, requires = "nodes", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    positions: u32,
    #[command(flatten)]
    mode: ModeArgs,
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
    by_confidence: [Tally; 10],
}

impl<'a> Row<'a> {
    fn new(name: &'static str, predictor: Predictor<'a>) -> Self {
        let blank = Tally::default();
        Self { name, predictor, overall: blank, after_opening: blank, by_confidence: [blank; 10] }
    }

    /// The tenths of confidence that occur, each with its lower end.
    fn calibration(&self) -> impl Iterator<Item = (u32, &Tally)> {
        (0..).step_by(10).zip(&self.by_confidence).filter(|(_, tally)| tally.positions > 0)
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    let model = args.model.load()?;
    let mut rows = [
        Row::new("model", Predictor::Net(&model)),
        Row::new("random", Predictor::Random),
        Row::new("most_mobile", Predictor::MostMobile),
    ];
    let (mut samples, mut examination) =
        (Vec::new(), Examination::new(args.nodes.map_or(0, |_| args.positions as usize)));
    let census = for_each_game(&args.inputs, &args.filter.filter(false), |selected| {
        let strip = |sample: Sample| {
            if args.bare { Sample { situation: Situation::bare(&sample.situation.position), ..sample } } else { sample }
        };
        samples.extend(
            samples_of(selected.game.start(), selected.game.moves().iter().copied(), selected.sides).map(strip),
        );
        examination.show(&selected);
        if samples.len() >= BATCH {
            score(&mut rows, &mut samples);
        }
        Ok(ControlFlow::Continue(()))
    })?;
    score(&mut rows, &mut samples);
    ensure!(rows[0].overall.positions > 0, "the chosen player made no move in these games");
    let agreement = args.nodes.map(|nodes| examine(&examination, &args.mode, &model, nodes)).transpose()?;
    if args.json {
        return Ok(print(to_json(&rows, agreement.as_ref(), census.used))?);
    }
    let extras = [args.calibration.then(|| calibration_table(&rows[0])), agreement.as_ref().map(agreement_line)];
    Ok(print([to_table(&rows)].into_iter().chain(extras.into_iter().flatten()).collect::<Vec<_>>().join("\n\n"))?)
}

fn examine(examination: &Examination, mode: &ModeArgs, model: &HintModel, nodes: u64) -> Result<Agreement> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(Searcher::STACK_BYTES).build()?;
    let bar = ProgressBar::new(examination.len() as u64);
    let agreement =
        pool.install(|| examination.sit(|| mode.engine(model.clone()), &Limits::nodes(nodes), || bar.inc(1)));
    bar.finish_and_clear();
    Ok(agreement)
}

fn score(rows: &mut [Row], samples: &mut Vec<Sample>) {
    for row in rows {
        for (sample, tally) in samples.iter().zip(row.predictor.tallies(samples)) {
            row.overall = row.overall + tally;
            let tenth = &mut row.by_confidence[((10.0 * tally.confidence()) as usize).min(9)];
            *tenth = *tenth + tally;
            if sample.ply >= OPENING_PLIES {
                row.after_opening = row.after_opening + tally;
            }
        }
    }
    samples.clear();
}

fn to_json(rows: &[Row], agreement: Option<&Agreement>, games: u64) -> Value {
    let figures = |tally: &Tally| json!({"positions": tally.positions, "top1": tally.piece_accuracy(), "top3": tally.top_three_accuracy(), "move": tally.move_accuracy()});
    let mut object = json!({"games": games, "positions": rows[0].overall.positions});
    for row in rows {
        object[row.name] = json!({"overall": figures(&row.overall), "after_ply_20": figures(&row.after_opening)});
    }
    let tenth = |(_, tally): (u32, &Tally)| json!({"positions": tally.positions, "confidence": tally.confidence(), "top1": tally.piece_accuracy()});
    object["calibration"] = rows[0].calibration().map(tenth).collect();
    if let Some(Agreement { positions, same_piece, same_move, followed_hint }) = agreement {
        object["engine"] =
            json!({"positions": positions, "top1": same_piece, "move": same_move, "followed_hint": followed_hint});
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

fn calibration_table(row: &Row) -> String {
    let line = |(low, tally): (u32, &Tally)| {
        let (says, right) = (100.0 * tally.confidence(), 100.0 * tally.piece_accuracy());
        format!("\n{low:>5}-{:<3}%{:>11}{says:>8.1}%{right:>8.1}%", low + 10, tally.positions)
    };
    row.calibration().map(line).fold("confidence  positions     says    right".into(), |table, line| table + &line)
}

fn agreement_line(agreement: &Agreement) -> String {
    let [piece, played, hinted] =
        [agreement.same_piece, agreement.same_move, agreement.followed_hint].map(|share| 100.0 * share);
    let positions = agreement.positions;
    format!(
        "engine, on {positions} positions: {piece:.1}% of pieces, {played:.1}% of moves; it moved the hinted piece in {hinted:.1}%"
    )
}
