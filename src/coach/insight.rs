//! What a move's own line does not show: the threats that it makes and meets, and the replies that it punishes.

use std::sync::Arc;

use shakmaty::Role;

use crate::{
    chess::{Game, Move, Position, piece_value},
    eval::Nnue,
    motif::{Combination, Finding, MaterialGain, Motif, MoveFacts, PositionFacts, Reason, Reasons, Tactic, motifs},
    search::{Limits, Line, Searcher},
};

/// A difference of this many centipawns shows that something has been prevented or provoked.
const TELLING: i32 = 90;
/// A piece that is lent comes back within this many plies of its capture.
const LOAN_PLIES: usize = 7;

/// What the side that has just moved would do if it could move again.
pub(crate) struct Threat {
    /// The position with that side to move.
    pub(crate) game: Game,
    pub(crate) line: Line,
    pub(crate) reasons: Reasons,
}

impl Threat {
    fn san(&self) -> arrayvec::ArrayString<8> {
        self.game.position().san(self.line.moves[0])
    }
}

/// Looks into a move with short searches of its own.
pub(crate) struct Insight {
    searcher: Searcher,
    limits: Limits,
}

impl Insight {
    pub(crate) const USUAL_NODES: u64 = 12_000;

    /// Each search takes about so many `nodes`.
    pub(crate) fn new(eval: &Arc<Nnue>, nodes: u64) -> Self {
        Self { searcher: Searcher::short(eval, nodes), limits: Limits::about(nodes) }
    }

    /// The opponent's, in the current position. It empties the tables, so it comes first.
    pub(crate) fn threat(&mut self, game: &Game) -> Option<Threat> {
        self.searcher.clear();
        self.threat_in(game.position())
    }

    /// Only a capture, a check or a promotion that mates or wins material counts.
    fn threat_in(&mut self, position: &Position) -> Option<Threat> {
        let game = Game::at(&position.passed()?);
        let line = self.best(&game)?;
        let setting = PositionFacts::of(&game);
        let facts = MoveFacts::searched(&setting, &line);
        let is_forcing = facts.before.is_noisy(facts.played) || facts.after.in_check();
        let reasons = Reasons::of(&facts);
        let is_real = is_forcing && reasons.have_tactic() && Combination::of(&setting, &line).is_some();
        is_real.then_some(Threat { game, line, reasons })
    }

    /// All that speaks for the first move of `line`. `threat` is the opponent's, before it.
    pub(crate) fn explain(&mut self, game: &Game, line: &Line, threat: Option<&Threat>) -> Reasons {
        let setting = PositionFacts::of(game);
        let facts = MoveFacts::searched(&setting, line);
        let mut reasons = Reasons::of(&facts);
        let after = game.after(facts.played);
        if reasons.has(&[Tactic::Mate, Tactic::LeaveDrawn, Tactic::SaveGame, Tactic::Technique]) || line.score.is_loss()
        {
            return reasons;
        }
        let is_quiet = !facts.before.is_noisy(facts.played) && !facts.after.in_check();
        let acts_at_once =
            reasons.iter().any(|reason| matches!(reason, Reason::Motif(Finding { ply: 0, .. }) | Reason::Forks(_)));
        let own_threat = is_quiet.then(|| self.threat_in(&facts.after)).flatten();
        if !reasons.have_tactic() {
            self.add_poison(&facts, &after, &mut reasons);
        }
        if let Some(own) = own_threat {
            let promotes = own.line.moves[0].promotion().is_some();
            let is_said = acts_at_once || reasons.has(&[Tactic::ThreatenMate, Tactic::Attack, Tactic::Combine]);
            if (promotes || !is_said) && self.is_new(&own, game, line) {
                let (tactic, reason) = if promotes {
                    (Tactic::ThreatenPromotion, Reason::ThreatensToPromote)
                } else {
                    (Tactic::Threaten, Reason::Threatens(own.san()))
                };
                reasons.add(tactic, reason, false);
            }
        } else if is_quiet {
            self.add_zugzwang(&facts, &after, &mut reasons);
        }
        let is_told =
            reasons.have_tactic() || reasons.has(&[Tactic::StopMate, Tactic::Save, Tactic::Defend, Tactic::Recapture]);
        if let Some(threat) = threat.filter(|threat| !is_told && self.is_met(threat, &after)) {
            reasons.add(Tactic::MeetThreat, Reason::MeetsThreat(threat.san()), false);
        }
        reasons
    }

