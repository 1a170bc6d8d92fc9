//! What is wrong with a move that the search likes less than another. It is always something that the lines show.

use shakmaty::{Color, Role};

use crate::{
    chess::{Ending, Game, Move, Position, piece_value},
    motif::{Finding, Flaw, MaterialGain, Motif, MoveFacts, PositionFacts, Reasons, Tactic},
    search::Line,
};

/// The loss must show in the scores, by at least this many centipawns, before anything is blamed for it.
const LEAST_GAP: i32 = 45;
/// And by at least one part in this many of any material that is blamed.
const MATERIAL_PARTS: i32 = 4;
/// Lines are compared after up to this many plies for their material, and this many for anything else.
const SHARP_PLIES: usize = 11;
const QUIET_PLIES: usize = 8;
/// From this gap on, a pawn or a slight flaw is not the point, so the lines are read to this many plies for their material.
const GRAVE_GAP: i32 = 300;
const GRAVE_PLIES: usize = 19;
/// A reply that does one of these is worth naming, even if the line shows no gain yet.
const MENACES: [Tactic; 4] = [Tactic::ThreatenMate, Tactic::Pin, Tactic::PassedPawn, Tactic::Check];

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub(crate) kind: FaultKind,
    /// What shows it: from the opponent's reply on, or for a missed chance in place of the move. It is empty only if
    /// the rules end the game.
    pub(crate) refutation: Vec<Move>,
    pub(crate) motifs: Vec<Motif>,
}

/// `plies` says how much of the refutation it takes to see the point.
#[derive(Clone, Debug)]
pub(crate) enum FaultKind {
    EndsGame(Ending),
    LeavesUnclaimed(Ending),
    AllowsMate {
        moves: i32,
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

/// A move's line beside a better one.
struct LinePair<'a> {
    position: &'a Position,
    worse: &'a Line,
    better: &'a Line,
    /// What speaks for the opponent's best reply, and for the better move but not for the worse.
    reply: Reasons,
    missed: Reasons,
    /// Whether that reply would threaten, pin or check after the better move too.
    menaces_anyway: bool,
}

impl Fault {
    /// What is wrong with the first move of `worse`, if anything can be shown.
    pub(crate) fn find(game: &Game, worse: &Line, better: &Line) -> Option<Self> {
        if better.score - worse.score < LEAST_GAP {
            return None;
        }
        let (&played, rest) = worse.moves.split_first()?;
        if let Some(ending) = game.after(played).ending() {
            return Some(Self::by_rule(FaultKind::EndsGame(ending)));
        }
        let setting = PositionFacts::of(game);
        let answer = Line { moves: rest.to_vec(), score: (-worse.score).delayed(-1), ..*worse };
        let reply = (!rest.is_empty()).then(|| Reasons::of(&MoveFacts::searched(&setting.after(played), &answer)));
        let facts = MoveFacts::searched(&setting, worse);
        let missed = Reasons::of(&MoveFacts::searched(&setting, better)).beyond(&Reasons::of(&facts), &facts);
        let otherwise = setting.after(better.moves[0]);
        let menaces_anyway = rest.first().is_some_and(|&reply| {
            otherwise.position.is_legal(reply) && Reasons::of(&MoveFacts::new(&otherwise, reply)).has(&MENACES)
        });
        let reply = reply.unwrap_or_default();
        let lines = LinePair { position: game.position(), worse, better, reply, missed, menaces_anyway };
        let kind = lines
            .mate()
            .or_else(|| lines.saved_game())
            .or_else(|| lines.material(SHARP_PLIES, lines.worth_blaming()))
            .or_else(|| lines.tactic())
            .or_else(|| lines.material(GRAVE_PLIES, lines.worth_blaming()).filter(|_| lines.is_grave()))
            .or_else(|| lines.material(SHARP_PLIES, piece_value(Role::Pawn)))
            .or_else(|| lines.material(QUIET_PLIES, piece_value(Role::Pawn)))
            .or_else(|| lines.quiet())?;
        let (refutation, reasons) =
            if kind.is_missed_chance() { (&better.moves[..], lines.missed) } else { (rest, lines.reply) };
        let is_quiet = matches!(kind, FaultKind::Concedes { .. } | FaultKind::Spares { .. });
        let motifs = reasons.motifs().filter(|_| !is_quiet).collect();
        (!refutation.is_empty()).then(|| Self { kind, refutation: refutation.into(), motifs })
    }

    pub(crate) fn by_rule(kind: FaultKind) -> Self {
        Self { kind, refutation: Vec::new(), motifs: Vec::new() }
    }
}

impl FaultKind {
    pub(crate) fn is_missed_chance(&self) -> bool {
        matches!(self, Self::Misses(_) | Self::MissesMaterial { .. } | Self::Spares { .. })
    }
}

impl LinePair<'_> {
    fn us(&self) -> Color {
        self.position.turn()
    }

    fn is_grave(&self) -> bool {
        self.better.score - self.worse.score >= GRAVE_GAP
    }

    /// The least material that would explain the gap.
    fn worth_blaming(&self) -> i32 {
        piece_value(Role::Pawn) * if self.is_grave() { 2 } else { 1 }
    }

