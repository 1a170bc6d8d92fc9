//! Rules about where pieces and pawns stand.

use shakmaty::{Bitboard, Color, File, Role, Square, attacks};

use super::{
    FileState, MoveFacts, Reason, Sector,
    facts::{NON_PAWNS, flanks_ahead, is_passed},
};
use crate::chess::{Position, attacks_of, pawn_attacks_of};

const PAWN: &[Role] = &[Role::Pawn];
const MINORS: &[Role] = &[Role::Knight, Role::Bishop];

pub(super) fn castles(facts: &MoveFacts) -> Option<Reason> {
    facts.played.castling_side().map(Reason::Castles)
}

pub(super) fn develops(facts: &MoveFacts) -> Option<Reason> {
    let comes_out = facts.setting.undeveloped.contains(facts.from) && facts.is_crowded();
    (comes_out && facts.is_safe() && (facts.victim.is_none() || facts.stands_firm()))
        .then_some(Reason::Develops(facts.role))
}

pub(super) fn frees_bishop(facts: &MoveFacts) -> Option<Reason> {
    let bishops = facts.our(Role::Bishop) & facts.setting.undeveloped & attacks::pawn_attacks(!facts.us, facts.from);
    let was_shut_in =
        |&bishop: &Square| attacks::bishop_attacks(bishop, facts.before.occupied()).is_subset(facts.before.us());
    let bishop = bishops.into_iter().find(was_shut_in).filter(|_| facts.is_calm_move_of(PAWN))?;
    Some(Reason::FreesBishop(bishop))
}

pub(super) fn takes_centre(facts: &MoveFacts) -> Option<Reason> {
    let arrives = Bitboard::CENTER.contains(facts.to) && !Bitboard::CENTER.contains(facts.from);
    let is_calm_pawn = facts.is_calm_move_of(PAWN);
    if is_calm_pawn && facts.is_crowded() && facts.rank(facts.to) == 4 {
        let watched = (facts.reach() & Bitboard::CENTER & !facts.after.occupied()).first();
        return match watched {
            _ if arrives => Some(Reason::OccupiesCentre),
            watched => watched.map(Reason::FightsForCentre),
        };
    }
    (arrives && facts.is_calm_move_of(&[Role::Knight, Role::Bishop, Role::Queen]))
        .then_some(Reason::Centralises(facts.role))
}

pub(super) fn takes_open_file(facts: &MoveFacts) -> Option<Reason> {
    let name = facts.to.file();
    let file = Bitboard::from_file(facts.to.file());
    let arrives = facts.is_calm_move_of(&[Role::Rook]) && facts.from.file() != name && facts.rank(facts.to) <= 4;
    // With few pawns left, most files are open and none is worth naming.
    if !arrives || (file & facts.our(Role::Pawn)).any() || facts.after.by_role(Role::Pawn).count() < 8 {
        return None;
    }
    let state = if (file & facts.reach() & facts.our(Role::Rook)).any() {
        FileState::Doubled
    } else if (file & facts.their(Role::Pawn)).any() {
        FileState::HalfOpen
    } else if (file & facts.their(Role::Rook)).any() {
        FileState::Contested
    } else {
        FileState::Open
    };
    Some(Reason::TakesFile(name, state))
}

pub(super) fn takes_seventh_rank(facts: &MoveFacts) -> Option<Reason> {
    let arrives = facts.is_calm_move_of(&[Role::Rook]) && facts.rank(facts.to) == 7 && facts.rank(facts.from) != 7;
    let has_work = (facts.their(Role::Pawn) & facts.to.rank()).any() || facts.rank(facts.after.king(!facts.us)) == 8;
    (arrives && has_work).then(|| Reason::InvadesRank(facts.to.rank()))
}

/// A square in the enemy's half that a pawn of ours guards and none of theirs can ever attack.
pub(super) fn takes_outpost(facts: &MoveFacts) -> Option<Reason> {
    let is_forward = (5..=6).contains(&facts.rank(facts.to)) && !matches!(facts.to.file(), File::A | File::H);
    let is_guarded = pawn_attacks_of(facts.us, facts.our(Role::Pawn)).contains(facts.to);
    let their_pawns = facts.their(Role::Pawn);
    let is_secure = (their_pawns & flanks_ahead(facts.us, facts.to)).is_empty() && their_pawns.count() >= 3;
    (facts.is_calm_move_of(MINORS) && is_forward && is_guarded && is_secure).then_some(Reason::TakesOutpost(facts.to))
}

/// The pawn that is challenged must be blocked or central.
pub(super) fn breaks(facts: &MoveFacts) -> Option<Reason> {
    let blocked = facts.our(Role::Pawn).shift(facts.us.fold_wb(8, -8));
    let target = (facts.reach() & facts.their(Role::Pawn) & (blocked | Bitboard::CENTER)).first()?;
    (facts.role == Role::Pawn && facts.victim.is_none() && !facts.before.in_check())
        .then_some(Reason::BreaksAgainst(target))
}

