//! Reviews and practice games as PGN.

use super::english::{self, GRANDMASTERS_CHOICE};
use crate::{
    eval::Score,
    pgn::{Note, Outcome, Transcript},
    player::{Player, Practice},
    review::{Review, ReviewedMove, Severity},
};

const VARIATION_PLIES: usize = 6;

/// The game with its own tags and comments, and ours.
pub(crate) fn reviewed_game(review: &Review) -> String {
    let note = |(ply, reviewed): (usize, &ReviewedMove)| {
        let after = &review.positions[ply + 1];
        let evaluation = (!after.best.is_empty()).then(|| format!("[%eval {}]", evaluation(after.white_score)));
        let remark = english::remark(&review.game.truncated(ply), reviewed);
        let parts: Vec<_> = evaluation.into_iter().chain([remark, own_comment(review, ply + 1)]).collect();
        Note {
            nag: reviewed.mistake.as_ref().map(|mistake| glyph(mistake.severity).0),
            comment: parts.join(" "),
            variation: reviewed
                .mistake
                .iter()
                .flat_map(|mistake| &mistake.better)
                .copied()
                .take(VARIATION_PLIES)
                .collect(),
        }
    };
    let mut tags = review.tags.written.clone();
    if !tags.iter().any(|(name, _)| name == "Annotator") {
        tags.push(("Annotator".into(), "Touchmove".into()));
    }
    let notes = review.moves.iter().enumerate().map(note).collect();
    Transcript { tags, game: &review.game, preface: own_comment(review, 0), notes, outcome: review.tags.outcome }
        .to_string()
}

/// `date` is as in `1960.03.15`.
pub(crate) fn practice_game(practice: &Practice, date: &str) -> String {
    let mut tags = vec![("Event".to_owned(), "Practice game".to_owned()), ("Date".into(), date.into())];
    for (side, player) in [("White", practice.players.white), ("Black", practice.players.black)] {
        tags.push((side.into(), if player == Player::Human { "Human" } else { "Touchmove" }.into()));
        let elo = practice.elo.filter(|_| player == Player::Engine);
        tags.extend(elo.map(|elo| (format!("{side}Elo"), elo.rating().to_string())));
    }
    let outcome = practice.conclusion().map(Outcome::from);
    Transcript { tags, game: &practice.game, preface: String::new(), notes: Vec::new(), outcome }.to_string()
}

/// What the file said after this many plies, less any evaluation or earlier review, which ours replaces.
pub(super) fn own_comment(review: &Review, plies: usize) -> String {
    let comments = review.tags.comments.iter().filter(|&&(at, _)| at == plies).map(|(_, text)| text.as_str());
    let mut text = comments.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
    while let Some((start, length)) = text.find("[%eval").and_then(|start| Some((start, text[start..].find(']')?))) {
        text.replace_range(start..=start + length, "");
    }
    let earlier = text.split_once(GRANDMASTERS_CHOICE).and_then(|(_, rest)| rest.split_once("%)."));
    earlier.map_or(text.clone(), |(_, own)| own.into())
}

/// The NAG and the sign.
pub(super) fn glyph(severity: Severity) -> (u8, &'static str) {
    match severity {
        Severity::Inaccuracy => (6, "?!"),
        Severity::Mistake => (2, "?"),
        Severity::Blunder => (4, "??"),
    }
}

/// `0.31` or `#-2`, as Lichess writes it.
pub(super) fn evaluation(score: Score) -> String {
    score.mate_in().map_or_else(|| format!("{:.2}", f64::from(score.raw()) / 100.0), |moves| format!("#{moves}"))
}
