//! The searches behind a preparation, and what they have found. Each question is answered on its own, on any thread.

use std::collections::HashMap;

use shakmaty::Color;

use super::Habits;
use crate::{
    chess::{Game, Key, Move},
    coach::{Comparison, Judge},
    forecast::{Forecaster, Nets},
    hint::{Mover, Situation},
    search::Limits,
};

/// For all the moves that are looked at in a position, and for one move that the result rests on.
const POSITION_NODES: u64 = 40_000;
const MOVE_NODES: u64 = 400_000;
/// Up to so many of the opponent's moves are looked at, from this probability on, and any that they have repeated.
const LIKELY: (usize, f64) = (6, 0.03);
/// Our candidates are so many of the moves that masters like, that the opponent's peers like, that the opponent has met, and that the user plays.
const CANDIDATES: [usize; 4] = [3, 2, 3, 2];

pub(super) enum Question {
    /// What the likely or the promising moves give away.
    Position(Game),
    /// A closer look at one.
    Move(Game, Move),
}

/// A move that was looked at.
#[derive(Clone)]
pub(super) struct Examined {
    /// Of the opponent's, how likely it is.
    pub(super) probability: f64,
    pub(super) comparison: Comparison,
}

impl Examined {
    pub(super) fn mv(&self) -> Move {
        self.comparison.played.moves[0]
    }
}

/// The answers so far, for the games in which the user has one side.
#[derive(Default)]
pub(super) struct Answers {
    positions: HashMap<Key, Vec<Examined>>,
    moves: HashMap<(Key, u16), Comparison>,
}

impl Answers {
    pub(super) fn add(&mut self, question: &Question, mut answer: Vec<Examined>) {
        match question {
            Question::Position(game) => drop(self.positions.insert(game.position().key(), answer)),
            Question::Move(game, mv) => {
                self.moves.extend(answer.pop().map(|found| ((game.position().key(), mv.bits()), found.comparison)))
            }
        }
    }

    /// How many positions and moves have been looked at.
    pub(super) fn counts(&self) -> [usize; 2] {
        [self.positions.len(), self.moves.len()]
    }

    pub(super) fn of_move(&self, game: &Game, mv: Move) -> Option<&Comparison> {
        self.moves.get(&(game.position().key(), mv.bits()))
    }

    /// Each move with its probability, as the closest look has it.
    pub(super) fn of_position<'a>(&'a self, game: &Game) -> Option<Vec<(f64, &'a Comparison)>> {
        let closest = |own: &'a Examined| (own.probability, self.of_move(game, own.mv()).unwrap_or(&own.comparison));
        Some(self.positions.get(&game.position().key())?.iter().map(closest).collect())
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = &[Examined]> {
        self.positions.values().map(Vec::as_slice)
    }
}

/// The two players, of whom the user has this `side`.
#[derive(Clone, Copy)]
pub(super) struct Pairing<'a> {
    pub(super) side: Color,
    pub(super) opponent: &'a Habits,
    pub(super) user: Option<&'a Habits>,
}

pub(super) struct Examiner {
    judge: Judge,
    forecaster: Forecaster,
}

impl Examiner {
    pub(super) fn new(nets: &Nets) -> Self {
        Self { judge: Judge::new(&nets.eval, &Limits::nodes(MOVE_NODES)), forecaster: Forecaster::with(nets) }
    }

    /// There must be a legal move.
    pub(super) fn answer(&mut self, pairing: Pairing, question: &Question) -> Vec<Examined> {
        let (game, moves) = match question {
            Question::Move(game, mv) => {
                return vec![Examined { probability: 0.0, comparison: self.closer_look(game, *mv) }];
            }
            Question::Position(game) if game.turn() == pairing.side => (game, self.candidates(pairing, game)),
            Question::Position(game) => (game, self.likely_moves(pairing, game)),
        };
        let comparisons =
            self.judge.compare(game, &moves.iter().map(|&(mv, _)| mv).collect::<Vec<_>>(), POSITION_NODES);
        let is_all_worse = comparisons.iter().all(|comparison| comparison.gap() > 0);
        let best = comparisons.first().filter(|_| is_all_worse).map(Comparison::of_best);
        let examined =
            moves.into_iter().map(|(_, probability)| probability).chain([0.0]).zip(comparisons.into_iter().chain(best));
        examined.map(|(probability, comparison)| Examined { probability, comparison }).collect()
    }

    /// The best move is found first, as a search that is asked about `mv` leans towards it.
    fn closer_look(&mut self, game: &Game, mv: Move) -> Comparison {
        let (best, _) = self.judge.glance(game, &[], MOVE_NODES);
        self.judge.beside(game, &best, None, mv)
    }

    fn likely_moves(&mut self, Pairing { side, opponent, .. }: Pairing, game: &Game) -> Vec<(Move, f64)> {
        let chances = opponent.chances(game, self.forecaster.forecast_at(game, Some(opponent.rating.rating)));
        let [named, _] = chances.split(LIKELY, |mv| opponent.has_repeated(!side, game, mv));
        named
    }

    fn candidates(&self, Pairing { side, opponent, user }: Pairing, game: &Game) -> Vec<(Move, f64)> {
        let liked =
            |mover| self.forecaster.nets.hint.hint_for(&Situation::of(game), mover).moves().map(|(mv, _)| mv).collect();
        let played = |habits: &Habits, own| habits.branches(own, game).iter().map(|branch| branch.mv).collect();
        let sources: [Vec<Move>; 4] = [
            liked(Mover::Usual),
            liked(Mover::Rated(opponent.rating.rating)),
            played(opponent, !side),
            user.map_or(Vec::new(), |user| played(user, side)),
        ];
        let mut moves = Vec::new();
        for mv in sources.into_iter().zip(CANDIDATES).flat_map(|(source, most)| source.into_iter().take(most)) {
            moves.extend((!moves.contains(&(mv, 0.0))).then_some((mv, 0.0)));
        }
        moves
    }
}
