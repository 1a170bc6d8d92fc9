//! Two targets at once, or one that cannot get away.

use shakmaty::{Role, Square, attacks};

use super::{Motif, combination::Moment};
use crate::{
    chess::attacks_of,
    motif::{
        Placed,
        geometry::{self, Pin, attackers, is_en_prise, is_loose, pins, targets, worth},
    },
};

/// Whether the move has just taken more than `prey` is worth, and is not taken back.
fn is_afterthought(moment: Moment, prey: Placed) -> bool {
    moment.victim().is_some_and(|victim| worth(victim) > worth(prey.role))
        && !moment.reply().is_some_and(|reply| reply.captures_on(moment.to()))
}

pub(super) fn fork(moment: Moment) -> Option<Motif> {
    let targets = geometry::fork(&moment.after, moment.mv)?;
    (moment.next().is_some() && !is_afterthought(moment, targets[1])).then_some(Motif::Fork(targets))
}

/// The dearer piece steps aside, and the one behind it is taken.
pub(super) fn skewer(moment: Moment) -> Option<Motif> {
    let (reply, next) = (moment.reply()?, moment.next()?);
    let (front, back) = (moment.placed(reply.mv.from()), moment.placed(next.mv.to()));
    let is_in_line = attacks::between(next.mv.from(), back.square).contains(front.square)
        && attackers(&moment.after, moment.us(), front.square).contains(next.mv.from());
    let is_won = next.victim().is_some() && reply.to() != back.square && is_en_prise(&next.before, back.square);
    (is_in_line && is_won && worth(front.role) > worth(back.role)).then_some(Motif::Skewer { front, back })
}

pub(super) fn double_check(moment: Moment) -> Option<Motif> {
    moment.after.checkers().more_than_one().then_some(Motif::DoubleCheck)
}

/// The move uncovers a check, or a line along which the next move captures.
pub(super) fn discovered_attack(moment: Moment) -> Option<Motif> {
    let uncovers = |&(by, target): &(Square, Square)| {
        attacks::between(by, target).contains(moment.mv.from())
            && moment.after.us().contains(target)
            && attackers(&moment.after, moment.us(), target).contains(by)
    };
    let king = moment.after.king(!moment.us());
    let check =
        moment.after.checkers().without(moment.to()).first().filter(|_| !moment.after.checkers().more_than_one());
    let capture = || {
        let next = moment.next().filter(|next| next.victim().is_some() && next.mv.from() != moment.to())?;
        (moment.reply()?.to() != next.mv.to()).then(|| (next.mv.from(), next.mv.to()))
    };
    let (by, target) = check.map(|by| (by, king)).filter(uncovers).or_else(|| capture().filter(uncovers))?;
    let second = targets(&moment.after, moment.to()).into_iter().find(|second| second.square != target);
    (!moment.mv.is_castle()).then(|| Motif::DiscoveredAttack {
        by: moment.placed(by),
        target: moment.placed(target),
        second,
    })
}

/// A piece that is attacked, has nowhere safe to go, and is taken next.
pub(super) fn traps(moment: Moment) -> Option<Motif> {
    let (after, reply) = (&moment.after, moment.reply()?);
    let taken = moment.next().filter(|next| next.victim().is_some_and(|victim| victim != Role::Pawn))?.mv.to();
    let prey = moment.placed(if reply.to() == taken { reply.mv.from() } else { taken });
    let is_free_to_go = !after.in_check() && !after.pinned().contains(prey.square);
    let escapes = after.legal_moves().into_iter().filter(|mv| mv.from() == prey.square).any(|mv| {
        after.victim(mv).is_some_and(|victim| worth(victim) >= worth(prey.role))
            || !is_en_prise(&after.after(mv), mv.to())
    });
    let is_the_point = prey.role != Role::Pawn && !is_afterthought(moment, prey);
    (is_the_point && is_free_to_go && is_en_prise(after, prey.square) && !escapes).then_some(Motif::Traps(prey))
}

/// A pin that does work: the piece cannot take what it attacks, or cannot leave and is won.
pub(super) fn pin(moment: Moment) -> Option<Motif> {
    let after = &moment.after;
    let king = after.king(!moment.us());
    let does_work = |&pinned: &Square| {
        let line = attacks::ray(king, pinned);
        let Some(piece) = after.piece_at(pinned) else { return false };
        let spared = attacks_of(piece, pinned, after.occupied()) & after.them() & !line;
        let is_spared = |square| worth(moment.placed(square).role) > worth(piece.role) || is_loose(after, square);
        let is_doomed = is_en_prise(after, pinned) && piece.role != Role::Pawn && moment.wins(pinned);
        (spared & !after.by_role(Role::King)).into_iter().any(is_spared) || is_doomed
    };
    let is_absolute = |pin: &Pin| pin.shielded.role == Role::King;
    let was_pinned =
        |square| pins(&moment.before, moment.us()).any(|pin| is_absolute(&pin) && pin.pinned.square == square);
    let takes_part = |pinned| {
        let is_near = moment.reach().contains(pinned) || attackers(after, !moment.us(), moment.to()).contains(pinned);
        moment.ply == 0 || is_near || !was_pinned(pinned)
    };
    // A piece that is pinned to the queen may leave, so it counts only if it is won where it stands.
    let wins_by_queen = |&Pin { pinner, pinned, shielded }: &Pin| {
        let is_won = moment.later().any(|later| later.captures_on(pinned.square)) && moment.wins(pinned.square);
        pinner == moment.to() && shielded.role == Role::Queen && pinned.role != Role::Pawn && is_won
    };
    let all = || pins(after, moment.us());
    let absolute = all().filter(is_absolute).find(|pin| takes_part(pin.pinned.square) && does_work(&pin.pinned.square));
    let Pin { pinned, shielded, .. } = absolute.or_else(|| all().find(wins_by_queen))?;
    Some(Motif::Pin { pinned, shielded: shielded.role, is_new: absolute.is_none() || !was_pinned(pinned.square) })
}

pub(super) fn takes_hanging(moment: Moment) -> Option<Motif> {
    let prey = Placed { role: moment.victim().filter(|&victim| victim != Role::Pawn)?, square: moment.mv.to() };
    let is_paid_for =
        moment.setting().last_capture.is_some_and(|(at, lost)| at == prey.square && worth(lost) >= worth(prey.role));
    (moment.ply == 0 && is_loose(&moment.before, prey.square) && !is_paid_for && !moment.after.is_checkmate())
        .then_some(Motif::TakesHanging(prey))
}
