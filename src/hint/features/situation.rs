//! All that a hint network is shown of a game.

use shakmaty::{Bitboard, Role, Square};

use super::Conditions;
use crate::chess::{Game, Move, Position, Slots};

/// How many moves back the networks remember.
pub(super) const RECENT_MOVES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct RecentMove {
    pub(crate) played: Move,
    pub(super) role: Role,
    pub(super) victim: Option<Role>,
}

/// The last moves, the latest first, as far as they are known.
pub(super) type Recent = [Option<RecentMove>; RECENT_MOVES];

/// What the whole known history has left on each square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Past {
    /// For how many plies each square has been as it is. `u8::MAX` is for as long as is known.
    ages: [u8; 64],
    /// Where the last piece to reach each square came from.
    origins: [Square; 64],
    /// How many plies the game has had, if they are all known.
    pub(super) plies: Option<u16>,
}

impl Past {
    #[inline(always)]
    pub(super) fn age(&self, square: Square) -> u8 {
        self.ages[square as usize]
    }

    #[inline(always)]
    pub(super) fn least_age(&self, squares: Bitboard) -> u8 {
        squares.into_iter().fold(u8::MAX, |least, square| least.min(self.age(square)))
    }

    /// Where the piece on `square` came from, if that is known.
    #[inline(always)]
    pub(super) fn origin(&self, square: Square) -> Option<Square> {
        (self.age(square) < u8::MAX).then(|| self.origins[square as usize])
    }

    fn play(&mut self, mv: Move) {
        self.ages = self.ages.map(|age| age.saturating_add(1));
        self.plies = self.plies.map(|plies| plies.saturating_add(1));
        let rook = mv.is_castle().then(|| (mv.to(), mv.rook_landing()));
        for (from, to) in rook.into_iter().chain([(mv.from(), mv.landing())]) {
            self.ages[from as usize] = 0;
            self.ages[to as usize] = 0;
            self.origins[to as usize] = from;
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation {
    pub(crate) position: Position,
    pub(crate) slots: Slots,
    pub(crate) recent: Recent,
    pub(super) past: Past,
    pub(crate) conditions: Conditions,
}

impl Situation {
    /// A position with no history, as a FEN gives it.
    pub(crate) fn bare(position: &Position) -> Self {
        let is_start = position.occupied() == Bitboard(0xffff_0000_0000_ffff) && position.halfmoves() == 0;
        let past = Past { ages: [u8::MAX; 64], origins: Square::ALL, plies: is_start.then_some(0) };
        let (slots, conditions) = (Slots::new(position), Conditions::default());
        Self { position: *position, slots, recent: [None; RECENT_MOVES], past, conditions }
    }

    pub(crate) fn of(game: &Game) -> Self {
        Self::after(game.start(), game.moves())
    }

    pub(crate) fn after(start: &Position, moves: &[Move]) -> Self {
        let mut situation = Self::bare(start);
        for &mv in moves {
            situation.play(mv);
        }
        situation
    }

    pub(crate) fn play(&mut self, mv: Move) {
        let position = &mut self.position;
        self.recent.rotate_right(1);
        self.recent[0] = Some(RecentMove { played: mv, role: position.mover(mv).role, victim: position.victim(mv) });
        self.slots.play(position.turn(), mv);
        self.past.play(mv);
        position.play(mv);
        self.conditions = self.conditions.turned();
    }

    pub(crate) fn under(self, conditions: Conditions) -> Self {
        Self { conditions, ..self }
    }

    /// Forgets all but the latest `moves`, as if the game had been set up from a FEN that long ago.
    pub(crate) fn forget_all_but(&mut self, moves: usize) {
        self.recent.iter_mut().skip(moves).for_each(|recent| *recent = None);
        self.past.ages = self.past.ages.map(|age| if usize::from(age) < moves { age } else { u8::MAX });
        self.past.plies = self.past.plies.filter(|&plies| usize::from(plies) <= moves);
    }
}
