//! The ideas that a line can be said to hold.

use arrayvec::ArrayString;
use shakmaty::{Role, Square};

use crate::{
    chess::{Move, Position},
    motif::Placed,
};

/// A motif at one of a line's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    /// The move's place in the line, from 0.
    pub(crate) ply: usize,
    pub(crate) san: ArrayString<8>,
    pub(crate) motif: Motif,
}

impl Finding {
    /// At `mv`, the first move of a line from `position`.
    pub(crate) fn at_once(position: &Position, mv: Move, motif: Motif) -> Self {
        Self { ply: 0, san: position.san(mv), motif }
    }
}

/// Pieces are named where they stand after the move, or where it takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub(crate) enum Motif {
    Fork([Placed; 2]),
    Pin {
        pinned: Placed,
        shielded: Role,
        is_new: bool,
    },
    Skewer {
        front: Placed,
        back: Placed,
    },
    /// It is a double attack if the piece that moved has a `second` target.
    DiscoveredAttack {
        by: Placed,
        target: Placed,
        second: Option<Placed>,
    },
    DoubleCheck,
    Traps(Placed),
    Deflection {
        guard: Placed,
        post: Square,
    },
    Attraction {
        lured: Role,
        to: Square,
    },
    RemovesDefender {
        defender: Role,
        ward: Placed,
    },
    Sacrifice {
        role: Role,
        is_against_king: bool,
    },
    /// Played before the capture on this square.
    InBetween(Square),
    TakesHanging(Placed),
    Promotion(Role),
    Mate(MatePattern),
    PerpetualCheck,
    Stalemate,
    Zugzwang,
    Opposition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MatePattern {
    BackRank,
    Smothered,
    Other,
}

impl Motif {
    /// Whether it wins or saves something by itself.
    pub(crate) fn strikes(self) -> bool {
        matches!(
            self,
            Self::Fork(_)
                | Self::Pin { .. }
                | Self::Skewer { .. }
                | Self::DiscoveredAttack { .. }
                | Self::DoubleCheck
                | Self::Traps(_)
                | Self::Mate(_)
                | Self::PerpetualCheck
        )
    }

    /// Whether it clears the way for a later move.
    pub(crate) fn prepares(self) -> bool {
        matches!(
            self,
            Self::Attraction { .. }
                | Self::Deflection { .. }
                | Self::Sacrifice { .. }
                | Self::RemovesDefender { .. }
                | Self::DoubleCheck
                | Self::DiscoveredAttack { .. }
        )
    }

    /// As Lichess names its puzzles' themes, where it has a name.
    pub(crate) fn theme(self) -> &'static str {
        match self {
            Self::Mate(MatePattern::BackRank) => "backRankMate",
            Self::Mate(MatePattern::Smothered) => "smotheredMate",
            Self::Traps(_) => "trappedPiece",
            Self::RemovesDefender { .. } => "capturingDefender",
            Self::InBetween(_) => "intermezzo",
            Self::TakesHanging(_) => "hangingPiece",
            _ => self.into(),
        }
    }
}
