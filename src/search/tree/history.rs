//! What the search learns as it goes: which moves tend to cut off.

use bytemuck::Zeroable;
use shakmaty::{Piece, Square};

use crate::{
    chess::{Move, Position, piece_index, role_index},
    search::{Depth, params::*},
};

const PIECE_SQUARES: usize = 12 * 64;
const PAWN_STRUCTURES: usize = 1 << 9;

/// A move as the piece and where it landed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct PieceTo(u16);

impl PieceTo {
    #[inline(always)]
    pub(crate) fn new(piece: Piece, square: Square) -> Self {
        Self((piece_index(piece) * 64 + square as usize) as u16)
    }

    #[inline(always)]
    fn of(position: &Position, mv: Move) -> Self {
        Self::new(position.mover(mv), mv.to())
    }

    #[inline(always)]
    pub(crate) fn lands_on(self, square: Square) -> bool {
        self.index() % 64 == square as usize
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// Stands for a null move, or one before the root: no pawn lands on a1 without promoting, and
/// sharing a row with that promotion does no harm.
pub(crate) const NO_MOVE: PieceTo = PieceTo(0);

/// The moves one, two, four and six plies ago.
pub(crate) type Context = [PieceTo; 4];

/// A running score that saturates smoothly.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Stat(pub(super) i16);

impl Stat {
    const LIMIT: i32 = 1 << 14;

    #[inline(always)]
    fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn add(&mut self, bonus: i32) {
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / Self::LIMIT) as i16;
    }
}

#[inline(always)]
pub(crate) fn bonus(depth: Depth) -> i32 {
    (history_bonus_per_ply() * depth + history_bonus_base()).min(history_bonus_max())
}

#[inline(always)]
pub(crate) fn malus(depth: Depth) -> i32 {
    (history_malus_per_ply() * depth + history_malus_base()).min(history_malus_max())
}

/// Where a quiet move is counted in the butterfly table: by side, by whether each of its squares
/// is attacked, and by the squares themselves.
#[derive(Clone, Copy)]
pub(crate) struct Butterfly(u16);

impl Butterfly {
    const COUNT: usize = 1 << 15;

    #[inline(always)]
    pub(crate) fn new(position: &Position, quiet: Move) -> Self {
        let squares = quiet.from() as u16 | (quiet.to() as u16) << 6;
        Self(squares | (threat_case(position, quiet) as u16) << 12 | (position.turn() as u16) << 14)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

#[derive(Zeroable)]
pub(crate) struct History {
    butterfly: [Stat; Butterfly::COUNT],
    /// By an earlier move, then by this one.
    continuation: [[Stat; PIECE_SQUARES]; PIECE_SQUARES],
    /// By move, and by whether each of its squares is attacked.
    by_threats: [[Stat; 4]; PIECE_SQUARES],
    by_pawns: [[Stat; PIECE_SQUARES]; PAWN_STRUCTURES],
    /// By move, victim, and whether the victim is defended.
    capture: [[[Stat; 2]; 6]; PIECE_SQUARES],
}

impl History {
    pub(crate) fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub(crate) fn clear(&mut self) {
        bytemuck::write_zeroes(self);
    }

    /// The game has moved on since the last search.
    pub(crate) fn fade(&mut self) {
        for stat in &mut self.butterfly {
            stat.0 = (stat.get() * butterfly_kept() / 64) as i16;
        }
    }

    #[inline(always)]
    pub(crate) fn quiet(&self, position: &Position, context: Context, quiet: Move) -> i32 {
        let this = PieceTo::of(position, quiet).index();
        let [one, two, four, six] = context;
        (self.butterfly[Butterfly::new(position, quiet).index()].get() * weight_butterfly()
            + self.continuation[one.index()][this].get() * weight_one_ply_ago()
            + self.continuation[two.index()][this].get() * weight_two_plies_ago()
            + self.continuation[four.index()][this].get() * weight_four_plies_ago()
            + self.continuation[six.index()][this].get() * weight_six_plies_ago()
            + self.by_threats[this][threat_case(position, quiet)].get() * weight_threats()
            + self.by_pawns[pawn_structure(position)][this].get() * weight_pawns())
            / 64
    }

    #[inline(always)]
    pub(crate) fn noisy(&self, position: &Position, noisy: Move) -> i32 {
        let (this, victim, defended) = capture_index(position, noisy);
        self.capture[this][victim][defended].get()
    }

    #[inline(always)]
    pub(crate) fn reward(&mut self, position: &Position, context: Context, mv: Move, bonus: i32) {
        if position.is_noisy(mv) {
            let (this, victim, defended) = capture_index(position, mv);
            self.capture[this][victim][defended].add(bonus);
        } else {
            let this = PieceTo::of(position, mv);
            self.reward_butterfly(Butterfly::new(position, mv), bonus);
            self.reward_continuation(context, this, bonus);
            self.by_threats[this.index()][threat_case(position, mv)].add(bonus);
            self.by_pawns[pawn_structure(position)][this.index()].add(bonus);
        }
    }

    #[inline(always)]
    pub(crate) fn reward_butterfly(&mut self, quiet: Butterfly, bonus: i32) {
        self.butterfly[quiet.index()].add(bonus);
    }

    #[inline(always)]
    pub(crate) fn reward_continuation(&mut self, context: Context, this: PieceTo, bonus: i32) {
        for earlier in context {
            if earlier != NO_MOVE {
                self.continuation[earlier.index()][this.index()].add(bonus);
            }
        }
    }
}

#[inline(always)]
fn threat_case(position: &Position, quiet: Move) -> usize {
    2 * usize::from(position.threats().contains(quiet.from())) + usize::from(position.threats().contains(quiet.to()))
}

#[inline(always)]
fn pawn_structure(position: &Position) -> usize {
    position.pawn_key().0 as usize % PAWN_STRUCTURES
}

/// A promotion that captures nothing takes the king's place among the victims.
#[inline(always)]
fn capture_index(position: &Position, noisy: Move) -> (usize, usize, usize) {
    let defended = position.threats().contains(noisy.to());
    (PieceTo::of(position, noisy).index(), position.victim(noisy).map_or(5, role_index), defended.into())
}