    fn best(&mut self, game: &Game) -> Option<Line> {
        self.searcher.best_line(game, &self.limits)
    }

    /// Whether the threat is the doing of the first move of `line`, and did not stand already in `game`.
    fn is_new(&mut self, threat: &Threat, game: &Game, line: &Line) -> bool {
        let earlier = self.searcher.line_of(game, threat.line.moves[0], &self.limits);
        earlier.is_none_or(|earlier| threat.line.score - earlier.score >= 2 * TELLING && line.score > earlier.score)
    }

    /// Whether the threatened move is impossible in `after`, or much weaker. A check only puts it off.
    fn is_met(&mut self, threat: &Threat, after: &Game) -> bool {
        let mut later = || self.searcher.line_of(after, threat.line.moves[0], &self.limits);
        !after.position().in_check() && later().is_none_or(|line| threat.line.score - line.score >= TELLING)
    }

    /// Why a capture that seems to win material after the move does not.
    fn add_poison(&mut self, facts: &MoveFacts, after: &Game, reasons: &mut Reasons) -> Option<()> {
        let (position, score) = (after.position(), facts.score()?);
        let is_tempting = |&mv: &Move| position.victim(mv).is_some() && position.see_ge(mv, 1);
        let tempting = position.legal_moves().into_iter().filter(is_tempting);
        let capture = tempting.max_by_key(|&mv| position.immediate_gain(mv))?;
        let taken = after.after(capture);
        let answer = self.best(&taken).filter(|answer| answer.score - score > -TELLING)?;
        let is_idea = |finding: &Finding| finding.ply == 0 && finding.motif.strikes();
        if let Some(answer) = motifs(&PositionFacts::of(&taken), &answer).into_iter().find(is_idea) {
            let is_in_passing = facts.before.is_noisy(facts.played) || position.in_check();
            reasons.add(Tactic::Combine, Reason::Poisons { capture: position.san(capture), answer }, is_in_passing);
            return Some(());
        }
        // If the move has taken as much itself, that is a trade.
        let least = piece_value(Role::Bishop).max(facts.before.immediate_gain(facts.played));
        let (regained, _) = MaterialGain::along(taken.position(), &answer.moves, LOAN_PLIES)?;
        let role = position.victim(capture).filter(|role| piece_value(*role) > least && regained.won.contains(role))?;
        let gain = MaterialGain::net(facts.setting, &[&[facts.played, capture], &answer.moves[..]].concat());
        let gain = gain.filter(|gain| score.raw() - facts.before.lead(facts.us) >= gain.value() / 2);
        if let Some(gain) = gain {
            *reasons = Reasons::default();
            reasons.add(Tactic::WinMaterial, Reason::Wins(gain), true);
        }
        let [capture, answer] = [position.san(capture), taken.position().san(answer.moves[0])];
        reasons.add(Tactic::Combine, Reason::Lends { role, capture, answer }, true);
        Some(())
    }

    /// If the opponent would be much better off for passing.
    fn add_zugzwang(&mut self, facts: &MoveFacts, after: &Game, reasons: &mut Reasons) {
        let mut scores = || {
            let passed = Game::at(&after.position().passed().filter(|_| facts.is_endgame())?);
            Some((self.best(after)?.score, -self.best(&passed)?.score))
        };
        if scores().is_some_and(|(moving, passing)| passing.expectation() - moving.expectation() >= 0.2) {
            let finding = Finding::at_once(facts.before, facts.played, Motif::Zugzwang);
            reasons.add(Tactic::Manoeuvre, Reason::Motif(finding), reasons.has(&[Tactic::Manoeuvre]));
        }
    }
}
