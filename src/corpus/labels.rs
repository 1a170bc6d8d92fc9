//! The evaluation's training data: scored positions in records of 32 bytes.
//!
//! Each record carries its own format version, so that files can simply be concatenated.

use shakmaty::{Bitboard, Color, Piece, Role, Square};

use crate::{
    chess::{Position, piece_index},
    eval::Score,
    pgn::Outcome,
};

const MAGIC: [u8; 3] = *b"TML";
const FORMAT_VERSION: u8 = 1;

/// Bytes 0-7: the occupied squares. 8-23: a nibble for each of their pieces. 24-25: the score.
/// 26: the result. 27: the side to move. 28-30: `TML`. 31: the version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Label([u8; Label::BYTES]);

const UNKNOWN_RESULT: u8 = 3;

impl Label {
    pub(crate) const BYTES: usize = 32;

    pub(crate) fn new(position: &Position, score: Score) -> Self {
        let mut bytes = [0; Self::BYTES];
        bytes[..8].copy_from_slice(&position.occupied().0.to_le_bytes());
        for (index, (_, piece)) in position.placements().enumerate() {
            bytes[8 + index / 2] |= (piece_index(piece) as u8) << (index % 2 * 4);
        }
        bytes[24..26].copy_from_slice(&(score.raw() as i16).to_le_bytes());
        bytes[26] = UNKNOWN_RESULT;
        bytes[27] = position.turn() as u8;
        bytes[31] = FORMAT_VERSION;
        bytes[28..31].copy_from_slice(&MAGIC);
        Self(bytes)
    }

    pub(super) fn set_outcome(&mut self, outcome: Option<Outcome>) {
        self.0[26] = match outcome {
            Some(Outcome::Win(winner)) => 2 * u8::from(winner == self.turn()),
            Some(Outcome::Draw) => 1,
            None => UNKNOWN_RESULT,
        };
    }

    /// Says what is wrong with a record that was read from a file.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        if self.0[28..31] != MAGIC {
            return Err("it is not training data from `touchmove datagen`");
        }
        if self.0[31] != FORMAT_VERSION {
            return Err("its format version is not 1, the one that this Touchmove reads");
        }
        let is_sound = self.occupied().count() <= 32 && self.0[26] <= UNKNOWN_RESULT && self.0[27] <= 1;
        let nibbles_are_pieces = self.0[8..24].iter().all(|byte| byte & 15 < 12 && byte >> 4 < 12);
        if is_sound && nibbles_are_pieces { Ok(()) } else { Err("it is damaged") }
    }

    pub(crate) fn occupied(&self) -> Bitboard {
        Bitboard(u64::from_le_bytes(std::array::from_fn(|index| self.0[index])))
    }

    #[inline(always)]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Piece, Square)> {
        self.occupied().into_iter().take(32).enumerate().map(|(index, square)| {
            let nibble = usize::from(self.0[8 + index / 2] >> (index % 2 * 4) & 15);
            (Role::ALL[nibble % 6].of(Color::from_white(nibble >= 6)), square)
        })
    }

    pub(crate) fn turn(&self) -> Color {
        Color::from_white(self.0[27] == 1)
    }

    /// The search's score for the side to move.
    pub(crate) fn centipawns(&self) -> i16 {
        i16::from_le_bytes([self.0[24], self.0[25]])
    }

    /// The points that the side to move went on to score, if that is known.
    pub(crate) fn points(&self) -> Option<f32> {
        (self.0[26] != UNKNOWN_RESULT).then(|| f32::from(self.0[26]) / 2.0)
    }
}
