//! Counting material, and static exchange evaluation (SEE): what a move wins once the captures on its square are over.

use shakmaty::{Bitboard, Color, Role, attacks};

use super::{Move, MoveKind, Position, pawn_attacks_of, role_index};

/// The classroom values, in centipawns. The king is never captured, so it has none.
#[inline(always)]
pub(crate) const fn piece_value(role: Role) -> i32 {
    [100, 320, 320, 500, 950, 0][role_index(role)]
}

impl Position {
    /// `color`'s lead in material, in centipawns.
    #[inline(always)]
    pub(crate) fn lead(&self, color: Color) -> i32 {
        let mut lead = 0;
        for role in Role::ALL {
            lead += piece_value(role)
                * (self.pieces(color, role).count() as i32 - self.pieces(!color, role).count() as i32);
        }
        lead
    }

    /// Both sides', in minor pieces: a rook counts as two, and a queen as four.
    #[inline(always)]
    pub(crate) fn non_pawn_material(&self) -> i32 {
        let count = |role| self.by_role(role).count() as i32;
        count(Role::Knight) + count(Role::Bishop) + 2 * count(Role::Rook) + 4 * count(Role::Queen)
    }

    /// For each role, the squares on which a cheaper enemy piece could take it.
    #[inline(always)]
    pub(crate) fn squares_of_lesser_attackers(&self) -> [Bitboard; 6] {
        let enemy = !self.turn();
        let occupied = self.occupied();
        let by_pawns = pawn_attacks_of(enemy, self.pieces(enemy, Role::Pawn));
        let mut by_minors = by_pawns;
        for knight in self.pieces(enemy, Role::Knight) {
            by_minors |= attacks::knight_attacks(knight);
        }
        for bishop in self.pieces(enemy, Role::Bishop) {
            by_minors |= attacks::bishop_attacks(bishop, occupied);
        }
        let mut by_rooks = by_minors;
        for rook in self.pieces(enemy, Role::Rook) {
            by_rooks |= attacks::rook_attacks(rook, occupied);
        }
        [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY]
    }

    /// The material that `mv` captures and promotes to, before any reply.
    #[inline(always)]
    pub(crate) fn immediate_gain(&self, mv: Move) -> i32 {
        self.victim(mv).map_or(0, piece_value)
            + mv.promotion().map_or(0, |role| piece_value(role) - piece_value(Role::Pawn))
    }

    /// Whether the exchange that `mv` starts is worth at least `threshold` centipawns, which may be negative.
    #[inline(always)]
    pub(crate) fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        // What the side that captured last is ahead of its goal, should the exchange end there.
        let mut surplus = self.immediate_gain(mv) - threshold;
        let mut exposed = mv.promotion().unwrap_or(self.mover(mv).role);
        if surplus < 0 || surplus >= piece_value(exposed) || mv.is_castle() {
            return surplus >= 0;
        }

        let square = mv.to();
        // A slider that the move uncovers attacks the square that it leaves.
        if mv.kind() != MoveKind::EnPassant && !self.threats().contains(square) && !self.threats().contains(mv.from()) {
            return true;
        }
        let mut occupied = self.occupied().without(mv.from());
        if mv.kind() == MoveKind::EnPassant {
            occupied.discard(mv.en_passant_victim());
        }
        let mut attackers = self.attackers(square, occupied) & occupied;
        let mut last_to_capture = self.turn();
        loop {
            let repliers = attackers & self.by_color(!last_to_capture);
            let Some(role) = Role::ALL.into_iter().find(|&role| (repliers & self.by_role(role)).any()) else {
                break;
            };
            if role == Role::King && (attackers & self.by_color(last_to_capture)).any() {
                break;
            }
            last_to_capture = !last_to_capture;
            surplus = piece_value(exposed) - surplus - 1;
            exposed = role;
            if surplus >= piece_value(exposed) {
                break;
            }
            occupied.discard((repliers & self.by_role(role)).isolate_first());
            attackers |= attacks::bishop_attacks(square, occupied) & self.diagonal_sliders()
                | attacks::rook_attacks(square, occupied) & self.straight_sliders();
            attackers &= occupied;
        }
        last_to_capture == self.turn()
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::Game;

    #[test]
    fn the_lead_is_the_difference_in_material() {
        let game = Game::from_fen("r3k3/pp6/8/8/8/8/P7/1NB1K3 w").unwrap();
        assert_eq!(shakmaty::Color::ALL.map(|color| game.position().lead(color)), [40, -40]);
    }

    #[test]
    fn exchanges_have_their_textbook_values() {
        for (fen, text, value) in [
            ("4k3/8/8/3p4/4P3/8/8/4K3 w - -", "exd5", 100),
            ("4k3/8/2p5/3p4/4P3/8/8/4K3 w - -", "exd5", 0),
            ("4k3/8/2p5/3p4/8/8/8/3QK3 w - -", "Qxd5", -850),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", -400),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
            // The king may not take a defended piece, and a bishop behind a pawn joins in.
            ("8/8/4k3/3p4/8/2N5/8/3RK3 w - -", "Nxd5", 100),
            ("4k3/1b6/2p5/3p4/4P3/2N5/8/4K3 w - -", "exd5", 0),
            ("4k3/8/2p5/3p4/4P3/5B2/8/4K3 w - -", "exd5", 100),
            ("4k3/8/2p5/8/8/2N5/8/4K3 w - -", "Nd5", -320),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", 100),
            ("1r2k3/P7/8/8/8/8/8/4K3 w - -", "a8=Q", -100),
        ] {
            let game = Game::from_fen(fen).unwrap();
            let mv = game.parse_move(text).unwrap();
            assert!(game.position().see_ge(mv, value), "{fen}");
            assert!(!game.position().see_ge(mv, value + 1), "{fen}");
        }
    }
}
