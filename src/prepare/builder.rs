//! Making a preparation, a few searches at a time.

use std::collections::VecDeque;

use rayon::prelude::*;
use shakmaty::Color;

use super::{
    Habits, Preparation,
    examiner::{Examiner, Pairing, Question},
    side::SideWork,
};
use crate::{
    forecast::Nets,
    games::{PlayerGames, PlayerRating, RatingOrigin},
    rating::{Pool, Rating},
};

/// A step asks so many questions for each thread.
const QUESTIONS_PER_THREAD: usize = 2;

/// How to prepare.
#[non_exhaustive]
pub struct PrepareOptions {
    /// The user's colour. Without one, both are prepared.
    pub side: Option<Color>,
    /// The user's own games. What they already play is preferred.
    pub mine: Option<PlayerGames>,
    /// How many positions to examine for each colour, besides the opponent's usual ones.
    pub positions: usize,
}

impl Default for PrepareOptions {
    fn default() -> Self {
        Self { side: None, mine: None, positions: 400 }
    }
}

/// Prepares in short steps, on all cores if there are threads. The result is the same on any number.
///
/// ```
/// use touchmove::{Color, Nets, app::{self, Collection, PreparationBuilder, PrepareOptions}};
///
/// let pgn = b"[Black \"Ann\"] [BlackElo \"1200\"] 1. e4 e5 2. Nf3 f6 1-0";
/// let games = Collection::from_bytes("ann.pgn", pgn).player_games(1000)?;
/// let mut options = PrepareOptions::default();
/// (options.side, options.positions) = (Some(Color::White), 8);
/// let mut builder = PreparationBuilder::new(&Nets::default(), games, None, None, options);
/// let preparation = loop {
///     if let Some(done) = builder.step() {
///         break done;
///     }
/// };
/// assert!(preparation.to_string().contains("Ann") && preparation.pgn().contains("1. "));
/// # Ok::<_, app::Error>(())
/// ```
pub struct PreparationBuilder {
    nets: Nets,
    opponent: Habits,
    user: Option<Habits>,
    sides: Vec<(Color, SideWork)>,
    /// How many of those are done, and what the next is waiting for.
    done: usize,
    questions: VecDeque<Question>,
}

impl PreparationBuilder {
    /// The `opponent` has their usual rating, or so many `points`. A `pool` is that of those points, or else the one to take their rating from.
    pub fn new(
        nets: &Nets,
        opponent: PlayerGames,
        points: Option<u16>,
        pool: Option<Pool>,
        options: PrepareOptions,
    ) -> Self {
        Self::with(nets, Habits::of(opponent, points, pool), options)
    }

    /// Against anybody of this `rating`.
    pub fn against_rating(nets: &Nets, rating: Rating, options: PrepareOptions) -> Self {
        Self::with(nets, Habits::of_anybody(PlayerRating { rating, origin: RatingOrigin::Given }), options)
    }

    fn with(nets: &Nets, opponent: Habits, options: PrepareOptions) -> Self {
        let (nets, user) = (nets.impersonal(), options.mine.map(|games| Habits::of(games, None, None)));
        let wanted =
            [Color::White, Color::Black].into_iter().filter(|&side| options.side.is_none_or(|own| own == side));
        let work =
            |side| SideWork::new(&nets, Pairing { side, opponent: &opponent, user: user.as_ref() }, options.positions);
        let sides = wanted.map(|side| (side, work(side))).collect();
        Self { nets, opponent, user, sides, done: 0, questions: VecDeque::new() }
    }

    /// About how much is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        (self.done as f64 + self.sides.get(self.done).map_or(0.0, |(_, work)| work.progress()))
            / self.sides.len() as f64
    }

    /// Works for up to a second or so, and returns the preparation if it is done.
    pub fn step(&mut self) -> Option<Preparation> {
        let (nets, opponent, user) = (&self.nets, &self.opponent, &self.user);
        let pairing = |side| Pairing { side, opponent, user: user.as_ref() };
        let Some((side, work)) = self.sides.get_mut(self.done) else {
            let sides = self.sides.iter().map(|(side, work)| work.result(nets, pairing(*side))).collect();
            return Some(Preparation { player: opponent.name.clone(), rating: opponent.rating, sides });
        };
        if self.questions.is_empty() {
            self.questions = work.questions(pairing(*side)).into();
            self.done += usize::from(self.questions.is_empty());
        }
        let count = self.questions.len().min(QUESTIONS_PER_THREAD * rayon::current_num_threads());
        let asked: Vec<_> = self.questions.drain(..count).collect();
        let answers: Vec<_> =
            asked.par_iter().map(|question| Examiner::new(nets).answer(pairing(*side), question)).collect();
        asked.iter().zip(answers).for_each(|(question, answer)| work.answers.add(question, answer));
        None
    }
}
