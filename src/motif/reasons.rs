//! Inference from the rules and the line: the few things about a move that are worth saying.

use std::collections::HashSet;

use shakmaty::Role;

use super::{
    Finding, MaterialGain, Motif, MoveFacts, Reason, motifs,
    rules::{ASIDES, MAIN_TACTICS, Tactic, findings},
    technique,
};

const MAX_REASONS: usize = 3;
const MAX_MOTIFS: usize = 2;

/// What speaks for a move, the weightiest first. There may be none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reasons {
    said: Vec<(Tactic, Reason)>,
    /// All that its line holds, said or not.
    motifs: Vec<Finding>,
}

impl Reasons {
    pub(crate) fn of(facts: &MoveFacts) -> Self {
        let mut reasons = Self::by_rules(facts);
        let wins_at_once = reasons.findings().any(|finding| finding.ply == 0 && finding.motif.strikes());
        if let Some(technique) = technique(facts).filter(|_| !wins_at_once) {
            // The method says all that the move does on the way.
            reasons.said.retain(|(tactic, _)| matches!(tactic, Tactic::Mate | Tactic::Manoeuvre));
            reasons.said.push((Tactic::Technique, Reason::Follows(technique)));
        }
        reasons
    }

    fn by_rules(facts: &MoveFacts) -> Self {
        // What a move does is no reason for it when mate follows anyway.
        if facts.score().is_some_and(|score| score.mate_in().is_some() && score.is_loss()) {
            return Self::default();
        }
        let mut reasons =
            Self { said: Vec::new(), motifs: facts.line.map_or(Vec::new(), |line| motifs(facts.setting, line)) };
        let mut rules = findings(facts).peekable();
        if let Some((rule, reason)) =
            rules.next_if(|(rule, _)| matches!(rule.tactic, Tactic::Mate | Tactic::LeaveDrawn))
        {
            // On the way to mate, only what clears that way matters. The move's own check needs no telling.
            let is_own_check = |finding: &Finding| {
                finding.ply == 0
                    && matches!(finding.motif, Motif::DiscoveredAttack { target, .. } if target.role == Role::King)
            };
            let idea = reasons
                .motifs
                .iter()
                .filter(|finding| !is_own_check(finding))
                .find(|finding| finding.motif.prepares() && facts.line.is_some_and(|line| line.moves.len() > 1));
            reasons.said = [(rule.tactic, reason)].into_iter().chain(idea.map(said_of)).collect();
            return reasons;
        }
        reasons.tell_motifs(facts);
        let mut implied = Vec::new();
        for (rule, reason) in rules {
            let has_point = reasons.findings().next().is_some();
            let is_idle = has_point
                || ASIDES.contains(&rule.tactic) && !reasons.said.is_empty()
                || reasons.have_tactic() && !MAIN_TACTICS.contains(&rule.tactic) && rule.tactic != Tactic::Pin;
            if !implied.contains(&rule.tactic) && !is_idle && reasons.said.len() < MAX_REASONS {
                reasons.said.push((rule.tactic, reason));
                implied.extend(rule.implies);
            }
        }
        reasons
    }

    /// The line's first ideas, and what they win. Those that the rules say better are left to them.
    fn tell_motifs(&mut self, facts: &MoveFacts) {
        let is_plain = |finding: &&Finding| {
            matches!((finding.motif, finding.ply), (Motif::TakesHanging(_) | Motif::Promotion(_), 0))
        };
        // What only clears the way, far down the line, is not the first move's point.
        let is_remote = |finding: &&Finding| finding.ply > 2 && finding.motif.prepares();
        let ideas = self.motifs.iter().filter(|finding| !is_plain(finding) && !is_remote(finding));
        let at_once = ideas.clone().filter(|finding| finding.ply == 0).count();
        self.said.extend(ideas.take(MAX_MOTIFS.min(at_once + 1)).map(said_of));
        let wins_something = self.said.iter().any(|&(tactic, _)| matches!(tactic, Tactic::Combine | Tactic::Sacrifice));
        let gain = facts.line.filter(|_| wins_something).and_then(|line| MaterialGain::net(facts.setting, &line.moves));
        let is_mere_pawn = |gain: &MaterialGain| gain.value() <= 200 && self.weightiest() == Some(Tactic::Sacrifice);
        self.said.extend(gain.filter(|gain| !is_mere_pawn(gain)).map(|gain| (Tactic::WinMaterial, Reason::Wins(gain))));
    }

