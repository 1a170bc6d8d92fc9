//! All that a hint network is shown of a game.

use shakmaty::Role;

use crate::chess::{Game, Move, Position, Slots};

/// How many moves back the networks remember.
pub(super) const RECENT_MOVES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct RecentMove {
    pub(super) played: Move,
    pub(super) role: Role,
    pub(super) victim: Option<Role>,
}

/// The last moves, the latest first, as far as they are known.
pub(super) type Recent = [Option<RecentMove>; RECENT_MOVES];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation {
    pub(crate) position: Position,
    pub(crate) slots: Slots,
    pub(super) recent: Recent,
}

impl Situation {
    /// A position with no history, as a FEN gives it.
    pub(crate) fn bare(position: &Position) -> Self {
        Self { position: *position, slots: Slots::new(position), recent: [None; RECENT_MOVES] }
    }

    pub(crate) fn of(game: &Game) -> Self {
        let mut situation = Self::bare(game.start());
        game.moves().iter().for_each(|&legal| situation.play(legal));
        situation
    }

    pub(crate) fn play(&mut self, legal: Move) {
        let position = &mut self.position;
        self.recent.rotate_right(1);
        self.recent[0] =
            Some(RecentMove { played: legal, role: position.mover(legal).role, victim: position.victim(legal) });
        self.slots.play(position.turn(), legal);
        position.play(legal);
    }

    /// Forgets all but the latest `moves`, as if the game had been set up from a FEN that long ago.
    pub(crate) fn forget_all_but(&mut self, moves: usize) {
        self.recent.iter_mut().skip(moves).for_each(|recent| *recent = None);
    }
}
