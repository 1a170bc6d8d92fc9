//! Reviews as one page. The types here are those of `review.js`.

use askama::Template;
use serde::Serialize;

use super::parts::{Frame, Prompt};
use crate::{
    chess,
    coach::{Comparison, Severity},
    pgn::Outcome,
    render::{BoardView, annotation, english::review as words},
    review::{Review, ReviewedMove},
};

/// Reviews as one web page that loads nothing. It displays as HTML.
#[derive(Default, Template)]
#[template(path = "review.html")]
pub struct ReviewPage {
    games: Vec<Game>,
}

impl ReviewPage {
    /// They make a page of about 50 MB.
    pub const MAX_GAMES: usize = 500;
    const SCRIPT: &str = include_str!("../../../web/review.js");

    pub(crate) fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// False if the page is full.
    pub fn add(&mut self, review: &Review) -> bool {
        let has_room = self.games.len() < Self::MAX_GAMES;
        self.games.extend(has_room.then(|| Game::new(review)));
        has_room
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    white: String,
    black: String,
    details: Vec<String>,
    result: &'static str,
    summary: Vec<String>,
    /// These two are the places of the positions after those moves.
    turning_point: Option<usize>,
    left_book: Option<usize>,
    positions: Vec<Position>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Position {
    board: BoardView,
    evaluation: String,
    /// White's expected share of the point.
    expectation: f64,
    best: Option<String>,
    last_move: Option<Move>,
    comment: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Move {
    number: u32,
    is_white: bool,
    san: String,
    sign: &'static str,
    severity: Option<Severity>,
    remark: String,
    lesson: Option<Retry>,
}

/// What there is to play through and to try again after a mistake.
#[derive(Serialize)]
struct Retry {
    question: Prompt,
    /// The best line, and then those of the other moves that the judge was shown.
    answers: Vec<Line>,
    refutation: Line,
}

#[derive(Serialize)]
struct Line {
    uci: String,
    evaluation: String,
    severity: Option<Severity>,
    frames: Vec<Frame>,
}

impl Game {
    fn new(review: &Review) -> Self {
        let (summary, tags) = (&review.summary, &review.record.tags);
        let tag = |name| tags.known(name).map(String::from);
        let opening = summary.opening.map(|name| format!("{}.", words::opening(name)));
        Self {
            white: tag("White").unwrap_or("White".into()),
            black: tag("Black").unwrap_or("Black".into()),
            details: ["Event", "Site", "Date"].into_iter().filter_map(tag).collect(),
            result: Outcome::spell(tags.outcome),
            summary: opening.into_iter().chain(words::performances(summary)).collect(),
            turning_point: summary.turning_point.map(|ply| ply + 1),
            left_book: summary.left_book.map(|ply| ply + 1),
            positions: (0..review.positions.len()).map(|ply| Position::new(review, ply)).collect(),
        }
    }
}

impl Position {
    fn new(review: &Review, ply: usize) -> Self {
        let (position, tree) = (&review.positions[ply], &review.record.tree);
        let game = review.timeline.at(ply);
        let ending = game.ending().filter(|_| ply == review.moves.len());
        let best = position.best.filter(|_| ending.is_none());
        let score = position.white_score;
        Self {
            board: BoardView::of(&game)
                .with_hint(&position.hint)
                .with_arrow(best)
                .with_last_move(game.moves().last().copied()),
            evaluation: ending.map_or_else(|| annotation::evaluation(score), |ending| ending.to_string()),
            expectation: (1000.0 * score.expectation()).round() / 1000.0,
            best: best.map(|best| game.san(best)),
            last_move: ply.checked_sub(1).map(|earlier| Move::new(review, earlier)),
            comment: ply.checked_sub(1).map_or_else(
                || tree.preface.join(" "),
                |earlier| tree.nodes[earlier].comments().collect::<Vec<_>>().join(" "),
            ),
        }
    }
}

impl Move {
    fn new(review: &Review, ply: usize) -> Self {
        let reviewed = &review.moves[ply];
        let game = review.timeline.at(ply);
        let mistake = reviewed.mistake.as_ref();
        Self {
            number: game.fullmoves().get(),
            is_white: game.turn().is_white(),
            san: game.san(reviewed.played),
            sign: annotation::glyph(reviewed).map_or("", |(_, sign)| sign),
            severity: mistake.map(|mistake| mistake.severity),
            remark: words::remark(review, ply),
            lesson: Retry::new(&game, reviewed),
        }
    }
}

impl Retry {
    fn new(game: &chess::Game, reviewed: &ReviewedMove) -> Option<Self> {
        let comparison = &reviewed.mistake.as_ref().filter(|_| !reviewed.better().is_empty())?.comparison;
        let best = Comparison { played: comparison.best.clone(), ..comparison.clone() };
        let others = reviewed.alternatives.iter().map(|other| Line::new(game, other, 1));
        Some(Self {
            question: Prompt::at(game),
            answers: [Line::new(game, &best, usize::MAX)].into_iter().chain(others).collect(),
            refutation: Line::new(game, comparison, usize::MAX),
        })
    }
}

impl Line {
    /// The first `plies` of the line that was played. A mate draws nearer along it, so its distance is left out.
    fn new(game: &chess::Game, comparison @ Comparison { played, .. }: &Comparison, plies: usize) -> Self {
        let score = game.turn().fold_wb(played.score, -played.score);
        let evaluation = match score.mate_in() {
            Some(_) => format!("{} mates", if score.is_win() { "White" } else { "Black" }),
            None => annotation::evaluation(score),
        };
        let frames = Frame::along(game, &played.moves[..plies.min(played.moves.len())]);
        Self { uci: game.uci(played.moves[0]), evaluation, severity: comparison.severity(), frames }
    }
}
