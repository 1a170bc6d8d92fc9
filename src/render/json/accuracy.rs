//! The object of `accuracy --json`.

use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::accuracy::{Agreement, Scorecards, Tally};

#[derive(Serialize)]
pub(crate) struct AccuracyJson<'a> {
    games: u64,
    positions: u64,
    #[serde(flatten)]
    cards: &'a Scorecards,
    /// The model's.
    calibration: Vec<&'a Tally>,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<AgreementJson>,
}

impl<'a> AccuracyJson<'a> {
    pub(crate) fn new(games: u64, cards: &'a Scorecards, agreement: Option<Agreement>) -> Self {
        let engine = agreement.map(|agreement| {
            let [top1, r#move, followed_hint] = agreement.shares();
            AgreementJson { positions: agreement.positions, top1, r#move, followed_hint }
        });
        let calibration = cards.model.by_confidence.values().collect();
        Self { games, positions: cards.model.overall.positions, cards, calibration, engine }
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("positions", &self.positions)?;
        fields.serialize_entry("top1", &self.piece_accuracy())?;
        fields.serialize_entry("top3", &self.top_three_accuracy())?;
        fields.serialize_entry("move", &self.move_accuracy())?;
        fields.serialize_entry("log_loss", &self.loss())?;
        fields.serialize_entry("confidence", &self.confidence())?;
        fields.serialize_entry("move_confidence", &self.move_confidence())?;
        fields.end()
    }
}

#[derive(Serialize)]
struct AgreementJson {
    positions: u32,
    top1: f64,
    r#move: f64,
    followed_hint: f64,
}