pub(super) fn pushes_passed_pawn(facts: &MoveFacts) -> Option<Reason> {
    let passes = facts.role == Role::Pawn && is_passed(&facts.after, facts.us, facts.to);
    match is_passed(facts.before, facts.us, facts.from) {
        true if passes && facts.is_safe() => Some(Reason::PushesPassedPawn),
        false if passes && facts.stands_firm() && facts.after.en_passant().is_none() => Some(Reason::MakesPassedPawn),
        _ => None,
    }
}

pub(super) fn activates_king(facts: &MoveFacts) -> Option<Reason> {
    let off_centre = |square: Square| (2 * square.file() as i32 - 7).pow(2) + (2 * square.rank() as i32 - 7).pow(2);
    let advances = off_centre(facts.to) < off_centre(facts.from) && facts.rank(facts.to) >= facts.rank(facts.from);
    (facts.is_calm_move_of(&[Role::King]) && facts.is_endgame() && advances).then_some(Reason::ActivatesKing)
}

/// One piece alone is no attack, and without a queen there seldom is one.
pub(super) fn aims_at_king(facts: &MoveFacts) -> Option<Reason> {
    let zone = attacks::king_attacks(facts.after.king(!facts.us));
    let has_help = besiegers(&facts.after, facts.us, zone).more_than_one() && facts.our(Role::Queen).any();
    (facts.is_calm_move_of(NON_PAWNS) && facts.bears_more_on_king() && has_help).then_some(Reason::PressesKing)
}

pub(super) fn storms_king(facts: &MoveFacts) -> Option<Reason> {
    let king = facts.after.king(!facts.us);
    let is_castled = !(File::D..=File::F).contains(&king.file()) && facts.rank(king) >= 7;
    let comes_near = king.file().distance(facts.to.file()) <= 1 && facts.rank(facts.to) >= 5;
    (facts.is_calm_move_of(PAWN) && is_castled && comes_near && facts.our(Role::Queen).any())
        .then_some(Reason::StormsKing)
}

pub(super) fn guards_king(facts: &MoveFacts) -> Option<Reason> {
    let zone = attacks::king_attacks(facts.before.king(facts.us));
    let sore = zone & facts.before.threats();
    let is_besieged = besiegers(facts.before, !facts.us, zone).more_than_one() && facts.their(Role::Queen).any();
    let gains = (facts.reach() & sore).count() > (facts.reach_before() & sore).count();
    (facts.is_calm_move_of(NON_PAWNS) && is_besieged && gains).then_some(Reason::GuardsKing)
}

pub(super) fn makes_luft(facts: &MoveFacts) -> Option<Reason> {
    let king = facts.after.king(facts.us);
    let roof = attacks::king_attacks(king) & !Bitboard::from_rank(king.rank());
    let was_shut_in = facts.rank(king) == 1 && roof.is_subset(facts.before.pieces(facts.us, Role::Pawn));
    let is_usable = roof.contains(facts.from)
        && (facts.after.attackers(facts.from, facts.after.occupied()) & facts.after.us()).is_empty();
    let is_wanted =
        (facts.after.straight_sliders() & facts.after.us()).any() && !(File::D..=File::E).contains(&king.file());
    (facts.is_calm_move_of(PAWN) && was_shut_in && is_usable && is_wanted).then_some(Reason::MakesLuft)
}

pub(super) fn gains_space(facts: &MoveFacts) -> Option<Reason> {
    let sector = match (facts.to.file(), facts.rank(facts.to)) {
        (File::D | File::E, 5..) => Sector::Centre,
        (File::A | File::B | File::C, 4..) => Sector::Queenside,
        (File::F | File::G | File::H, 4..) => Sector::Kingside,
        _ => return None,
    };
    (facts.is_calm_move_of(PAWN) && facts.is_crowded()).then_some(Reason::GainsSpace(sector))
}

pub(super) fn gains_scope(facts: &MoveFacts) -> Option<Reason> {
    let usable = !facts.before.us() & !pawn_attacks_of(!facts.us, facts.their(Role::Pawn));
    let [before, after] = [facts.reach_before(), facts.reach()].map(|reach| (reach & usable).count());
    (facts.is_calm_move_of(NON_PAWNS) && after >= before + 3 && 2 * after >= 3 * before)
        .then_some(Reason::GainsScope(facts.role))
}

/// The non-pawn pieces of `color` that attack `zone`.
fn besiegers(position: &Position, color: Color, zone: Bitboard) -> Bitboard {
    let non_pawns = position.placements().filter(|(_, piece)| piece.color == color && NON_PAWNS.contains(&piece.role));
    let bears_on_zone = |&(square, piece): &_| (attacks_of(piece, square, position.occupied()) & zone).any();
    non_pawns.filter(bears_on_zone).map(|(square, _)| square).collect()
}
