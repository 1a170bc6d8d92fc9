//! The kinds of mistake that a report counts.

use serde::{Deserialize, Serialize};

use crate::{
    chess::Position,
    coach::{Comparison, Fault, FaultKind},
    motif::{MaterialGain, Motif},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct MistakeKind {
    #[serde(rename = "motif")]
    pub(crate) theme: Theme,
    /// Whether it was the player's own chance, and not the opponent's.
    #[serde(rename = "missed")]
    pub(crate) is_missed: bool,
}

/// Motifs that are studied together count together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Theme {
    /// Material that is simply there to be taken.
    HangingPiece,
    Fork,
    /// Or a skewer.
    Pin,
    DiscoveredAttack,
    TrappedPiece,
    Mate,
    /// One that does not yet mate or win material.
    KingAttack,
    Promotion,
    /// Any other play for material that takes more than one move.
    Combination,
    /// Stalemate, repetition and perpetual check.
    Draw,
    /// Nothing tactical.
    Position,
}

impl MistakeKind {
    /// `position` is the one before the move.
    pub(super) fn of(position: &Position, comparison: &Comparison) -> Self {
        let Some(Fault { kind, motifs, refutation }) = &comparison.fault else {
            return Self { theme: Theme::Position, is_missed: false };
        };
        let named = motifs.iter().find_map(|&motif| Theme::of(motif));
        let start = if kind.is_missed_chance() { *position } else { position.after(comparison.played.moves[0]) };
        // The first capture has most of it, whatever follows.
        let is_simply_taken = |gain: &MaterialGain| start.see_ge(refutation[0], (gain.value() / 2).max(1));
        let theme = match *kind {
            FaultKind::EndsGame(_) | FaultKind::LeavesUnclaimed(_) | FaultKind::AllowsPerpetual { .. } => Theme::Draw,
            FaultKind::Concedes { .. } | FaultKind::Spares { .. } | FaultKind::EndsAttack(_) => Theme::Position,
            FaultKind::Loses { loss: ref gain, .. } | FaultKind::MissesMaterial { ref gain, .. }
                if is_simply_taken(gain) =>
            {
                Theme::HangingPiece
            }
            _ if motifs.iter().any(|motif| matches!(motif, Motif::Mate(_))) => Theme::Mate,
            FaultKind::AllowsMate { .. } => Theme::Mate,
            FaultKind::Attack { .. } => Theme::KingAttack,
            FaultKind::Loses { plies: ..=2, .. } | FaultKind::MissesMaterial { plies: ..=2, .. } => Theme::HangingPiece,
            FaultKind::Loses { .. } | FaultKind::MissesMaterial { .. } => named.unwrap_or(Theme::Combination),
            FaultKind::Allows(ref reasons) | FaultKind::Misses(ref reasons) => named.unwrap_or(match motifs[..] {
                [] if kind.is_missed_chance() && position.victim(refutation[0]).is_some() => Theme::HangingPiece,
                _ if reasons.have_tactic() => Theme::Combination,
                _ => Theme::Position,
            }),
        };
        Self { theme, is_missed: kind.is_missed_chance() && theme != Theme::Position }
    }
}

impl Theme {
    fn of(motif: Motif) -> Option<Self> {
        match motif {
            Motif::TakesHanging(_) => Some(Self::HangingPiece),
            Motif::Fork(_) => Some(Self::Fork),
            Motif::Pin { .. } | Motif::Skewer { .. } => Some(Self::Pin),
            Motif::DiscoveredAttack { .. } | Motif::DoubleCheck => Some(Self::DiscoveredAttack),
            Motif::Traps(_) => Some(Self::TrappedPiece),
            Motif::Promotion(_) => Some(Self::Promotion),
            Motif::PerpetualCheck | Motif::Stalemate => Some(Self::Draw),
            _ => None,
        }
    }
}
