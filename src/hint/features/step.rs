//! A legal move, with the facts that several of its inputs need.

use shakmaty::{Bitboard, Role, Square};

use super::Facts;
use crate::chess::{Move, MoveKind, attacks_of};

/// The [`Step::exchange`] of a move that neither wins nor loses material.
const EVEN: usize = 2;

pub(super) struct Step {
    pub(super) mv: Move,
    pub(super) from: Square,
    pub(super) to: Square,
    pub(super) role: Role,
    /// From 0 for losing a piece to 4 for winning one.
    pub(super) exchange: usize,
    pub(super) occupied: Bitboard,
    /// What the piece attacks before the move, and after.
    pub(super) old_reach: Bitboard,
    pub(super) new_reach: Bitboard,
}

impl Step {
    #[inline(always)]
    pub(super) fn new(facts: &Facts, mv: Move) -> Self {
        let position = facts.position;
        let from = mv.from();
        let to = mv.landing();
        let mover = position.mover(mv);
        let occupied = position.occupied().without(from).with(to);
        Self {
            mv,
            from,
            to,
            role: mover.role,
            exchange: see_class(facts, mv),
            occupied,
            old_reach: facts.reach[from as usize],
            new_reach: attacks_of(mv.promotion().unwrap_or(mover.role).of(mover.color), to, occupied),
        }
    }

    #[inline(always)]
    pub(super) fn is_safe(&self) -> usize {
        usize::from(self.exchange >= EVEN)
    }
}

#[inline(always)]
fn see_class(facts: &Facts, mv: Move) -> usize {
    let contested = facts.theirs().times[0] | facts.position.them();
    if mv.kind() == MoveKind::Normal && !contested.contains(mv.from()) && !contested.contains(mv.to()) {
        return EVEN;
    }
    let mut value = 0;
    for threshold in [-200, 0, 1, 200] {
        if !facts.position.see_ge(mv, threshold) {
            break;
        }
        value += 1;
    }
    value
}
