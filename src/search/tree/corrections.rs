//! Correction histories: by how much searches of similar positions have beaten their evaluation.

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use bytemuck::Zeroable;
use shakmaty::{Bitboard, Color, Role};

use super::history::{Context, PieceTo, Stat};
use crate::{
    chess::Position,
    net::Cpu,
    search::{Depth, params::*},
};

/// The ways in which positions can be similar.
const TABLES: usize = 8;
const INDEX_BITS: u32 = 15;
/// Corrections are kept in these parts of a centipawn.
const GRAIN: i32 = 256;

/// A position's entry in each table.
#[derive(Clone, Copy)]
pub(crate) struct Similarities([u16; TABLES]);

impl Similarities {
    pub(super) const NONE: Self = Self([0; TABLES]);

    #[inline(always)]
    pub(super) fn of(position: &Position, [one, two, four, _]: Context) -> Self {
        let white = position.by_color(Color::White);
        let kings = position.by_role(Role::King);
        let pair = |first: Role, second: Role| {
            let (first, second) = (position.by_role(first) | kings, position.by_role(second) | kings);
            mixed(mixed(mixed(first.0) ^ second.0) ^ ((first | second) & white).0)
        };
        let sequence = |earlier: PieceTo| mixed((earlier.index() << 10 | one.index()) as u64);
        let threatened: Bitboard = position.threats() & position.us();
        let keys = [
            position.pawn_key().0,
            position.non_pawn_key(Color::White).0,
            position.non_pawn_key(Color::Black).0,
            pair(Role::Knight, Role::Bishop),
            pair(Role::Rook, Role::Queen),
            mixed(mixed(threatened.0)),
            sequence(two),
            sequence(four),
        ];
        let mut entries = [0; TABLES];
        for (entry, key) in entries.iter_mut().zip(keys) {
            *entry = (key >> (64 - INDEX_BITS)) as u16 & !1 | position.turn() as u16;
        }
        Self(entries)
    }
}

/// Every bit bears on the high bits of the result, and those again on its low ones.
#[inline(always)]
fn mixed(bits: u64) -> u64 {
    let product = bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}

/// All threads share it. If two update an entry at once, one update is lost, which does no harm.
#[derive(Zeroable)]
pub(crate) struct Corrections([[AtomicI16; 1 << INDEX_BITS]; TABLES]);

impl Corrections {
    pub(crate) fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub(crate) fn clear(&mut self) {
        bytemuck::write_zeroes(self);
    }

    #[inline(always)]
    fn entry(&self, table: usize, similarities: &Similarities) -> &AtomicI16 {
        &self.0[table][usize::from(similarities.0[table]) % (1 << INDEX_BITS)]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, cpu: Cpu, similarities: &Similarities) {
        for table in 0..TABLES {
            cpu.prefetch(self.entry(table, similarities));
        }
    }

    /// In centipawns.
    #[inline(always)]
    pub(super) fn get(&self, similarities: &Similarities) -> i32 {
        let weights = [
            weight_pawn_correction(),
            weight_piece_correction(),
            weight_piece_correction(),
            weight_minor_correction(),
            weight_major_correction(),
            weight_threat_correction(),
            weight_sequence_correction(),
            weight_plan_correction(),
        ];
        let mut sum = 0;
        for (table, weight) in weights.into_iter().enumerate() {
            sum += i32::from(self.entry(table, similarities).load(Relaxed)) * weight;
        }
        sum / (64 * GRAIN)
    }

    /// Notes that a search of `depth` found `error` centipawns more than the corrected evaluation.
    #[inline(always)]
    pub(super) fn update(&self, similarities: &Similarities, error: i32, depth: Depth) {
        let bonus = (error * depth * correction_rate() / 8).clamp(-correction_bonus_max(), correction_bonus_max());
        for table in 0..TABLES {
            let entry = self.entry(table, similarities);
            let mut stat = Stat(entry.load(Relaxed));
            stat.add(bonus);
            entry.store(stat.0, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{chess::testing::game_of, search::tree::history::NO_MOVE};

    #[test]
    fn an_error_corrects_a_position_the_more_the_more_alike_it_is() {
        let similarities = |moves| Similarities::of(game_of(moves).position(), [NO_MOVE; 4]);
        let corrections = Corrections::new();
        for _ in 0..8 {
            corrections.update(&similarities("e4 e5 Nf3 Nc6"), 100, Depth(10));
        }
        let [same, same_pawns, unlike, other_side] = ["e4 e5 Nf3 Nc6", "e4 e5 Nc3 Nf6", "d4 d5 Nc3 Nf6", "e4 e5 Nf3"]
            .map(|moves| corrections.get(&similarities(moves)));
        assert!(same > same_pawns && same_pawns > unlike, "{same}, {same_pawns}, {unlike}");
        assert_eq!(other_side, 0);
    }
}
