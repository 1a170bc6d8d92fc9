//! Rules about checks, captures and threats.

use shakmaty::{Bitboard, Color, Role, Square, attacks as lines};

use super::{
    CheckKind, MatePattern, MaterialGain, MoveFacts, Placed, Reason,
    facts::NON_PAWNS,
    geometry::{self, Pin},
    hangs_on,
};
use crate::chess::{Move, Position, attacks_of, piece_value};
use crate::search::Line;

pub(super) fn mates(facts: &MoveFacts) -> Option<Reason> {
    if facts.after.is_checkmate() {
        return Some(Reason::Checkmates(MatePattern::of(&facts.after)));
    }
    let moves = facts.score()?.mate_in().filter(|&moves| moves > 1)?;
    let end = facts.before.after_all(&facts.line?.moves);
    let pattern = if end.is_checkmate() { MatePattern::of(&end) } else { MatePattern::Other };
    Some(Reason::ForcesMate { moves, pattern })
}

pub(super) fn leaves_drawn(facts: &MoveFacts) -> Option<Reason> {
    let cannot_force_mate = |color| {
        let pieces = facts.after.by_color(color) & !facts.after.by_role(Role::King);
        let [knights, bishops] = [Role::Knight, Role::Bishop].map(|role| facts.after.by_role(role));
        pieces.is_subset(knights) && pieces.count() <= 2 || pieces.is_subset(bishops) && pieces.count() <= 1
    };
    (Color::ALL.into_iter().all(cannot_force_mate) && facts.victim.is_none()).then_some(Reason::LeavesDrawn)
}

pub(super) fn threatens_mate(facts: &MoveFacts) -> Option<Reason> {
    let mate =
        mate_in_one(&facts.after.passed()?).filter(|_| mate_in_one(facts.before).is_none() && facts.is_safe())?;
    Some(Reason::ThreatensMate(mate.landing()))
}

/// A check only puts a mate off.
pub(super) fn stops_mate(facts: &MoveFacts) -> Option<Reason> {
    let mate = mate_in_one(&facts.before.passed()?)?;
    (!facts.after.in_check() && mate_in_one(&facts.after).is_none()).then(|| Reason::StopsMate(mate.landing()))
}

fn mate_in_one(position: &Position) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mv| position.after(mv).is_checkmate())
}

/// A quiet move gets the credit only if it makes a threat, and a recapture is called just that.
pub(super) fn wins_material(facts: &MoveFacts) -> Option<Reason> {
    let is_forcing = facts.victim.is_some() || facts.after.in_check() || facts.targets().any() || pins(facts).is_some();
    let gain = MaterialGain::of(facts.setting, facts.line?).filter(|_| is_forcing && !facts.is_recapture())?;
    Some(Reason::Wins(gain))
}

pub(super) fn promotes(facts: &MoveFacts) -> Option<Reason> {
    facts.played.promotion().map(Reason::Promotes)
}

pub(super) fn recaptures(facts: &MoveFacts) -> Option<Reason> {
    facts.is_recapture().then_some(Reason::Recaptures(facts.to))
}

pub(super) fn captures(facts: &MoveFacts) -> Option<Reason> {
    facts.victim.map(Reason::Captures)
}

pub(super) fn trades(facts: &MoveFacts) -> Option<Reason> {
    let victim = facts.victim.filter(|&victim| piece_value(victim) == piece_value(facts.role))?;
    let is_even = facts.is_safe() && !facts.before.see_ge(facts.played, 1);
    let is_taken_back = facts.line.and_then(|line| line.moves.get(1)).is_none_or(|reply| reply.to() == facts.to);
    if !is_even || !is_taken_back || facts.is_recapture() || facts.played.promotion().is_some() {
        return None;
    }
    let is_ahead =
        facts.before.lead(facts.us) >= piece_value(Role::Pawn) && facts.score().is_none_or(|score| score.raw() > 0);
    Some(Reason::Trades { given: facts.role, taken: victim, is_ahead: is_ahead && victim != Role::Pawn })
}

