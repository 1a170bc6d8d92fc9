//! Reviews as PGN.

use super::{
    english,
    signature::{self, Additions},
};
use crate::{
    eval::Score,
    pgn::{Note, Tags, Transcript, Variation},
    review::{Review, ReviewedMove, Severity, Summary},
};

const VARIATION_PLIES: usize = 8;

/// Takes what earlier reviews added out of the main line.
pub(crate) fn erase_reviews(tree: &mut Variation) {
    tree.nodes.iter_mut().for_each(signature::erase);
}

/// The game with all its own tags and notes, and ours. Where it has an evaluation, a verdict or the better move
/// already, it keeps its own.
pub(crate) fn reviewed_game(review: &Review, tags: &Tags, mut tree: Variation) -> String {
    let summary = Summary::of(review);
    for (ply, (node, reviewed)) in tree.nodes.iter_mut().zip(&review.moves).enumerate() {
        let after = &review.positions[ply + 1];
        let wants_evaluation = !after.best.is_empty() && !node.comments().any(|text| text.contains("[%eval"));
        let has_verdict = node.nags.iter().any(|nag| (1..=6).contains(nag));
        let better = reviewed.mistake.as_ref().map_or(&[][..], |mistake| &mistake.better);
        let has_better = node.variations().any(|line| line.nodes[0].mv == better.first().copied());
        let mut remarks = vec![english::review::remark(review, &summary, ply)];
        if ply + 1 == review.moves.len() {
            remarks.extend(english::review::performances(&summary));
        }
        let additions = Additions {
            evaluation: wants_evaluation.then(|| evaluation(after.white_score)),
            nag: glyph(reviewed).filter(|_| !has_verdict).map(|(nag, _)| nag),
            remark: remarks.join(" ").trim().into(),
            variation: better.iter().copied().take(if has_better { 0 } else { VARIATION_PLIES }).collect(),
        };
        node.nags.extend(additions.nag);
        if additions.evaluation.is_some() || !additions.remark.is_empty() {
            let comments = node.notes.iter().take_while(|note| matches!(note, Note::Comment(_))).count();
            node.notes.insert(comments, Note::Comment(additions.comment()));
        }
        node.notes
            .extend((!additions.variation.is_empty()).then(|| Note::Variation(Variation::of(&additions.variation))));
    }
    let has_annotator = tags.written.iter().any(|(name, _)| name.eq_ignore_ascii_case("Annotator"));
    let written =
        tags.written.iter().cloned().chain((!has_annotator).then(|| ("Annotator".into(), "Touchmove".into())));
    Transcript { tags: written.collect(), game: &review.timeline.at(0), tree: &tree, outcome: tags.outcome }.to_string()
}

/// The NAG and the sign.
pub(super) fn glyph(reviewed: &ReviewedMove) -> Option<(u8, &'static str)> {
    match reviewed.mistake.as_ref().map(|mistake| mistake.severity) {
        Some(Severity::Inaccuracy) => Some((6, "?!")),
        Some(Severity::Mistake) => Some((2, "?")),
        Some(Severity::Blunder) => Some((4, "??")),
        None => reviewed.praise.as_ref().map(|_| (1, "!")),
    }
}

/// `0.31` or `#-2`, as Lichess writes it.
pub(super) fn evaluation(score: Score) -> String {
    score.mate_in().map_or_else(|| format!("{:.2}", f64::from(score.raw()) / 100.0), |moves| format!("#{moves}"))
}
