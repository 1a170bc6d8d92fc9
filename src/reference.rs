//! Minimax and alpha-beta as the textbooks give them, for any two-player game.
//!
//! They are the yardstick for the real search, which shares no code with them.
//!
//! ```
//! use touchmove::{Game, reference::{ChessState, alpha_beta, minimax}};
//!
//! let start = ChessState::new(&Game::new());
//! let (full, pruned) = (minimax(&start, 3), alpha_beta(&start, 3));
//! assert_eq!(full.value, pruned.value);
//! assert!(pruned.nodes < full.nodes);
//! ```

use shakmaty::Color;

use crate::chess::{Game, Move, Position};

/// A position in a game between Max, who wants a high value, and Min, who wants a low one.
pub trait GameState: Sized {
    /// What a player does on their turn.
    type Move: Copy;

    /// Whether Max is to move.
    fn is_max_to_move(&self) -> bool;

    /// The legal moves. There are none when the game is over.
    fn moves(&self) -> Vec<Self::Move>;

    /// The position after one of [`Self::moves`].
    #[must_use]
    fn after(&self, mv: Self::Move) -> Self;

    /// The value to Max: exact if the game is over, and otherwise a guess.
    fn value(&self) -> i32;
}

/// What a reference search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The value to Max with best play.
    pub value: i32,
    /// The first move that achieves it, if any move was searched.
    pub best: Option<M>,
    /// The number of moves made.
    pub nodes: u64,
}

impl<M> Solution<M> {
    fn leaf(value: i32) -> Self {
        Self { value, best: None, nodes: 0 }
    }

    /// Counts a searched move, and keeps it if it is the mover's best so far.
    fn consider(&mut self, mv: M, reply: &Self, is_max: bool) {
        self.nodes += 1 + reply.nodes;
        if self.best.is_none() || if is_max { reply.value > self.value } else { reply.value < self.value } {
            self.value = reply.value;
            self.best = Some(mv);
        }
    }
}

/// Visits every position up to `depth` plies ahead.
pub fn minimax<S: GameState>(state: &S, depth: u32) -> Solution<S::Move> {
    let moves = if depth == 0 { Vec::new() } else { state.moves() };
    if moves.is_empty() {
        return Solution::leaf(state.value());
    }
    let mut solution = Solution::leaf(0);
    for mv in moves {
        solution.consider(mv, &minimax(&state.after(mv), depth - 1), state.is_max_to_move());
    }
    solution
}

/// Finds the same value and move as [`minimax`], without visiting moves that cannot change them.
pub fn alpha_beta<S: GameState>(state: &S, depth: u32) -> Solution<S::Move> {
    within(state, depth, i32::MIN, i32::MAX)
}

/// Max can already force `alpha` elsewhere, and Min `beta`.
fn within<S: GameState>(state: &S, depth: u32, mut alpha: i32, mut beta: i32) -> Solution<S::Move> {
    let moves = if depth == 0 { Vec::new() } else { state.moves() };
    if moves.is_empty() {
        return Solution::leaf(state.value());
    }
    let mut solution = Solution::leaf(0);
    for mv in moves {
        solution.consider(mv, &within(&state.after(mv), depth - 1, alpha, beta), state.is_max_to_move());
        if state.is_max_to_move() {
            alpha = alpha.max(solution.value);
        } else {
            beta = beta.min(solution.value);
        }
        if alpha >= beta {
            break;
        }
    }
    solution
}

/// Chess for the reference searches. White is Max, and the value is material plus a centipawn for
/// each of the mover's legal moves. Mate and stalemate end the game; the other draws are ignored.
#[derive(Clone, Copy, Debug)]
pub struct ChessState(Position);

impl ChessState {
    const MATE: i32 = 100_000;

    /// The current position of `game`.
    pub fn new(game: &Game) -> Self {
        Self(*game.position())
    }
}

impl GameState for ChessState {
    type Move = Move;

    fn is_max_to_move(&self) -> bool {
        self.0.turn() == Color::White
    }

    fn moves(&self) -> Vec<Move> {
        self.0.legal_moves().to_vec()
    }

    fn after(&self, mv: Move) -> Self {
        if self.0.is_legal(mv) { Self(self.0.after(mv)) } else { *self }
    }

    fn value(&self) -> i32 {
        let to_mover = match self.0.legal_moves().len() as i32 {
            0 if self.0.in_check() => -Self::MATE,
            0 => 0,
            mobility => self.0.lead(self.0.turn()) + mobility,
        };
        self.0.turn().fold_wb(to_mover, -to_mover)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chess::testing::*;

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn alpha_beta_agrees_with_minimax(game in any_game(160), depth in 0..=3u32) {
            let state = ChessState::new(&game);
            let full = minimax(&state, depth);
            let pruned = alpha_beta(&state, depth);
            prop_assert_eq!((full.value, full.best), (pruned.value, pruned.best));
            prop_assert!(pruned.nodes <= full.nodes);
        }
    }

    #[test]
    fn min_finds_the_fools_mate() {
        let game = game_of("f3 e6 g4");
        let solution = alpha_beta(&ChessState::new(&game), 2);
        assert_eq!((solution.value, solution.best), (-ChessState::MATE, game.parse_move("Qh4").ok()));
    }
}
