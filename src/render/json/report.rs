//! The object of `report --json`.

use serde::Serialize;

use super::parts::{MoveJson, themes, uci};
use crate::{
    chess::Game,
    games::{Phase, RatingOrigin},
    rating::Rating,
    render::english::{self, report as words},
    review::report::{Drill, Form, Lapse, Period, RepertoireLine, Report, Slip, TimeTrouble, Weakness},
};

#[derive(Serialize)]
pub(crate) struct ReportJson<'a> {
    player: &'a str,
    games: usize,
    #[serde(flatten)]
    rating: Rating,
    rating_source: RatingOrigin,
    overall: Form,
    too_few_games: bool,
    weaknesses: Vec<WeaknessJson>,
    repertoire: Vec<OpeningJson>,
    repeated: Vec<RepeatedJson>,
    trend: Vec<PeriodJson<'a>>,
    time: Option<&'a TimeTrouble>,
    drills: Vec<DrillJson>,
}

impl<'a> ReportJson<'a> {
    pub(crate) fn new(report: &'a Report) -> Self {
        let repeated = |alike: &Vec<Slip>| RepeatedJson {
            games: alike.iter().map(|slip| slip.game_number()).collect(),
            latest: SlipJson::new(alike[alike.len() - 1]),
        };
        Self {
            player: report.player,
            games: report.games.len(),
            rating: report.rating.rating,
            rating_source: report.rating.origin,
            overall: report.overall,
            too_few_games: report.weaknesses.is_none(),
            weaknesses: report.weaknesses.iter().flatten().map(WeaknessJson::new).collect(),
            repertoire: report.repertoire.iter().map(OpeningJson::new).collect(),
            repeated: report.repeated.iter().map(repeated).collect(),
            trend: report.trend.iter().map(PeriodJson::new).collect(),
            time: report.time.as_ref(),
            drills: report.drills.iter().map(DrillJson::new).collect(),
        }
    }
}

#[derive(Serialize)]
struct WeaknessJson {
    name: String,
    #[serde(flatten)]
    lapse: Lapse,
    phase: Phase,
    #[serde(flatten)]
    form: Form,
    examples: Vec<SlipJson>,
}

impl WeaknessJson {
    fn new(weakness @ &Weakness { lapse, phase, form, .. }: &Weakness) -> Self {
        let examples = weakness.examples.iter().copied().map(SlipJson::new).collect();
        Self { name: words::name(weakness), lapse, phase, form, examples }
    }
}

#[derive(Serialize)]
struct SlipJson {
    game: u64,
    ply: usize,
    fen: String,
    r#move: MoveJson,
    cost: f64,
    fault: Option<String>,
    better: Vec<String>,
}

impl SlipJson {
    fn new(slip: Slip) -> Self {
        let (game, played) = (slip.game(), slip.played().moves[0]);
        Self {
            game: slip.game_number(),
            ply: slip.ply + 1,
            fen: game.fen(),
            r#move: MoveJson::new(&game, played),
            cost: slip.cost(),
            fault: slip.fault().map(|fault| english::fault(&game, played, &fault)),
            better: uci(&game, &slip.best().moves),
        }
    }
}

#[derive(Serialize)]
struct RepeatedJson {
    games: Vec<u64>,
    #[serde(flatten)]
    latest: SlipJson,
}

#[derive(Serialize)]
struct OpeningJson {
    side: String,
    moves: Vec<String>,
    name: &'static str,
    games: usize,
    score: Option<f64>,
}

impl OpeningJson {
    fn new(line @ &RepertoireLine { side, name, games, score, .. }: &RepertoireLine) -> Self {
        Self { side: side.to_string(), moves: uci(&Game::new(), &line.moves), name, games, score }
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
        let from = period.games[0].appearance.tags.known("Date");
        Self { games: period.games.len(), from, rating: period.rating(), score: period.score(), form: period.form }
    }
}

#[derive(Serialize)]
struct DrillJson {
    #[serde(flatten)]
    slip: SlipJson,
    solution: Vec<String>,
    motifs: Vec<&'static str>,
    probability: f64,
}

impl DrillJson {
    fn new(drill: &Drill) -> Self {
        let solution = uci(&drill.slip.game(), &drill.solution.moves);
        Self {
            slip: SlipJson::new(drill.slip),
            solution,
            motifs: themes(drill.reasons().motifs()),
            probability: drill.ease,
        }
    }
}
