//! The `board` net's inputs that describe the position, for both training and play.
//!
//! Pieces enter by role and square, so the hint does not depend on how slots were assigned.

use shakmaty::{Role, attacks};

use super::{Facts, facts::Safety, layout::groups, situation::RECENT_MOVES};
use crate::chess::role_index;

groups! {
    BOARD_FEATURES;
    /// The mover's colour. One of the two is always active, so they are the layer's bias too.
    TURN: [2];
    /// Side, role, square.
    PIECE: [2, 6, 64];
    /// The same for a piece under attack, by whether it is in real danger.
    ATTACKED: [2, 6, 64, 2];
    /// Side, role, whether it is pinned or else undefended.
    WEAK: [2, 6, 2];
    /// Side, square.
    PASSED_PAWN: [2, 64];
    /// Side, role, how many.
    MATERIAL: [2, 5, 9];
    BALANCE: [7];
    /// Side, how many squares around its king are attacked.
    KING_PRESSURE: [2, 9];
    /// Side, wing.
    CASTLING: [2, 2];
    /// Which of the last two moves, role, square reached.
    RECENT_TO: [2, 6, 64];
    /// Which of the last two moves, square left.
    RECENT_FROM: [2, 64];
    /// Which of the two moves before those, square reached.
    OLDER_TO: [2, 64];
    /// Which move, and its victim's role; 5 for none, and 6 if the move is not known.
    RECENT_VICTIM: [RECENT_MOVES, 7];
}

impl Facts<'_> {
    /// Adds the position's active input rows.
    #[inline(always)]
    pub(crate) fn position_rows(&self, rows: &mut Vec<u16>) {
        let position = self.position;
        let turn = self.position.turn();
        rows.extend([TURN.row([turn as usize]), BALANCE.row([self.balance])]);
        for (square, piece) in position.placements() {
            let side = self.side(square);
            let role = role_index(piece.role);
            let view = self.view(square);
            rows.push(PIECE.row([side, role, view]));
            match self.safety[square as usize] {
                Safety::Secure => {}
                Safety::Loose => rows.push(WEAK.row([side, role, 0])),
                danger => rows.push(ATTACKED.row([side, role, view, usize::from(danger != Safety::Contested)])),
            }
            if self.pinned.contains(square) {
                rows.push(WEAK.row([side, role, 1]));
            }
            if self.passed_pawns.contains(square) {
                rows.push(PASSED_PAWN.row([side, view]));
            }
        }
        for (side, color) in [turn, !turn].into_iter().enumerate() {
            for &role in &Role::ALL[..5] {
                rows.push(MATERIAL.row([side, role_index(role), position.pieces(color, role).count()]));
            }
            let king = position.king(color);
            rows.push(
                KING_PRESSURE.row([side, (attacks::king_attacks(king) & self.control.get(!color).times[0]).count()]),
            );
            for rook in position.castling_rooks() & position.by_color(color) {
                rows.push(CASTLING.row([side, usize::from(self.view(rook) > self.view(king))]));
            }
        }
        for (age, recent) in self.recent.iter().enumerate() {
            rows.push(RECENT_VICTIM.row([age, recent.map_or(6, |recent| recent.victim.map_or(5, role_index))]));
            let Some(recent) = recent else { continue };
            let (from, to) = (self.view(recent.played.from()), self.view(recent.played.landing()));
            match age {
                0 | 1 => rows.extend([RECENT_TO.row([age, role_index(recent.role), to]), RECENT_FROM.row([age, from])]),
                _ => rows.push(OLDER_TO.row([age - 2, to])),
            }
        }
        self.past_position_rows(rows);
    }
}
