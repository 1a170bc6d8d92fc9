//! Inference from the rules: the few things about a move that are worth saying.

use super::{
    MoveFacts, Reason,
    rules::{ASIDES, BLOWS, Tactic, findings},
};

const MAX_REASONS: usize = 3;

/// What speaks for a move, the weightiest first. There may be none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reasons(Vec<(Tactic, Reason)>);

impl Reasons {
    pub(crate) fn of(facts: &MoveFacts) -> Self {
        // What a move does is no reason for it when mate follows anyway.
        if facts.score().is_some_and(|score| score.mate_in().is_some() && score.is_loss()) {
            return Self::default();
        }
        let mut reasons = Self::default();
        let mut implied = Vec::new();
        for (rule, reason) in findings(facts) {
            let is_idle = ASIDES.contains(&rule.tactic) && !reasons.0.is_empty()
                || reasons.strike_a_blow() && !BLOWS.contains(&rule.tactic) && rule.tactic != Tactic::Pin;
            if !implied.contains(&rule.tactic) && !is_idle {
                reasons.0.push((rule.tactic, reason));
                implied.extend(rule.implies);
            }
            if rule.tactic == Tactic::Mate || reasons.0.len() == MAX_REASONS {
                break;
            }
        }
        reasons
    }

    /// Whether the move mates, wins material, forks or promotes.
    pub(crate) fn strike_a_blow(&self) -> bool {
        self.0.iter().any(|(tactic, _)| *tactic == Tactic::Mate || BLOWS.contains(tactic))
    }

    pub(crate) fn weightiest(&self) -> Option<Tactic> {
        self.0.first().map(|&(tactic, _)| tactic)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Reason> {
        self.0.iter().map(|(_, reason)| reason)
    }
}
