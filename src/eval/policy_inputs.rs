//! The policy head's inputs, for both training and play.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use super::{FEATURES, Perspective};
use crate::chess::{Move, Position, pawn_attacks_of, role_index};

/// By role, and by three degrees each of flight, risk and force.
pub(super) const CASES: usize = 6 * 3 * 3 * 3;

/// A move as the head sees it.
#[derive(Clone, Copy)]
pub(crate) struct PolicyInput {
    /// Two rows of the head's weights.
    pub(crate) rows: [u16; 2],
    /// One of its biases.
    pub(crate) case: u8,
}

/// The squares that one side attacks.
struct Coverage {
    /// At least once, twice and three times.
    times: [Bitboard; 3],
    /// For each role, with a cheaper piece.
    by_lesser: [Bitboard; 6],
}

impl Coverage {
    /// A slider counts through those of its own side that move as it does.
    #[inline(always)]
    fn of(position: &Position, color: Color) -> Self {
        let mut times = [Bitboard::EMPTY; 3];
        let mut add = |squares: Bitboard| {
            times = [times[0] | squares, times[1] | times[0] & squares, times[2] | times[1] & squares];
            squares
        };
        let own = position.by_color(color);
        let diagonal_blockers = position.occupied() & !(own & position.diagonal_sliders());
        let straight_blockers = position.occupied() & !(own & position.straight_sliders());
        let pawns = position.pieces(color, Role::Pawn);
        let by_pawns = add(pawn_attacks_of(color, pawns));
        let mut by_minors = by_pawns;
        for knight in position.pieces(color, Role::Knight) {
            by_minors |= add(attacks::knight_attacks(knight));
        }
        for bishop in position.pieces(color, Role::Bishop) {
            by_minors |= add(attacks::bishop_attacks(bishop, diagonal_blockers));
        }
        let mut by_rooks = by_minors;
        for rook in position.pieces(color, Role::Rook) {
            by_rooks |= add(attacks::rook_attacks(rook, straight_blockers));
        }
        for queen in position.pieces(color, Role::Queen) {
            add(attacks::bishop_attacks(queen, diagonal_blockers) | attacks::rook_attacks(queen, straight_blockers));
        }
        add(attacks::king_attacks(position.king(color)));
        Self { times, by_lesser: [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY] }
    }
}

/// Sets of squares that sort one role's moves into cases.
#[derive(Clone, Copy, Default)]
struct Landmarks {
    /// Where a cheaper piece attacks it.
    dangers: Bitboard,
    /// Where it could be won, judging by the numbers of attackers and defenders.
    losses: Bitboard,
    /// From where it attacks the king, or something that it would pay to take.
    attacks: Bitboard,
    checks: Bitboard,
}

/// What the moves of one position have in common. It is worked out for whole sets of squares, so that a move costs no branch.
pub(crate) struct PolicyView<'p> {
    position: &'p Position,
    perspective: Perspective,
    landmarks: [Landmarks; 6],
}

impl<'p> PolicyView<'p> {
    #[inline(always)]
    pub(crate) fn new(position: &'p Position) -> Self {
        let turn = position.turn();
        let (ours, theirs) = (Coverage::of(position, turn), Coverage::of(position, !turn));
        let unguarded = !ours.by_lesser[role_index(Role::Knight)];
        let outnumbered = |[once, twice]: [Bitboard; 2]| !once | theirs.times[1] & !twice & unguarded;
        // A piece attacks the square that it moves to, and cannot defend itself there. A pawn does not.
        let [for_pawns, for_pieces] =
            [outnumbered([ours.times[0], ours.times[1]]), outnumbered([ours.times[1], ours.times[2]])];
        let (attacks, checks) = (attacking_squares(position), position.checking_squares());
        let mut landmarks = [Landmarks::default(); 6];
        for (role, landmarks) in landmarks.iter_mut().enumerate() {
            let dangers = theirs.by_lesser[role];
            let losses = position.threats() & (dangers | if role == 0 { for_pawns } else { for_pieces });
            *landmarks = Landmarks { dangers, losses, attacks: attacks[role] | checks[role], checks: checks[role] };
        }
        Self { position, perspective: Perspective::new(turn, position.king(turn), 1), landmarks }
    }

    /// The row for the mover's piece on `square` leaving it.
    #[inline(always)]
    pub(super) fn leaving(&self, square: Square) -> u16 {
        let role = self.position.role_at(square).unwrap_or(Role::Pawn);
        self.perspective.placement(role.of(self.position.turn()), square) as u16
    }

    #[inline(always)]
    pub(crate) fn input(&self, quiet: Move) -> PolicyInput {
        let (piece, from, to) = (self.position.mover(quiet), quiet.from(), quiet.landing());
        let role = role_index(piece.role);
        let (landmarks, threats) = (&self.landmarks[role], self.position.threats());
        let degree = |square, some: Bitboard, more: Bitboard| {
            usize::from(some.contains(square)) + usize::from(more.contains(square))
        };
        let flight = degree(from, threats, landmarks.dangers);
        let risk = degree(to, threats, landmarks.losses);
        let force = degree(to, landmarks.attacks, landmarks.checks);
        PolicyInput {
            rows: [self.leaving(from), (FEATURES / 2 + self.perspective.placement(piece, to)) as u16],
            case: (((role * 3 + flight) * 3 + risk) * 3 + force) as u8,
        }
    }
}

/// For each role, the squares from which it would attack a dearer or an undefended piece.
#[inline(always)]
fn attacking_squares(position: &Position) -> [Bitboard; 6] {
    let (them, occupied) = (position.them() & !position.by_role(Role::King), position.occupied());
    let loose = them & !position.threats();
    let above_rook = loose | them & position.by_role(Role::Queen);
    let above_minor = above_rook | them & position.by_role(Role::Rook);
    let mut squares = [Bitboard::EMPTY; 6];
    squares[0] = pawn_attacks_of(!position.turn(), loose | them & !position.by_role(Role::Pawn));
    for prey in above_minor {
        let when = |set: Bitboard, squares: Bitboard| Bitboard(squares.0 * u64::from(set.contains(prey)));
        let (diagonal, straight) = (attacks::bishop_attacks(prey, occupied), attacks::rook_attacks(prey, occupied));
        squares[1] |= attacks::knight_attacks(prey);
        squares[2] |= diagonal;
        squares[3] |= when(above_rook, straight);
        squares[4] |= when(loose, diagonal | straight);
        squares[5] |= when(loose, attacks::king_attacks(prey));
    }
    squares
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Game;

    #[test]
    fn a_case_tells_flight_risk_and_force() {
        let game = Game::from_fen("r3k3/p5p1/2p5/1N6/8/7P/5P2/2B1KR2 w - -").unwrap();
        let view = PolicyView::new(game.position());
        for (text, expected) in
            [("f3", [0, 0, 0]), ("Nc3", [2, 0, 0]), ("Nd6", [2, 0, 2]), ("Rg1", [0, 0, 1]), ("Bh6", [0, 2, 1])]
        {
            let case = view.input(game.parse_move(text).unwrap()).case;
            assert_eq!([case / 9 % 3, case / 3 % 3, case % 3], expected, "{text}");
        }
    }
}