    fn mate(&self) -> Option<FaultKind> {
        let allowed = self.worse.score.mate_in().filter(|_| self.worse.score.is_loss());
        let missed = || self.missed.has(&[Tactic::Mate]).then(|| FaultKind::Misses(self.missed.clone()));
        allowed.map(|moves| FaultKind::AllowsMate { moves: -moves }).or_else(missed)
    }

    fn saved_game(&self) -> Option<FaultKind> {
        let allowed = self.reply.has(&[Tactic::SaveGame]).then(|| FaultKind::Allows(self.reply.clone()));
        allowed.or_else(|| self.missed.has(&[Tactic::SaveGame]).then(|| FaultKind::Misses(self.missed.clone())))
    }

    /// Where the lines' material differs by `least` within `horizon` plies, the move has lost it or has failed to win it,
    /// whichever is more.
    fn material(&self, horizon: usize, least: i32) -> Option<FaultKind> {
        let (actual, plies) = MaterialGain::along(self.position, &self.worse.moves, horizon)?;
        let (possible, better_plies) =
            MaterialGain::along(self.position, &self.better.moves, horizon).unwrap_or_default();
        let difference = possible.value() - actual.value();
        if difference < least || difference > MATERIAL_PARTS * (self.better.score - self.worse.score) {
            return None;
        }
        let is_idea = |finding: &Finding| finding.ply + 1 < plies && !matches!(finding.motif, Motif::TakesHanging(_));
        let by = self.reply.findings().find(is_idea);
        if actual.value() < 0 && -actual.value() >= possible.value() {
            return Some(FaultKind::Loses { loss: actual.reversed(), plies: plies - 1, by, taken: None });
        }
        // The move has not missed what it takes itself, unless it is only a trade.
        let played = self.worse.moves[0];
        let is_trade =
            plies == 2 && self.worse.moves[1].to() == played.to() && self.better.moves[0].to() != played.to();
        let takes_as_much =
            |&taken: &Role| !is_trade && possible.value() < piece_value(taken) + piece_value(Role::Pawn);
        if let Some(taken) = self.position.victim(played).filter(takes_as_much) {
            let (loss, plies) = MaterialGain::along(&self.position.after(played), &self.worse.moves[1..], horizon - 1)?;
            return (loss.value() > 0).then_some(FaultKind::Loses { loss, plies, by, taken: Some(taken) });
        }
        if self.missed.has(&[Tactic::WinMaterial, Tactic::Recapture]) {
            return Some(FaultKind::Misses(self.missed.clone()));
        }
        possible
            .is_earned(self.position, &self.better.moves[..better_plies])
            .then_some(FaultKind::MissesMaterial { gain: possible, plies: better_plies })
    }

    fn tactic(&self) -> Option<FaultKind> {
        // What the reply wins in the better line too is not this move's fault.
        let ideas = [Tactic::Combine, Tactic::Sacrifice, Tactic::Fork, Tactic::Promote];
        let is_new = self.worse.moves.get(1) != self.better.moves.get(1);
        let allowed = (is_new && self.reply.has(&ideas)).then(|| FaultKind::Allows(self.reply.clone()));
        let is_missed = self.missed.has(&ideas) || self.missed.has(&[Tactic::Manoeuvre]);
        allowed.or_else(|| is_missed.then(|| FaultKind::Misses(self.missed.clone())))
    }

    fn quiet(&self) -> Option<FaultKind> {
        let [(plies, end), (better_plies, better_end)] = [self.worse, self.better].map(|line| self.end_of(line));
        // Beside a difference in material, nothing else is known to be the cause.
        let is_even = (end.lead(self.us()) - better_end.lead(self.us())).abs() <= piece_value(Role::Pawn);
        let conceded = Flaw::incurred(self.us(), [self.position, &end, &better_end]).filter(|_| is_even && plies > 1);
        let spared = Flaw::incurred(!self.us(), [self.position, &better_end, &end]).filter(|_| is_even);
        let conceded = conceded.map(|(place, flaw)| (place, FaultKind::Concedes { flaw, plies: plies - 1 }));
        let spared = spared.map(|(place, flaw)| (place, FaultKind::Spares { flaw, plies: better_plies }));
        let weightier = conceded.into_iter().chain(spared).min_by_key(|&(place, _)| place);
        weightier.filter(|&(place, _)| place < Flaw::GRAVE_KINDS || !self.is_grave()).map(|(_, kind)| kind).or_else(
            || (!self.menaces_anyway && self.reply.has(&MENACES)).then(|| FaultKind::Allows(self.reply.clone())),
        )
    }

    /// The last position within reach in which no capture is about to be made, and its plies.
    fn end_of(&self, line: &Line) -> (usize, Position) {
        let at = |plies| (plies, self.position.after_all(&line.moves[..plies]));
        let is_at_rest =
            |(plies, end): &(usize, Position)| line.moves.get(*plies).is_none_or(|&next| !end.is_noisy(next));
        (1..=line.moves.len().min(QUIET_PLIES)).rev().map(at).find(is_at_rest).unwrap_or_else(|| at(1))
    }
}
