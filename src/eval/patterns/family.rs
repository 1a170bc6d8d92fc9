//! The kinds of pattern, and the numbers of their rows. Changing one changes the model format.

pub(crate) const PATTERN_ROWS: usize = BISHOPS.end();

/// Patterns of one kind, told apart by a few digits. Where the first is the side, the mover's is 0.
pub(super) struct Family<const N: usize> {
    first: usize,
    bases: [usize; N],
}

/// Side, role, safe moves, squares attacked beside the enemy king, and footing.
pub(super) const PIECE: Family<5> = Family { first: 0, bases: [2, 4, 12, 3, 4] };
/// Side, role, the cheapest attacker, whether there are more, the defence, and whether it is pinned.
pub(super) const TARGET: Family<6> = PIECE.then([2, 5, 4, 2, 4, 2]);
/// Side, squares attacked beside its king, those that only the king defends, flights, and whether a queen is against it.
pub(super) const KING_RING: Family<5> = TARGET.then([2, 7, 4, 4, 2]);
/// Side, whether it faces a safe check by knight, bishop, rook and queen, whether the queen's can be in contact, and flights.
pub(super) const CHECKS: Family<7> = KING_RING.then([2, 2, 2, 2, 2, 2, 3]);
/// Side, rank, how clear its path is, and how far off the enemy king and its own are.
pub(super) const PASSER: Family<5> = CHECKS.then([2, 6, 4, 5, 3]);
/// Side, isolated and doubled pawns, safe pushes, and whether one of those attacks a piece.
pub(super) const PAWNS: Family<5> = PASSER.then([2, 4, 3, 6, 2]);
/// Side, and its supported, abreast, backward and rammed pawns.
pub(super) const CHAINS: Family<5> = PAWNS.then([2, 5, 3, 3, 4]);
/// Side, its pawns before its king, files there without one, enemy pawns near it, and whether a queen is against it.
pub(super) const SHELTER: Family<5> = CHAINS.then([2, 4, 4, 4, 2]);
/// Side, the squares that it controls in the enemy's half, in twos, and in the centre.
pub(super) const SPACE: Family<3> = SHELTER.then([2, 9, 5]);
/// Each side's minor pieces, rooks and queens.
pub(super) const OFFICERS: Family<6> = SPACE.then([4, 3, 2, 4, 3, 2]);
/// Each side's pawns, and the files that have any.
pub(super) const PAWN_COUNT: Family<3> = OFFICERS.then([9, 9, 4]);
/// The colours of the two sides' bishops, and the other pieces.
pub(super) const BISHOPS: Family<4> = PAWN_COUNT.then([3, 3, 2, 4]);

impl<const N: usize> Family<N> {
    const fn then<const M: usize>(&self, bases: [usize; M]) -> Family<M> {
        Family { first: self.end(), bases }
    }

    const fn end(&self) -> usize {
        let (mut rows, mut digit) = (1, 0);
        while digit < N {
            rows *= self.bases[digit];
            digit += 1;
        }
        self.first + rows
    }

    /// A digit that is too high counts as the highest.
    #[inline(always)]
    pub(super) fn row(&self, digits: [usize; N]) -> u16 {
        let mut number = 0;
        for (digit, base) in digits.into_iter().zip(self.bases) {
            number = number * base + digit.min(base - 1);
        }
        (self.first + number) as u16
    }
}
