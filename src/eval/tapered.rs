//! A tapered evaluation from first principles: material, activity, passed pawns and king safety.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::chess::{Position, attacks_of, pawn_attacks_of, role_index};

/// Each term is a pair: its worth in the middlegame, and in the endgame.
const MATERIAL: [(i32, i32); 6] = [(85, 110), (330, 310), (340, 330), (470, 550), (980, 1000), (0, 0)];
const PER_STEP_TO_CENTRE: [(i32, i32); 6] = [(4, 0), (8, 7), (3, 3), (0, 0), (0, 5), (-14, 11)];
const PER_SAFE_MOVE: [(i32, i32); 6] = [(0, 0), (5, 4), (5, 4), (3, 4), (1, 3), (0, 0)];
const TYPICAL_SAFE_MOVES: [i32; 6] = [0, 4, 6, 6, 12, 0];
const PHASE: [i32; 6] = [0, 1, 1, 2, 4, 0];
const FULL_PHASE: i32 = 24;
const TEMPO: i32 = 12;

pub(super) fn evaluate(position: &Position) -> i32 {
    let (ours, theirs) = (side(position, position.turn()), side(position, !position.turn()));
    let phase: i32 =
        Role::ALL.iter().map(|&role| PHASE[role_index(role)] * position.by_role(role).count() as i32).sum();
    let phase = phase.min(FULL_PHASE);
    ((ours.0 - theirs.0) * phase + (ours.1 - theirs.1) * (FULL_PHASE - phase)) / FULL_PHASE + TEMPO
}

fn side(position: &Position, color: Color) -> (i32, i32) {
    let mut total = (0, 0);
    let mut add = |(middle, end): (i32, i32), times: i32| total = (total.0 + middle * times, total.1 + end * times);
    let (pawns, enemy_pawns) = (position.pieces(color, Role::Pawn), position.pieces(!color, Role::Pawn));
    let guarded = pawn_attacks_of(!color, enemy_pawns);
    let enemy_king_zone = attacks::king_attacks(position.king(!color));
    let mut king_attacks = 0;
    for role in Role::ALL {
        let index = role_index(role);
        for square in position.pieces(color, role) {
            add(MATERIAL[index], 1);
            add(PER_STEP_TO_CENTRE[index], centrality(square) - 3);
            if role == Role::Pawn {
                let rank = color.relative_rank(square.rank()) as i32;
                add((2, 3), rank - 1);
                if (front_span(color, square) & (enemy_pawns | guarded)).is_empty() {
                    add((1, 3), rank * rank);
                }
                add((-8, -15), i32::from((front_span(color, square) & pawns).any()));
            } else if role != Role::King {
                let reach = attacks_of(role.of(color), square, position.occupied());
                add(PER_SAFE_MOVE[index], (reach & !pawns & !guarded).count() as i32 - TYPICAL_SAFE_MOVES[index]);
                king_attacks += (reach & enemy_king_zone).count() as i32;
                add((18, 5), i32::from(role == Role::Rook && (pawns & square.file()).is_empty()));
            }
        }
    }
    add((3, 0), king_attacks * king_attacks);
    add((14, 0), (attacks::king_attacks(position.king(color)) & pawns).count() as i32);
    add((25, 45), i32::from(position.pieces(color, Role::Bishop).more_than_one()));
    total
}

/// 0 in a corner, 6 in the centre.
fn centrality(square: Square) -> i32 {
    let (file, rank) = (square.file() as i32, square.rank() as i32);
    file.min(7 - file) + rank.min(7 - rank)
}

fn front_span(color: Color, square: Square) -> Bitboard {
    let file = Bitboard::from_file(square.file());
    file & Bitboard(color.fold_wb(!1 << square as u32, (1 << square as u32) - 1))
}
