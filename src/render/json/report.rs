//! The object of `report --json`.

use serde::Serialize;

use super::parts::{MoveJson, themes, uci};
use crate::{
    chess::Game,
    games::RatingOrigin,
    motif::Phase,
    rating::Rating,
    render::english::{self, report as words},
    review::report::{
        Cost, Difference, Drill, Form, MistakeInGame, MistakeKind, Period, RepertoireLine, Report, TimeTrouble,
    },
    strength::Estimate,
};

#[derive(Serialize)]
struct ReportJson<'a> {
    player: &'a str,
    games: usize,
    #[serde(flatten)]
    rating: Rating,
    rating_source: RatingOrigin,
    played_at: Option<Estimate>,
    overall: Form,
    too_few_games: bool,
    costs: Vec<CostJson>,
    weaknesses: Vec<CostJson>,
    strengths: Vec<CostJson>,
    phases: Vec<PhaseJson>,
    repertoire: Vec<OpeningJson>,
    repeated: Vec<RepeatedJson>,
    trend: Vec<PeriodJson<'a>>,
    trend_change: Option<Difference>,
    time: Option<&'a TimeTrouble>,
    drills: Vec<DrillJson>,
}

impl Serialize for Report<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let repeated = |alike: &Vec<MistakeInGame>| RepeatedJson {
            games: alike.iter().map(|mistake| mistake.game_number()).collect(),
            latest: MistakeJson::new(alike[alike.len() - 1]),
        };
        ReportJson {
            player: self.player,
            games: self.games.len(),
            rating: self.rating.rating,
            rating_source: self.rating.origin,
            played_at: self.played_at,
            overall: self.overall,
            too_few_games: self.has_too_few_games(),
            costs: self.costs().map(CostJson::new).collect(),
            weaknesses: self.kinds(Difference::Worse).map(CostJson::new).collect(),
            strengths: self.kinds(Difference::Better).map(CostJson::new).collect(),
            phases: self
                .phases
                .iter()
                .map(|(&phase, &form)| PhaseJson { phase, form, difference: self.difference(&form) })
                .collect(),
            repertoire: self.repertoire.iter().map(OpeningJson::new).collect(),
            repeated: self.repeated.iter().map(repeated).collect(),
            trend: self.trend.periods.iter().map(PeriodJson::new).collect(),
            trend_change: self.trend.change,
            time: self.time.as_ref(),
            drills: self.drills.iter().map(DrillJson::new).collect(),
        }
        .serialize(serializer)
    }
}

#[derive(Serialize)]
struct CostJson {
    name: String,
    #[serde(flatten)]
    kind: MistakeKind,
    phase: Phase,
    #[serde(flatten)]
    form: Form,
    examples: Vec<MistakeJson>,
}

impl CostJson {
    fn new(cost @ &Cost { kind, phase, form, .. }: &Cost) -> Self {
        let examples = cost.examples.iter().copied().map(MistakeJson::new).collect();
        Self { name: words::name(kind), kind, phase, form, examples }
    }
}

#[derive(Serialize)]
struct PhaseJson {
    phase: Phase,
    #[serde(flatten)]
    form: Form,
    difference: Option<Difference>,
}

#[derive(Serialize)]
struct MistakeJson {
    game: u64,
    ply: usize,
    fen: String,
    r#move: MoveJson,
    cost: f64,
    fault: Option<String>,
    better: Vec<String>,
}

impl MistakeJson {
    fn new(mistake: MistakeInGame) -> Self {
        let (game, played, comparison) = (mistake.game(), mistake.played(), mistake.comparison());
        Self {
            game: mistake.game_number(),
            ply: mistake.ply + 1,
            fen: game.fen(),
            r#move: MoveJson::new(&game, played),
            cost: comparison.loss(),
            fault: comparison.fault.as_ref().map(|fault| english::fault(&game, played, fault)),
            better: uci(&game, &comparison.best.moves),
        }
    }
}

#[derive(Serialize)]
struct RepeatedJson {
    games: Vec<u64>,
    #[serde(flatten)]
    latest: MistakeJson,
}

#[derive(Serialize)]
struct OpeningJson {
    side: String,
    moves: Vec<String>,
    name: &'static str,
    games: usize,
    score: Option<f64>,
    usual_move: Option<u32>,
    first_mistake: Option<FirstMistakeJson>,
}

#[derive(Serialize)]
struct FirstMistakeJson {
    times: usize,
    #[serde(flatten)]
    example: MistakeJson,
}

impl OpeningJson {
    fn new(line @ &RepertoireLine { side, games, score, .. }: &RepertoireLine) -> Self {
        let first_mistake =
            line.first_mistake.map(|(example, times)| FirstMistakeJson { times, example: MistakeJson::new(example) });
        let (name, moves) = (words::opening(line), uci(&Game::new(), &line.moves));
        Self { side: side.to_string(), moves, name, games, score, usual_move: line.usual_move, first_mistake }
    }
}

#[derive(Serialize)]
struct PeriodJson<'a> {
    games: usize,
    from: Option<&'a str>,
    rating: usize,
    score: Option<f64>,
    #[serde(flatten)]
    form: Form,
}

impl<'a> PeriodJson<'a> {
    fn new(period: &'a Period) -> Self {
        let from = period.games[0].player_game.tags.known("Date");
        Self { games: period.games.len(), from, rating: period.rating(), score: period.score(), form: period.form }
    }
}

#[derive(Serialize)]
struct DrillJson {
    #[serde(flatten)]
    mistake: MistakeJson,
    solution: Vec<String>,
    motifs: Vec<&'static str>,
    probability: f64,
    difficulty: u16,
}

impl DrillJson {
    fn new(drill: &Drill) -> Self {
        let solution = uci(&drill.mistake.game(), &drill.solution.moves);
        Self {
            mistake: MistakeJson::new(drill.mistake),
            solution,
            motifs: themes(drill.reasons().motifs()),
            probability: drill.ease,
            difficulty: drill.difficulty,
        }
    }
}
