//! The object of `prepare --json`.

use serde::Serialize;
use shakmaty::Color;

use super::{
    advice::{LineJson, TrapJson},
    parts::uci,
};
use crate::{
    chess::Game,
    coach::Trap,
    games::RatingOrigin,
    prepare::{Danger, ListedMove, PlayedLine, Preparation, PreparedLine, PreparedSide, Results, WeakSpot},
    rating::Rating,
    render::english::{self, preparation as words},
    search::Line,
};

#[derive(Serialize)]
struct PreparationJson<'a> {
    player: Option<&'a str>,
    #[serde(flatten)]
    rating: Rating,
    rating_source: RatingOrigin,
    sides: Vec<SideJson>,
    lines: Vec<Placed<LineFacts>>,
    tree: Vec<Placed<MoveFacts>>,
    weak_spots: Vec<Placed<SpotFacts>>,
    poor_lines: Vec<Placed<PoorFacts>>,
    dangers: Vec<Placed<DangerFacts>>,
}

#[derive(Serialize)]
struct SideJson {
    r#as: &'static str,
    #[serde(flatten)]
    results: Results,
    leans_on_forecast: bool,
    coverage: f64,
}

/// Some facts of the position after the `moves`, in the games where the user has one colour.
#[derive(Serialize)]
struct Placed<T> {
    r#as: &'static str,
    moves: Vec<String>,
    text: String,
    opening: Option<&'static str>,
    #[serde(flatten)]
    facts: T,
}

#[derive(Serialize)]
struct LineFacts {
    reach: f64,
    risk: i32,
    gain: i32,
    gamble: bool,
    mistake: Option<MistakeJson>,
    best: LineJson,
    usual: Option<UsualJson>,
}

#[derive(Serialize)]
struct UsualJson {
    probability: f64,
    #[serde(flatten)]
    line: LineJson,
}

#[derive(Serialize)]
struct MistakeJson {
    #[serde(flatten)]
    trap: TrapJson,
    punishment: Option<LineJson>,
}

#[derive(Serialize)]
struct MoveFacts {
    #[serde(flatten)]
    results: Results,
    latest: Option<String>,
    probability: Option<f64>,
}

#[derive(Serialize)]
struct SpotFacts {
    games: usize,
    times: usize,
    probability: f64,
    mistake: MistakeJson,
}

#[derive(Serialize)]
struct PoorFacts {
    #[serde(flatten)]
    results: Results,
    expected_score: f64,
}

#[derive(Serialize)]
struct DangerFacts {
    reach: f64,
    mine: Results,
    theirs: Option<Results>,
    fault: Option<String>,
    better: Option<String>,
}

fn name(side: Color) -> &'static str {
    side.fold_wb("white", "black")
}

fn placed<T>(side: Color, game: &Game, facts: T) -> Placed<T> {
    Placed {
        r#as: name(side),
        moves: uci(game, game.moves()),
        text: words::moves(game),
        opening: words::opening(game),
        facts,
    }
}

impl MistakeJson {
    fn new(game: &Game, trap: &Trap) -> Self {
        let played = &trap.comparison.played;
        let answer = Line { moves: played.moves[1..].into(), score: (-played.score).delayed(-1), ..*played };
        let punishment = (!answer.moves.is_empty()).then(|| LineJson::new(&game.after(played.moves[0]), &answer));
        Self { trap: TrapJson::new(game, trap), punishment }
    }
}

impl Serialize for Preparation {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = PreparationJson {
            player: self.player.as_deref(),
            rating: self.rating.rating,
            rating_source: self.rating.origin,
            sides: Vec::new(),
            lines: Vec::new(),
            tree: Vec::new(),
            weak_spots: Vec::new(),
            poor_lines: Vec::new(),
            dangers: Vec::new(),
        };
        self.sides.iter().for_each(|prepared| json.add(prepared));
        json.serialize(serializer)
    }
}

impl PreparationJson<'_> {
    fn add(&mut self, prepared @ &PreparedSide { side, results, coverage, .. }: &PreparedSide) {
        self.sides.push(SideJson {
            r#as: name(side),
            results,
            leans_on_forecast: prepared.leans_on_forecast(),
            coverage,
        });
        for line @ &PreparedLine { ref game, reach, risk, gain, .. } in &prepared.lines {
            let mistake = line.mistake.as_ref().map(|trap| MistakeJson::new(game, trap));
            let best = LineJson::new(game, &line.best);
            let usual = line
                .usual
                .as_ref()
                .map(|(probability, own)| UsualJson { probability: *probability, line: LineJson::new(game, own) });
            self.lines.push(placed(
                side,
                game,
                LineFacts { reach, risk, gain, gamble: line.is_gamble(), mistake, best, usual },
            ));
        }
        for ListedMove { line: line @ PlayedLine { branch, .. }, chance } in &prepared.tree {
            let latest = branch.latest.map(|date| date.to_string());
            self.tree.push(placed(
                side,
                &line.after(),
                MoveFacts { results: branch.results, latest, probability: *chance },
            ));
        }
        for &WeakSpot { ref game, games, times, chance, ref mistake } in &prepared.weak_spots {
            let mistake = MistakeJson::new(game, mistake);
            self.weak_spots.push(placed(side, game, SpotFacts { games, times, probability: chance, mistake }));
        }
        for line @ PlayedLine { branch, .. } in &prepared.poor_lines {
            let expected_score = branch.results.expected_score(results);
            self.poor_lines.push(placed(side, &line.after(), PoorFacts { results: branch.results, expected_score }));
        }
        for Danger { line, reach, strength, mistake } in prepared.dangers.iter().flatten() {
            let fault = mistake.as_ref().map(|found| english::objection(&line.before, found));
            let better = mistake.as_ref().map(|found| line.before.uci(found.best.moves[0]));
            let facts = DangerFacts { reach: *reach, mine: line.branch.results, theirs: *strength, fault, better };
            self.dangers.push(placed(side, &line.after(), facts));
        }
    }
}
