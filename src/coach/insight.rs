//! What a move's own line does not show: the threats that it makes and meets, and the replies that it punishes.

use crate::{
    chess::{Game, Move, Position},
    motif::{Combination, Finding, Motif, MoveFacts, PositionFacts, Reason, Reasons, Tactic, motifs},
    search::{Limits, Line, Searcher},
};

const NODES: u64 = 12_000;
/// A difference of this many centipawns shows that something has been prevented or provoked.
const TELLING: i32 = 90;

/// What the side that has just moved would do if it could move again.
pub(crate) struct Threat {
    /// The position with that side to move.
    pub(crate) game: Game,
    pub(crate) line: Line,
    pub(crate) reasons: Reasons,
}

impl Threat {
    /// Only a capture, a check or a promotion that mates or wins material counts.
    pub(crate) fn in_position(searcher: &mut Searcher, position: &Position) -> Option<Self> {
        let game = Game::at(&position.passed()?);
        let line = searcher.best_line(&game, &Limits::about(NODES))?;
        let setting = PositionFacts::of(&game);
        let facts = MoveFacts::searched(&setting, &line);
        let is_forcing = facts.before.is_noisy(facts.played) || facts.after.in_check();
        let reasons = Reasons::of(&facts);
        let is_real = is_forcing && reasons.have_tactic() && Combination::of(&setting, &line).is_some();
        is_real.then_some(Self { game, line, reasons })
    }

    fn san(&self) -> arrayvec::ArrayString<8> {
        self.game.position().san(self.line.moves[0])
    }

    /// Whether it is the doing of the first move of `line`, and did not stand already in `game`.
    fn is_made_by(&self, searcher: &mut Searcher, game: &Game, line: &Line) -> bool {
        let earlier = searcher.line_of(game, self.line.moves[0], &Limits::about(NODES));
        earlier.is_none_or(|earlier| self.line.score - earlier.score >= 2 * TELLING && line.score > earlier.score)
    }

    /// Whether the threatened move is impossible in `after`, or much weaker. A check only puts it off.
    fn is_met_in(&self, searcher: &mut Searcher, after: &Game) -> bool {
        !after.position().in_check()
            && searcher
                .line_of(after, self.line.moves[0], &Limits::about(NODES))
                .is_none_or(|line| self.line.score - line.score >= TELLING)
    }
}

/// All that speaks for the first move of `line`. `threat` is the opponent's, before it.
pub(crate) fn explain(searcher: &mut Searcher, game: &Game, line: &Line, threat: Option<&Threat>) -> Reasons {
    let setting = PositionFacts::of(game);
    let facts = MoveFacts::searched(&setting, line);
    let mut reasons = Reasons::of(&facts);
    let after = game.after(facts.played);
    if reasons.has(&[Tactic::Mate, Tactic::LeaveDrawn, Tactic::SaveGame]) || line.score.is_loss() {
        return reasons;
    }
    let is_quiet = !facts.before.is_noisy(facts.played) && !facts.after.in_check();
    let acts_at_once =
        reasons.iter().any(|reason| matches!(reason, Reason::Motif(Finding { ply: 0, .. }) | Reason::Forks(_)));
    let own_threat = is_quiet.then(|| Threat::in_position(searcher, &facts.after)).flatten();
    if !reasons.have_tactic()
        && let Some(reason) = poison(searcher, &after, line)
    {
        reasons.add(Tactic::Combine, reason, !is_quiet);
    }
    match own_threat {
        Some(own) => {
            let promotes = own.line.moves[0].promotion().is_some();
            let is_said = acts_at_once || reasons.has(&[Tactic::ThreatenMate, Tactic::Attack, Tactic::Combine]);
            if (promotes || !is_said) && own.is_made_by(searcher, game, line) {
                let (tactic, reason) = if promotes {
                    (Tactic::ThreatenPromotion, Reason::ThreatensToPromote)
                } else {
                    (Tactic::Threaten, Reason::Threatens(own.san()))
                };
                reasons.add(tactic, reason, false);
            }
        }
        None if is_quiet && facts.is_endgame() && is_zugzwang(searcher, &after) => {
            let finding = Finding::at_once(facts.before, facts.played, Motif::Zugzwang);
            reasons.add(Tactic::Manoeuvre, Reason::Motif(finding), reasons.has(&[Tactic::Manoeuvre]));
        }
        None => {}
    }
    let is_told =
        reasons.have_tactic() || reasons.has(&[Tactic::StopMate, Tactic::Save, Tactic::Defend, Tactic::Recapture]);
    if let Some(threat) = threat.filter(|threat| !is_told && threat.is_met_in(searcher, &after)) {
        reasons.add(Tactic::MeetThreat, Reason::MeetsThreat(threat.san()), false);
    }
    reasons
}

/// A capture that seems to win material after the move, but that loses by a tactic.
fn poison(searcher: &mut Searcher, after: &Game, line: &Line) -> Option<Reason> {
    let position = after.position();
    let is_tempting = |&mv: &Move| position.victim(mv).is_some() && position.see_ge(mv, 1);
    let capture =
        position.legal_moves().into_iter().filter(is_tempting).max_by_key(|&mv| position.immediate_gain(mv))?;
    let taken = after.after(capture);
    let answer =
        searcher.best_line(&taken, &Limits::about(NODES)).filter(|answer| answer.score - line.score > -TELLING)?;
    let is_idea = |finding: &Finding| finding.ply == 0 && finding.motif.strikes();
    let answer = motifs(&PositionFacts::of(&taken), &answer).into_iter().find(is_idea)?;
    Some(Reason::Poisons { capture: position.san(capture), answer })
}

/// Whether the side to move would be much better off if it could pass.
fn is_zugzwang(searcher: &mut Searcher, game: &Game) -> bool {
    let mut scores = || {
        let passed = Game::at(&game.position().passed()?);
        Some((
            searcher.best_line(game, &Limits::about(NODES))?.score,
            -searcher.best_line(&passed, &Limits::about(NODES))?.score,
        ))
    };
    scores().is_some_and(|(moving, passing)| passing.expectation() - moving.expectation() >= 0.2)
}
