//! A reviewed game in a few figures.

use shakmaty::{ByColor, Color};

use super::{OpeningName, ReviewedMove};
use crate::{chess::Game, coach::Severity, eval::Score, strength::Estimate};

/// A side with this percentage of winning chances is not yet lost.
const OPEN_GAME: f64 = 30.0;
/// Lichess takes no score for more than this, and adds so much to the accuracy of each move.
const MAX_CENTIPAWNS: i32 = 1000;
const UNCERTAINTY: f64 = 1.0;

pub(crate) struct Summary {
    pub(crate) sides: ByColor<Performance>,
    /// The index of the worst mistake whose maker never recovered from it.
    pub(crate) turning_point: Option<usize>,
    pub(crate) opening: Option<OpeningName>,
    /// The index of the first move that was not in the book.
    pub(crate) left_book: Option<usize>,
}

/// One side's play in a game.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Performance {
    /// In percent, unless the side made no move.
    pub accuracy: Option<f64>,
    /// Moves that give away a twentieth of a point.
    pub inaccuracies: usize,
    /// Those that give away a tenth.
    pub mistakes: usize,
    /// Those that give away three twentieths.
    pub blunders: usize,
    /// The rating that its moves point to.
    pub played_at: Option<Estimate>,
}

impl Summary {
    pub(super) fn of(game: &Game, moves: &[ReviewedMove], white_scores: &[Score]) -> Self {
        let side_at = |ply: usize| game.start().turn() ^ (ply % 2 == 1);
        let capped = |score: &Score| Score::estimate(score.raw().clamp(-MAX_CENTIPAWNS, MAX_CENTIPAWNS));
        let chances: Vec<f64> = white_scores.iter().map(|score| 100.0 * capped(score).expectation()).collect();
        let lost = |ply: usize| side_at(ply).fold_wb(1.0, -1.0) * (chances[ply] - chances[ply + 1]);
        let performance = |side: Color| {
            let plies = (0..moves.len()).filter(|&ply| side_at(ply) == side);
            let severities = plies.clone().filter_map(|ply| Some(moves[ply].mistake.as_ref()?.severity));
            let count = |wanted| severities.clone().filter(|&severity| severity == wanted).count();
            Performance {
                accuracy: accuracy(
                    &plies.clone().map(|ply| (lost(ply), volatility(&chances, ply))).collect::<Vec<_>>(),
                ),
                inaccuracies: count(Severity::Inaccuracy),
                mistakes: count(Severity::Mistake),
                blunders: count(Severity::Blunder),
                played_at: None,
            }
        };
        let (opening, book_plies) = OpeningName::along(game, game.moves()).unzip();
        Self {
            sides: ByColor::new_with(performance),
            turning_point: turning_point(moves, &chances, side_at),
            opening,
            left_book: book_plies.filter(|&plies| plies < game.moves().len()),
        }
    }
}

fn turning_point(moves: &[ReviewedMove], chances: &[f64], side_at: impl Fn(usize) -> Color) -> Option<usize> {
    let mut later_best = ByColor { white: 0.0_f64, black: 0.0 };
    let mut worst = None;
    for ply in (0..moves.len()).rev() {
        let chance = |side: Color, ply: usize| side.fold_wb(chances[ply], 100.0 - chances[ply]);
        later_best = ByColor::new_with(|side| later_best.get(side).max(chance(side, ply + 1)));
        let [before, after] = [ply, ply + 1].map(|at| chance(side_at(ply), at));
        let is_grave = moves[ply].mistake.as_ref().is_some_and(|mistake| mistake.severity > Severity::Inaccuracy);
        let is_lasting = *later_best.get(side_at(ply)) < before.midpoint(after);
        // A game turns where it is still open, sooner than where it is only made worse.
        let weight = (before >= OPEN_GAME, before - after);
        if is_grave && is_lasting && worst.is_none_or(|(_, most)| weight >= most) {
            worst = Some((ply, weight));
        }
    }
    worst.map(|(ply, _)| ply)
}

// What follows is the accuracy that Lichess describes at lichess.org/page/accuracy, with its constants. Its curve from
// centipawns to chances is all but ours.

/// The standard deviation of the chances over the few plies that end with this one.
fn volatility(chances: &[f64], ply: usize) -> f64 {
    let size = ((chances.len() - 1) / 10).clamp(2, 8);
    let window = &chances[(ply + 2).saturating_sub(size)..][..size];
    let mean = window.iter().sum::<f64>() / size as f64;
    (window.iter().map(|chance| (chance - mean).powi(2)).sum::<f64>() / size as f64).sqrt().clamp(0.5, 12.0)
}

/// From how far the chances fell with each move, be it the best, and how volatile the game was then: midway between their weighted and harmonic means.
fn accuracy(moves: &[(f64, f64)]) -> Option<f64> {
    let of_move = |lost: f64| (103.1668 * (-0.04354 * lost).exp() - 3.1669 + UNCERTAINTY).clamp(0.0, 100.0);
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
        assert_eq!([0, 300, 1000].map(|cp| (100.0 * Score::estimate(cp).expectation()).round() as i32), [50, 75, 98]);
        assert_eq!([-5.0, 0.0, 10.0].map(|lost| accuracy(&[(lost, 1.0)])), [100.0, 100.0, 64.6].map(Some));
        // The weighted mean is 73.4, and the harmonic 78.5.
        assert_eq!([accuracy(&[(0.0, 1.0), (10.0, 3.0)]), accuracy(&[])], [Some(76.0), None]);
    }
}
