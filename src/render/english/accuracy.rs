//! Accuracy figures as tables.

use std::collections::BTreeMap;

use crate::{
    accuracy::{Agreement, BAND, Scorecard, Scorecards, Tally},
    motif::OPENING_PLIES,
};

fn percent(share: f64) -> String {
    if share.is_nan() { format!("{:>9}", "-") } else { format!("{:>8.1}%", 100.0 * share) }
}

fn figures(tally: &Tally) -> String {
    [tally.piece_accuracy(), tally.top_three_accuracy(), tally.move_accuracy()].map(percent).concat()
}

pub(crate) fn table(Scorecards { forecast, model, random, most_mobile }: &Scorecards) -> String {
    let all = format!("all {} positions", model.overall.positions);
    let later = format!("{} after ply {OPENING_PLIES}", model.after_ply_20.positions);
    let columns = format!("{:>9}{:>9}{:>9}", "top-1", "top-3", "move");
    let mut lines = vec![format!("{:12}{all:>27}   {later:>27}", ""), format!("{:12}{columns}   {columns}", "")];
    let rows = [("model", model), ("random", random), ("most mobile", most_mobile)];
    for (name, card) in forecast.iter().map(|card| ("forecast", card)).chain(rows) {
        lines.push(format!("{name:12}{}   {}", figures(&card.overall), figures(&card.after_ply_20)));
    }
    lines.join("\n")
}

/// By phase, and by the mover's rating.
pub(crate) fn breakdown(name: &str, card: &Scorecard) -> String {
    let phases = card.by_phase.iter().map(|(phase, tally)| (phase.to_string(), tally));
    let bands =
        card.by_rating.iter().map(|(lowest, tally)| (format!("{lowest}-{}", lowest.saturating_add(BAND - 1)), tally));
    let mut lines =
        vec![format!("{name:12}{:>9}{:>9}{:>9}{:>9}{:>10}", "positions", "top-1", "top-3", "move", "log loss")];
    for (name, tally) in [("all".into(), &card.overall)].into_iter().chain(phases).chain(bands) {
        lines.push(format!("{name:12}{:>9}{}{:>10.4}", tally.positions, figures(tally), tally.loss()));
    }
    lines.join("\n")
}

/// For the first piece, and then for the first move.
pub(crate) fn calibration(card: &Scorecard) -> String {
    let table = |what: &str, tenths: &BTreeMap<u32, Tally>, says_and_right: fn(&Tally) -> [f64; 2]| {
        let line = |(low, tally): (&u32, &Tally)| {
            format!("\n{low:>5}-{:<3}%{:>11}{}", low + 10, tally.positions, says_and_right(tally).map(percent).concat())
        };
        tenths
            .iter()
            .map(line)
            .fold(format!("confidence  positions     says    right   (the first {what})"), |table, line| table + &line)
    };
    let pieces = table("piece", &card.by_confidence, |tally| [tally.confidence(), tally.piece_accuracy()]);
    let moves = table("move", &card.by_move_confidence, |tally| [tally.move_confidence(), tally.move_accuracy()]);
    format!("{pieces}\n\n{moves}")
}

pub(crate) fn agreement(agreement: Agreement) -> String {
    let [piece, played, hinted] = agreement.shares().map(|share| 100.0 * share);
    let positions = agreement.positions;
    format!(
        "engine, on {positions} positions: {piece:.1}% of pieces, {played:.1}% of moves; it moved the hinted piece in {hinted:.1}%"
    )
}
