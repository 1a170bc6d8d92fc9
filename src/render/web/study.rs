//! A plan of study, with its drills.

use serde::Serialize;

use super::{
    position::{Frame, GameView, MoveView, PositionView, Side},
    verdict::Verdict,
};
use crate::{
    chess::{Game, Move},
    render::english::report as words,
    review::report::{Drill, Form, MistakeInGame, Period, RepertoireLine, Report, TimeTrouble, Weakness},
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StudyView {
    player: String,
    games: usize,
    overall: String,
    form: Form,
    weaknesses: Vec<WeaknessView>,
    /// Why there is none.
    no_weakness: Option<String>,
    repertoire: Vec<OpeningView>,
    repeated: Vec<Example>,
    trend_title: String,
    trend: Vec<PeriodView>,
    clock: Option<ClockView>,
    drills: Vec<DrillView>,
}

#[derive(Serialize)]
struct WeaknessView {
    name: String,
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
struct OpeningView {
    side: Side,
    name: &'static str,
    moves: String,
    games: usize,
    score: Option<f64>,
    /// The latest.
    game: String,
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
            weaknesses: report.weaknesses.iter().flatten().map(WeaknessView::new).collect(),
            no_weakness: words::lack_of_weaknesses(report),
            repertoire: report.repertoire.iter().map(OpeningView::new).collect(),
            repeated: report.repeated.iter().map(repeated).collect(),
            trend_title: words::trend_title(report),
            trend: report.trend.iter().map(PeriodView::new).collect(),
            clock: report.time.as_ref().map(ClockView::new),
            drills: drills.iter().map(DrillView::new).collect(),
        }
    }

    /// Whether anything in it leads to the game with this id.
    pub(super) fn leads_to(&self, id: &str) -> bool {
        let mut examples = self.weaknesses.iter().flat_map(|weakness| &weakness.examples).chain(&self.repeated);
        examples.any(|example| example.game == id)
            || self.repertoire.iter().any(|opening| opening.game == id)
            || self.drills.iter().any(|drill| drill.game == id)
    }
}

impl WeaknessView {
    fn new(weakness: &Weakness) -> Self {
        let examples = weakness.examples.iter().copied().map(Example::new).collect();
        Self { name: words::name(weakness), remedy: words::remedy(weakness.kind), form: weakness.form, examples }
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
        let RepertoireLine { side, name, games, score, .. } = *line;
        Self {
            side: side.into(),
            name,
            moves: Game::new().numbered(&line.moves),
            games,
            score,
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
