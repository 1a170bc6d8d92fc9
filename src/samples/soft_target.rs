//! What a hint net should think of a position: after a correction, or as it did before.

use fastrand::Rng;

use super::{Correction, Sample};
use crate::{
    chess::{Game, Move},
    eval::Score,
    hint::{HintModel, Mover, Persona, Situation},
};

/// A piece that gives away this many points keeps 1/e of its odds.
const TOLERANCE: f64 = 0.05;
const REHEARSED_PLIES: u16 = 140;

#[derive(Clone)]
pub(crate) struct SoftTarget {
    pub(crate) sample: Sample,
    /// A probability for each legal move, in the order in which they are generated.
    pub(crate) targets: Vec<f32>,
}

impl SoftTarget {
    fn new(sample: &Sample, target: impl Fn(Move) -> f64) -> Self {
        let targets = sample.situation.position.legal_moves().into_iter().map(|mv| target(mv) as f32).collect();
        Self { sample: *sample, targets }
    }

    /// The net's own opinion, with each piece that was searched made less likely by what it gives away. What a piece
    /// gains goes to its best move. So a sound hint teaches next to nothing, and a sound piece need not be the best.
    pub(crate) fn gentle(correction: &Correction, persona: Persona) -> Self {
        let Correction { hint, best, pieces, .. } = correction;
        let probability = |of: Move| -> f64 {
            hint.pieces().iter().filter(|piece| piece.square == of.from()).map(|piece| piece.probability).sum()
        };
        let kept = |score: Score| (-score.loss(best.1) / TOLERANCE).exp();
        let before: f64 = pieces.iter().map(|&(mv, _)| probability(mv)).sum();
        let after: f64 = pieces.iter().map(|&(mv, score)| probability(mv) * kept(score)).sum();
        Self::new(&correction.sample(persona), |mv| {
            let Some(&(own_best, score)) = pieces.iter().find(|(other, _)| other.from() == mv.from()) else {
                return hint.probability_of(mv);
            };
            let growth = kept(score) * before / after;
            let gain = if mv == own_best { probability(mv) * (growth - 1.0).max(0.0) } else { 0.0 };
            hint.probability_of(mv) * growth.min(1.0) + gain
        })
    }

    /// The search's move, and no other.
    pub(crate) fn outright(correction: &Correction, persona: Persona) -> Self {
        Self::new(&correction.sample(persona), |mv| (mv == correction.best.0).into())
    }

    /// What `model` thinks of the positions of a game such as people play, for its usual player or for any other.
    pub(crate) fn rehearsal(model: &HintModel, rng: &mut Rng) -> Vec<Self> {
        let persona = if rng.bool() { model.usual() } else { Mover::persona_at(rng.u16(800..=2800).into()) };
        let mover = Mover::Known(persona);
        let mut situation = Situation::of(&Game::new());
        let lesson = |ply| {
            let hint = model.hint_for(&situation, mover);
            // A net that knows only pieces would play no real game.
            let played = if model.scores_moves() {
                hint.draw(rng)
            } else {
                HintModel::board().hint_for(&situation, mover).draw(rng)
            }?;
            let lesson = Self::new(&Sample { situation, persona, played, ply }, |mv| hint.probability_of(mv));
            situation.play(played);
            Some(lesson)
        };
        (0..REHEARSED_PLIES).map_while(lesson).collect()
    }
}

impl Correction {
    fn sample(&self, persona: Persona) -> Sample {
        Sample { situation: self.situation, persona, played: self.best.0, ply: self.ply }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{chess::testing::game_of, samples::Corrector};

    fn share_of_best(moves: &str) -> (bool, f32) {
        let game = game_of(moves);
        let correction = Corrector::new(&HintModel::paper(), 2000).correct(&Situation::of(&game), 0).unwrap();
        let lesson = SoftTarget::gentle(&correction, Persona::GRANDMASTER);
        assert!((lesson.targets.iter().sum::<f32>() - 1.0).abs() < 1e-4);
        let place = game.legal_moves().iter().position(|&mv| mv == correction.best.0).unwrap();
        (correction.is_poor(), lesson.targets[place] - correction.hint.probability_of(correction.best.0) as f32)
    }

    #[test]
    fn a_missed_mate_teaches_much_and_a_matter_of_taste_little() {
        let (is_poor, gain) = share_of_best("f3 e5 g4");
        assert!(is_poor && gain > 0.3, "{gain}");
        assert!(share_of_best("Nf3").1 < 0.15);
    }
}
