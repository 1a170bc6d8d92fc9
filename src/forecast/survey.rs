//! What a short search found out about a position's likeliest moves. It is the second stage's input in play, and its
//! training data on disk.

use bytemuck::{Pod, Zeroable};

use crate::eval::Score;

pub(super) const MAX_CANDIDATES: usize = 10;
pub(super) const MAX_DEPTH: usize = 24;
/// A move's score at a depth to which it was not searched.
pub(super) const UNSEARCHED: i16 = i16::MIN;
/// The surprise of a move that does not exist, or was not asked about.
pub(super) const UNASKED: u16 = u16::MAX;
/// Surprises are in these parts of a bit.
const SURPRISE_ONE: f32 = 1024.0;

const MAGIC: [u8; 3] = *b"TMS";
const FORMAT_VERSION: u8 = 1;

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
    /// A bit for each [`Trait`].
    pub(super) traits: u16,
    pub(super) role: u16,
}

#[derive(Clone, Copy)]
pub(super) enum Trait {
    Captures,
    Recaptures,
    Checks,
    LosesExchange,
    WinsExchange,
    Retreats,
    Repeats,
    ReplyCaptures,
    ReplyChecks,
    ReplyTakesMover,
}

impl Trait {
    pub(super) const COUNT: usize = Self::ReplyTakesMover as usize + 1;
}

impl Survey {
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
        if self.signature[3] != FORMAT_VERSION {
            return Err("its format version is not 1, the one that this Touchmove reads");
        }
        let choices = usize::from(self.count) + usize::from(self.rest != UNASKED);
        let is_sound = (1..=MAX_CANDIDATES).contains(&self.count.into()) && usize::from(self.played) < choices;
        if is_sound { Ok(()) } else { Err("it is damaged") }
    }
}

pub(super) fn surprise(probability: f64) -> u16 {
    (-probability.log2() as f32 * SURPRISE_ONE).round().min(f32::from(UNASKED - 1)) as u16
}

pub(super) fn bits(surprise: u16) -> f32 {
    f32::from(surprise) / SURPRISE_ONE
}

/// Centipawns within ±2,000, and beyond that mates, the shortest furthest out.
pub(super) fn compact(score: Score) -> i16 {
    match score.plies_to_mate() {
        Some(plies) => (3000 - 40 * plies.min(20) as i16) * score.raw().signum() as i16,
        None => score.raw().clamp(-2000, 2000) as i16,
    }
}
