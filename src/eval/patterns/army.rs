//! The patterns of one side's men.

use shakmaty::{Bitboard, Color, Rank, Role, Square, attacks};

use super::family::{CHAINS, CHECKS, KING_RING, PASSER, PAWNS, PIECE, SHELTER, SPACE, TARGET};
use crate::chess::{Position, attacks_of, pawn_attacks_of, role_index, squares_ahead};

/// One side's men, and the squares that they attack.
pub(super) struct Army {
    side: usize,
    color: Color,
    men: Bitboard,
    pawns: Bitboard,
    king: Square,
    ring: Bitboard,
    /// The squares that its pawns attack now, or could after advancing.
    pawn_span: Bitboard,
    by_role: [Bitboard; 5],
    once: Bitboard,
    twice: Bitboard,
}

impl Army {
    /// With the attacks of its king and pawns only.
    #[inline(always)]
    pub(super) fn new(position: &Position, color: Color) -> Self {
        let (pawns, king) = (position.pieces(color, Role::Pawn), position.king(color));
        let (by_pawns, ring) = (pawn_attacks_of(color, pawns), attacks::king_attacks(king));
        let mut by_role = [Bitboard::EMPTY; 5];
        by_role[0] = by_pawns;
        Self {
            side: usize::from(color != position.turn()),
            color,
            men: position.by_color(color),
            pawns,
            king,
            ring,
            pawn_span: filled(color, by_pawns),
            by_role,
            once: by_pawns | ring,
            twice: by_pawns & ring,
        }
    }

    /// The squares that it attacks with something cheaper than `role`.
    #[inline(always)]
    fn by_lesser(&self, role: Role) -> Bitboard {
        let [pawns, knights, bishops, rooks, _] = self.by_role;
        match role {
            Role::Pawn | Role::King => Bitboard::EMPTY,
            Role::Knight | Role::Bishop => pawns,
            Role::Rook => pawns | knights | bishops,
            Role::Queen => pawns | knights | bishops | rooks,
        }
    }

