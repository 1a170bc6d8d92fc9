//! Reviews as PGN.

use super::english;
use crate::{
    coach::Severity,
    eval::Score,
    games::GameRecord,
    pgn::{Additions, Transcript},
    review::{Review, ReviewedMove},
};

const VARIATION_PLIES: usize = 8;

impl Review {
    /// The game as PGN, with all its own tags and notes, and ours.
    pub fn pgn(&self) -> String {
        let GameRecord { game, mut tags, mut tree, .. } = self.record.clone();
        for (ply, (node, reviewed)) in tree.nodes.iter_mut().zip(&self.moves).enumerate() {
            let after = &self.positions[ply + 1];
            let mut remarks = vec![english::review::remark(self, ply)];
            if ply + 1 == self.moves.len() {
                remarks.extend(english::review::performances(&self.summary));
            }
            let additions = Additions {
                evaluation: after.best.map(|_| evaluation(after.white_score)),
                nag: glyph(reviewed).map(|(nag, _)| nag),
                remark: remarks.join(" ").trim().into(),
                variation: reviewed.better().iter().copied().take(VARIATION_PLIES).collect(),
            };
            additions.add_to(node);
        }
        if !tags.written.iter().any(|(name, _)| name.eq_ignore_ascii_case("Annotator")) {
            tags.written.push(("Annotator".into(), "Touchmove".into()));
        }
        Transcript { tags: tags.written, game: &game, tree: &tree, outcome: tags.outcome }.to_string()
    }
}

/// The NAG and the sign.
pub(super) fn glyph(reviewed: &ReviewedMove) -> Option<(u8, &'static str)> {
    let marked = reviewed.mistake.as_ref().map(|mistake| glyph_of(mistake.severity));
    marked.or(reviewed.is_praised.then_some((1, "!")))
}

pub(super) fn glyph_of(severity: Severity) -> (u8, &'static str) {
    match severity {
        Severity::Inaccuracy => (6, "?!"),
        Severity::Mistake => (2, "?"),
        Severity::Blunder => (4, "??"),
    }
}

/// `0.31` or `#-2`, as Lichess writes it.
fn evaluation(score: Score) -> String {
    score.mate_in().map_or_else(|| format!("{:.2}", f64::from(score.raw()) / 100.0), |moves| format!("#{moves}"))
}
