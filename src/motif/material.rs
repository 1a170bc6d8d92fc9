//! What a searched line wins, once its captures have come to rest.

use shakmaty::{Color, Role, Square};

use super::{PositionFacts, is_free};
use crate::{
    chess::{Move, Position, piece_value},
    search::Line,
};

/// Material won later than this is no longer the first move's doing.
const MAX_FORCING_PLIES: usize = 7;
/// Only what is kept until here, or to the end of a shorter line, counts as won.
const HORIZON_PLIES: usize = 11;
/// With a score this high, the gain is not in doubt.
pub(super) const CONVINCING_CENTIPAWNS: i32 = 250;
/// With a score this far beyond the material, a small gain is not what the move is about.
const ATTACK_CENTIPAWNS: i32 = 500;
/// Gains this close, such as a knight and three pawns, are worth the same.
const SAME_WORTH: i32 = 40;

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
            is_forced &= if is_ours {
                ply == 0 || position.is_noisy(mv) || next.in_check()
            } else {
                !is_free_sacrifice(&position, mv)
            };
            position = next;
            if is_at_rest(&position, us, line.moves.get(ply + 1).copied()) {
                match &kept {
                    Some(least) if gain.value() + SAME_WORTH < Self::value(least) => kept = Some(gain.clone()),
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

    /// What the mover has won, which may be less than nothing, once the captures in `moves` have come to rest, and after
    /// how many plies that shows. It need not be forced. `None` if a pawn first promotes for good.
    pub(crate) fn along(start: &Position, moves: &[Move], horizon: usize) -> Option<(Self, usize)> {
        let mut rests = Self::at_rests(start, moves, horizon);
        // The first rest that has most of the last one's gain, or half if that is a whole piece, and from which it never shrinks.
        let last = rests.last()?.0.value();
        let size = |place: usize| rests[place].0.value() * last.signum();
        let holds = |&place: &usize| {
            let sixths = if size(place) >= piece_value(Role::Knight) { 3 } else { 4 };
            6 * size(place) >= sixths * last.abs() && (place..rests.len()).all(|later| size(later) >= size(place))
        };
        let (gain, plies) = rests.swap_remove((0..rests.len()).find(holds)?);
        // An even trade at the end adds nothing.
        let ends_in_trade = |plies: usize| {
            plies > 3
                && moves[plies - 1].to() == moves[plies - 2].to()
                && moves[plies - 2].to() != moves[plies - 3].to()
                && start.after_all(&moves[..plies - 3]).victim(moves[plies - 3]).is_some()
                && Self::of_moves(start, &moves[..plies - 2]) == gain
        };
        let plies = if ends_in_trade(plies) { plies - 2 } else { plies };
        Some((if last == 0 { Self::default() } else { gain }, plies))
    }

    /// The same for the captures with which `moves` begin, from the first move or from the reply.
    pub(crate) fn of_exchange(start: &Position, moves: &[Move]) -> Option<(Self, usize)> {
        Self::at_rests(start, moves, HORIZON_PLIES).into_iter().next()
    }

    /// What the mover has won by all of these `moves`, whatever is pending.
    pub(crate) fn of_moves(start: &Position, moves: &[Move]) -> Self {
        let (mut position, mut gain) = (*start, Self::default());
        for (ply, &mv) in moves.iter().enumerate() {
            if let Some(victim) = taken(&position, moves, ply) {
                gain.add(victim, ply % 2 == 0);
            }
            position.play(mv);
        }
        gain
    }

    /// What the mover has won each time that no capture is pending, and the plies up to the last one that was made.
    fn at_rests(start: &Position, moves: &[Move], horizon: usize) -> Vec<(Self, usize)> {
        let (mut position, mut gain, mut rests) = (*start, Self::default(), Vec::new());
        let mut last_capture = None;
        let makes_no_piece = |&(ply, mv): &(usize, &Move)| mv.promotion().is_none() || is_taken_at_once(moves, ply);
        for (ply, &mv) in moves.iter().enumerate().take(horizon).take_while(makes_no_piece) {
            if let Some(victim) = taken(&position, moves, ply) {
                gain.add(victim, ply % 2 == 0);
                last_capture = Some((ply, mv.to()));
            }
            position.play(mv);
            let later = &moves[ply + 1..];
            // A check or a threat may come between a capture and its answer.
            let is_to_be_answered = last_capture.is_some_and(|(at, square)| {
                let answers =
                    |answer: usize| moves.get(at + answer).is_some_and(|mv| mv.to() == square) && at + answer > ply;
                let can_answer =
                    || position.legal_moves().into_iter().any(|mv| mv.to() == square && position.see_ge(mv, 1));
                answers(3)
                    || answers(5) && start.after_all(&moves[..=at + 3]).in_check()
                    || later.len() < 3 && at == ply && can_answer()
            });
            let is_calm = |&next: &Move| position.victim(next).is_none() && !position.in_check();
            if later.first().map_or_else(|| nothing_hangs(&position), is_calm) && !is_to_be_answered {
                let mut gain = gain.clone();
                if let Some((at, _)) = last_capture
                    && let Some(capturer) = cheap_capturer(&start.after_all(&moves[..at]), moves[at])
                {
                    gain.add(capturer, at % 2 == 1);
                }
                rests.push((gain, last_capture.map_or(ply, |(at, _)| at) + 1));
            }
        }
        rests
    }

    /// What `moves` win, if anything, beyond what the opponent has just taken.
    pub(crate) fn net(setting: &PositionFacts, moves: &[Move]) -> Option<Self> {
        let (mut gain, _) =
            Self::along(&setting.position, moves, HORIZON_PLIES).filter(|_| !setting.follows_promotion)?;
        setting.last_capture.iter().for_each(|&(_, victim)| gain.add(victim, false));
        (gain.value() >= piece_value(Role::Pawn)).then_some(gain)
    }

    /// Whether this is less than a piece, and `moves` win it only by taking what is offered.
    pub(crate) fn is_gambit(&self, start: &Position, moves: &[Move]) -> bool {
        let before = |ply: usize| start.after_all(&moves[..ply]);
        let takes_offer = |ply: usize| {
            let is_won = before(ply).victim(moves[ply]).is_some_and(|victim| self.won.contains(&victim));
            let (offered_from, offer) = (before(ply - 1), moves[ply - 1]);
            is_won && moves[ply].to() == offer.to() && !offered_from.in_check() && !offered_from.see_ge(offer, 0)
        };
        self.value() < piece_value(Role::Knight) && (2..moves.len()).step_by(2).any(takes_offer)
    }

    /// As the other side sees it.
    pub(crate) fn reversed(self) -> Self {
        Self { won: self.lost, lost: self.won }
    }

    fn add(&mut self, victim: Role, is_ours: bool) {
        let (gains, losses) = if is_ours { (&mut self.won, &mut self.lost) } else { (&mut self.lost, &mut self.won) };
        let same = losses.iter().position(|&lost| lost == victim);
        match same.or_else(|| losses.iter().position(|&lost| piece_value(lost) == piece_value(victim))) {
            Some(even) => drop(losses.remove(even)),
            None => gains.push(victim),
        }
    }

    pub(crate) fn value(&self) -> i32 {
        let total = |roles: &[Role]| roles.iter().copied().map(piece_value).sum::<i32>();
        total(&self.won) - total(&self.lost)
    }
}

/// Whether `mv` gives a piece that was in no danger for a pawn.
fn is_free_sacrifice(position: &Position, mv: Move) -> bool {
    let is_attacked = (position.attackers(mv.from(), position.occupied()) & position.them()).any();
    position.victim(mv) == Some(Role::Pawn) && !position.in_check() && !is_attacked && !position.see_ge(mv, 0)
}

/// What the move of this `ply` takes in the `position`. A piece that has only just been promoted to is the pawn that it was.
fn taken(position: &Position, moves: &[Move], ply: usize) -> Option<Role> {
    let is_new = ply > 0 && moves[ply - 1].promotion().is_some() && is_taken_at_once(moves, ply - 1);
    position.victim(moves[ply]).map(|victim| if is_new { Role::Pawn } else { victim })
}

/// The piece that makes the `capture`, if it is worth less than its victim and can simply be taken back. A search may put that off.
fn cheap_capturer(position: &Position, capture: Move) -> Option<Role> {
    let (capturer, after) = (position.mover(capture).role, position.after(capture));
    let can_be_taken = after.legal_moves().into_iter().any(|mv| mv.to() == capture.to() && is_free(&after, mv));
    (can_be_taken && piece_value(capturer) < piece_value(position.victim(capture)?)).then_some(capturer)
}

fn is_taken_at_once(moves: &[Move], ply: usize) -> bool {
    moves.get(ply + 1).is_some_and(|next| next.to() == moves[ply].to())
}

/// Whether no capture or check is pending: by the line's next move, or at its end, by the board.
fn is_at_rest(position: &Position, us: Color, next: Option<Move>) -> bool {
    let is_calm = |reply: Move| !position.is_noisy(reply) && !position.after(reply).in_check();
    next.map_or_else(|| position.turn() != us && nothing_hangs(position), is_calm)
}

pub(crate) fn nothing_hangs(position: &Position) -> bool {
    position.legal_moves().into_iter().all(|reply| !position.see_ge(reply, 1))
}

/// Whether a capture on this `square` wins anything.
pub(crate) fn hangs_on(position: &Position, square: Square) -> bool {
    position.legal_moves().into_iter().any(|capture| capture.to() == square && position.see_ge(capture, 1))
}