    /// Notes the attacks and the pattern of each of its pieces of one `role`.
    #[inline(always)]
    pub(super) fn deploy(&mut self, role: Role, position: &Position, enemy: &Self, note: &mut impl FnMut(u16)) {
        let safe = !self.men & !enemy.by_lesser(role);
        for square in position.pieces(self.color, role) {
            let reach = attacks_of(role.of(self.color), square, position.occupied());
            self.by_role[role_index(role)] |= reach;
            self.twice |= self.once & reach;
            self.once |= reach;
            let file = Bitboard::from_file(square.file());
            let shade = if square.is_light() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES };
            let footing = match role {
                Role::Knight => has(self.by_role[0], square) + 2 * has(enemy.pawn_span, square),
                Role::Bishop => (self.pawns & shade).count().saturating_sub(1),
                _ => any(file & self.pawns) + 2 * any(file & enemy.pawns),
            };
            let moves = (reach & safe).count();
            let moves = if role == Role::Queen { moves.div_ceil(2) } else { moves };
            note(PIECE.row([self.side, role_index(role) - 1, moves, (reach & enemy.ring).count(), footing]));
        }
    }

    /// The patterns that need every attack to be known.
    #[inline(always)]
    pub(super) fn review(&self, position: &Position, enemy: &Self, note: &mut impl FnMut(u16)) {
        let occupied = position.occupied();
        let lines = [attacks::bishop_attacks(self.king, occupied), attacks::rook_attacks(self.king, occupied)];
        self.king_safety(position, enemy, lines, note);
        self.targets(position, enemy, self.pinned(position, enemy, lines), note);
        self.pawn_structure(position, enemy, note);
        let controlled = self.once & !enemy.once | self.twice & !enemy.twice & !enemy.by_role[0];
        let beyond = self.color.fold_wb(Bitboard::NORTH, Bitboard::SOUTH);
        note(SPACE.row([self.side, (controlled & beyond).count() / 2, (controlled & Bitboard::CENTER).count()]));
    }

    #[inline(always)]
    fn king_safety(
        &self,
        position: &Position,
        enemy: &Self,
        [diagonal, straight]: [Bitboard; 2],
        note: &mut impl FnMut(u16),
    ) {
        let besieged = self.ring & enemy.once;
        let weak = besieged & !self.twice;
        let flights = (self.ring & !self.men & !enemy.once).count();
        let has_queen = any(position.pieces(enemy.color, Role::Queen));
        note(KING_RING.row([self.side, besieged.count(), weak.count(), flights, has_queen]));

        let front = self.ring | advanced(self.color, self.ring);
        let open_files = (files_of(self.ring) & !files_of(self.pawns)).count_ones() as usize;
        let storm = (front | advanced(self.color, front)) & enemy.pawns;
        note(SHELTER.row([self.side, (front & self.pawns).count(), open_files, storm.count(), has_queen]));

        let safe = !enemy.men & (!self.once | weak & enemy.twice);
        let [_, knights, bishops, rooks, queens] = enemy.by_role;
        let by_queen = safe & queens & (diagonal | straight);
        note(CHECKS.row([
            self.side,
            any(safe & knights & attacks::knight_attacks(self.king)),
            any(safe & bishops & diagonal),
            any(safe & rooks & straight),
            any(by_queen),
            any(by_queen & self.ring),
            flights,
        ]));
    }

    /// Its men that the king sees along these lines, and an enemy slider sees from the other end.
    #[inline(always)]
    fn pinned(&self, position: &Position, enemy: &Self, [diagonal, straight]: [Bitboard; 2]) -> Bitboard {
        let beyond = position.occupied() & !(self.men & (diagonal | straight));
        let pinners = attacks::bishop_attacks(self.king, beyond) & position.diagonal_sliders()
            | attacks::rook_attacks(self.king, beyond) & position.straight_sliders();
        let mut rays = Bitboard::EMPTY;
        for pinner in pinners & enemy.men {
            rays |= attacks::between(self.king, pinner);
        }
        rays & self.men
    }

    #[inline(always)]
    fn targets(&self, position: &Position, enemy: &Self, pinned: Bitboard, note: &mut impl FnMut(u16)) {
        let mut targets = self.men.without(self.king) & enemy.once;
        // A label is never of a position where a capture is best, so it says nothing true of what the mover can win.
        if self.side == 1 {
            let prey = |role| position.by_role(role) & enemy.by_lesser(role);
            targets &= self.once & !(prey(Role::Knight) | prey(Role::Bishop) | prey(Role::Rook) | prey(Role::Queen));
        }
        let lesser = [Role::Knight, Role::Rook, Role::Queen].map(|role| enemy.by_lesser(role));
        for square in targets {
            let role = position.role_at(square).map_or(0, role_index);
            let attacker = 3 - has(lesser[0], square) - has(lesser[1], square) - has(lesser[2], square);
            let defence = has(self.once, square) + has(self.twice, square) + 2 * has(self.by_role[0], square);
            note(TARGET.row([self.side, role, attacker, has(enemy.twice, square), defence, has(pinned, square)]));
        }
    }

    #[inline(always)]
    fn pawn_structure(&self, position: &Position, enemy: &Self, note: &mut impl FnMut(u16)) {
        let files = files_of(self.pawns);
        let isolated = (files & !(files << 1 | files >> 1)).count_ones() as usize;
        let doubled = self.pawns.count() - files.count_ones() as usize;
        let pushes = advanced(self.color, self.pawns) & !position.occupied() & (self.once | !enemy.once);
        let pushes = pushes & !enemy.by_role[0];
        let threatens = any(pawn_attacks_of(self.color, pushes) & enemy.men & !enemy.pawns);
        note(PAWNS.row([self.side, isolated, doubled, pushes.count(), threatens]));

        let stops = advanced(self.color, self.pawns);
        let [supported, abreast, backward, rammed] = [
            self.pawns & self.by_role[0],
            stops & self.by_role[0],
            stops & enemy.by_role[0] & !self.pawn_span,
            stops & enemy.pawns,
        ];
        note(CHAINS.row([self.side, supported.count(), abreast.count() / 2, backward.count(), rammed.count()]));

        let barred = enemy.pawn_span | filled(enemy.color, advanced(enemy.color, self.pawns | enemy.pawns));
        for square in self.pawns & !barred & !Bitboard::BACKRANKS {
            let (path, stop) = (squares_ahead(self.color, square), advanced(self.color, square.into()));
            let hostile = enemy.men | enemy.once & !self.once;
            let hindrance = any(path & hostile) + any(stop & hostile) + any(stop & enemy.men);
            let queening = Square::from_coords(square.file(), self.color.relative_rank(Rank::Eighth));
            let to_go = path.count();
            let is_out_of_square = steps_between(enemy.king, queening) > to_go.min(5) + self.side;
            let blockader = if is_out_of_square { 4 } else { (steps_between(enemy.king, square) - 1).min(3) };
            note(PASSER.row([self.side, to_go - 1, hindrance, blockader, steps_between(self.king, square) / 2]));
        }
    }
}

/// As `Square::distance`, but certain to be inlined.
#[inline(always)]
fn steps_between(from: Square, to: Square) -> usize {
    let (from, to) = (from as usize, to as usize);
    (from % 8).abs_diff(to % 8).max((from / 8).abs_diff(to / 8))
}

#[inline(always)]
fn has(squares: Bitboard, square: Square) -> usize {
    usize::from(squares.contains(square))
}

#[inline(always)]
pub(super) fn any(squares: Bitboard) -> usize {
    usize::from(squares.any())
}

#[inline(always)]
fn advanced(color: Color, squares: Bitboard) -> Bitboard {
    Bitboard(color.fold_wb(squares.0 << 8, squares.0 >> 8))
}

/// The `squares`, and all that lie ahead of them as `color` sees it.
#[inline(always)]
fn filled(color: Color, squares: Bitboard) -> Bitboard {
    let mut bits = color.fold_wb(squares.0.swap_bytes(), squares.0);
    for ranks in [1, 2, 4] {
        bits |= bits >> (8 * ranks);
    }
    Bitboard(color.fold_wb(bits.swap_bytes(), bits))
}

/// A bit for each file that has any of the `squares`.
#[inline(always)]
pub(super) fn files_of(squares: Bitboard) -> u8 {
    filled(Color::Black, squares).0 as u8
}
