//! A plan of study, with its drills.

use serde::Serialize;

use super::{
    position::{Frame, GameView, MoveView, PositionView, Side},
    verdict::Verdict,
};
use crate::{
    chess::{Game, Move},
    motif::Phase,
    render::english::report as words,
    review::report::{Cost, Difference, Drill, Form, MistakeInGame, Period, RepertoireLine, Report, TimeTrouble},
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StudyView {
    player: String,
    games: usize,
    overall: String,
    form: Form,
    differences: Vec<(Difference, String)>,
    /// What there is to say beside those.
    the_rest: String,
    /// Each kind of mistake by its name, the costliest first.
    costs: Vec<(String, Form)>,
    lessons: Vec<CostView>,
    repertoire: Vec<OpeningView>,
    repeated: Vec<Example>,
    trend_title: String,
    trend: Vec<PeriodView>,
    change: &'static str,
    clock: Option<ClockView>,
    drills: Vec<DrillView>,
}

#[derive(Serialize)]
struct CostView {
    name: String,
    phase: Phase,
    difference: Option<Difference>,
    remedy: &'static str,
    form: Form,
    examples: Vec<Example>,
}

#[derive(Serialize)]
struct Example {
    game: String,
    /// The place of the position after the mistake.
    ply: usize,
    occasion: String,
    verdict: String,
    /// In how many games it was made.
    times: usize,
    before: Frame,
    played: MoveView,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OpeningView {
    side: Side,
    name: &'static str,
    /// It is all the rest.
    is_other: bool,
    moves: String,
    games: usize,
    score: Option<f64>,
    /// The latest.
    game: String,
    /// The move by which half the games have had a mistake.
    usual_move: Option<u32>,
    first_mistake: Option<Example>,
}

#[derive(Serialize)]
struct PeriodView {
    from: Option<String>,
    games: usize,
    rating: usize,
    score: Option<f64>,
    form: Form,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ClockView {
    text: String,
    short_of_time: Form,
    otherwise: Form,
}

#[derive(Serialize)]
struct DrillView {
    id: String,
    game: String,
    ply: usize,
    occasion: String,
    ease: String,
    answer: String,
    /// The game up to the drill.
    start: GameView,
    /// The position at each of the player's turns.
    turns: Vec<PositionView>,
    /// So many of the line's moves have to be found, the replies included.
    plies: usize,
    /// The solution, and best play after it.
    line: Vec<Frame>,
    played: Verdict,
}

impl StudyView {
    pub(crate) fn new(report: &Report, drills: &[Drill]) -> Self {
        let repeated =
            |alike: &Vec<MistakeInGame>| Example { times: alike.len(), ..Example::new(alike[alike.len() - 1]) };
        Self {
            player: report.player.into(),
            games: report.games.len(),
            overall: words::overall(report),
            form: report.overall,
            differences: words::differences(report),
            the_rest: words::the_rest(report),
            costs: report.costs().map(|cost| (words::name(cost.kind), cost.form)).collect(),
            lessons: words::main_costs(report).map(|cost| CostView::new(report, cost)).collect(),
            repertoire: report.repertoire.iter().map(OpeningView::new).collect(),
            repeated: report.repeated.iter().map(repeated).collect(),
            trend_title: words::trend_title(report),
            trend: report.trend.periods.iter().map(PeriodView::new).collect(),
            change: words::change(&report.trend),
            clock: report.time.as_ref().map(ClockView::new),
            drills: drills.iter().map(DrillView::new).collect(),
        }
    }

    /// Whether anything in it leads to the game with this id.
    pub(super) fn leads_to(&self, id: &str) -> bool {
        let firsts = self.repertoire.iter().filter_map(|opening| opening.first_mistake.as_ref());
        let mut examples = self.lessons.iter().flat_map(|lesson| &lesson.examples).chain(&self.repeated).chain(firsts);
        examples.any(|example| example.game == id)
            || self.repertoire.iter().any(|opening| opening.game == id)
            || self.drills.iter().any(|drill| drill.game == id)
    }
}

impl CostView {
    fn new(report: &Report, cost @ &Cost { kind, phase, form, .. }: &Cost) -> Self {
        let (difference, examples) =
            (report.difference(&form), cost.examples.iter().copied().map(Example::new).collect());
        Self { name: words::name(kind), phase, difference, remedy: words::remedy(kind), form, examples }
    }
}

impl Example {
    fn new(mistake: MistakeInGame) -> Self {
        let game = mistake.game();
        Self {
            game: mistake.analysed.player_game.id(),
            ply: mistake.ply + 1,
            occasion: words::occasion(mistake),
            verdict: words::verdict(mistake),
            times: 1,
            before: Frame::of(&game),
            played: MoveView::new(&game, mistake.played()),
        }
    }
}

impl OpeningView {
    fn new(line: &RepertoireLine) -> Self {
        let RepertoireLine { side, games, score, .. } = line;
        Self {
            side: (*side).into(),
            name: words::opening(line),
            is_other: line.name.is_none(),
            usual_move: line.usual_move,
            first_mistake: line.first_mistake.map(|(example, times)| Example { times, ..Example::new(example) }),
            moves: Game::new().numbered(&line.moves),
            games: *games,
            score: *score,
            game: line.latest_game.clone(),
        }
    }
}

impl PeriodView {
    fn new(period: &Period) -> Self {
        let from = period.games[0].player_game.tags.known("Date").map(String::from);
        Self { from, games: period.games.len(), rating: period.rating(), score: period.score(), form: period.form }
    }
}

impl ClockView {
    fn new(time: &TimeTrouble) -> Self {
        Self { text: words::time_trouble(time), short_of_time: time.short_of_time, otherwise: time.otherwise }
    }
}

impl DrillView {
    fn new(drill @ Drill { mistake, solution, .. }: &Drill) -> Self {
        let (start, mut game) = (mistake.game(), mistake.game());
        let turn = |exchange: &[Move]| {
            let position = PositionView::of(&game);
            for &mv in exchange {
                game.push(mv);
            }
            position
        };
        Self {
            id: drill.id(),
            game: mistake.analysed.player_game.id(),
            ply: mistake.ply + 1,
            occasion: words::occasion(*mistake),
            ease: words::ease(drill),
            answer: words::answer(drill),
            start: GameView::of(&start),
            turns: solution.moves.chunks(2).map(turn).collect(),
            plies: solution.moves.len(),
            line: Frame::along(&start, &drill.whole_line().moves),
            played: Verdict::new(&start, &mistake.comparison()),
        }
    }
}
