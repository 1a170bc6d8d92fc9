//! What a short search found out about a position's likeliest moves. It is the second stage's input in play, and its
//! training data on disk.

use bytemuck::{Pod, Zeroable};

use super::{
    overview::{Glance, Overview},
    units::UNASKED,
};

pub(super) const MAX_CANDIDATES: usize = 10;
pub(super) const MAX_DEPTH: usize = 24;

const MAGIC: [u8; 3] = *b"TMS";
const FORMAT_VERSION: u8 = 2;

/// `docs/formats.md` gives the layout.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Survey {
    signature: [u8; 4],
    /// The mover's rating on the online scale.
    pub(super) strength: u16,
    pub(super) static_eval: i16,
    /// The surprise of all the other moves together.
    pub(super) rest: u16,
    /// The hint's mean surprise.
    pub(super) entropy: u16,
    pub(super) count: u8,
    /// The candidate that was played, or `count` for any other move.
    pub(crate) played: u8,
    pub(super) pieces: u8,
    pub(super) in_check: u8,
    pub(super) candidates: [Candidate; MAX_CANDIDATES],
    /// Version 1 ends before this. Zeros from here on stand for what is not known.
    pub(super) overview: Overview,
    /// For each candidate and then the rest, the surprise under the hint for a novice, and for a master.
    pub(super) other_views: [[u16; 2]; MAX_CANDIDATES + 1],
    pub(super) played_move: Glance,
    /// One more than the tenths of a second that it took.
    pub(super) taken: u16,
    /// One more than the half points that the mover scored.
    pub(super) result: u16,
    padding: u16,
}

/// A move that was searched. A *surprise* is minus the logarithm of a probability under the hint.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Candidate {
    /// From depth 1 on.
    pub(super) scores: [i16; MAX_DEPTH],
    pub(super) surprise: u16,
    /// The surprises of the opponent's best reply, of their likeliest, and of our best move after the best.
    pub(super) best_reply: u16,
    pub(super) likeliest_reply: u16,
    pub(super) follow_up: u16,
    /// The score if the opponent makes the likeliest reply.
    pub(super) hope: i16,
    /// The material won over the first two moves of each side in the best line.
    pub(super) material: i16,
    /// A bit for each [`Trait`](super::overview::Trait).
    pub(super) traits: u16,
    pub(super) role: u16,
}

impl Survey {
    /// How many bytes a record has that starts with these.
    pub(crate) fn stored_size(signature: [u8; 4]) -> usize {
        if signature[3] == 1 { std::mem::offset_of!(Self, overview) } else { size_of::<Self>() }
    }

    /// Adds what came of the move, as far as that is known.
    pub(crate) fn with_sequel(self, seconds: Option<f32>, half_points: Option<u8>) -> Self {
        let taken = seconds.map_or(0, |seconds| ((10.0 * seconds).round() as u16).saturating_add(1));
        Self { taken, result: half_points.map_or(0, |half_points| u16::from(half_points) + 1), ..self }
    }

    pub(super) fn blank() -> Self {
        let [t, m, s] = MAGIC;
        Self { signature: [t, m, s, FORMAT_VERSION], ..Self::zeroed() }
    }

    pub(super) fn candidates(&self) -> &[Candidate] {
        &self.candidates[..self.count.into()]
    }

    /// Whether the move played is one of the candidates.
    pub(crate) fn names_played(&self) -> bool {
        self.played < self.count
    }

    /// Says what is wrong with a record that was read from a file.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        if self.signature[..3] != MAGIC {
            return Err("it is not training data from `touchmove datagen --forecast`");
        }
        if !(1..=FORMAT_VERSION).contains(&self.signature[3]) {
            return Err("its format version is not 1 or 2, the ones that this Touchmove reads");
        }
        let choices = usize::from(self.count) + usize::from(self.rest != UNASKED);
        let is_sound = (1..=MAX_CANDIDATES).contains(&self.count.into())
            && usize::from(self.played) < choices
            && self.overview.is_sound()
            && self.result <= 3;
        if is_sound { Ok(()) } else { Err("it is damaged") }
    }
}
