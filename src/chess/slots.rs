//! The sixteen slots of each side, one per starting piece.

use shakmaty::{ByColor, Color, File, Rank, Role, Square};

use super::{Move, MoveKind, Position};

/// One of a side's sixteen places: 0-7 are R N B Q K B N R from the a-file, 8-15 the pawns.
/// A piece keeps its slot when it moves or promotes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Slot(u8);

impl Slot {
    /// The number of slots a side has.
    pub const COUNT: usize = 16;

    /// The slot's number, below [`Self::COUNT`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

const FIRST_PAWN: usize = 8;
const HOME_ROLES: [Role; FIRST_PAWN] =
    [Role::Rook, Role::Knight, Role::Bishop, Role::Queen, Role::King, Role::Bishop, Role::Knight, Role::Rook];

/// Where the piece of each slot stands, or `None` once it is captured.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Slots(ByColor<[Option<Square>; Slot::COUNT]>);

impl Slots {
    /// Assigns slots to the pieces of a position that has no history.
    pub(crate) fn new(position: &Position) -> Self {
        Self(ByColor::new_with(|color| assign(position, color)))
    }

    /// The slot of `color`'s piece on `square`.
    pub(crate) fn slot_at(&self, color: Color, square: Square) -> Option<Slot> {
        self.0.get(color).iter().position(|&held| held == Some(square)).map(|index| Slot(index as u8))
    }

    pub(crate) fn play(&mut self, color: Color, mv: Move) {
        // Both slots are looked up first: in Chess960, king and rook can swap squares.
        let mover = self.slot_at(color, mv.from());
        let (other_color, other_square, other_landing) = match mv.kind() {
            MoveKind::Castle => (color, mv.to(), Some(mv.rook_landing())),
            MoveKind::EnPassant => (!color, mv.en_passant_victim(), None),
            _ => (!color, mv.to(), None),
        };
        if let Some(slot) = self.slot_at(other_color, other_square) {
            self.0.get_mut(other_color)[slot.index()] = other_landing;
        }
        if let Some(slot) = mover {
            self.0.get_mut(color)[slot.index()] = Some(mv.landing());
        }
    }
}

fn assign(position: &Position, color: Color) -> [Option<Square>; Slot::COUNT] {
    let mut slots = [None; Slot::COUNT];
    let mut left_over = Vec::new();
    let by_file_then_rank =
        File::ALL.into_iter().flat_map(|file| Rank::ALL.map(|rank| Square::from_coords(file, rank)));
    for square in by_file_then_rank.filter(|&square| position.by_color(color).contains(square)) {
        let role = position.role_at(square);
        let is_home = |slot: usize| match HOME_ROLES.get(slot) {
            Some(&home_role) => role == Some(home_role),
            None => role == Some(Role::Pawn) && slot == FIRST_PAWN + square.file() as usize,
        };
        match (0..Slot::COUNT).find(|&slot| is_home(slot) && slots[slot].is_none()) {
            Some(slot) => slots[slot] = Some(square),
            None => left_over.push(square),
        }
    }
    let (piece_slots, pawn_slots) = slots.split_at_mut(FIRST_PAWN);
    let free = pawn_slots.iter_mut().chain(piece_slots).filter(|slot| slot.is_none());
    for (slot, square) in free.zip(left_over) {
        *slot = Some(square);
    }
    slots
}

#[cfg(test)]
mod tests {
    use shakmaty::Square::*;

    use super::*;
    use crate::chess::{Game, testing::*};

    impl Game {
        fn slots(&self) -> Slots {
            let mut slots = Slots::new(self.start());
            replay(self).zip(self.moves()).for_each(|(stage, &mv)| slots.play(stage.turn(), mv));
            slots
        }
    }

    fn white_slots<const N: usize>(game: &Game, squares: [Square; N]) -> [usize; N] {
        squares.map(|square| game.slots().slot_at(Color::White, square).unwrap().index())
    }

    #[test]
    fn pieces_keep_their_slots_through_castling_en_passant_and_promotion() {
        let game = game_of("e4 Nf6 e5 d5 exd6 Nc6 dxc7 Bg4 cxd8=Q+ Kxd8 Nf3 e6 Bb5 Be7 O-O");
        assert_eq!(white_slots(&game, [G1, F1, F3, B5, A2]), [4, 7, 6, 5, 8]);
        assert_eq!(game.slots().0.white[12], None);
        assert_eq!(game.slots().0.black[11], None);
        assert_eq!(white_slots(&game_of("e4 Nf6 e5 d5 exd6 Nc6 dxc7 Bg4 cxd8=Q+"), [D8]), [12]);
    }

    #[test]
    fn left_over_pieces_wait_until_every_other_piece_has_its_own_slot() {
        let game = Game::from_fen("8/8/7k/8/P7/PP6/8/QQ2K1N1 w - -").unwrap();
        assert_eq!(white_slots(&game, [A1, A3, B3, G1, A4, B1]), [3, 8, 9, 1, 10, 11]);
    }

    #[test]
    fn king_and_rook_may_swap_squares() {
        let mut game = Game::from_fen("4k3/8/8/8/8/8/8/5KR1 w G -").unwrap();
        game.play("O-O").unwrap();
        assert_eq!(white_slots(&game, [G1, F1]), [4, 0]);
    }
}
