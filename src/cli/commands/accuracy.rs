//! `touchmove accuracy`: how often a net, the forecast or the whole engine chooses as the players did.

use std::{ops::ControlFlow, path::PathBuf};

use anyhow::{Result, ensure};

use crate::{
    chess::Game,
    cli::{
        input::FilterArgs,
        output::{BadUsage, position_counter, print},
        pipeline::{self, Submit},
        settings::{ForecastArgs, ModeArgs, ModelArgs, RatingArgs, check_knows_ratings},
    },
    corpus::figures::{Agreement, Comparison, PositionSample, Question, QuestionInGame, Scorecard},
    forecast::Forecaster,
    games::Filter,
    hint::{HintModel, Mover, Situation},
    render::{
        english,
        json::{self, accuracy::AccuracyJson},
    },
    search::Limits,
};

/// On how many positions the whole engine is scored.
const ENGINE_POSITIONS: u32 = 5000;
/// How many positions are scored at a time, on all cores.
const BATCH: usize = 1 << 14;

/// Score a hint net against the moves played in games, beside two baselines
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  touchmove accuracy data --player tal\n  touchmove accuracy games.pgn --forecast\n  touchmove accuracy data --nodes 10000 --mode off"
)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub(crate) struct Args {
    /// PGN files (plain, .zst, .gz, .bz2, .xz or .zip), folders of them, or - for standard input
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
    /// Also score the forecast, which takes up to 10 ms a position
    #[arg(long)]
    forecast: bool,
    #[command(flatten)]
    forecast_settings: ForecastArgs,
    #[command(flatten)]
    rating: RatingArgs,
    /// With --forecast, its nodes for a position. Otherwise, also score the whole engine at this many, on a sample. Not then with --bare
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The size of the sample [default: 5000 for the engine, and all positions for the forecast]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    positions: Option<u32>,
    #[command(flatten)]
    mode: ModeArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let engine_nodes = args.nodes.filter(|_| !args.forecast);
    ensure!(!args.bare || engine_nodes.is_none(), BadUsage("--bare and --nodes go together only with --forecast"));
    ensure!(
        args.positions.is_none() || args.forecast || args.nodes.is_some(),
        BadUsage("--positions needs --nodes or --forecast")
    );
    let model = args.model.load()?;
    let mut comparison = Comparison::default();
    let mut games = 0;
    let mut agreement = None;
    if args.forecast {
        comparison.forecast = Some(args.score_forecast(&model, &mut comparison, &mut games)?);
    } else {
        let size = engine_nodes.map_or(0, |_| args.positions.unwrap_or(ENGINE_POSITIONS));
        let mut sample = PositionSample::new(size as usize);
        games = args.score_net(&model, &mut comparison, |game, question| sample.show(game, question))?;
        agreement = engine_nodes.map(|nodes| args.score_engine(&model, sample.questions, nodes)).transpose()?;
    }
    if args.json {
        return Ok(print(json::line(&AccuracyJson::new(games, &comparison, agreement)))?);
    }
    let (name, card) = comparison.forecast.as_ref().map_or(("model", &comparison.model), |card| ("forecast", card));
    let mut parts = vec![english::accuracy::table(&comparison), english::accuracy::breakdown(name, card)];
    parts.extend(args.calibration.then(|| english::accuracy::calibration(card)));
    parts.extend(agreement.map(english::accuracy::agreement));
    Ok(print(parts.join("\n\n"))?)
}

impl Args {
    /// Reads the input, lets `on_question` see each position too, and returns the number of games.
    fn score_net(
        &self,
        model: &HintModel,
        comparison: &mut Comparison,
        mut on_question: impl FnMut(&Game, &Question),
    ) -> Result<u64> {
        let mut selection = self.filter.select(&self.inputs);
        selection.filter =
            Filter { pool: self.rating.pool(), drops_bots: true, drops_drills: true, ..selection.filter };
        let mut questions = Vec::new();
        let census = selection.for_each(|selected| {
            for mut question in Question::all_in(&selected, self.rating.source()) {
                if self.bare {
                    question.sample.situation = Situation::bare(&question.sample.situation.position);
                }
                if question.mover != Mover::Usual {
                    check_knows_ratings(model);
                }
                on_question(&selected.game, &question);
                questions.push(question);
            }
            if questions.len() >= BATCH {
                comparison.add(model, &questions);
                questions.clear();
            }
            Ok(ControlFlow::Continue(()))
        })?;
        comparison.add(model, &questions);
        ensure!(comparison.model.overall.positions > 0, "the chosen player made no move in these games");
        Ok(census.used)
    }

    /// Scores the net as well, and counts the `games`.
    fn score_forecast(&self, model: &HintModel, comparison: &mut Comparison, games: &mut u64) -> Result<Scorecard> {
        let forecaster =
            self.forecast_settings.forecaster(model.clone(), self.nodes.unwrap_or(Forecaster::DEFAULT_NODES))?;
        let counter = position_counter(self.positions.map(u64::from));
        let ask = |submit: Submit<QuestionInGame>| {
            let mut sample = self.positions.map(|size| PositionSample::new(size as usize));
            *games = self.score_net(model, comparison, |game, question| match &mut sample {
                Some(sample) => sample.show(game, question),
                None => drop(submit(QuestionInGame::new(game, question))),
            })?;
            let _ = sample.into_iter().flat_map(|sample| sample.questions).try_for_each(submit);
            Ok(())
        };
        let new_worker = || {
            let mut forecaster = forecaster.clone();
            move |asked: QuestionInGame| {
                let asked = if self.bare { QuestionInGame { game: asked.game.last_plies(0), ..asked } } else { asked };
                (asked.question, asked.put_to(&mut forecaster))
            }
        };
        let mut card = Scorecard::default();
        pipeline::run(ask, new_worker, |(question, tally)| {
            counter.inc(1);
            card.add(&question, tally);
            Ok(())
        })?;
        Ok(card)
    }

    fn score_engine(&self, model: &HintModel, questions: Vec<QuestionInGame>, nodes: u64) -> Result<Agreement> {
        let counter = position_counter(Some(questions.len() as u64));
        let ask = |submit: Submit<QuestionInGame>| Ok(questions.into_iter().try_for_each(submit));
        let new_worker = || {
            let mut engine = self.mode.engine(model.clone());
            move |question| Agreement::on(&question, &mut engine, &Limits::nodes(nodes))
        };
        let mut agreement = Agreement::default();
        let _ = pipeline::run(ask, new_worker, |one| {
            counter.inc(1);
            agreement.add(one);
            Ok(())
        })?;
        Ok(agreement)
    }
}
