//! All that a hint network is shown of a game.

use shakmaty::Role;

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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation {
    pub(crate) position: Position,
    pub(crate) slots: Slots,
    pub(crate) recent: Recent,
}

impl Situation {
    /// A position with no history, as a FEN gives it.
    pub(crate) fn bare(position: &Position) -> Self {
        Self { position: *position, slots: Slots::new(position), recent: [None; RECENT_MOVES] }
    }

    pub(crate) fn of(game: &Game) -> Self {
        let mut situation = Self::bare(game.start());
        game.moves().iter().for_each(|&mv| situation.play(mv));
        situation
    }

    pub(crate) fn play(&mut self, mv: Move) {
        let position = &mut self.position;
        self.recent.rotate_right(1);
        self.recent[0] = Some(RecentMove { played: mv, role: position.mover(mv).role, victim: position.victim(mv) });
        self.slots.play(position.turn(), mv);
        position.play(mv);
    }

    /// Forgets all but the latest `moves`, as if the game had been set up from a FEN that long ago.
    pub(crate) fn forget_all_but(&mut self, moves: usize) {
        self.recent.iter_mut().skip(moves).for_each(|recent| *recent = None);
    }
}
