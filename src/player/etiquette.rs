//! When the engine, playing a person, resigns, and when it offers or takes a draw.

use crate::{chess::Game, eval::Score};

/// It resigns after this many of its moves in a lost position.
const LOST_MOVES: usize = 3;
/// The centipawns that make a position lost, from each rating on. Beginners are right to play on.
const LOST: [(u16, i32); 3] = [(0, 1200), (1400, 900), (2000, 600)];
/// A position is level within this many centipawns, and worse beyond this many.
const LEVEL: i32 = 25;
const WORSE: i32 = 100;
/// It takes a draw in a level position from this move on, and offers one after as many of its moves in one.
const EARLIEST_DRAW: u32 = 25;
const DEAD_MOVES: usize = 10;

/// What the engine has thought of the game so far.
pub(crate) struct Etiquette {
    rating: Option<u16>,
    /// The plies before each of its moves, and that move's score.
    scores: Vec<(usize, Score)>,
    has_offered: bool,
}

impl Etiquette {
    /// Without a rating, it plays at full strength.
    pub(crate) fn new(rating: Option<u16>) -> Self {
        Self { rating, scores: Vec::new(), has_offered: false }
    }

    /// Notes the score of the move that it is about to make, and forgets any that were taken back.
    pub(crate) fn note(&mut self, game: &Game, score: Score) {
        self.scores.retain(|&(ply, _)| ply < game.moves().len());
        self.scores.push((game.moves().len(), score));
    }

    /// It lets a mate that is at hand be played out.
    pub(crate) fn resigns(&self) -> bool {
        let lost = LOST.iter().rfind(|&&(from, _)| self.rating.is_none_or(|rating| rating >= from));
        let lost = lost.map_or(LOST[0].1, |&(_, centipawns)| centipawns);
        self.has_held(LOST_MOVES, |score| score.raw() <= -lost)
            && !self.has_held(1, |score| score.mate_in() >= Some(-2))
    }

    /// `score` is the position's, for the engine.
    pub(crate) fn accepts_draw(game: &Game, score: Score) -> bool {
        score.raw() <= if game.fullmoves().get() >= EARLIEST_DRAW { LEVEL } else { -WORSE }
    }

    /// True at most once in a game.
    pub(crate) fn offers_draw(&mut self, game: &Game) -> bool {
        let is_dead = game.fullmoves().get() >= EARLIEST_DRAW + DEAD_MOVES as u32
            && self.has_held(DEAD_MOVES, |score| score.raw().abs() <= LEVEL);
        is_dead && !std::mem::replace(&mut self.has_offered, true)
    }

    fn has_held(&self, moves: usize, holds: impl Fn(Score) -> bool) -> bool {
        self.scores.len() >= moves && self.scores.iter().rev().take(moves).all(|&(_, score)| holds(score))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(rating: Option<u16>, scores: &[Score]) -> Etiquette {
        Etiquette { scores: scores.iter().copied().enumerate().collect(), ..Etiquette::new(rating) }
    }

    #[test]
    fn a_master_resigns_sooner_than_a_beginner_and_nobody_just_before_mate() {
        let lost = Score::estimate(-700);
        assert!(after(None, &[lost; 3]).resigns() && after(Some(2200), &[lost, lost, Score::mated_at(10)]).resigns());
        assert!(!after(Some(1000), &[lost; 3]).resigns() && !after(None, &[Score::DRAW, lost, lost]).resigns());
        assert!(!after(None, &[lost, lost, Score::mated_at(2)]).resigns());

        let mut taken_back = after(None, &[lost; 3]);
        taken_back.note(&Game::new(), lost);
        assert!(!taken_back.resigns());
    }

    #[test]
    fn a_level_game_is_drawn_only_once_it_has_been_played_out() {
        let late = Game::from_fen("4k3/7r/8/8/8/8/R7/4K3 w - - 0 50").unwrap();
        assert!(Etiquette::accepts_draw(&late, Score::DRAW) && !Etiquette::accepts_draw(&late, Score::estimate(60)));
        assert!(!Etiquette::accepts_draw(&Game::new(), Score::DRAW));
        assert!(Etiquette::accepts_draw(&Game::new(), Score::estimate(-150)));
        let mut level = after(None, &[Score::DRAW; DEAD_MOVES]);
        assert_eq!([&Game::new(), &late, &late].map(|game| level.offers_draw(game)), [false, true, false]);
    }
}
