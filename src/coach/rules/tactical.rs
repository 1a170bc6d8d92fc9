//! Rules about checks, captures and threats.

use shakmaty::{Bitboard, Role, Square, attacks as lines};

use super::OFFICERS;
use crate::{
    chess::{Move, Position, attacks_of, piece_value, role_name},
    coach::{material::Haul, scene::Scene},
};

pub(super) fn mates(scene: &Scene) -> Option<String> {
    if scene.after.is_checkmate() {
        return Some("gives checkmate".into());
    }
    let moves = scene.score()?.mate_in().filter(|&moves| moves > 1)?;
    Some(format!("forces mate in {moves}"))
}

pub(super) fn threatens_mate(scene: &Scene) -> Option<String> {
    let mate =
        mate_in_one(&scene.after.passed()?).filter(|_| mate_in_one(scene.before).is_none() && scene.is_safe())?;
    Some(format!("threatens mate on {}", mate.landing()))
}

/// A check only puts a mate off.
pub(super) fn stops_mate(scene: &Scene) -> Option<String> {
    let mate = mate_in_one(&scene.before.passed()?)?;
    (!scene.after.in_check() && mate_in_one(&scene.after).is_none())
        .then(|| format!("stops the threat of mate on {}", mate.landing()))
}

fn mate_in_one(position: &Position) -> Option<Move> {
    position.legal_moves().into_iter().find(|&legal| position.after(legal).is_checkmate())
}

/// A quiet move gets the credit only if it makes a threat, and a recapture is called just that.
pub(super) fn wins_material(scene: &Scene) -> Option<String> {
    let is_forcing = scene.victim.is_some() || scene.after.in_check() || scene.targets().any() || pins(scene).is_some();
    let haul = Haul::of(scene.stage, scene.line?).filter(|_| is_forcing && !scene.is_recapture())?;
    Some(format!("wins {haul}"))
}

pub(super) fn promotes(scene: &Scene) -> Option<String> {
    scene.played.promotion().map(|role| format!("promotes to a {}", role_name(role)))
}

pub(super) fn recaptures(scene: &Scene) -> Option<String> {
    scene.is_recapture().then(|| format!("recaptures on {}", scene.to))
}

pub(super) fn captures(scene: &Scene) -> Option<String> {
    scene.victim.map(|victim| format!("takes the {}", role_name(victim)))
}

pub(super) fn trades(scene: &Scene) -> Option<String> {
    let victim = scene.victim.filter(|&victim| piece_value(victim) == piece_value(scene.role))?;
    let is_even = scene.is_safe() && !scene.before.exchange_wins(scene.played, 1);
    let is_taken_back = scene.line.and_then(|line| line.moves.get(1)).is_none_or(|reply| reply.to() == scene.to);
    if !is_even || !is_taken_back || scene.is_recapture() || scene.played.promotion().is_some() {
        return None;
    }
    let is_ahead =
        scene.before.lead(scene.us) >= piece_value(Role::Pawn) && scene.score().is_none_or(|score| score.raw() > 0);
    let when = if is_ahead && victim != Role::Pawn { " while ahead in material" } else { "" };
    Some(if victim == scene.role {
        format!("trades {}s{when}", scene.mover())
    } else {
        format!("trades {} for {}{when}", scene.mover(), role_name(victim))
    })
}

pub(super) fn offers_trade(scene: &Scene) -> Option<String> {
    let faces_its_like = (scene.reach() & !scene.reach_before() & scene.their(scene.role)).any();
    (scene.is_calm_move_of(OFFICERS) && faces_its_like && !scene.stands_firm())
        .then(|| format!("offers a trade of {}s", scene.mover()))
}

pub(super) fn forks(scene: &Scene) -> Option<String> {
    let targets = scene.targets() & !scene.after.by_role(Role::Pawn);
    let [first, second, ..] = by_worth(scene, targets)[..] else { return None };
    (scene.stands_firm() && !scene.played.is_castle())
        .then(|| format!("forks the {} and the {}", scene.name(first), scene.name(second)))
}

/// A piece is pinned if it cannot strike back along the line, and shields the king or something dearer than both.
pub(super) fn pins(scene: &Scene) -> Option<String> {
    if !matches!(scene.role, Role::Bishop | Role::Rook | Role::Queen) || !scene.stands_firm() {
        return None;
    }
    let (after, officers) = (&scene.after, scene.after.us() & !scene.after.by_role(Role::Pawn));
    (scene.reach() & officers & !scene.their(Role::King)).into_iter().find_map(|pinned| {
        let through = attacks_of(scene.role.of(scene.us), scene.to, after.occupied().without(pinned));
        let shielded = (through & !scene.reach() & officers).first()?;
        let (screen, prize) = (after.piece_at(pinned)?, after.role_at(shielded)?);
        let is_dearer =
            prize == Role::King || piece_value(prize) > piece_value(screen.role).max(piece_value(scene.role));
        let strikes_back = attacks_of(screen, pinned, after.occupied()).contains(scene.to);
        let is_new = !(scene.reach_before().contains(pinned) && lines::aligned(scene.from, pinned, shielded));
        (is_dearer && !strikes_back && is_new)
            .then(|| format!("pins the {} to the {}", scene.name(pinned), role_name(prize)))
    })
}

pub(super) fn checks(scene: &Scene) -> Option<String> {
    let checkers = scene.after.checkers();
    Some(match checkers.first()? {
        _ if checkers.more_than_one() => "gives double check".into(),
        checker if checker == scene.to || scene.played.is_castle() => "gives check".into(),
        _ => "uncovers a check".into(),
    })
}

pub(super) fn meets_check(scene: &Scene) -> Option<String> {
    let words = if scene.role == Role::King { "gets out of check" } else { "blocks the check" };
    (scene.before.in_check() && scene.victim.is_none()).then(|| words.into())
}

pub(super) fn attacks(scene: &Scene) -> Option<String> {
    let target = *by_worth(scene, scene.targets() & !scene.their(Role::King)).first()?;
    // A capturer that is about to be taken back threatens nothing.
    let stays = if scene.victim.is_some() { scene.stands_firm() } else { scene.is_safe() };
    (stays && !scene.played.is_castle()).then(|| format!("attacks the {}", scene.name(target)))
}

pub(super) fn saves(scene: &Scene) -> Option<String> {
    let escapes = scene.hanging_before().contains(scene.from) && scene.is_safe() && scene.victim.is_none();
    escapes.then(|| format!("saves the attacked {}", scene.mover()))
}

/// After a check nothing can be taken anyway, so a check shows no defence.
pub(super) fn defends(scene: &Scene) -> Option<String> {
    let rescued = (scene.hanging_before() & !scene.hanging_after()).without(scene.from);
    let covered = rescued & scene.reach() & !scene.reach_before() & scene.after.them();
    let square = *by_worth(scene, covered).first()?;
    (scene.is_safe() && scene.victim.is_none() && !scene.after.in_check())
        .then(|| format!("defends the {}", scene.name(square)))
}

/// The king first, then the queen, and so on.
fn by_worth(scene: &Scene, pieces: Bitboard) -> Vec<Square> {
    let mut squares: Vec<Square> = pieces.into_iter().collect();
    squares.sort_by_key(|&square| std::cmp::Reverse(scene.after.role_at(square)));
    squares
}
