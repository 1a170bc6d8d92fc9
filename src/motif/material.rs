//! What a searched line wins, once its captures have come to rest.

use shakmaty::{Color, Role};

use super::PositionFacts;
use crate::{
    chess::{Move, Position, piece_value},
    search::Line,
};

/// Material won later than this is no longer the first move's doing.
const MAX_FORCING_PLIES: usize = 7;
/// Only what is kept until here, or to the end of a shorter line, counts as won.
const HORIZON_PLIES: usize = 11;
/// With a score this high, the gain is not in doubt.
const CONVINCING_CENTIPAWNS: i32 = 250;
/// With a score this far beyond the material, a small gain is not what the move is about.
const ATTACK_CENTIPAWNS: i32 = 500;

/// The pieces that change hands, less those that cancel out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MaterialGain {
    pub(crate) won: Vec<Role>,
    pub(crate) lost: Vec<Role>,
}

impl MaterialGain {
    /// What the line's first move wins by force, if the line shows it and the score bears it out.
    /// Taking back what the opponent has just taken is no gain.
    pub(crate) fn of(setting: &PositionFacts, line: &Line) -> Option<Self> {
        let us = setting.position.turn();
        let mut gain =
            Self { lost: setting.last_capture.iter().map(|&(_, victim)| victim).collect(), ..Self::default() };
        let lead_before = setting.position.lead(us) - gain.value();
        let mut position = setting.position;
        let mut is_forced = true;
        let mut kept = None;
        for (ply, &mv) in line.moves.iter().enumerate().take(HORIZON_PLIES) {
            let is_ours = position.turn() == us;
            let next = position.after(mv);
            if mv.promotion().is_some() && !is_ours {
                return None;
            }
            if let Some(victim) = position.victim(mv) {
                gain.add(victim, is_ours);
            }
            is_forced &= ply == 0 || !is_ours || position.is_noisy(mv) || next.in_check();
            position = next;
            if is_at_rest(&position, us, line.moves.get(ply + 1).copied()) {
                match &kept {
                    Some(least) if gain.value() < Self::value(least) => kept = Some(gain.clone()),
                    None if is_forced && ply <= MAX_FORCING_PLIES && gain.value() > 0 => kept = Some(gain.clone()),
                    _ => {}
                }
            }
        }
        let agrees = |gain: &Self| {
            let is_side_issue = gain.value() < piece_value(Role::Knight)
                && line.score.raw() > lead_before + gain.value() + ATTACK_CENTIPAWNS;
            !is_side_issue && line.score.raw() >= (lead_before + gain.value() / 2).min(CONVINCING_CENTIPAWNS)
        };
        // Taking a new queen wins only the pawn that it was.
        kept.filter(|gain| !setting.follows_promotion && gain.value() >= piece_value(Role::Pawn) && agrees(gain))
    }

    fn add(&mut self, victim: Role, is_ours: bool) {
        let (gains, losses) = if is_ours { (&mut self.won, &mut self.lost) } else { (&mut self.lost, &mut self.won) };
        match losses.iter().position(|&lost| piece_value(lost) == piece_value(victim)) {
            Some(even) => drop(losses.remove(even)),
            None => gains.push(victim),
        }
    }

    fn value(&self) -> i32 {
        let total = |roles: &[Role]| roles.iter().copied().map(piece_value).sum::<i32>();
        total(&self.won) - total(&self.lost)
    }
}

/// Whether no capture or check is pending: by the line's next move, or at its end, by the board.
fn is_at_rest(position: &Position, us: Color, next: Option<Move>) -> bool {
    let is_calm = |reply: Move| !position.is_noisy(reply) && !position.after(reply).in_check();
    let nothing_hangs = || position.legal_moves().into_iter().all(|reply| !position.see_ge(reply, 1));
    next.map_or_else(|| position.turn() != us && nothing_hangs(), is_calm)
}
