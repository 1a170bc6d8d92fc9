//! The object of `accuracy --json`.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    corpus::figures::{Agreement, Comparison, Scorecard, Tally},
    games::Phase,
};

#[derive(Serialize)]
pub(crate) struct AccuracyJson {
    games: u64,
    positions: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    forecast: Option<ScorecardJson>,
    model: ScorecardJson,
    random: ScorecardJson,
    most_mobile: ScorecardJson,
    /// The model's.
    calibration: Vec<TallyJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<AgreementJson>,
}

impl AccuracyJson {
    pub(crate) fn new(games: u64, comparison: &Comparison, agreement: Option<Agreement>) -> Self {
        Self {
            games,
            positions: comparison.model.overall.positions,
            forecast: comparison.forecast.as_ref().map(ScorecardJson::new),
            model: ScorecardJson::new(&comparison.model),
            random: ScorecardJson::new(&comparison.random),
            most_mobile: ScorecardJson::new(&comparison.most_mobile),
            calibration: comparison.model.by_confidence.values().map(TallyJson::new).collect(),
            engine: agreement.map(|agreement| {
                let [top1, r#move, followed_hint] = agreement.shares();
                AgreementJson { positions: agreement.positions, top1, r#move, followed_hint }
            }),
        }
    }
}

#[derive(Serialize)]
struct ScorecardJson {
    overall: TallyJson,
    after_ply_20: TallyJson,
    by_phase: BTreeMap<Phase, TallyJson>,
    by_rating: BTreeMap<u16, TallyJson>,
    calibration: Vec<TallyJson>,
    move_calibration: Vec<TallyJson>,
}

impl ScorecardJson {
    fn new(card: &Scorecard) -> Self {
        Self {
            overall: TallyJson::new(&card.overall),
            after_ply_20: TallyJson::new(&card.after_opening),
            by_phase: card.by_phase.iter().map(|(&phase, tally)| (phase, TallyJson::new(tally))).collect(),
            by_rating: card.by_band.iter().map(|(&lowest, tally)| (lowest, TallyJson::new(tally))).collect(),
            calibration: card.by_confidence.values().map(TallyJson::new).collect(),
            move_calibration: card.by_move_confidence.values().map(TallyJson::new).collect(),
        }
    }
}

#[derive(Serialize)]
struct TallyJson {
    positions: u64,
    top1: f64,
    top3: f64,
    r#move: f64,
    log_loss: f64,
    confidence: f64,
    move_confidence: f64,
}

impl TallyJson {
    fn new(tally: &Tally) -> Self {
        Self {
            positions: tally.positions,
            top1: tally.piece_accuracy(),
            top3: tally.top_three_accuracy(),
            r#move: tally.move_accuracy(),
            log_loss: tally.loss(),
            confidence: tally.confidence(),
            move_confidence: tally.move_confidence(),
        }
    }
}

#[derive(Serialize)]
struct AgreementJson {
    positions: u32,
    top1: f64,
    r#move: f64,
    followed_hint: f64,
}
