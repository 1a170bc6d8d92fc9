//! Any position of a game in bounded time, however long the game is.

use crate::chess::{Ending, Game};

/// More history than any rule or net looks back over.
const SPAN: usize = 256;

/// The game in overlapping stretches of two [`SPAN`]s.
pub(crate) struct Timeline {
    stretches: Vec<Game>,
    /// For each position, whether a draw could be claimed since the last capture or pawn move, up to and including it.
    claims: Vec<bool>,
}

impl Timeline {
    pub(super) fn of(game: &Game) -> Self {
        let mut stretch = game.truncated(0);
        let mut stretches = Vec::new();
        let mut claims = vec![claimable(&stretch).is_some()];
        for &mv in game.moves() {
            stretch.push(mv);
            claims
                .push(claimable(&stretch).is_some() || stretch.position().halfmoves() > 0 && claims.ends_with(&[true]));
            if stretch.moves().len() == 2 * SPAN {
                let next = stretch.last_plies(SPAN);
                stretches.push(std::mem::replace(&mut stretch, next));
            }
        }
        stretches.push(stretch);
        Self { stretches, claims }
    }

    /// The game after this many plies, perhaps without its earliest moves.
    pub(crate) fn at(&self, ply: usize) -> Game {
        let index = (ply / SPAN).saturating_sub(1);
        self.stretches[index].truncated(ply - index * SPAN)
    }

    /// The same for judging the next move, with any draw that could be claimed instead. Once nobody has claimed one, it
    /// is not held against the moves that follow, unless the game ends in one.
    pub(crate) fn to_judge(&self, ply: usize) -> (Game, Option<Ending>) {
        let (game, last) = (self.at(ply), self.claims.len() - 1);
        let is_ending_in_draw = ply + 1 >= last && claimable(&self.at(last)).is_some();
        let is_new = ply == last || ply == 0 || !self.claims[ply - 1];
        let claim = claimable(&game).filter(|_| is_new);
        (if self.claims[ply] && !is_ending_in_draw { game.last_plies(0) } else { game }, claim)
    }
}

fn claimable(game: &Game) -> Option<Ending> {
    game.ending().filter(|ending| matches!(ending, Ending::Repetition | Ending::FiftyMoves))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::*;

    #[test]
    fn every_position_is_the_games_own_with_a_bounded_history() {
        let game = game_of(&format!("e4 {}", "Nf6 Nf3 Ng8 Ng1 ".repeat(260)));
        let timeline = Timeline::of(&game);
        for (ply, whole) in replay(&game).enumerate() {
            let recent = timeline.at(ply);
            assert_eq!((recent.fen(), recent.ending()), (whole.fen(), whole.ending()));
            assert!((ply.min(SPAN)..2 * SPAN).contains(&recent.moves().len()));
        }
    }
}
