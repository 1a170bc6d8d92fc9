//! Motifs of geometry: two targets at once, or one that cannot get away.

use std::cmp::Reverse;

use shakmaty::{Bitboard, Role, Square, attacks};

use super::{
    Motif,
    combination::{Moment, attackers, is_en_prise, is_loose, worth},
};
use crate::{
    chess::{Position, attacks_of},
    motif::Placed,
};

/// The enemy pieces that the moved piece attacks and could take with profit, the dearest first.
fn targets(moment: Moment) -> Vec<Placed> {
    let after = &moment.after;
    let strikes_back = attackers(after, !moment.us(), moment.to());
    let is_target = |target: &Placed| {
        worth(target.role) > worth(moment.role())
            || is_loose(after, target.square) && !strikes_back.contains(target.square)
    };
    let attacked = moment.reach() & after.us() & !after.by_role(Role::Pawn);
    let mut targets: Vec<_> = attacked.into_iter().map(|square| moment.placed(square)).filter(is_target).collect();
    targets.sort_by_key(|target| Reverse(target.role));
    targets
}

/// Whether the move has just taken more than `prey` is worth, and is not taken back.
fn is_afterthought(moment: Moment, prey: Placed) -> bool {
    moment.victim().is_some_and(|victim| worth(victim) > worth(prey.role))
        && !moment.reply().is_some_and(|reply| reply.captures_on(moment.to()))
}

pub(super) fn fork(moment: Moment) -> Option<Motif> {
    let [first, second, ..] = targets(moment)[..] else { return None };
    let stands = moment.role() != Role::King && !moment.mv.is_castle() && !is_en_prise(&moment.after, moment.to());
    let has_point = moment.next().is_some() && !is_afterthought(moment, second);
    (stands && has_point).then_some(Motif::Fork([first, second]))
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
    let second = targets(moment).into_iter().find(|second| second.square != target);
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
    let was_pinned = |pinned| {
        moment
            .before
            .snipers(moment.us(), king)
            .into_iter()
            .any(|sniper| screen(&moment.before, sniper, king) == Some(pinned))
    };
    let takes_part = |&pinned: &Square| {
        let is_near = moment.reach().contains(pinned) || attackers(after, !moment.us(), moment.to()).contains(pinned);
        moment.ply == 0 || is_near || !was_pinned(pinned)
    };
    let pinned = (after.pinned() & after.us()).into_iter().filter(takes_part).find(does_work);
    let absolute = pinned.map(|pinned| Motif::Pin {
        pinned: moment.placed(pinned),
        shielded: Role::King,
        is_new: !was_pinned(pinned),
    });
    absolute.or_else(|| relative_pin(moment))
}

/// The moved piece pins one to the queen, and wins it where it stands.
fn relative_pin(moment: Moment) -> Option<Motif> {
    let after = &moment.after;
    let queen = after.pieces(!moment.us(), Role::Queen).first()?;
    let pinned = screen(after, moment.to(), queen).filter(|_| matches!(moment.role(), Role::Bishop | Role::Rook))?;
    let is_won = moment.later().any(|later| later.captures_on(pinned)) && moment.wins(pinned);
    (is_won && moment.placed(pinned).role != Role::Pawn && after.us().contains(pinned)).then(|| Motif::Pin {
        pinned: moment.placed(pinned),
        shielded: Role::Queen,
        is_new: true,
    })
}

/// The one piece that keeps the piece on `sniper` from attacking `target`.
fn screen(position: &Position, sniper: Square, target: Square) -> Option<Square> {
    let is_aimed = attacks_of(position.piece_at(sniper)?, sniper, Bitboard::EMPTY).contains(target);
    (attacks::between(sniper, target) & position.occupied()).single_square().filter(|_| is_aimed)
}

pub(super) fn takes_hanging(moment: Moment) -> Option<Motif> {
    let prey = Placed { role: moment.victim().filter(|&victim| victim != Role::Pawn)?, square: moment.mv.to() };
    let is_paid_for =
        moment.setting().last_capture.is_some_and(|(at, lost)| at == prey.square && worth(lost) >= worth(prey.role));
    (moment.ply == 0 && is_loose(&moment.before, prey.square) && !is_paid_for && !moment.after.is_checkmate())
        .then_some(Motif::TakesHanging(prey))
}
