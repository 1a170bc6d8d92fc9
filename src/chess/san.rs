//! Spelling a move in SAN. A forecast spells every legal move, and shakmaty would generate them all again for each.

use arrayvec::ArrayString;
use shakmaty::{Bitboard, CastlingSide, Role};

use super::{Move, MoveKind, Position, attacks_of};

impl Position {
    /// `mv` must be legal.
    pub(crate) fn san(&self, mv: Move) -> ArrayString<8> {
        let mut text = ArrayString::new();
        match mv.castling_side() {
            Some(CastlingSide::KingSide) => text.push_str("O-O"),
            Some(CastlingSide::QueenSide) => text.push_str("O-O-O"),
            None => self.spell_step(mv, &mut text),
        }
        let king = self.king(!self.turn());
        let may_uncover = shakmaty::attacks::queen_attacks(king, self.occupied()).contains(mv.from());
        if may_uncover || mv.kind() != MoveKind::Normal || self.gives_direct_check(mv) {
            let after = self.after(mv);
            if after.in_check() {
                text.push(if after.is_checkmate() { '#' } else { '+' });
            }
        }
        text
    }

    fn spell_step(&self, mv: Move, text: &mut ArrayString<8>) {
        let (from, to) = (mv.from(), mv.to());
        let piece = self.mover(mv);
        let captures = self.victim(mv).is_some();
        if piece.role == Role::Pawn {
            if captures {
                text.push(from.file().char());
            }
        } else {
            text.push(piece.role.upper_char());
            let alike = attacks_of(piece, to, self.occupied()) & self.pieces(piece.color, piece.role).without(from);
            let rivals: Bitboard =
                alike.into_iter().filter(|&rival| self.is_legal(Move::new(rival, to, MoveKind::Normal))).collect();
            let shares_file = (rivals & from.file()).any();
            if rivals.any() && (!shares_file || (rivals & from.rank()).any()) {
                text.push(from.file().char());
            }
            if shares_file {
                text.push(from.rank().char());
            }
        }
        if captures {
            text.push('x');
        }
        text.push(to.file().char());
        text.push(to.rank().char());
        if let Some(role) = mv.promotion() {
            text.push('=');
            text.push(role.upper_char());
        }
    }
}
