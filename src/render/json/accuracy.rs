//! The object of `accuracy --json`.

use serde::Serialize;

use crate::corpus::{
    accuracy::Tally,
    agreement::Agreement,
    scorecard::{Comparison, Scorecard},
};

#[derive(Serialize)]
pub(crate) struct AccuracyJson {
    games: u64,
    positions: u64,
    model: ScorecardJson,
    random: ScorecardJson,
    most_mobile: ScorecardJson,
    calibration: Vec<TenthJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<AgreementJson>,
}

impl AccuracyJson {
    pub(crate) fn new(games: u64, comparison: &Comparison, agreement: Option<Agreement>) -> Self {
        Self {
            games,
            positions: comparison.model.overall.positions,
            model: ScorecardJson::new(&comparison.model),
            random: ScorecardJson::new(&comparison.random),
            most_mobile: ScorecardJson::new(&comparison.most_mobile),
            calibration: comparison.model.calibration().map(|(_, tally)| TenthJson::new(tally)).collect(),
            engine: agreement.map(|Agreement { positions, same_piece, same_move, followed_hint }| AgreementJson {
                positions,
                top1: same_piece,
                r#move: same_move,
                followed_hint,
            }),
        }
    }
}

#[derive(Serialize)]
struct ScorecardJson {
    overall: TallyJson,
    after_ply_20: TallyJson,
}

impl ScorecardJson {
    fn new(card: &Scorecard) -> Self {
        Self { overall: TallyJson::new(&card.overall), after_ply_20: TallyJson::new(&card.after_opening) }
    }
}

#[derive(Serialize)]
struct TallyJson {
    positions: u64,
    top1: f64,
    top3: f64,
    r#move: f64,
}

impl TallyJson {
    fn new(tally: &Tally) -> Self {
        Self {
            positions: tally.positions,
            top1: tally.piece_accuracy(),
            top3: tally.top_three_accuracy(),
            r#move: tally.move_accuracy(),
        }
    }
}

#[derive(Serialize)]
struct TenthJson {
    positions: u64,
    confidence: f64,
    top1: f64,
}

impl TenthJson {
    fn new(tally: &Tally) -> Self {
        Self { positions: tally.positions, confidence: tally.confidence(), top1: tally.piece_accuracy() }
    }
}

#[derive(Serialize)]
struct AgreementJson {
    positions: usize,
    top1: f64,
    r#move: f64,
    followed_hint: f64,
}
