//! Reviews as one page. The types here are those of `review.js`.

use askama::Template;
use serde::Serialize;

use crate::{
    pgn::{Outcome, Tags, Variation},
    render::{BoardView, annotation, english},
    review::{Review, Severity},
};

#[derive(Default, Template)]
#[template(path = "review.html")]
pub(crate) struct ReviewPage {
    games: Vec<Game>,
}

impl ReviewPage {
    /// They make a page of about 30 MB.
    pub(crate) const MAX_GAMES: usize = 500;
    const STYLE: &str = include_str!("assets/review.css");
    const SCRIPT: &str = include_str!("assets/review.js");
    const PIECES: &str = include_str!("assets/pieces.svg");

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
struct Game {
    white: String,
    black: String,
    details: Vec<String>,
    result: &'static str,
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
    severity: Option<Severity>,
    remark: String,
}

impl Game {
    fn new(review: &Review, tags: &Tags, tree: &Variation) -> Self {
        let tag = |wanted: &str| {
            let (_, value) = tags.written.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
            let known = if value.ends_with('?') { value.trim_end_matches(['?', '.']) } else { value };
            (!known.is_empty()).then(|| known.to_owned())
        };
        Self {
            white: tag("White").unwrap_or("White".into()),
            black: tag("Black").unwrap_or("Black".into()),
            details: ["Event", "Site", "Date"].into_iter().filter_map(tag).collect(),
            result: Outcome::spell(tags.outcome),
            positions: (0..review.positions.len()).map(|ply| Position::new(review, tree, ply)).collect(),
        }
    }
}

impl Position {
    fn new(review: &Review, tree: &Variation, ply: usize) -> Self {
        let position = &review.positions[ply];
        let game = review.timeline.at(ply);
        let best = position.best.first().copied();
        let score = position.white_score;
        Self {
            board: BoardView::of(&game)
                .with_hint(&position.hint)
                .with_arrow(best)
                .with_last_move(game.moves().last().copied()),
            evaluation: game.ending().map_or_else(|| annotation::evaluation(score), |ending| ending.to_string()),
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
        let severity = reviewed.mistake.as_ref().map(|mistake| mistake.severity);
        Self {
            number: game.fullmoves().get(),
            is_white: game.turn().is_white(),
            san: game.san(reviewed.played) + severity.map_or("", |severity| annotation::glyph(severity).1),
            severity,
            remark: english::remark(&game, reviewed),
        }
    }
}
