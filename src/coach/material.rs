//! What a searched line wins, once its captures have come to rest.

use std::fmt;

use shakmaty::{Color, Role};

use super::scene::Stage;
use crate::{
    chess::{Move, Position, piece_value, role_name},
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
#[derive(Clone, Default)]
pub(super) struct Haul {
    won: Vec<Role>,
    lost: Vec<Role>,
}

impl Haul {
    /// What the line's first move wins by force, if the line shows it and the score bears it out.
    /// Taking back what the opponent has just taken is no gain.
    pub(super) fn of(stage: &Stage, line: &Line) -> Option<Self> {
        let us = stage.position.turn();
        let mut haul = Self { lost: stage.last_capture.iter().map(|&(_, victim)| victim).collect(), ..Self::default() };
        let lead_before = stage.position.lead(us) - haul.value();
        let (mut position, mut is_forced, mut kept) = (stage.position, true, None);
        for (ply, &legal) in line.moves.iter().enumerate().take(HORIZON_PLIES) {
            let (is_ours, next) = (position.turn() == us, position.after(legal));
            if legal.promotion().is_some() && !is_ours {
                return None;
            }
            if let Some(victim) = position.victim(legal) {
                haul.add(victim, is_ours);
            }
            is_forced &= ply == 0 || !is_ours || position.is_noisy(legal) || next.in_check();
            position = next;
            if is_at_rest(&position, us, line.moves.get(ply + 1).copied()) {
                match &kept {
                    Some(least) if haul.value() < Self::value(least) => kept = Some(haul.clone()),
                    None if is_forced && ply <= MAX_FORCING_PLIES && haul.value() > 0 => kept = Some(haul.clone()),
                    _ => {}
                }
            }
        }
        let agrees = |haul: &Self| {
            let is_side_issue = haul.value() < piece_value(Role::Knight)
                && line.score.raw() > lead_before + haul.value() + ATTACK_CENTIPAWNS;
            !is_side_issue && line.score.raw() >= (lead_before + haul.value() / 2).min(CONVINCING_CENTIPAWNS)
        };
        // Taking a new queen wins only the pawn that it was.
        kept.filter(|haul| !stage.follows_promotion && haul.value() >= piece_value(Role::Pawn) && agrees(haul))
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
    let nothing_hangs = || position.legal_moves().into_iter().all(|reply| !position.exchange_wins(reply, 1));
    next.map_or_else(|| position.turn() != us && nothing_hangs(), is_calm)
}

/// `a knight`, `the exchange`, `the queen for a rook`
impl fmt::Display for Haul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let one = |role| format!("{} {}", if role == Role::Queen { "the" } else { "a" }, role_name(role));
        match (&self.won[..], &self.lost[..]) {
            ([Role::Rook], [Role::Knight | Role::Bishop]) => f.write_str("the exchange"),
            ([Role::Pawn, Role::Pawn], []) => f.write_str("two pawns"),
            (&[won], []) => f.write_str(&one(won)),
            (&[won, Role::Pawn] | &[Role::Pawn, won], []) => write!(f, "{} and a pawn", one(won)),
            (&[won], &[lost]) => write!(f, "{} for {}", one(won), one(lost)),
            _ => f.write_str("material"),
        }
    }
}
