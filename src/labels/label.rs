//! The evaluation's training data: scored positions in records of 32 bytes.
//!
//! Each record carries its own format version, so that files can simply be concatenated.

use shakmaty::{Bitboard, Board, Color, Piece, Role, Square};

use crate::{
    chess::{Move, Position, piece_index},
    eval::Score,
    pgn::Outcome,
};

const MAGIC: [u8; 3] = *b"TML";
const FORMAT_VERSION: u8 = 2;

/// Bytes 0-7: the occupied squares. 8-23: a nibble for each of their pieces. 24-25: the score.
/// 26-27: the details below. 28-30: `TML`. 31: the version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Label([u8; Label::BYTES]);

/// The details' lowest two bits are the result, and these follow.
const UNKNOWN_RESULT: u16 = 3;
const WHITE_TO_MOVE: u16 = 1 << 2;
const GAME_GOES_ON: u16 = 1 << 3;
const FROM_SHIFT: u32 = 4;
const TO_SHIFT: u32 = 10;

impl Label {
    pub(crate) const BYTES: usize = 32;

    pub(crate) fn new(position: &Position, score: Score, played: Move) -> Self {
        let mut bytes = [0; Self::BYTES];
        bytes[..8].copy_from_slice(&position.occupied().0.to_le_bytes());
        for (index, (_, piece)) in position.placements().enumerate() {
            bytes[8 + index / 2] |= (piece_index(piece) as u8) << (index % 2 * 4);
        }
        bytes[24..26].copy_from_slice(&(score.raw() as i16).to_le_bytes());
        let squares = (played.from() as u16) << FROM_SHIFT | (played.to() as u16) << TO_SHIFT;
        let details = UNKNOWN_RESULT | position.turn().fold_wb(WHITE_TO_MOVE, 0) | squares;
        bytes[26..28].copy_from_slice(&details.to_le_bytes());
        bytes[31] = FORMAT_VERSION;
        bytes[28..31].copy_from_slice(&MAGIC);
        Self(bytes)
    }

    /// Makes new labels, in the order of play, those of one game.
    pub(crate) fn join(game: &mut [Self], outcome: Option<Outcome>) {
        let count = game.len();
        for (number, label) in (1..).zip(game) {
            let result = match outcome {
                Some(Outcome::Win(winner)) => 2 * u16::from(winner == label.turn()),
                Some(Outcome::Draw) => 1,
                None => UNKNOWN_RESULT,
            };
            let details = label.details() & !UNKNOWN_RESULT | result | if number < count { GAME_GOES_ON } else { 0 };
            label.0[26..28].copy_from_slice(&details.to_le_bytes());
        }
    }

    /// Version 1 has a byte for the result and a byte for the side to move, and nothing else.
    #[inline(always)]
    fn details(&self) -> u16 {
        let [low, high] = [self.0[26], self.0[27]];
        if self.0[31] == 1 {
            u16::from(low) | (u16::from(high) * WHITE_TO_MOVE)
        } else {
            u16::from_le_bytes([low, high])
        }
    }

    /// Says what is wrong with a record that was read from a file.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        if self.0[28..31] != MAGIC {
            return Err("it is not training data from `touchmove datagen`");
        }
        if !(1..=FORMAT_VERSION).contains(&self.0[31]) {
            return Err("its format version is not 1 or 2, the ones that this Touchmove reads");
        }
        let is_sound = self.0[31] > 1 || self.0[26] <= 3 && self.0[27] <= 1;
        let has_kings = Color::ALL.iter().all(|color| self.nibbles(|piece| piece == piece_index(color.king())) == 1);
        let white_men = self.nibbles(|piece| piece >= piece_index(Color::White.pawn()));
        let has_armies = white_men <= 16 && (white_men + 1..=white_men + 16).contains(&self.occupied().count());
        let nibbles_are_pieces = self.nibbles(|piece| piece >= 12) == 0;
        if is_sound && has_kings && has_armies && nibbles_are_pieces { Ok(()) } else { Err("it is damaged") }
    }

    /// How many of the pieces' nibbles are `wanted`. The unused ones are zero.
    fn nibbles(&self, wanted: impl Fn(usize) -> bool) -> usize {
        let both = |&byte: &u8| u8::from(wanted(usize::from(byte & 15))) + u8::from(wanted(usize::from(byte >> 4)));
        self.0[8..24].iter().map(both).sum::<u8>().into()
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

    pub(crate) fn board(&self) -> Board {
        self.pieces().map(|(piece, square)| (square, piece)).collect()
    }

    pub(crate) fn turn(&self) -> Color {
        Color::from_white(self.details() & WHITE_TO_MOVE != 0)
    }

    /// The search's score for the side to move.
    pub(crate) fn centipawns(&self) -> i16 {
        i16::from_le_bytes([self.0[24], self.0[25]])
    }

    #[cfg(feature = "train")]
    pub(crate) fn set_centipawns(&mut self, centipawns: i16) {
        self.0[24..26].copy_from_slice(&centipawns.to_le_bytes());
    }

    /// The points that the side to move went on to score, if that is known.
    pub(crate) fn points(&self) -> Option<f32> {
        let result = self.details() & UNKNOWN_RESULT;
        (result != UNKNOWN_RESULT).then(|| f32::from(result) / 2.0)
    }

    /// Whether the next label in the file is from later in the same game.
    #[cfg(feature = "train")]
    pub(crate) fn game_goes_on(&self) -> bool {
        self.details() & GAME_GOES_ON != 0
    }

    /// The squares of the quiet move that was played, if the label has one.
    #[cfg(feature = "train")]
    pub(crate) fn played(&self) -> Option<[Square; 2]> {
        let [from, to] = [FROM_SHIFT, TO_SHIFT].map(|shift| Square::new(u32::from(self.details() >> shift & 63)));
        (from != to).then_some([from, to])
    }
}
