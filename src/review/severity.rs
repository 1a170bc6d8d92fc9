//! How bad a move was, by the share of a point that it gave away.

use crate::eval::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    /// `None` if the move that scores `played` is about as good as the one that scores `best`.
    pub(super) fn of(played: Score, best: Score) -> Option<Self> {
        match best.expectation() - played.expectation() {
            0.2.. => Some(Self::Blunder),
            0.1.. => Some(Self::Mistake),
            0.05.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_counts_by_what_it_does_to_the_chances() {
        for (played, best, expected) in [
            (-50, 0, None),
            (-60, 0, Some(Severity::Inaccuracy)),
            (-115, 0, Some(Severity::Mistake)),
            (-235, 0, Some(Severity::Blunder)),
            (900, 1200, None),
        ] {
            assert_eq!(Severity::of(Score::estimate(played), Score::estimate(best)), expected, "{played}");
        }
    }
}
