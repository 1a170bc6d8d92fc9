//! The things that a move can be said to do.

use arrayvec::ArrayString;
use shakmaty::{CastlingSide, File, Rank, Role, Square};

use super::{Finding, MatePattern, MaterialGain, Placed, Technique};

/// A fact about a move that speaks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    Checkmates(MatePattern),
    ForcesMate {
        moves: i32,
        pattern: MatePattern,
    },
    /// The idea of the move, or of one that it leads to.
    Motif(Finding),
    /// The move that would follow if the opponent passed, in SAN.
    Threatens(ArrayString<8>),
    ThreatensToPromote,
    MeetsThreat(ArrayString<8>),
    /// The tempting `capture` has this answer.
    Poisons {
        capture: ArrayString<8>,
        answer: Finding,
    },
    /// The piece may be taken by the `capture`, but the `answer` wins it back.
    Lends {
        role: Role,
        capture: ArrayString<8>,
        answer: ArrayString<8>,
    },
    /// Neither side has the material to force mate.
    LeavesDrawn,
    Follows(Technique),
    OutsidePasser,
    /// The rook, behind the passed pawn on this square.
    GetsBehindPawn(Square),
    CutsOffKing(File),
    ThreatensMate(Square),
    StopsMate(Square),
    Wins(MaterialGain),
    Promotes(Role),
    Captures(Role),
    Recaptures(Square),
    Trades {
        given: Role,
        taken: Role,
        is_ahead: bool,
    },
    OffersTrade(Role),
    Forks([Placed; 2]),
    Pins {
        pinned: Placed,
        shielded: Role,
    },
    Checks(CheckKind),
    EscapesCheck,
    BlocksCheck,
    Attacks(Placed),
    Saves(Role),
    Defends(Placed),
    Castles(CastlingSide),
    Develops(Role),
    FreesBishop(Square),
    OccupiesCentre,
    FightsForCentre(Square),
    Centralises(Role),
    TakesFile(File, FileState),
    InvadesRank(Rank),
    TakesOutpost(Square),
    BreaksAgainst(Square),
    PushesPassedPawn,
    MakesPassedPawn,
    ActivatesKing,
    PressesKing,
    StormsKing,
    GuardsKing,
    MakesLuft,
    GainsSpace(Sector),
    GainsScope(Role),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CheckKind {
    Direct,
    Discovered,
    Double,
}

/// A file with no pawn of ours, as a rook finds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileState {
    Open,
    HalfOpen,
    /// It is open, and their rook is on it.
    Contested,
    /// Our other rook is on it.
    Doubled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sector {
    Queenside,
    Centre,
    Kingside,
}
