//! `touchmove accuracy`: how often a net, the forecast or the whole engine chooses as the players did.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};

use crate::{
    accuracy::{Agreement, PositionSample, Question, QuestionInGame, Scorecard, Scorecards},
    chess::Game,
    cli::{
        input::GamesArgs,
        output::{BadUsage, position_counter, print},
        pipeline::{self, Submit},
        settings::{ForecastArgs, ModeArgs, ModelArgs, RatingArgs, check_knows_ratings},
    },
    forecast::{Forecaster, Nets},
    games::Filter,
    hint::{Mover, Situation},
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
    #[command(flatten)]
    model: ModelArgs,
    /// Show the net each position as a bare FEN, without the moves that led to it
    #[arg(long)]
    bare: bool,
    /// Use only the games that were held out when --model was trained
    #[arg(long)]
    held_out: bool,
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
    input: GamesArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let engine_nodes = args.nodes.filter(|_| !args.forecast);
    ensure!(!args.bare || engine_nodes.is_none(), BadUsage("--bare and --nodes go together only with --forecast"));
    ensure!(
        args.positions.is_none() || args.forecast || args.nodes.is_some(),
        BadUsage("--positions needs --nodes or --forecast")
    );
    let nets = args.model.nets()?;
    let mut cards = Scorecards::default();
    let mut games = 0;
    let mut agreement = None;
    if args.forecast {
        cards.forecast = Some(args.score_forecast(&nets, &mut cards, &mut games)?);
    } else {
        let size = engine_nodes.map_or(0, |_| args.positions.unwrap_or(ENGINE_POSITIONS));
        let mut sample = PositionSample::new(size as usize);
        games = args.score_net(&nets, &mut cards, |game, question| sample.show(game, question))?;
        agreement = engine_nodes.map(|nodes| args.score_engine(&nets, sample.questions, nodes)).transpose()?;
    }
    if args.json {
        return Ok(print(json::line(&AccuracyJson::new(games, &cards, agreement)))?);
    }
    let (name, card) = cards.forecast.as_ref().map_or(("model", &cards.model), |card| ("forecast", card));
    let mut parts = vec![english::accuracy::table(&cards), english::accuracy::breakdown(name, card)];
    parts.extend(args.calibration.then(|| english::accuracy::calibration(card)));
    parts.extend(agreement.map(english::accuracy::agreement));
    Ok(print(parts.join("\n\n"))?)
}

impl Args {
    /// Reads the input, lets `on_question` see each position too, and returns the number of games.
    fn score_net(
        &self,
        nets: &Nets,
        cards: &mut Scorecards,
        mut on_question: impl FnMut(&Game, &Question),
    ) -> Result<u64> {
        let mut collection = self.input.select()?;
        collection.filter =
            Filter { pool: self.rating.pool(), drops_bots: true, drops_drills: true, ..collection.filter };
        collection.filter.held_out = self.held_out.then(|| self.model.holdout()).transpose()?;
        let mut questions = Vec::new();
        let count = collection.for_each(|record| {
            for mut question in Question::all_in(&record, self.rating.source()) {
                if self.bare {
                    question.sample.situation = Situation::bare(&question.sample.situation.position);
                }
                check_knows_ratings(nets, question.mover != Mover::Usual);
                on_question(&record.game, &question);
                questions.push(question);
            }
            if questions.len() >= BATCH {
                cards.add(&nets.hint, &questions);
                questions.clear();
            }
            anyhow::Ok(ControlFlow::Continue(()))
        })?;
        cards.add(&nets.hint, &questions);
        ensure!(cards.model.overall.positions > 0, "the chosen player made no move in these games");
        Ok(count.used)
    }

    /// Scores the net as well, and counts the `games`.
    fn score_forecast(&self, nets: &Nets, cards: &mut Scorecards, games: &mut u64) -> Result<Scorecard> {
        let forecaster = self.forecast_settings.forecaster(nets, self.nodes.unwrap_or(Forecaster::DEFAULT_NODES))?;
        let counter = position_counter(self.positions.map(u64::from));
        let ask = |submit: Submit<QuestionInGame>| {
            let mut sample = self.positions.map(|size| PositionSample::new(size as usize));
            *games = self.score_net(nets, cards, |game, question| match &mut sample {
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

    fn score_engine(&self, nets: &Nets, questions: Vec<QuestionInGame>, nodes: u64) -> Result<Agreement> {
        let counter = position_counter(Some(questions.len() as u64));
        let ask = |submit: Submit<QuestionInGame>| Ok(questions.into_iter().try_for_each(submit));
        let new_worker = || {
            let mut engine = nets.engine(&self.mode.options(Limits::default()));
            move |question| Agreement::on(&question, &mut engine, &Limits::nodes(nodes))
        };
        let mut agreement = Agreement::default();
        let _ = pipeline::run(ask, new_worker, |one| {
            counter.inc(1);
            agreement += one;
            Ok(())
        })?;
        Ok(agreement)
    }
}
