//! Accuracy figures as tables.

use crate::corpus::{
    accuracy::{OPENING_PLIES, Tally},
    agreement::Agreement,
    scorecard::{Comparison, Scorecard},
};

pub(crate) fn table(Comparison { model, random, most_mobile }: &Comparison) -> String {
    let percent = |share: f64| if share.is_nan() { format!("{:>9}", "-") } else { format!("{:>8.1}%", 100.0 * share) };
    let figures = |tally: &Tally| {
        [tally.piece_accuracy(), tally.top_three_accuracy(), tally.move_accuracy()].map(percent).concat()
    };
    let all = format!("all {} positions", model.overall.positions);
    let later = format!("{} after ply {OPENING_PLIES}", model.after_opening.positions);
    let columns = format!("{:>9}{:>9}{:>9}", "top-1", "top-3", "move");
    let mut lines = vec![format!("{:12}{all:>27}   {later:>27}", ""), format!("{:12}{columns}   {columns}", "")];
    lines.extend(
        [("model", model), ("random", random), ("most mobile", most_mobile)]
            .map(|(name, card)| format!("{:12}{}   {}", name, figures(&card.overall), figures(&card.after_opening))),
    );
    lines.join("\n")
}

pub(crate) fn calibration_table(card: &Scorecard) -> String {
    let line = |(low, tally): (u32, &Tally)| {
        let says = 100.0 * tally.confidence();
        let right = 100.0 * tally.piece_accuracy();
        format!("\n{low:>5}-{:<3}%{:>11}{says:>8.1}%{right:>8.1}%", low + 10, tally.positions)
    };
    card.calibration().map(line).fold("confidence  positions     says    right".into(), |table, line| table + &line)
}

pub(crate) fn agreement_line(agreement: &Agreement) -> String {
    let [piece, played, hinted] =
        [agreement.same_piece, agreement.same_move, agreement.followed_hint].map(|share| 100.0 * share);
    let positions = agreement.positions;
    format!(
        "engine, on {positions} positions: {piece:.1}% of pieces, {played:.1}% of moves; it moved the hinted piece in {hinted:.1}%"
    )
}
