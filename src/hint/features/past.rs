//! The `board` net's inputs that look further back than the last moves. A move that has been there to play for some
//! time has been passed over, and a piece on its way somewhere tends to go on.

use shakmaty::{Square, attacks};

use super::{
    Facts, facts::OFFSETS, layout::groups, persona::PERSONA_END, side_effects::SIDE_EFFECTS_END,
    situation::RECENT_MOVES, step::Step,
};
use crate::chess::role_index;

/// Ages in plies fall into a class below each of these, then one for older, one for never, and one for unknown.
const AGE_LIMITS: [u8; 7] = [1, 2, 4, 6, 10, 16, 28];
const AGES: usize = AGE_LIMITS.len() + 3;
const LATELY_PLIES: u8 = 10;

groups! {
    PAST_END after PERSONA_END;
    /// Side, square: a piece that came there lately, but before the last moves.
    ARRIVED: [2, 64];
    /// The number of the move in fours, or 0 if that is unknown.
    MOVE_NUMBER: [17];
    /// How many bits the fifty-move counter has.
    QUIET_SPELL: [8];
    /// Which of the last two moves took back its side's move before.
    RETREATED: [2];
}

// A group's first number is the role of the piece that moves.
groups! {
    MOVE_FEATURES after SIDE_EFFECTS_END;
    /// How long the piece has stood there, its safety.
    IDLE: [6, AGES, 5];
    /// How long the move has been there to play, whether it captures, its exchange value.
    AVAILABLE: [6, AGES, 2, 5];
    /// How long the square reached has been as it is, and whose piece last left or reached it (2 for none).
    VACATED: [6, AGES, 3];
    /// The step to the square reached from the one that the piece came from.
    ROUTE: [6, OFFSETS];
    /// How long the youngest enemy piece that the move newly attacks has stood there, whether the move is safe.
    CHALLENGE: [6, AGES, 2];
}

impl Facts<'_> {
    #[inline(always)]
    fn age_class(&self, age: u8) -> usize {
        match age {
            u8::MAX => AGES - 1 - usize::from(self.past.plies.is_some()),
            _ => AGE_LIMITS.iter().filter(|&&limit| age >= limit).count(),
        }
    }

    #[inline(always)]
    pub(super) fn past_position_rows(&self, rows: &mut Vec<u16>) {
        let is_late = |&square: &Square| (RECENT_MOVES as u8..LATELY_PLIES).contains(&self.past.age(square));
        let arrivals = self.position.occupied().into_iter().filter(is_late);
        rows.extend(arrivals.map(|square| ARRIVED.row([self.side(square), self.view(square)])));
        rows.push(MOVE_NUMBER.row([self.past.plies.map_or(0, |plies| 1 + usize::from(plies) / 8)]));
        // A FEN's counter is often left at zero, so it counts only with a history.
        if self.recent[0].is_some() {
            rows.push(QUIET_SPELL.row([(usize::BITS - self.position.halfmoves().leading_zeros()) as usize]));
        }
        for which in 0..2 {
            if let (Some(later), Some(earlier)) = (self.recent[which], self.recent[which + 2])
                && (later.played.from(), later.played.to()) == (earlier.played.to(), earlier.played.from())
            {
                rows.push(RETREATED.row([which]));
            }
        }
    }

    #[inline(always)]
    pub(super) fn past_piece_rows(&self, from: Square, rows: &mut Vec<u16>) {
        rows.push(IDLE.row([
            self.role(from),
            self.age_class(self.past.age(from)),
            self.safety[from as usize] as usize,
        ]));
    }

    #[inline(always)]
    pub(super) fn past_move_rows(&self, step: &Step, rows: &mut Vec<u16>) {
        let role = role_index(step.role);
        let path = attacks::between(step.from, step.mv.to()).with(step.from).with(step.to);
        let captures = self.position.them().contains(step.to);
        let age = self.past.age(step.to);
        // The opponent made the last move, and every second one before it.
        let toucher = if age == u8::MAX { 2 } else { usize::from(age.is_multiple_of(2)) };
        rows.extend([
            AVAILABLE.row([role, self.age_class(self.past.least_age(path)), captures.into(), step.exchange]),
            VACATED.row([role, self.age_class(age), toucher]),
        ]);
        if let Some(origin) = self.past.origin(step.from) {
            rows.push(ROUTE.row([role, self.offset(origin, step.to)]));
        }
        let challenged = step.new_reach & !step.old_reach & self.position.them();
        if challenged.any() {
            rows.push(CHALLENGE.row([role, self.age_class(self.past.least_age(challenged)), step.is_safe()]));
        }
    }
}
