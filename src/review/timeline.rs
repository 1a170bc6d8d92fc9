//! Any position of a game in bounded time, however long the game is.

use crate::chess::Game;

/// More history than any rule or net looks back over.
const SPAN: usize = 256;

/// The game in overlapping stretches of two [`SPAN`]s.
pub(crate) struct Timeline(Vec<Game>);

impl Timeline {
    pub(super) fn of(game: &Game) -> Self {
        let mut stretch = game.truncated(0);
        let mut stretches = Vec::new();
        for &mv in game.moves() {
            stretch.push(mv);
            if stretch.moves().len() == 2 * SPAN {
                let next = stretch.last_plies(SPAN);
                stretches.push(std::mem::replace(&mut stretch, next));
            }
        }
        stretches.push(stretch);
        Self(stretches)
    }

    /// The game after this many plies, perhaps without its earliest moves.
    pub(crate) fn at(&self, ply: usize) -> Game {
        let index = (ply / SPAN).saturating_sub(1);
        self.0[index].truncated(ply - index * SPAN)
    }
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
