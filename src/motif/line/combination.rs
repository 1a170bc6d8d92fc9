//! The part of a line that mates or wins material by force.

use std::ops::Deref;

use shakmaty::{Bitboard, Color, Role, Square};

use crate::{
    chess::{Move, Position, attacks_of, piece_value},
    motif::{Placed, PositionFacts, geometry::worth, material::CONVINCING_CENTIPAWNS},
    search::Line,
};

/// Material won later than this, or after more quiet moves, is no longer the first move's doing.
const MAX_PLIES: usize = 9;
const MAX_QUIET_MOVES: usize = 1;
/// A longer mate is technique, and what happens on the way is chance.
const MAX_MATE_PLIES: usize = 11;
/// The point is made once no more than this many centipawns are still to come.
const MAX_STILL_TO_WIN: i32 = 220;

pub(crate) struct Combination {
    setting: PositionFacts,
    /// The last is the attacker's.
    steps: Vec<Step>,
    pub(super) mates: bool,
}

pub(super) struct Step {
    pub(super) before: Position,
    pub(super) mv: Move,
    pub(super) after: Position,
}

/// One of the attacker's moves, with the rest of the combination in view.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub(super) whole: &'a Combination,
    pub(super) ply: usize,
}

pub(super) fn replay(start: &Position, moves: &[Move]) -> Vec<Step> {
    let step = |position: &mut Position, &mv| {
        let before = *position;
        position.play(mv);
        Some(Step { before, mv, after: *position })
    };
    moves.iter().scan(*start, step).collect()
}

impl Combination {
    pub(crate) fn of(setting: &PositionFacts, line: &Line) -> Option<Self> {
        let mut steps = replay(&setting.position, &line.moves);
        let mates = steps.len() % 2 == 1 && steps.len() <= MAX_MATE_PLIES && steps.last()?.after.is_checkmate();
        if !mates {
            steps.truncate(decisive_ply(setting, &steps, line)? + 1);
        }
        Some(Self { setting: *setting, steps, mates })
    }

    pub(crate) fn plies(&self) -> usize {
        self.steps.len()
    }

    /// Whether it wins more than pawns.
    pub(super) fn is_decisive(&self) -> bool {
        let us = self.setting.position.turn();
        let gain = self.steps.last().map_or(0, |last| last.after.lead(us)) - self.setting.position.lead(us);
        self.mates || gain > 2 * piece_value(Role::Pawn)
    }

    pub(super) fn moments(&self) -> impl Iterator<Item = Moment<'_>> {
        (0..self.steps.len()).step_by(2).map(|ply| Moment { whole: self, ply })
    }
}

/// The attacker's move with which most of the material has been won, if the score bears that out.
fn decisive_ply(setting: &PositionFacts, steps: &[Step], line: &Line) -> Option<usize> {
    let us = setting.position.turn();
    // Taking back what the opponent has just taken is no gain.
    let before = setting.position.lead(us) + setting.last_capture.map_or(0, |(_, victim)| piece_value(victim));
    let gain_after = |ply: usize| steps.get(ply).map(|step| step.after.lead(us) - before);
    let mut quiet_moves = 0;
    let mut gains = Vec::new();
    for (ply, step) in steps.iter().enumerate().take(MAX_PLIES).step_by(2) {
        quiet_moves += usize::from(!step.is_forcing() && !step.before.in_check() && !step.is_pawn_run());
        if quiet_moves > MAX_QUIET_MOVES {
            break;
        }
        if step.before.is_noisy(step.mv) {
            let on_the_spot = step.after.lead(us) - before;
            let unanswered = || on_the_spot - if step.before.see_ge(step.mv, 0) { 0 } else { piece_value(step.role()) };
            let is_avenged = steps.get(ply + 2).is_some_and(|next| next.captures_on(steps[ply + 1].to()));
            let kept = gain_after(ply + 1 + usize::from(is_avenged)).unwrap_or_else(unanswered);
            gains.push((ply, on_the_spot.min(kept)));
        }
    }
    let most = gains.iter().map(|&(_, gain)| gain).max().filter(|&most| most >= piece_value(Role::Pawn))?;
    let is_decisive = |gain: i32| gain >= (most - MAX_STILL_TO_WIN).max(most.min(piece_value(Role::Pawn) + 1));
    let &(ply, gain) = gains.iter().find(|&&(_, gain)| is_decisive(gain))?;
    (line.score.raw() >= (before + gain / 2 - piece_value(Role::Pawn)).min(CONVINCING_CENTIPAWNS)).then_some(ply)
}

impl Step {
    /// What moves, or what it promotes to.
    pub(super) fn role(&self) -> Role {
        self.mv.promotion().unwrap_or(self.before.mover(self.mv).role)
    }

    pub(super) fn to(&self) -> Square {
        self.mv.landing()
    }

    pub(super) fn victim(&self) -> Option<Role> {
        self.before.victim(self.mv)
    }

    pub(super) fn captures_on(&self, square: Square) -> bool {
        self.victim().is_some() && self.mv.to() == square
    }

    /// What the moved piece attacks.
    pub(super) fn reach(&self) -> Bitboard {
        attacks_of(self.role().of(self.before.turn()), self.to(), self.after.occupied())
    }

    /// What stands on `square` after the move.
    pub(super) fn placed(&self, square: Square) -> Placed {
        Placed { role: self.after.role_at(square).unwrap_or(Role::Pawn), square }
    }

    /// Whether it captures, checks, or attacks a dearer piece.
    fn is_forcing(&self) -> bool {
        let is_dearer = |square| worth(self.placed(square).role) > worth(self.role());
        self.before.is_noisy(self.mv)
            || self.after.in_check()
            || (self.reach() & self.after.us()).into_iter().any(is_dearer)
    }

    fn is_pawn_run(&self) -> bool {
        self.role() == Role::Pawn && self.before.turn().relative_rank(self.to().rank()) as usize >= 5
    }
}

impl<'a> Moment<'a> {
    pub(super) fn us(self) -> Color {
        self.before.turn()
    }

    pub(super) fn setting(self) -> &'a PositionFacts {
        &self.whole.setting
    }

    pub(super) fn reply(self) -> Option<&'a Step> {
        self.whole.steps.get(self.ply + 1)
    }

    /// The attacker's next move.
    pub(super) fn next(self) -> Option<Self> {
        (self.ply + 2 < self.whole.steps.len()).then_some(Self { ply: self.ply + 2, ..self })
    }

    /// The attacker's moves after this one.
    pub(super) fn later(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.next(), |moment| moment.next())
    }

    /// Whether the piece that stands on `square` after this move is taken later, wherever it has gone by then.
    pub(super) fn wins(self, mut square: Square) -> bool {
        self.whole.steps[self.ply + 1..].iter().any(|step| {
            if step.mv.from() == square {
                square = step.to();
                return false;
            }
            step.captures_on(square)
        })
    }
}

impl Deref for Moment<'_> {
    type Target = Step;

    fn deref(&self) -> &Step {
        &self.whole.steps[self.ply]
    }
}
