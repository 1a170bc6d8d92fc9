//! A report as one page. The types here are those of `report.js`.

use askama::Template;
use serde::Serialize;

use super::parts::{Frame, Prompt};
use crate::{
    render::english::report::{self as words, Table},
    review::report::{self, MistakeInGame, Report},
};

#[derive(Serialize, Template)]
#[template(path = "report.html")]
pub(crate) struct ReportPage {
    title: String,
    sections: Vec<Section>,
    drills: Vec<Drill>,
}

impl ReportPage {
    const SCRIPT: &str = include_str!("../../../web/report.js");

    pub(crate) fn new(report: &Report) -> Self {
        let section =
            |words::Section { title, blocks }| Section { title, blocks: blocks.into_iter().map(Block::new).collect() };
        Self {
            title: words::title(report),
            sections: words::outline(report).into_iter().map(section).collect(),
            drills: report.drills.iter().map(Drill::new).collect(),
        }
    }
}

#[derive(Serialize)]
struct Section {
    title: String,
    blocks: Vec<Block>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Block {
    Text(String),
    Table(Table),
    Example(Example),
}

impl Block {
    fn new(block: words::Block) -> Self {
        match block {
            words::Block::Text(text) => Self::Text(text),
            words::Block::Table(table) => Self::Table(table),
            words::Block::Example(text, mistake) => Self::Example(Example::new(text, mistake)),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Example {
    text: String,
    is_white: bool,
    played: Vec<Frame>,
    better: Vec<Frame>,
}

impl Example {
    fn new(text: String, mistake: MistakeInGame) -> Self {
        let (game, comparison) = (mistake.game(), mistake.comparison());
        let [played, better] = [comparison.played, comparison.best].map(|line| Frame::along(&game, &line.moves));
        Self { text, is_white: game.turn().is_white(), played, better }
    }
}

#[derive(Serialize)]
struct Drill {
    /// The same in every report, so that progress outlasts a new one.
    id: String,
    task: String,
    answer: String,
    /// Each of the player's turns, with the move that is wanted.
    steps: Vec<(Prompt, String)>,
    solution: Vec<Frame>,
}

impl Drill {
    fn new(drill: &report::Drill) -> Self {
        let (start, moves) = (drill.mistake.game(), &drill.solution.moves);
        let mut game = start.clone();
        let step = |exchange: &[_]| {
            let step = (Prompt::at(&game), game.uci(exchange[0]));
            for &mv in exchange {
                game.push(mv);
            }
            step
        };
        Self {
            id: format!("{:x}", start.position().key().0),
            task: words::task(drill),
            answer: words::answer(drill),
            steps: moves.chunks(2).map(step).collect(),
            solution: Frame::along(&start, moves),
        }
    }
}
