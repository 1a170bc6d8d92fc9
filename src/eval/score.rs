//! The value of a position.

use std::{
    fmt,
    ops::{Add, Sub},
};

/// No line is searched further than this many plies.
pub(crate) const MAX_PLY: usize = 128;

/// The value of a position to the side to move: centipawns, a tablebase result, or a mate.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, derive_more::Neg)]
pub struct Score(i32);

impl Score {
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(32_000);
    /// Near enough to a draw for a short search to have meant one.
    pub(crate) const LEVEL: Self = Self(30);
    /// From here on a position counts as won, and only progress matters.
    pub(crate) const WON: Self = Self(400);
    const MATE: i32 = 31_000;
    const TABLEBASE_WIN: i32 = 20_000;
    /// Proven results can be this many plies long, as the hash table joins lines.
    const LONGEST_PROOF: i32 = 1000;
    const MAX_ESTIMATE: i32 = Self::TABLEBASE_WIN - Self::LONGEST_PROOF;
    /// A lead of this many centipawns is taken for an expected result of 73%, as between humans.
    const CENTIPAWNS_PER_LOGIT: f64 = 270.0;

    /// The score in centipawns, unless it is a mate. A tablebase win is close to 20,000.
    pub fn centipawns(self) -> Option<i32> {
        self.mate_in().is_none().then_some(self.0)
    }

    /// The number of moves to mate, negative if the side to move is the one mated.
    pub fn mate_in(self) -> Option<i32> {
        self.plies_to_mate().map(|plies| (plies as i32 + 1) / 2 * self.0.signum())
    }

    /// Whether the side to move mates in up to three moves, which anybody can be expected to see.
    pub(crate) fn is_short_mate(self) -> bool {
        matches!(self.mate_in(), Some(1..=3))
    }

    /// The points that the score is worth, from 0 to 1.
    pub(crate) fn expectation(self) -> f64 {
        1.0 / (1.0 + (-f64::from(self.0) / Self::CENTIPAWNS_PER_LOGIT).exp())
    }

    /// The same as White sees it, where it is the `mover`'s.
    pub(crate) fn for_white(self, mover: shakmaty::Color) -> Self {
        mover.fold_wb(self, -self)
    }

    /// The points that are given away by settling for this instead of the `best`.
    ///
    /// The evaluation goes on counting material in a game that is decided, where Lichess's hardly does. So what lies beyond
    /// [`Self::WON`] counts half.
    pub(crate) fn loss(self, best: Self) -> f64 {
        let damped = |score: Self| Self(score.0.midpoint(score.clamp(-Self::WON, Self::WON).0)).expectation();
        (best.expectation() - self.expectation()).min(damped(best) - damped(self)).max(0.0)
    }

    #[inline(always)]
    pub(crate) fn plies_to_mate(self) -> Option<usize> {
        (Self::MATE - Self::LONGEST_PROOF..=Self::MATE)
            .contains(&self.0.abs())
            .then(|| (Self::MATE - self.0.abs()) as usize)
    }

    /// A guess in centipawns, kept below every proven result.
    #[inline(always)]
    pub(crate) fn estimate(centipawns: i32) -> Self {
        Self(centipawns.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    #[inline(always)]
    pub(crate) fn mated_at(ply: usize) -> Self {
        Self(ply as i32 - Self::MATE)
    }

    pub(crate) fn tablebase_win_at(ply: usize) -> Self {
        Self(Self::TABLEBASE_WIN - ply as i32)
    }

    pub(crate) fn is_level(self) -> bool {
        self.0.abs() <= Self::LEVEL.0
    }

    #[inline(always)]
    pub(crate) fn is_win(self) -> bool {
        self.0 > Self::MAX_ESTIMATE
    }

    #[inline(always)]
    pub(crate) fn is_loss(self) -> bool {
        self.0 < -Self::MAX_ESTIMATE
    }

    /// Whether this is a proven win or loss.
    #[inline(always)]
    pub(crate) fn is_decisive(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// Moves an estimate by `centipawns`. A proven result stays what it is.
    #[inline(always)]
    pub(crate) fn shifted(self, centipawns: i32) -> Self {
        if self.is_decisive() { self } else { Self::estimate(self.0.saturating_add(centipawns)) }
    }

    /// Halfway to `other`, if both are estimates: a cutoff seldom holds by as much as it seemed to.
    #[inline(always)]
    pub(crate) fn softened_towards(self, other: Self) -> Self {
        if self.is_decisive() || other.is_decisive() { self } else { Self(self.0.midpoint(other.0)) }
    }

    /// The same result if it takes `plies` longer to reach.
    #[inline(always)]
    pub(crate) fn delayed(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 - self.0.signum() * plies) } else { self }
    }

    #[inline(always)]
    pub(crate) const fn raw(self) -> i32 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn from_raw(raw: i16) -> Self {
        Self(raw.into())
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, centipawns: i32) -> Self {
        Self(self.0 + centipawns)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, centipawns: i32) -> Self {
        Self(self.0 - centipawns)
    }
}

impl Sub for Score {
    type Output = i32;

    #[inline(always)]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

/// `+0.31`, `mate in 3` or `mated in 2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mate_in() {
            Some(moves) if self.0 > 0 => write!(f, "mate in {moves}"),
            Some(moves) => write!(f, "mated in {}", -moves),
            None => write!(f, "{:+.2}", f64::from(self.0) / 100.0),
        }
    }
}
