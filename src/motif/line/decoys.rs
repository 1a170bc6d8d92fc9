//! Motifs of preparation: a move that is played for the sake of the next.

use shakmaty::{Role, attacks};

use super::{Finding, Motif, combination::Moment};
use crate::{
    chess::{Move, Position, attacks_of, piece_value},
    motif::{
        MoveFacts, Placed, PositionFacts,
        geometry::{attackers, is_loose, worth},
    },
    search::Line,
};

/// The exchange is the least that counts as a sacrifice.
const LEAST_SACRIFICE: i32 = 170;

/// The reply takes a piece, and the next move does not make up for it.
pub(super) fn sacrifice(moment: Moment) -> Option<Motif> {
    let (reply, next) = (moment.reply()?, moment.next()?);
    let role = reply.victim()?;
    let lead = |position: &Position| position.lead(moment.us());
    let is_given = lead(&next.after) <= lead(&moment.setting().position) - LEAST_SACRIFICE;
    let is_near_king = reply.to().distance(moment.after.king(!moment.us())) <= 1;
    let is_against_king = is_near_king && (moment.whole.mates || next.after.in_check());
    (is_given && role != Role::Pawn).then_some(Motif::Sacrifice { role, is_against_king })
}

/// A piece is sound to offer next to the king, though the line shows no more than that: it may even be declined.
pub(super) fn offer(setting: &PositionFacts, line: &Line) -> Option<Finding> {
    let facts = MoveFacts::searched(setting, line);
    let motif = Motif::Sacrifice { role: facts.role, is_against_king: true };
    (facts.is_offered_to_king() && line.score.raw() > 0).then(|| Finding::at_once(facts.before, facts.played, motif))
}

/// The king, the queen or a rook is made to take, and is then attacked on that square.
pub(super) fn attraction(moment: Moment) -> Option<Motif> {
    let (reply, next) = (moment.reply()?, moment.next()?);
    let (lured, to) = (reply.role(), moment.to());
    let is_caught = next.reach().contains(to) && (lured == Role::King || lured >= Role::Rook && next.wins(to));
    (reply.captures_on(to) && is_caught).then_some(Motif::Attraction { lured, to })
}

/// A guard is made to take or to answer a check, and the next move lands on the square that it guarded.
pub(super) fn deflection(moment: Moment) -> Option<Motif> {
    let (reply, next) = (moment.reply()?, moment.next()?);
    let (guard, post) = (moment.placed(reply.mv.from()), next.mv.to());
    let is_forced = reply.captures_on(moment.to()) || moment.after.in_check();
    let guarded = attacks_of(guard.role.of(!moment.us()), guard.square, moment.after.occupied()).contains(post);
    let has_left =
        post != reply.to() && post != moment.to() && !attackers(&next.after, !moment.us(), post).contains(reply.to());
    let pays = next.before.is_noisy(next.mv)
        && next.victim().is_none_or(|victim| piece_value(victim) <= worth(next.role()))
        || next.after.is_checkmate() && guard.role != Role::King;
    let is_skewer = attacks::between(next.mv.from(), post).contains(guard.square);
    // For a mere pawn, the defender would sooner take with another piece.
    let takes_as_well = |mv: Move| mv.to() == moment.to() && mv.from() != guard.square && moment.after.see_ge(mv, 1);
    let has_choice = !moment.whole.is_decisive() && moment.after.legal_moves().into_iter().any(takes_as_well);
    (is_forced && !has_choice && guarded && has_left && pays && !is_skewer).then_some(Motif::Deflection { guard, post })
}

/// The move takes the only guard of what the next move takes.
pub(super) fn removes_defender(moment: Moment) -> Option<Motif> {
    let (defender, next) = (moment.victim()?, moment.next()?);
    let ward = Placed { role: next.victim()?, square: next.mv.to() };
    let guarded = attackers(&moment.before, !moment.us(), ward.square).contains(moment.to());
    let has_stayed = moment.reply()?.to() != ward.square && next.mv.from() != moment.to();
    (guarded && has_stayed && worth(defender) <= worth(moment.role()) && is_loose(&next.before, ward.square))
        .then_some(Motif::RemovesDefender { defender, ward })
}

/// The opponent has just captured, and a check or another capture comes before taking back.
pub(super) fn in_between(moment: Moment) -> Option<Motif> {
    let (square, _) = moment.setting().last_capture.filter(|_| moment.ply == 0)?;
    let next = moment.next().filter(|next| next.captures_on(square))?;
    let could_at_once = moment.before.is_legal(next.mv) && moment.to() != square && moment.reply()?.to() != square;
    could_at_once.then_some(Motif::InBetween(square))
}
