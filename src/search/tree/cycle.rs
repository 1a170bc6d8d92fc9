//! Seeing a repetition one move before it happens: the keys of two positions one move apart differ by that move's key.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::chess::{Key, Position, attacks_of};

/// Over four times the 3,668 reversible moves, so that a miss seldom takes a second look.
const SLOTS: usize = 1 << 14;

/// Each reversible move's key, with its two squares, under linear probing.
pub(super) struct ReversibleMoves {
    keys: Vec<Key>,
    squares: Vec<[Square; 2]>,
}

impl ReversibleMoves {
    pub(super) fn get() -> &'static Self {
        static MOVES: LazyLock<ReversibleMoves> = LazyLock::new(ReversibleMoves::new);
        &MOVES
    }

    fn new() -> Self {
        let mut moves = Self { keys: vec![Key(0); SLOTS], squares: vec![[Square::A1; 2]; SLOTS] };
        for piece in Color::ALL.into_iter().flat_map(|color| Role::ALL[1..].iter().map(move |role| role.of(color))) {
            for from in Square::ALL {
                for to in attacks_of(piece, from, Bitboard::EMPTY).into_iter().filter(|&to| to > from) {
                    let key = Key::of_move(piece, from, to);
                    let slot = moves.slot(key);
                    (moves.keys[slot], moves.squares[slot]) = (key, [from, to]);
                }
            }
        }
        moves
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> usize {
        let mut slot = key.0 as usize % SLOTS;
        while self.keys[slot] != key && self.keys[slot] != Key(0) {
            slot = (slot + 1) % SLOTS;
        }
        slot
    }

    /// Whether the mover has a move that turns `position` into the one with this `key`.
    #[inline(always)]
    pub(super) fn lead_to(&self, position: &Position, key: Key) -> bool {
        let slot = self.slot(position.key() ^ key);
        self.keys[slot] != Key(0) && {
            let [one, other] = self.squares[slot];
            (attacks::between(one, other) & position.occupied()).is_empty()
                && (position.us().contains(one) || position.us().contains(other))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::game_of;

    #[test]
    fn a_position_is_one_move_away_only_for_the_mover_and_over_empty_squares() {
        let leads_back = |moves: &str, plies: usize| {
            let game = game_of(moves);
            ReversibleMoves::get().lead_to(game.position(), game.truncated(game.moves().len() - plies).position().key())
        };
        assert!(leads_back("Nf3 Nf6 Ng1", 3));
        assert!(!leads_back("Nf3 Nf6 Nc3", 3));
        assert!(!leads_back("Nf3", 1));
    }
}
