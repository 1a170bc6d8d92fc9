//! A reviewed game in a few figures.

use shakmaty::{ByColor, Color};

use super::{OpeningName, Review, ReviewedMove, Severity};
use crate::eval::Score;

/// A side with this percentage of winning chances is not yet lost.
const OPEN_GAME: f64 = 30.0;

pub(crate) struct Summary {
    pub(crate) sides: ByColor<Performance>,
    /// The index of the worst mistake whose maker never recovered from it.
    pub(crate) turning_point: Option<usize>,
    pub(crate) opening: Option<OpeningName>,
    /// The index of the first move that was not in the book.
    pub(crate) left_book: Option<usize>,
}

#[derive(serde::Serialize)]
pub(crate) struct Performance {
    /// In percent, unless the side made no move.
    pub(crate) accuracy: Option<f64>,
    pub(crate) inaccuracies: usize,
    pub(crate) mistakes: usize,
    pub(crate) blunders: usize,
}

impl Summary {
    pub(crate) fn of(review: &Review) -> Self {
        let start = review.timeline.at(0);
        let mover = |ply: usize| start.turn() ^ (ply % 2 == 1);
        let chances: Vec<f64> = review.positions.iter().map(|position| winning_chance(position.white_score)).collect();
        let performance = |side: Color| {
            let plies = (0..review.moves.len()).filter(|&ply| mover(ply) == side);
            let severities = plies.clone().filter_map(|ply| Some(review.moves[ply].mistake.as_ref()?.severity));
            let count = |wanted| severities.clone().filter(|&severity| severity == wanted).count();
            let lost = |ply: usize| {
                let is_best = review.positions[ply].best.first() == Some(&review.moves[ply].played);
                if is_best { 0.0 } else { side.fold_wb(1.0, -1.0) * (chances[ply] - chances[ply + 1]) }
            };
            Performance {
                accuracy: accuracy(
                    &plies.clone().map(|ply| (lost(ply), volatility(&chances, ply))).collect::<Vec<_>>(),
                ),
                inaccuracies: count(Severity::Inaccuracy),
                mistakes: count(Severity::Mistake),
                blunders: count(Severity::Blunder),
            }
        };
        let line: Vec<_> = review.moves.iter().map(|&ReviewedMove { played, .. }| played).collect();
        let (opening, book_plies) = OpeningName::along(&start, &line).unzip();
        Self {
            sides: ByColor::new_with(performance),
            turning_point: turning_point(review, &chances, mover),
            opening,
            left_book: book_plies.filter(|&plies| plies < line.len()),
        }
    }
}

fn turning_point(review: &Review, chances: &[f64], mover: impl Fn(usize) -> Color) -> Option<usize> {
    let mut later_best = ByColor { white: 0.0_f64, black: 0.0 };
    let mut worst = None;
    for ply in (0..review.moves.len()).rev() {
        let chance = |side: Color, ply: usize| side.fold_wb(chances[ply], 100.0 - chances[ply]);
        later_best = ByColor::new_with(|side| later_best.get(side).max(chance(side, ply + 1)));
        let [before, after] = [ply, ply + 1].map(|at| chance(mover(ply), at));
        let is_grave =
            review.moves[ply].mistake.as_ref().is_some_and(|mistake| mistake.severity > Severity::Inaccuracy);
        let is_lasting = *later_best.get(mover(ply)) < before.midpoint(after);
        // A game turns where it is still open, sooner than where it is only made worse.
        let weight = (before >= OPEN_GAME, before - after);
        if is_grave && is_lasting && worst.is_none_or(|(_, most)| weight >= most) {
            worst = Some((ply, weight));
        }
    }
    worst.map(|(ply, _)| ply)
}

// What follows is the accuracy that Lichess describes at lichess.org/page/accuracy, with its constants.

/// In percent.
fn winning_chance(score: Score) -> f64 {
    100.0 / (1.0 + (-0.003_682_08 * f64::from(score.raw().clamp(-1000, 1000))).exp())
}

/// The standard deviation of the chances over the few plies that end with this one.
fn volatility(chances: &[f64], ply: usize) -> f64 {
    let size = ((chances.len() - 1) / 10).clamp(2, 8);
    let window = &chances[(ply + 2).saturating_sub(size)..][..size];
    let mean = window.iter().sum::<f64>() / size as f64;
    (window.iter().map(|chance| (chance - mean).powi(2)).sum::<f64>() / size as f64).sqrt().clamp(0.5, 12.0)
}

/// From what each move lost and how volatile the game was then: midway between their weighted and harmonic means.
fn accuracy(moves: &[(f64, f64)]) -> Option<f64> {
    let of_move = |lost: f64| (103.1668 * (-0.04354 * lost).exp() - 3.1669).clamp(0.0, 100.0);
    let weights: f64 = moves.iter().map(|&(_, weight)| weight).sum();
    let weighted = moves.iter().map(|&(lost, weight)| of_move(lost) * weight).sum::<f64>() / weights;
    let harmonic = moves.len() as f64 / moves.iter().map(|&(lost, _)| of_move(lost).max(1.0).recip()).sum::<f64>();
    (!moves.is_empty()).then(|| (10.0 * weighted.midpoint(harmonic)).round() / 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn accuracy_is_as_the_published_formula_gives_it() {
        assert_eq!([0, 300, 5000].map(|cp| winning_chance(Score::estimate(cp)).round() as i32), [50, 75, 98]);
        assert_eq!([-5.0, 0.0, 10.0].map(|lost| accuracy(&[(lost, 1.0)])), [100.0, 100.0, 63.6].map(Some));
        // The weighted mean is 72.7, and the harmonic 77.7.
        assert_eq!([accuracy(&[(0.0, 1.0), (10.0, 3.0)]), accuracy(&[])], [Some(75.2), None]);
    }
}
