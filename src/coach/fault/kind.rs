//! The kinds of fault.

use shakmaty::Role;

use crate::{
    chess::Ending,
    motif::{Finding, Flaw, MaterialGain, Reasons},
};

/// `plies` says how much of the refutation it takes to see the point.
#[derive(Clone, Debug)]
pub(crate) enum FaultKind {
    EndsGame(Ending),
    LeavesUnclaimed(Ending),
    AllowsMate {
        moves: i32,
    },
    /// In a game that was won.
    AllowsPerpetual {
        plies: usize,
    },
    /// The reply takes this piece in a trade, and no attack is left.
    EndsAttack(Role),
    /// It allows one on its own king, or misses one on the other, that wins little as yet.
    Attack {
        is_missed: bool,
    },
    Loses {
        loss: MaterialGain,
        plies: usize,
        by: Option<Finding>,
        /// Set if the loss is counted from after the move, which took this.
        taken: Option<Role>,
    },
    Allows(Reasons),
    Misses(Reasons),
    MissesMaterial {
        gain: MaterialGain,
        plies: usize,
    },
    /// The mover has this flaw at the end of the refutation, and not in the better line.
    Concedes {
        flaw: Flaw,
        plies: usize,
    },
    /// The opponent would have had it.
    Spares {
        flaw: Flaw,
        plies: usize,
    },
}

impl FaultKind {
    pub(crate) fn is_missed_chance(&self) -> bool {
        matches!(
            self,
            Self::Misses(_) | Self::Attack { is_missed: true } | Self::MissesMaterial { .. } | Self::Spares { .. }
        )
    }
}
