//! Inputs that a player sees at a glance, but a sum over pieces and squares hardly learns: mobility, threats, king
//! safety, pawn structure and the balance of material.
//!
//! They say only what is there. What each is worth is learnt, as a row that is added to some of the neurons.

mod army;
mod family;

use army::{Army, any, files_of};
pub(crate) use family::PATTERN_ROWS;
use family::{BISHOPS, OFFICERS, PAWN_COUNT};
use shakmaty::{Bitboard, Color, Role};

use crate::{
    chess::Position,
    net::{Block, Bytes, Cpu},
};

/// Two for each piece but the kings, and those of the sides and of the whole board.
const MAX_PATTERNS: usize = 2 * 30 + 2 * 6 + 3;

/// The numbers of the rows of a position's patterns.
pub(crate) struct Patterns {
    /// A power of two, so that an index needs no check.
    rows: [u16; MAX_PATTERNS.next_power_of_two()],
    count: usize,
}

impl Patterns {
    pub(crate) const NONE: Self = Self { rows: [0; _], count: 0 };

    /// Lists those of `position`, and starts fetching their rows of `table`.
    #[inline(always)]
    pub(crate) fn find(&mut self, cpu: Cpu, position: &Position, table: &[Bytes]) {
        let (table, mut count) = (&table[..PATTERN_ROWS], 0);
        patterns_of(
            position,
            #[inline(always)]
            |row| {
                cpu.prefetch(&table[usize::from(row)]);
                self.rows[count % self.rows.len()] = row;
                count += 1;
            },
        );
        self.count = count;
    }

    /// Adds the rows of those of `position`.
    #[cfg(feature = "train")]
    pub(crate) fn list(position: &Position, rows: &mut Vec<u16>) {
        patterns_of(position, |row| rows.push(row));
    }

    #[inline(always)]
    pub(crate) fn rows(&self) -> &[u16] {
        &self.rows[..self.count]
    }

    /// The `neurons` plus their rows of `table`.
    #[inline(always)]
    pub(crate) fn added_to(&self, cpu: Cpu, neurons: &Block, table: &[Bytes]) -> Block {
        let mut sums = cpu.sum_of_rows(table, self.rows());
        for (sum, &neuron) in sums.0.iter_mut().zip(&neurons.0) {
            *sum = sum.saturating_add(neuron);
        }
        sums
    }
}

#[inline(always)]
fn patterns_of(position: &Position, mut note: impl FnMut(u16)) {
    let note = &mut note;
    // By colour rather than by turn, so that the loops run alike from one ply to the next, and the CPU foresees them.
    let (mut white, mut black) = (Army::new(position, Color::White), Army::new(position, Color::Black));
    // Cheaper pieces go first, as the squares that they attack are not safe for the dearer.
    white.deploy(Role::Knight, position, &black, note);
    black.deploy(Role::Knight, position, &white, note);
    white.deploy(Role::Bishop, position, &black, note);
    black.deploy(Role::Bishop, position, &white, note);
    white.deploy(Role::Rook, position, &black, note);
    black.deploy(Role::Rook, position, &white, note);
    white.deploy(Role::Queen, position, &black, note);
    black.deploy(Role::Queen, position, &white, note);
    white.review(position, &black, note);
    black.review(position, &white, note);
    material(position, note);
}

#[inline(always)]
fn material(position: &Position, note: &mut impl FnMut(u16)) {
    let (ours, theirs) = (position.us(), position.by_color(!position.turn()));
    let (pawns, bishops) = (position.by_role(Role::Pawn), position.by_role(Role::Bishop));
    let minors = position.by_role(Role::Knight) | bishops;
    let (rooks, queens) = (position.by_role(Role::Rook), position.by_role(Role::Queen));
    note(OFFICERS.row([
        (minors & ours).count(),
        (rooks & ours).count(),
        (queens & ours).count(),
        (minors & theirs).count(),
        (rooks & theirs).count(),
        (queens & theirs).count(),
    ]));
    let files = files_of(pawns);
    let breadth = 8_u32.saturating_sub(files.leading_zeros() + files.trailing_zeros()) as usize;
    note(PAWN_COUNT.row([(pawns & ours).count(), (pawns & theirs).count(), breadth.saturating_sub(1) / 2]));
    let is_opposed = any(bishops & Bitboard::LIGHT_SQUARES) & any(bishops & Bitboard::DARK_SQUARES);
    let others = ((minors | rooks | queens) & !bishops).count().div_ceil(2);
    note(BISHOPS.row([(bishops & ours).count(), (bishops & theirs).count(), is_opposed, others]));
}

