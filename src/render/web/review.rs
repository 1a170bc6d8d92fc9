//! Reviews as one page. The types here are those of `review.js`.

use askama::Template;
use serde::Serialize;

use super::parts::{Frame, Question};
use crate::{
    chess,
    eval::Score,
    pgn::{Outcome, Tags, Variation},
    render::{BoardView, annotation, english::review as words},
    review::{Mistake, Review, Severity, Summary},
};

#[derive(Default, Template)]
#[template(path = "review.html")]
pub(crate) struct ReviewPage {
    games: Vec<Game>,
}

impl ReviewPage {
    /// They make a page of about 50 MB.
    pub(crate) const MAX_GAMES: usize = 500;
    const SCRIPT: &str = include_str!("assets/review.js");

    pub(crate) fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// False if the page is full.
    pub(crate) fn add(&mut self, review: &Review, tags: &Tags, tree: &Variation) -> bool {
        let has_room = self.games.len() < Self::MAX_GAMES;
        self.games.extend(has_room.then(|| Game::new(review, tags, tree)));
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
    lesson: Option<Lesson>,
}

/// What there is to play through and to try again after a mistake.
#[derive(Serialize)]
struct Lesson {
    question: Question,
    /// The better line, and then those that are about as good.
    answers: Vec<Line>,
    refutation: Line,
}

#[derive(Serialize)]
struct Line {
    uci: String,
    evaluation: String,
    frames: Vec<Frame>,
}

impl Game {
    fn new(review: &Review, tags: &Tags, tree: &Variation) -> Self {
        let summary = Summary::of(review);
        let tag = |name| tags.known(name).map(String::from);
        let opening = summary.opening.map(|name| format!("{}.", words::opening(name)));
        Self {
            white: tag("White").unwrap_or("White".into()),
            black: tag("Black").unwrap_or("Black".into()),
            details: ["Event", "Site", "Date"].into_iter().filter_map(tag).collect(),
            result: Outcome::spell(tags.outcome),
            summary: opening.into_iter().chain(words::performances(&summary)).collect(),
            turning_point: summary.turning_point.map(|ply| ply + 1),
            left_book: summary.left_book.map(|ply| ply + 1),
            positions: (0..review.positions.len()).map(|ply| Position::new(review, &summary, tree, ply)).collect(),
        }
    }
}

impl Position {
    fn new(review: &Review, summary: &Summary, tree: &Variation, ply: usize) -> Self {
        let position = &review.positions[ply];
        let game = review.timeline.at(ply);
        let ending = game.ending().filter(|_| ply == review.moves.len());
        let best = position.best.first().copied().filter(|_| ending.is_none());
        let score = position.white_score;
        Self {
            board: BoardView::of(&game)
                .with_hint(&position.hint)
                .with_arrow(best)
                .with_last_move(game.moves().last().copied()),
            evaluation: ending.map_or_else(|| annotation::evaluation(score), |ending| ending.to_string()),
            expectation: (1000.0 * score.expectation()).round() / 1000.0,
            best: best.map(|best| game.san(best)),
            last_move: ply.checked_sub(1).map(|earlier| Move::new(review, summary, earlier)),
            comment: ply.checked_sub(1).map_or_else(
                || tree.preface.join(" "),
                |earlier| tree.nodes[earlier].comments().collect::<Vec<_>>().join(" "),
            ),
        }
    }
}

impl Move {
    fn new(review: &Review, summary: &Summary, ply: usize) -> Self {
        let reviewed = &review.moves[ply];
        let game = review.timeline.at(ply);
        let mistake = reviewed.mistake.as_ref();
        Self {
            number: game.fullmoves().get(),
            is_white: game.turn().is_white(),
            san: game.san(reviewed.played),
            sign: annotation::glyph(reviewed).map_or("", |(_, sign)| sign),
            severity: mistake.map(|mistake| mistake.severity),
            remark: words::remark(review, summary, ply),
            lesson: mistake
                .filter(|mistake| !mistake.better.is_empty())
                .map(|mistake| Lesson::new(review, mistake, ply)),
        }
    }
}

impl Lesson {
    fn new(review: &Review, mistake: &Mistake, ply: usize) -> Self {
        let game = review.timeline.at(ply);
        let (before, after) = (&review.positions[ply], &review.positions[ply + 1]);
        let alternatives = mistake.alternatives.iter().map(|line| Line::new(&game, &line.moves[..1], line.score));
        let played = [&[review.moves[ply].played], &after.best[..]].concat();
        Self {
            question: Question::at(&game),
            answers: [Line::new(&game, &mistake.better, before.score)].into_iter().chain(alternatives).collect(),
            refutation: Line::new(&game, &played, -after.score),
        }
    }
}

impl Line {
    /// `score` is for the side to move. A mate draws nearer along the line, so its distance is left out.
    fn new(game: &chess::Game, moves: &[chess::Move], score: Score) -> Self {
        let score = game.turn().fold_wb(score, -score);
        let evaluation = match score.mate_in() {
            Some(_) => format!("{} mates", if score.is_win() { "White" } else { "Black" }),
            None => annotation::evaluation(score),
        };
        Self { uci: game.uci(moves[0]), evaluation, frames: Frame::along(game, moves) }
    }
}
