//! Rules about where pieces and pawns stand.

use shakmaty::{Bitboard, CastlingSide, Color, File, Role, Square, attacks};

use super::OFFICERS;
use crate::{
    chess::{Position, attacks_of, pawn_attacks_of},
    coach::scene::Scene,
};

const PAWN: &[Role] = &[Role::Pawn];
const MINORS: &[Role] = &[Role::Knight, Role::Bishop];

pub(super) fn castles(scene: &Scene) -> Option<String> {
    scene.played.castling_side().map(|side| match side {
        CastlingSide::KingSide => "castles kingside".into(),
        CastlingSide::QueenSide => "castles queenside".into(),
    })
}

pub(super) fn develops(scene: &Scene) -> Option<String> {
    let comes_out = scene.stage.undeveloped.contains(scene.from) && scene.is_crowded();
    (comes_out && scene.is_safe() && (scene.victim.is_none() || scene.stands_firm()))
        .then(|| format!("develops the {}", scene.mover()))
}

pub(super) fn frees_bishop(scene: &Scene) -> Option<String> {
    let bishops = scene.our(Role::Bishop) & scene.stage.undeveloped & attacks::pawn_attacks(!scene.us, scene.from);
    let was_shut_in =
        |&bishop: &Square| attacks::bishop_attacks(bishop, scene.before.occupied()).is_subset(scene.before.us());
    let bishop = bishops.into_iter().find(was_shut_in).filter(|_| scene.is_calm_move_of(PAWN))?;
    Some(format!("opens a line for the bishop on {bishop}"))
}

pub(super) fn takes_centre(scene: &Scene) -> Option<String> {
    let (arrives, is_calm_pawn) =
        (Bitboard::CENTER.contains(scene.to) && !Bitboard::CENTER.contains(scene.from), scene.is_calm_move_of(PAWN));
    if is_calm_pawn && scene.is_crowded() && scene.rank(scene.to) == 4 {
        let watched = (scene.reach() & Bitboard::CENTER & !scene.after.occupied()).first();
        return match watched {
            _ if arrives => Some("takes a share of the centre".into()),
            watched => watched.map(|square| format!("fights for {square} in the centre")),
        };
    }
    (arrives && scene.is_calm_move_of(&[Role::Knight, Role::Bishop, Role::Queen]))
        .then(|| format!("brings the {} to the centre", scene.mover()))
}

pub(super) fn takes_open_file(scene: &Scene) -> Option<String> {
    let (name, file) = (scene.to.file(), Bitboard::from_file(scene.to.file()));
    let arrives = scene.is_calm_move_of(&[Role::Rook]) && scene.from.file() != name && scene.rank(scene.to) <= 4;
    // With few pawns left, most files are open and none is worth naming.
    if !arrives || (file & scene.our(Role::Pawn)).any() || scene.after.by_role(Role::Pawn).count() < 8 {
        return None;
    }
    Some(if (file & scene.reach() & scene.our(Role::Rook)).any() {
        format!("doubles rooks on the {name}-file")
    } else if (file & scene.their(Role::Pawn)).any() {
        format!("takes the half-open {name}-file")
    } else if (file & scene.their(Role::Rook)).any() {
        format!("contests the open {name}-file")
    } else {
        format!("takes the open {name}-file")
    })
}

pub(super) fn takes_seventh_rank(scene: &Scene) -> Option<String> {
    let arrives = scene.is_calm_move_of(&[Role::Rook]) && scene.rank(scene.to) == 7 && scene.rank(scene.from) != 7;
    let has_work = (scene.their(Role::Pawn) & scene.to.rank()).any() || scene.rank(scene.after.king(!scene.us)) == 8;
    (arrives && has_work).then(|| format!("invades the {} rank", scene.us.fold_wb("seventh", "second")))
}

/// A square in the enemy's half that a pawn of ours guards and none of theirs can ever attack.
pub(super) fn takes_outpost(scene: &Scene) -> Option<String> {
    let is_forward = (5..=6).contains(&scene.rank(scene.to)) && !matches!(scene.to.file(), File::A | File::H);
    let is_guarded = pawn_attacks_of(scene.us, scene.our(Role::Pawn)).contains(scene.to);
    let their_pawns = scene.their(Role::Pawn);
    let is_secure = (their_pawns & scene.flanks_ahead(scene.to)).is_empty() && their_pawns.count() >= 3;
    (scene.is_calm_move_of(MINORS) && is_forward && is_guarded && is_secure)
        .then(|| format!("takes the outpost on {}", scene.to))
}

/// The pawn that is challenged must be blocked or central.
pub(super) fn breaks(scene: &Scene) -> Option<String> {
    let blocked = scene.our(Role::Pawn).shift(scene.us.fold_wb(8, -8));
    let target = (scene.reach() & scene.their(Role::Pawn) & (blocked | Bitboard::CENTER)).first()?;
    (scene.role == Role::Pawn && scene.victim.is_none() && !scene.before.in_check())
        .then(|| format!("breaks against the pawn on {target}"))
}

