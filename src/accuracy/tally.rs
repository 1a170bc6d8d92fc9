//! How often a hint names the piece, and the move, that was played.

use rayon::prelude::*;

use super::Question;
use crate::{
    chess::Move,
    hint::{Hint, HintModel},
};

/// Sums over positions. Where guesses tie, each gets its share of the credit.
#[derive(Clone, Copy, Debug, Default, PartialEq, derive_more::Add, derive_more::AddAssign, derive_more::Sum)]
pub(crate) struct Tally {
    pub(crate) positions: u64,
    piece: f64,
    top_three: f64,
    played: f64,
    surprise: f64,
    confidence: f64,
    move_confidence: f64,
}

impl Tally {
    pub(crate) fn of(hint: &Hint, played: Move) -> Self {
        let piece_weights = || hint.pieces().iter().map(|piece| (piece.square == played.from(), piece.weight));
        Self {
            positions: 1,
            piece: credit(piece_weights(), 1),
            top_three: credit(piece_weights(), 3),
            played: credit(hint.weighted_moves().iter().map(|&(mv, weight)| (mv == played, weight)), 1),
            surprise: -hint.probability_of(played).ln(),
            confidence: hint.pieces().first().map_or(0.0, |piece| piece.probability),
            move_confidence: hint.moves().next().map_or(0.0, |(_, probability)| probability),
        }
    }

    /// The share of positions in which the first piece was the one moved.
    pub(crate) fn piece_accuracy(&self) -> f64 {
        self.piece / self.positions as f64
    }

    pub(crate) fn top_three_accuracy(&self) -> f64 {
        self.top_three / self.positions as f64
    }

    pub(crate) fn move_accuracy(&self) -> f64 {
        self.played / self.positions as f64
    }

    /// The mean probability given to the first piece.
    pub(crate) fn confidence(&self) -> f64 {
        self.confidence / self.positions as f64
    }

    /// The mean probability given to the first move.
    pub(crate) fn move_confidence(&self) -> f64 {
        self.move_confidence / self.positions as f64
    }

    /// The mean negative log-probability of the move played.
    pub(crate) fn loss(&self) -> f64 {
        self.surprise / self.positions as f64
    }
}

/// The chance that the right answer is among the `top` heaviest, if ties are broken at random.
fn credit(answers: impl Iterator<Item = (bool, u64)> + Clone, top: usize) -> f64 {
    let Some((_, right)) = answers.clone().find(|&(is_right, _)| is_right) else { return 0.0 };
    let ahead = answers.clone().filter(|&(_, weight)| weight > right).count();
    let tied = answers.filter(|&(_, weight)| weight == right).count();
    (top.saturating_sub(ahead) as f64 / tied as f64).min(1.0)
}

/// Someone who guesses which piece will be moved.
#[derive(Clone, Copy)]
pub(crate) enum Predictor<'a> {
    Net(&'a HintModel),
    /// Any piece that can move, and then any of its moves.
    Random,
    /// The piece with the most legal moves, and then any of them.
    MostMobile,
}

impl Predictor<'_> {
    fn guess(self, Question { sample, mover, .. }: &Question) -> Hint {
        if let Self::Net(model) = self {
            return model.hint_for(&sample.situation, *mover);
        }
        let legal_moves = sample.situation.position.legal_moves();
        let weight = |mv: Move| {
            /// Divisible by any number of moves that a piece can have.
            const WHOLE: u64 = 80_313_433_200;
            let siblings = legal_moves.iter().filter(|other| other.from() == mv.from()).count() as u64;
            if matches!(self, Self::Random) { WHOLE / siblings } else { WHOLE + siblings }
        };
        Hint::new(&sample.situation, legal_moves.iter().map(|&mv| (mv, weight(mv))).collect())
    }

    /// The tally of each question, in order.
    pub(crate) fn tallies(self, questions: &[impl Into<Question> + Copy + Sync]) -> Vec<Tally> {
        let questions = questions.par_iter().map(|&question| question.into());
        questions.map(|question| self.tally(&self.guess(&question), question.sample.played)).collect()
    }

    fn tally(self, hint: &Hint, played: Move) -> Tally {
        let tally = Tally::of(hint, played);
        let picks_piece_first = matches!(self, Self::Random | Self::MostMobile)
            || matches!(self, Self::Net(model) if !model.scores_moves());
        let siblings = hint.weighted_moves().iter().filter(|(mv, _)| mv.from() == played.from()).count();
        if picks_piece_first { Tally { played: tally.piece / siblings as f64, ..tally } } else { tally }
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::ByColor;

    use super::*;
    use crate::{chess::testing::game_of, hint::Persona, samples::samples_of};

    fn first_move_tally(predictor: Predictor, text: &str) -> [f64; 3] {
        let game = game_of(text);
        let samples: Vec<_> = samples_of(&game, ByColor::new_with(|_| Some(Persona::GRANDMASTER))).collect();
        let tally = *predictor.tallies(&samples).last().unwrap();
        [tally.piece_accuracy(), tally.top_three_accuracy(), tally.move_accuracy()]
    }

    #[test]
    #[expect(clippy::float_cmp, reason = "the values are quotients of small integers")]
    fn baselines_get_their_expected_credit() {
        assert_eq!(first_move_tally(Predictor::Random, "e4"), [0.1, 0.3, 0.05]);
        // After 1. e4 e5 the bishop has five moves and the queen four.
        assert_eq!(first_move_tally(Predictor::MostMobile, "e4 e5 Bc4"), [1.0, 1.0, 0.2]);
        assert_eq!(first_move_tally(Predictor::MostMobile, "e4 e5 Qh5"), [0.0, 1.0, 0.0]);
    }
}
