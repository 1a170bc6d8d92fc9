//! A game with as much as is known of its mistakes.

use serde::Serialize;
use shakmaty::Color;

use super::{
    position::{BothSides, Evaluation, Frame, GameView, MoveView, Side, Touch},
    verdict::Lesson,
};
use crate::{
    chess::Game,
    coach::Severity,
    eval::Score,
    games::game_id,
    pgn::{Outcome, Tags},
    render::{annotation, english},
    review::{OpeningName, Performance, Review, report::AnalysedGame},
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReviewView {
    id: String,
    game: GameView,
    names: BothSides<String>,
    ratings: BothSides<Option<u16>>,
    details: Vec<String>,
    result: &'static str,
    opening: Option<String>,
    /// The reader's, if that is known.
    side: Option<Side>,
    /// The start, and the position after each move.
    positions: Vec<ReviewedFrame>,
    /// How many moves the judge has yet to see.
    pending: usize,
    performances: Option<BothSides<Performance>>,
    /// The place of the position after that move.
    turning_point: Option<usize>,
}

/// A position, and what is said of the move that led to it.
#[derive(Serialize)]
struct ReviewedFrame {
    #[serde(flatten)]
    frame: Frame,
    #[serde(flatten)]
    notes: Notes,
}

#[derive(Default, Serialize)]
struct Notes {
    evaluation: Option<Evaluation>,
    touches: Vec<Touch>,
    best: Option<MoveView>,
    /// The game's own.
    comment: String,
    /// The mover's seconds.
    clock: Option<f64>,
    sign: &'static str,
    severity: Option<Severity>,
    remark: String,
    lesson: Option<Box<Lesson>>,
}

impl ReviewView {
    /// The `sketch` has White's scores for the positions that the `review` has not reached.
    pub(crate) fn new(review @ Review { record, summary, .. }: &Review, sketch: &[Score], side: Option<Color>) -> Self {
        let mut view = Self::unjudged(&record.game, &record.tags, side);
        for (ply, ReviewedFrame { notes, .. }) in view.positions.iter_mut().enumerate() {
            notes.evaluation = sketch.get(ply).copied().map(Evaluation::new);
            notes.add_position(review, ply);
            match ply.checked_sub(1) {
                Some(earlier) => notes.add_move(review, earlier),
                None => notes.comment = record.tree.preface.join(" "),
            }
        }
        Self {
            pending: view.positions.len() - review.positions.len(),
            performances: review.is_done().then(|| BothSides::new(|side| review.performance(side))),
            turning_point: summary.turning_point.map(|ply| ply + 1),
            ..view
        }
    }

    /// A game of a report, in which only the player's graver mistakes are known.
    pub(super) fn of_analysed(analysed: &AnalysedGame) -> Self {
        let own = analysed.player_game;
        let mut view = Self::unjudged(&own.game, &own.tags, Some(own.side));
        for mistake in analysed.mistakes() {
            let (game, comparison) = (mistake.game(), mistake.comparison());
            view.positions[mistake.ply + 1].notes = Notes {
                sign: comparison.severity().map_or("", |severity| annotation::glyph_of(severity).1),
                severity: comparison.severity(),
                remark: english::verdict::on_move(&game, &comparison),
                lesson: Some(Lesson::new(&game, &comparison, &[]).into()),
                ..Notes::default()
            };
        }
        view
    }

    fn unjudged(game: &Game, tags: &Tags, side: Option<Color>) -> Self {
        let name = |side| tags.known(english::side(side)).unwrap_or(english::side(side)).to_owned();
        Self {
            id: game_id(game, tags),
            game: GameView::of(game),
            names: BothSides::new(name),
            ratings: BothSides::new(|side| *tags.elos.get(side)),
            details: ["Event", "Site", "Date"]
                .into_iter()
                .filter_map(|tag| tags.known(tag))
                .map(String::from)
                .collect(),
            result: Outcome::spell(tags.outcome),
            opening: OpeningName::along(game, game.moves()).map(|(name, _)| english::review::opening(name)),
            side: side.map(Side::from),
            positions: Frame::all(game)
                .into_iter()
                .map(|frame| ReviewedFrame { frame, notes: Notes::default() })
                .collect(),
            pending: 0,
            performances: None,
            turning_point: None,
        }
    }
}

impl Notes {
    fn add_position(&mut self, review: &Review, ply: usize) {
        let Some(position) = review.positions.get(ply) else { return };
        let game = review.timeline.at(ply);
        self.evaluation = Some(Evaluation::new(position.white_score));
        if game.ending().is_none() || ply < review.record.game.moves().len() {
            self.touches = Touch::all(&position.hint);
            self.best = position.best.map(|best| MoveView::new(&game, best));
        }
    }

    fn add_move(&mut self, review: &Review, ply: usize) {
        let node = &review.record.tree.nodes[ply];
        (self.comment, self.clock) = (node.prose(), node.times().left);
        let Some(reviewed) = review.moves.get(ply) else { return };
        self.sign = annotation::glyph(reviewed).map_or("", |(_, sign)| sign);
        self.severity = reviewed.mistake.as_ref().map(|mistake| mistake.severity);
        self.remark = english::review::remark(review, ply);
        let mistake = reviewed.mistake.as_ref().filter(|_| !reviewed.better().is_empty());
        self.lesson = mistake
            .map(|mistake| Lesson::new(&review.timeline.at(ply), &mistake.comparison, &reviewed.alternatives).into());
    }
}