    /// Puts a reason that a further search has found before all but mate, unless it is `in_passing`.
    pub(crate) fn add(&mut self, tactic: Tactic, reason: Reason, in_passing: bool) {
        if let Reason::Motif(finding) | Reason::Poisons { answer: finding, .. } = reason {
            self.motifs.push(finding);
        }
        self.said.retain(|(tactic, _)| !ASIDES.contains(tactic));
        let place = if in_passing { self.said.len() } else { usize::from(self.has(&[Tactic::Mate])) };
        self.said.insert(place, (tactic, reason));
        self.said.truncate(MAX_REASONS);
    }

    /// Leaves out whatever the move of `other` does too, unless this one wins more.
    pub(crate) fn beyond(mut self, other: &Self, facts: &MoveFacts) -> Self {
        let done: Vec<_> =
            other.said.iter().cloned().chain(findings(facts).map(|(rule, reason)| (rule.tactic, reason))).collect();
        let matches = |(tactic, own): &(Tactic, Reason), (other_tactic, theirs): &(Tactic, Reason)| match (own, theirs)
        {
            (Reason::Wins(own), Reason::Wins(theirs)) => own.value() <= theirs.value(),
            (Reason::Wins(own), Reason::Captures(_)) => facts.before.see_ge(facts.played, own.value()),
            (Reason::Motif(own), Reason::Motif(theirs)) => own.motif.theme() == theirs.motif.theme(),
            (Reason::Motif(own), Reason::Forks(_)) => matches!(own.motif, Motif::Fork(_)),
            _ => tactic == other_tactic,
        };
        self.said.retain(|own| !done.iter().any(|theirs| matches(own, theirs)));
        self
    }

    /// Whether the move mates, wins material, forks, promotes, or saves the game by force.
    pub(crate) fn have_tactic(&self) -> bool {
        self.has(&[Tactic::Mate]) || self.has(&MAIN_TACTICS)
    }

    pub(crate) fn has(&self, tactics: &[Tactic]) -> bool {
        self.said.iter().any(|(tactic, _)| tactics.contains(tactic))
    }

    pub(crate) fn weightiest(&self) -> Option<Tactic> {
        self.said.first().map(|&(tactic, _)| tactic)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Reason> {
        self.said.iter().map(|(_, reason)| reason)
    }

    /// The motifs that are said.
    pub(crate) fn findings(&self) -> impl Iterator<Item = Finding> {
        self.iter().filter_map(|reason| if let Reason::Motif(finding) = *reason { Some(finding) } else { None })
    }

    /// The motifs of the whole line.
    pub(crate) fn motifs(&self) -> impl Iterator<Item = Motif> {
        let seen = self.iter().filter_map(|reason| match *reason {
            Reason::Forks(targets) => Some(Motif::Fork(targets)),
            Reason::ForcesMate { pattern, .. } => Some(Motif::Mate(pattern)),
            _ => None,
        });
        let mut themes = HashSet::new();
        let is_new = move |motif: &Motif| themes.insert(motif.theme());
        self.motifs.iter().map(|finding| finding.motif).chain(seen).filter(is_new)
    }
}

fn said_of(&finding: &Finding) -> (Tactic, Reason) {
    let tactic = match finding.motif {
        Motif::Sacrifice { .. } => Tactic::Sacrifice,
        Motif::PerpetualCheck | Motif::Stalemate => Tactic::SaveGame,
        Motif::Opposition | Motif::Zugzwang => Tactic::Manoeuvre,
        Motif::Promotion(_) => Tactic::Promote,
        _ => Tactic::Combine,
    };
    (tactic, Reason::Motif(finding))
}
