//! What is wrong with a move that the search likes less than another. It is always something that the lines show, and that
//! is big enough for the loss.

mod kind;
mod line_pair;
mod quiet;

use std::sync::Arc;

pub(crate) use self::kind::FaultKind;
pub(super) use self::line_pair::LEAST_PLAIN_LOSS;
use self::line_pair::{LinePair, plain_loss};
use crate::{
    chess::{Game, Move},
    eval::Nnue,
    motif::Motif,
    search::Line,
};

/// The loss must show in the scores, by at least this many centipawns, before anything is blamed for it.
const LEAST_GAP: i32 = 45;
const SURE_WIN: f64 = 0.95;

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) kind: FaultKind,
    /// What shows it: from the opponent's reply on, or for a missed chance in place of the move. It is empty only if
    /// the rules end the game.
    pub(crate) refutation: Vec<Move>,
    pub(crate) motifs: Vec<Motif>,
}

impl Fault {
    /// What is wrong with the first move of `worse`, if anything can be shown.
    pub(crate) fn find(game: &Game, worse: &Line, better: &Line, eval: &Arc<Nnue>) -> Option<Self> {
        // A win that takes longer is no fault, unless the mate was at hand.
        let is_as_won = worse.score.expectation() >= SURE_WIN && better.score.is_win() && !better.score.is_short_mate();
        if better.score - worse.score < LEAST_GAP || is_as_won {
            return None;
        }
        let (&played, rest) = worse.moves.split_first()?;
        if let Some(ending) = game.after(played).ending() {
            return Some(Self::by_rule(FaultKind::EndsGame(ending)));
        }
        let lines = LinePair::new(game, worse, better);
        let kind = lines.sharp().or_else(|| quiet::fault(&lines, eval))?;
        let (refutation, reasons) =
            if kind.is_missed_chance() { (&better.moves[..], lines.missed) } else { (rest, lines.reply) };
        let motifs = match kind {
            FaultKind::Concedes { .. } | FaultKind::Spares { .. } | FaultKind::EndsAttack(_) => Vec::new(),
            FaultKind::AllowsPerpetual { .. } => vec![Motif::PerpetualCheck],
            _ => reasons.motifs().collect(),
        };
        (!refutation.is_empty()).then(|| Self { kind, refutation: refutation.into(), motifs })
    }

    pub(crate) fn by_rule(kind: FaultKind) -> Self {
        Self { kind, refutation: Vec::new(), motifs: Vec::new() }
    }

    /// Whether `worse` shows a piece being simply taken.
    pub(super) fn is_plain_loss(game: &Game, worse: &Line, better: &Line) -> bool {
        plain_loss(game.position(), worse, better).is_some()
    }

    /// Whether the opponent has a forcing answer.
    pub(super) fn is_punishment(&self) -> bool {
        match &self.kind {
            FaultKind::Allows(reasons) => reasons.have_tactic(),
            kind => matches!(
                kind,
                FaultKind::AllowsMate { .. } | FaultKind::Loses { .. } | FaultKind::AllowsPerpetual { .. }
            ),
        }
    }
}
