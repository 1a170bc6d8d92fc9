//! The objects of `review --json`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::parts::{MoveJson, ScoreJson, themes, uci};
use crate::{
    pgn::Tags,
    render::english,
    review::{Odds, Performance, Review, Severity, Summary},
};

#[derive(Serialize)]
pub(crate) struct ReviewJson {
    tags: BTreeMap<String, String>,
    opening: Option<&'static str>,
    eco: Option<&'static str>,
    /// Plies are counted from 1.
    left_book: Option<usize>,
    turning_point: Option<usize>,
    white: Performance,
    black: Performance,
    moves: Vec<ReviewedMoveJson>,
}

#[derive(Serialize)]
struct ReviewedMoveJson {
    ply: usize,
    r#move: MoveJson,
    score: ScoreJson,
    severity: Option<Severity>,
    fault: Option<String>,
    motifs: Vec<&'static str>,
    refutation: Vec<String>,
    better: Vec<String>,
    missed: bool,
    praised: bool,
    odds: Option<Odds>,
    remark: String,
}

impl ReviewJson {
    pub(crate) fn new(review: &Review, tags: &Tags) -> Self {
        let summary = Summary::of(review);
        let moves: Vec<_> = (0..review.moves.len()).map(|ply| ReviewedMoveJson::new(review, &summary, ply)).collect();
        Self {
            tags: tags.written.iter().cloned().collect(),
            opening: summary.opening.map(|opening| opening.name),
            eco: summary.opening.map(|opening| opening.eco),
            left_book: summary.left_book.map(|ply| ply + 1),
            turning_point: summary.turning_point.map(|ply| ply + 1),
            white: summary.sides.white,
            black: summary.sides.black,
            moves,
        }
    }
}

impl ReviewedMoveJson {
    fn new(review: &Review, summary: &Summary, ply: usize) -> Self {
        let (game, reviewed) = (review.timeline.at(ply), &review.moves[ply]);
        let (mistake, praise) = (reviewed.mistake.as_ref(), reviewed.praise.as_ref());
        let fault = mistake.and_then(|mistake| mistake.fault.as_ref());
        let faulty = fault.iter().flat_map(|fault| fault.motifs.iter().copied());
        Self {
            ply: ply + 1,
            r#move: MoveJson::new(&game, reviewed.played),
            score: ScoreJson::new((-review.positions[ply + 1].score).delayed(1)),
            severity: mistake.map(|mistake| mistake.severity),
            fault: fault.map(|fault| english::fault(&game, reviewed.played, fault)),
            motifs: themes(faulty.chain(praise.iter().flat_map(|praise| praise.merits.motifs()))),
            refutation: fault.map_or(Vec::new(), |fault| uci(&game, &fault.refutation)),
            better: mistake.map_or(Vec::new(), |mistake| uci(&game, &mistake.better)),
            missed: fault.is_some_and(|fault| fault.cause.is_missed_chance()),
            praised: praise.is_some(),
            odds: mistake.and_then(|mistake| mistake.odds).or(praise.map(|praise| praise.odds)),
            remark: english::review::remark(review, summary, ply),
        }
    }
}
