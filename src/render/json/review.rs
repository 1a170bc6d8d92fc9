//! The objects of `review --json`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::parts::{MoveJson, ScoreJson, themes, uci};
use crate::{
    coach::{Mistake, Severity},
    render::english,
    review::{Odds, Performance, Review},
};

#[derive(Serialize)]
struct ReviewJson {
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

impl Serialize for Review {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let summary = &self.summary;
        ReviewJson {
            tags: self.record.tags.written.iter().cloned().collect(),
            opening: summary.opening.map(|opening| opening.name),
            eco: summary.opening.map(|opening| opening.eco),
            left_book: summary.left_book.map(|ply| ply + 1),
            turning_point: summary.turning_point.map(|ply| ply + 1),
            white: summary.sides.white,
            black: summary.sides.black,
            moves: (0..self.moves.len()).map(|ply| ReviewedMoveJson::new(self, ply)).collect(),
        }
        .serialize(serializer)
    }
}

impl ReviewedMoveJson {
    fn new(review: &Review, ply: usize) -> Self {
        let (game, reviewed) = (review.timeline.at(ply), &review.moves[ply]);
        let mistake = reviewed.mistake.as_ref();
        let fault = mistake.and_then(Mistake::fault);
        let faulty = fault.iter().flat_map(|fault| fault.motifs.iter().copied());
        Self {
            ply: ply + 1,
            r#move: MoveJson::new(&game, reviewed.played),
            score: ScoreJson::new((-review.positions[ply + 1].score).delayed(1)),
            severity: mistake.map(|mistake| mistake.severity),
            fault: fault.map(|fault| english::fault(&game, reviewed.played, fault)),
            motifs: themes(faulty.chain(reviewed.merits.motifs().filter(|_| reviewed.is_praised))),
            refutation: fault.map_or(Vec::new(), |fault| uci(&game, &fault.refutation)),
            better: uci(&game, reviewed.better()),
            missed: fault.is_some_and(|fault| fault.kind.is_missed_chance()),
            praised: reviewed.is_praised,
            odds: reviewed.odds,
            remark: english::review::remark(review, ply),
        }
    }
}
