//! King and pawn against king (KPK), solved by retrograde analysis for all squares of the lone king at once.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Color, File, Rank, Square, attacks};

use crate::chess::Position;

/// For each square of White's king, the squares on which Black's is lost.
#[derive(Clone, Copy, PartialEq)]
struct Wins {
    white_to_move: [Bitboard; 64],
    black_to_move: [Bitboard; 64],
}

const NO_WINS: Wins = Wins { white_to_move: [Bitboard::EMPTY; 64], black_to_move: [Bitboard::EMPTY; 64] };

/// By the square of White's pawn. As it only moves up, each square needs only those above it.
static WINS: LazyLock<Vec<Wins>> = LazyLock::new(|| {
    let mut wins = vec![NO_WINS; 64];
    for pawn in (!Bitboard::BACKRANKS).into_iter().rev() {
        wins[pawn as usize] = solve(pawn, &wins);
    }
    wins
});

/// Whether the `leader`'s `pawn`, which is all there is beside the kings, wins.
pub(crate) fn is_won(position: &Position, leader: Color, pawn: Square) -> bool {
    let seen = |square: Square| leader.fold_wb(square, square.flip_vertical());
    let wins = &WINS[seen(pawn) as usize];
    let by_king = if position.turn() == leader { &wins.white_to_move } else { &wins.black_to_move };
    by_king[seen(position.king(leader)) as usize].contains(seen(position.king(!leader)))
}

fn solve(pawn: Square, solved: &[Wins]) -> Wins {
    let checked = attacks::pawn_attacks(Color::White, pawn);
    let mut wins = NO_WINS;
    loop {
        let before = wins;
        for king in !Bitboard::from(pawn) {
            let apart = !attacks::king_attacks(king).with(king);
            let steps = attacks::king_attacks(king).into_iter().map(|to| wins.black_to_move[to as usize]);
            let won = steps.fold(won_by_pushing(pawn, king, solved), |won, more| won | more);
            let (won, safe) = (won & apart.without(pawn) & !checked, apart & !checked);
            wins.white_to_move[king as usize] = won;
            // Black has a move, and none that escapes. Taking the pawn is one that does.
            wins.black_to_move[king as usize] = apart.without(pawn) & neighbours(safe) & !neighbours(safe & !won);
        }
        if wins == before {
            return wins;
        }
    }
}

fn won_by_pushing(pawn: Square, king: Square, solved: &[Wins]) -> Bitboard {
    let Some(ahead) = pawn.offset(8).filter(|&ahead| ahead != king) else { return Bitboard::EMPTY };
    let won = match pawn.rank() {
        // Where a queen would stalemate, a rook does not.
        Rank::Seventh if king.distance(ahead) == 1 => Bitboard::FULL,
        Rank::Seventh => !attacks::king_attacks(ahead),
        Rank::Second => {
            solved[ahead as usize].black_to_move[king as usize]
                | solved[ahead as usize + 8].black_to_move[king as usize]
        }
        _ => solved[ahead as usize].black_to_move[king as usize],
    };
    won.without(ahead)
}

/// The squares that are a king's step from any of these.
fn neighbours(squares: Bitboard) -> Bitboard {
    let beside =
        (squares & !Bitboard::from_file(File::A)).shift(-1) | (squares & !Bitboard::from_file(File::H)).shift(1);
    beside | (beside | squares).shift(8) | (beside | squares).shift(-8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;

    #[test]
    fn as_many_positions_are_won_as_the_tablebases_say() {
        let count = |side: fn(&Wins) -> [Bitboard; 64]| WINS.iter().flat_map(side).map(Bitboard::count).sum::<usize>();
        assert_eq!([count(|wins| wins.white_to_move), count(|wins| wins.black_to_move)], [124_960, 97_604]);
    }

    #[test]
    fn the_opposition_decides_for_either_colour() {
        for (fen, leader, pawn, expected) in [
            ("8/8/4k3/8/4K3/4P3/8/8 w", Color::White, Square::E3, false),
            ("8/8/4k3/8/4K3/4P3/8/8 b", Color::White, Square::E3, true),
            ("8/8/4p3/4k3/8/4K3/8/8 b", Color::Black, Square::E6, false),
            ("8/8/4p3/4k3/8/4K3/8/8 w", Color::Black, Square::E6, true),
        ] {
            assert_eq!(is_won(Game::from_fen(fen).unwrap().position(), leader, pawn), expected, "{fen}");
        }
    }
}