pub(super) fn offers_trade(facts: &MoveFacts) -> Option<Reason> {
    let faces_its_like = (facts.reach() & !facts.reach_before() & facts.their(facts.role)).any();
    (facts.is_calm_move_of(NON_PAWNS) && faces_its_like && !facts.stands_firm())
        .then_some(Reason::OffersTrade(facts.role))
}

/// With no line to show that it works, the piece must be safe even from a trade, and free to take either target.
pub(super) fn forks(facts: &MoveFacts) -> Option<Reason> {
    let is_real = |targets: &[Placed; 2]| targets.iter().all(|target| facts.targets().contains(target.square));
    geometry::fork(&facts.after, facts.played)
        .filter(|targets| facts.stands_firm() && is_real(targets))
        .map(Reason::Forks)
}

/// A new pin by the moved piece, of a piece that cannot strike back along the line.
pub(super) fn pins(facts: &MoveFacts) -> Option<Reason> {
    let is_telling = |&Pin { pinner, pinned, shielded }: &Pin| {
        let strikes_back =
            attacks_of(pinned.role.of(!facts.us), pinned.square, facts.after.occupied()).contains(pinner);
        let is_old =
            facts.reach_before().contains(pinned.square) && lines::aligned(facts.from, pinned.square, shielded.square);
        pinner == facts.to && pinned.role != Role::Pawn && !strikes_back && !is_old && facts.stands_firm()
    };
    let Pin { pinned, shielded, .. } = geometry::pins(&facts.after, facts.us).find(is_telling)?;
    Some(Reason::Pins { pinned, shielded: shielded.role })
}

pub(super) fn checks(facts: &MoveFacts) -> Option<Reason> {
    let checkers = facts.after.checkers();
    Some(match checkers.first()? {
        _ if checkers.more_than_one() => Reason::Checks(CheckKind::Double),
        checker if checker == facts.to || facts.played.is_castle() => Reason::Checks(CheckKind::Direct),
        _ => Reason::Checks(CheckKind::Discovered),
    })
}

pub(super) fn meets_check(facts: &MoveFacts) -> Option<Reason> {
    let reason = if facts.role == Role::King { Reason::EscapesCheck } else { Reason::BlocksCheck };
    (facts.before.in_check() && facts.victim.is_none()).then_some(reason)
}

pub(super) fn attacks(facts: &MoveFacts) -> Option<Reason> {
    let target = *by_worth(facts, facts.targets() & !facts.their(Role::King)).first()?;
    // A capturer that is about to be taken back threatens nothing.
    let stays = if facts.victim.is_some() { facts.stands_firm() } else { facts.is_safe() };
    (stays && !facts.played.is_castle()).then(|| Reason::Attacks(facts.placed(target)))
}

pub(super) fn saves(facts: &MoveFacts) -> Option<Reason> {
    let escapes = facts.hanging_before().contains(facts.from) && facts.is_safe() && facts.victim.is_none();
    // A piece that the next move traps is not saved.
    let is_caught =
        |line: &Line| line.moves.get(..3).is_some_and(|moves| hangs_on(&facts.before.after_all(moves), facts.to));
    (escapes && !facts.line.is_some_and(is_caught)).then_some(Reason::Saves(facts.role))
}

/// After a check nothing can be taken anyway, so a check shows no defence.
pub(super) fn defends(facts: &MoveFacts) -> Option<Reason> {
    let rescued = (facts.hanging_before() & !facts.hanging_after()).without(facts.from);
    let covered = rescued & facts.reach() & !facts.reach_before() & facts.after.them();
    let square = *by_worth(facts, covered).first()?;
    (facts.is_safe() && facts.victim.is_none() && !facts.after.in_check())
        .then(|| Reason::Defends(facts.placed(square)))
}

/// The king first, then the queen, and so on.
fn by_worth(facts: &MoveFacts, pieces: Bitboard) -> Vec<Square> {
    let mut squares: Vec<Square> = pieces.into_iter().collect();
    squares.sort_by_key(|&square| std::cmp::Reverse(facts.after.role_at(square)));
    squares
}