pub(super) fn pushes_passed_pawn(scene: &Scene) -> Option<String> {
    let is_passed = scene.role == Role::Pawn && scene.is_passed(&scene.after, scene.to);
    match scene.is_passed(scene.before, scene.from) {
        true if is_passed && scene.is_safe() => Some("pushes the passed pawn".into()),
        false if is_passed && scene.stands_firm() && scene.after.en_passant().is_none() => {
            Some("makes a passed pawn".into())
        }
        _ => None,
    }
}

pub(super) fn activates_king(scene: &Scene) -> Option<String> {
    let off_centre = |square: Square| (2 * square.file() as i32 - 7).pow(2) + (2 * square.rank() as i32 - 7).pow(2);
    let advances = off_centre(scene.to) < off_centre(scene.from) && scene.rank(scene.to) >= scene.rank(scene.from);
    (scene.is_calm_move_of(&[Role::King]) && scene.is_endgame() && advances).then(|| "activates the king".into())
}

/// One piece alone is no attack, and without a queen there seldom is one.
pub(super) fn aims_at_king(scene: &Scene) -> Option<String> {
    let zone = attacks::king_attacks(scene.after.king(!scene.us));
    let has_help = besiegers(&scene.after, scene.us, zone).more_than_one() && scene.our(Role::Queen).any();
    (scene.is_calm_move_of(OFFICERS) && scene.bears_more_on_king() && has_help)
        .then(|| "adds to the pressure around the king".into())
}

pub(super) fn storms_king(scene: &Scene) -> Option<String> {
    let king = scene.after.king(!scene.us);
    let is_castled = !(File::D..=File::F).contains(&king.file()) && scene.rank(king) >= 7;
    let comes_near = king.file().distance(scene.to.file()) <= 1 && scene.rank(scene.to) >= 5;
    (scene.is_calm_move_of(PAWN) && is_castled && comes_near && scene.our(Role::Queen).any())
        .then(|| "sends a pawn towards the enemy king".into())
}

pub(super) fn guards_king(scene: &Scene) -> Option<String> {
    let zone = attacks::king_attacks(scene.before.king(scene.us));
    let sore = zone & scene.before.threats();
    let is_besieged = besiegers(scene.before, !scene.us, zone).more_than_one() && scene.their(Role::Queen).any();
    let gains = (scene.reach() & sore).count() > (scene.reach_before() & sore).count();
    (scene.is_calm_move_of(OFFICERS) && is_besieged && gains).then(|| "helps to guard the king".into())
}

pub(super) fn makes_luft(scene: &Scene) -> Option<String> {
    let king = scene.after.king(scene.us);
    let roof = attacks::king_attacks(king) & !Bitboard::from_rank(king.rank());
    let was_shut_in = scene.rank(king) == 1 && roof.is_subset(scene.before.pieces(scene.us, Role::Pawn));
    let is_usable = roof.contains(scene.from)
        && (scene.after.attackers(scene.from, scene.after.occupied()) & scene.after.us()).is_empty();
    let is_wanted =
        (scene.after.straight_sliders() & scene.after.us()).any() && !(File::D..=File::E).contains(&king.file());
    (scene.is_calm_move_of(PAWN) && was_shut_in && is_usable && is_wanted)
        .then(|| "gives the king an escape square".into())
}

pub(super) fn gains_space(scene: &Scene) -> Option<String> {
    let place = match (scene.to.file(), scene.rank(scene.to)) {
        (File::D | File::E, 5..) => "in the centre",
        (File::A | File::B | File::C, 4..) => "on the queenside",
        (File::F | File::G | File::H, 4..) => "on the kingside",
        _ => return None,
    };
    (scene.is_calm_move_of(PAWN) && scene.is_crowded()).then(|| format!("gains space {place}"))
}

pub(super) fn gains_scope(scene: &Scene) -> Option<String> {
    let usable = !scene.before.us() & !pawn_attacks_of(!scene.us, scene.their(Role::Pawn));
    let [before, after] = [scene.reach_before(), scene.reach()].map(|reach| (reach & usable).count());
    (scene.is_calm_move_of(OFFICERS) && after >= before + 3 && 2 * after >= 3 * before)
        .then(|| format!("gives the {} more scope", scene.mover()))
}

/// The officers of `color` that attack `zone`.
fn besiegers(position: &Position, color: Color, zone: Bitboard) -> Bitboard {
    let officers = position.placements().filter(|(_, piece)| piece.color == color && OFFICERS.contains(&piece.role));
    let bears_on_zone = |&(square, piece): &_| (attacks_of(piece, square, position.occupied()) & zone).any();
    officers.filter(bears_on_zone).map(|(square, _)| square).collect()
}