#[cfg(test)]
mod tests {
    use super::{family::*, *};
    use crate::chess::Game;

    fn patterns(fen: &str) -> Vec<u16> {
        let mut rows = Vec::new();
        patterns_of(Game::from_fen(fen).unwrap().position(), |row| rows.push(row));
        rows.sort_unstable();
        rows
    }

    #[test]
    fn each_family_describes_its_part_of_the_board() {
        for (fen, row) in [
            // A knight on an outpost has eight moves. From e5, one of them is beside the king.
            ("6k1/8/8/3N4/4P3/8/8/4K3 w - -", PIECE.row([0, 0, 8, 0, 1])),
            ("6k1/8/8/4N3/3P4/8/8/4K3 b - -", PIECE.row([1, 0, 8, 1, 1])),
            // A rook on a file with only an enemy pawn, which guards none of its squares.
            ("6k1/p7/8/8/8/8/8/R3K3 w - -", PIECE.row([0, 2, 9, 0, 2])),
            // A pinned knight, attacked by a bishop and defended by a pawn.
            ("4k3/8/8/8/1b6/2N5/1P6/4K3 w - -", TARGET.row([0, 1, 1, 0, 3, 1])),
            // The queen bears on h7, which only the king defends. It has two flights.
            ("6k1/5ppp/8/8/8/3Q4/8/4K3 w - -", KING_RING.row([1, 1, 1, 2, 1])),
            ("6k1/5ppp/8/8/8/3Q4/8/4K3 w - -", CHECKS.row([1, 0, 0, 0, 1, 0, 2])),
            // The king is outside the pawn's square only if the pawn moves first.
            ("8/8/8/P3k3/8/8/8/K7 w - -", PASSER.row([0, 2, 0, 4, 2])),
            ("8/8/8/P3k3/8/8/8/K7 b - -", PASSER.row([1, 2, 0, 3, 2])),
            // Two isolated files, one with doubled pawns, and a push that attacks the knight.
            ("4k3/8/3n4/8/2P5/2P5/P7/4K3 w - -", PAWNS.row([0, 2, 1, 2, 1])),
            // Of five pawns, three are supported, two abreast, two backward and three rammed.
            ("4k3/8/8/3pp3/2pPP3/2P2P2/1P6/4K3 w - -", CHAINS.row([0, 3, 1, 2, 3])),
            ("3q2k1/8/8/8/7p/6P1/5P2/6K1 w - -", SHELTER.row([0, 2, 1, 1, 1])),
            ("4k3/8/8/8/8/8/8/3RK3 w - -", SPACE.row([0, 1, 2])),
            ("r3k3/8/8/8/8/8/8/1NBQK3 b - -", OFFICERS.row([0, 1, 0, 2, 0, 1])),
            ("4k3/p7/8/8/8/8/6PP/4K3 w - -", PAWN_COUNT.row([2, 1, 3])),
            ("2b1k3/p7/8/8/8/8/8/2B1K3 w - -", BISHOPS.row([1, 1, 1, 0])),
        ] {
            assert!(patterns(fen).contains(&row), "{fen}: no {row} in {:?}", patterns(fen));
        }
    }

    #[test]
    fn colours_and_wings_are_alike() {
        let original = patterns("r1b2rk1/pp2qppp/2n1p3/3pP3/1b1P4/2NB1N2/PP3PPP/R2Q1RK1 w - -");
        assert_eq!(original, patterns("r2q1rk1/pp3ppp/2nb1n2/1B1p4/3Pp3/2N1P3/PP2QPPP/R1B2RK1 b - -"));
        assert_eq!(original, patterns("1kr2b1r/pppq2pp/3p1n2/3Pp3/4P1b1/2N1BN2/PPP3PP/1KR1Q2R w - -"));
    }

    #[test]
    fn a_board_full_of_queens_in_contact_fits() {
        let rows = patterns("k7/8/qqqqqqq1/QQQQQQQ1/qqqqqqqq/QQQQQQQQ/8/K7 w - -");
        assert_eq!(rows.len(), MAX_PATTERNS);
        assert!(rows.iter().all(|&row| usize::from(row) < PATTERN_ROWS));
    }
}
