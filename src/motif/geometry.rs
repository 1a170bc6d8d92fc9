//! What attacks what: loose pieces, forks and pins. The rules for a move and those for a line share these definitions.

use std::cmp::Reverse;

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::chess::{Move, Position, attacks_of, piece_value};

/// A piece on its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placed {
    pub(crate) role: Role,
    pub(crate) square: Square,
}

/// A piece that alone screens its king from a `pinner`, or screens a piece that is dearer than both.
#[derive(Clone, Copy)]
pub(super) struct Pin {
    pub(super) pinner: Square,
    pub(super) pinned: Placed,
    pub(super) shielded: Placed,
}

impl Placed {
    pub(super) fn at(position: &Position, square: Square) -> Self {
        Self { role: position.role_at(square).unwrap_or(Role::Pawn), square }
    }
}

/// Those that `color`'s pieces make.
pub(super) fn pins(position: &Position, color: Color) -> impl Iterator<Item = Pin> {
    position.by_color(!color).into_iter().flat_map(move |shielded| {
        position.snipers(color, shielded).into_iter().filter_map(move |pinner| {
            let screen = (attacks::between(pinner, shielded) & position.occupied()).single_square()?;
            let [by, pinned, shielded] = [pinner, screen, shielded].map(|square| Placed::at(position, square));
            let is_dearer = worth(shielded.role) > worth(pinned.role).max(worth(by.role));
            (is_dearer && position.by_color(!color).contains(screen)).then_some(Pin { pinner, pinned, shielded })
        })
    })
}

/// The enemy pieces, pawns aside, that the piece which has just come to `square` could take with profit, dearest first.
pub(super) fn targets(after: &Position, square: Square) -> Vec<Placed> {
    let Some(piece) = after.piece_at(square) else { return Vec::new() };
    let strikes_back = attackers(after, !piece.color, square);
    let is_target = |target: &Placed| {
        worth(target.role) > worth(piece.role)
            || is_loose(after, target.square) && !strikes_back.contains(target.square)
    };
    let attacked = attacks_of(piece, square, after.occupied()) & after.us() & !after.by_role(Role::Pawn);
    let mut targets: Vec<_> = attacked.into_iter().map(|square| Placed::at(after, square)).filter(is_target).collect();
    targets.sort_by_key(|target| Reverse(target.role));
    targets
}

/// The two dearest targets of a move, if it has two and its piece cannot simply be taken.
pub(super) fn fork(after: &Position, mv: Move) -> Option<[Placed; 2]> {
    let [first, second, ..] = targets(after, mv.landing())[..] else { return None };
    let is_king = after.role_at(mv.landing()) == Some(Role::King);
    (!is_king && !is_en_prise(after, mv.landing())).then_some([first, second])
}

/// Those of `color`'s pieces that attack `square`.
pub(super) fn attackers(position: &Position, color: Color, square: Square) -> Bitboard {
    position.attackers(square, position.occupied()) & position.by_color(color)
}

/// Whether no piece of its own side could take back on `square`, even through an attacker.
pub(super) fn is_loose(position: &Position, square: Square) -> bool {
    let Some(piece) = position.piece_at(square) else { return false };
    let sliders =
        attackers(position, !piece.color, square) & (position.diagonal_sliders() | position.straight_sliders());
    (position.attackers(square, position.occupied() & !sliders) & position.by_color(piece.color)).is_empty()
}

/// Whether the piece on `square` is attacked and loose, or attacked by a lesser one.
pub(super) fn is_en_prise(position: &Position, square: Square) -> bool {
    let Some(piece) = position.piece_at(square) else { return false };
    let hunters = attackers(position, !piece.color, square);
    let is_lesser = |hunter| position.role_at(hunter).is_some_and(|role| worth(role) < worth(piece.role));
    hunters.any() && (is_loose(position, square) || hunters.into_iter().any(is_lesser))
}

/// As a target, the king outranks everything.
pub(super) fn worth(role: Role) -> i32 {
    if role == Role::King { i32::MAX } else { piece_value(role) }
}
