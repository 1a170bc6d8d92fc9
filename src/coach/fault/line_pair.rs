//! A move's line beside a better one, and the faults that a forcing line shows.

use shakmaty::{Color, Role};

use super::kind::FaultKind;
use crate::{
    chess::{Game, Move, Position, piece_value},
    motif::{Finding, MaterialGain, Motif, MoveFacts, PositionFacts, Reason, Reasons, Tactic, hangs_on, is_perpetual},
    search::Line,
};

/// The loss must show in the scores by at least one part in this many of any material that is blamed.
const MATERIAL_PARTS: i32 = 4;
/// A cause must be worth this percentage of the gap between the scores. No gap counts as more than so many centipawns.
const EXPLAINED: (i32, i32) = (40, 700);
/// Lines are compared for their material after up to this many plies.
const SHARP_PLIES: usize = 11;
/// A line proves a gain only if it is short, and has few quiet moves by the winner: these are the most for each length.
const PROOFS: [(usize, usize); 2] = [(5, 2), (9, 1)];
/// The exchange, or a piece for a pawn.
pub(in crate::coach) const LEAST_PLAIN_LOSS: i32 = 180;
/// From this score, a draw throws a win away.
const WINNING: i32 = 200;
/// A side has an attack if its score is this far beyond its material, and it has a queen, and men so near the king or
/// checks within so many plies.
const ATTACK: i32 = 300;
const ATTACK_DISTANCE: u32 = 3;
const ATTACK_PLIES: usize = 7;

pub(super) struct LinePair<'a> {
    pub(super) setting: PositionFacts,
    pub(super) position: &'a Position,
    pub(super) worse: &'a Line,
    pub(super) better: &'a Line,
    /// What speaks for the opponent's best reply, and for the better move but not for the worse.
    pub(super) reply: Reasons,
    pub(super) missed: Reasons,
}

/// The reply takes a piece, which is not won back, and which the better line keeps.
pub(super) fn plain_loss(position: &Position, worse: &Line, better: &Line) -> Option<FaultKind> {
    let (&played, &reply) = worse.moves.first().zip(worse.moves.get(1))?;
    position.after(played).victim(reply).filter(|&victim| victim != Role::Pawn)?;
    let whole = MaterialGain::of_exchange(position, &worse.moves)?;
    // What the loser throws after the piece is not the point.
    let on_its_square = 2 + worse.moves[2..].iter().take_while(|mv| mv.to() == reply.to()).count();
    let first = MaterialGain::of_moves(position, &worse.moves[..on_its_square]);
    let stays_lost =
        whole.0.value() <= first.value() || whole.0.value() < 0 && better.score - worse.score >= -first.value();
    let is_enough = first.value() <= -LEAST_PLAIN_LOSS && stays_lost;
    let (net, plies) = if is_enough { (first, on_its_square) } else { whole };
    let lost = -net.value();
    let is_kept = eventual_gain(position, worse).is_none_or(|eventual| -eventual >= lost / 3);
    let otherwise = MaterialGain::of_exchange(position, &better.moves).map_or(0, |(gain, _)| gain.value());
    let is_avoidable = otherwise + lost >= LEAST_PLAIN_LOSS || better.score - worse.score >= lost;
    let is_felt = is_borne_out(lost, position, &worse.moves[..plies], better.score - worse.score);
    let allows_short_mate = (-worse.score).is_short_mate();
    (lost >= LEAST_PLAIN_LOSS && is_kept && is_avoidable && is_felt && !allows_short_mate && !worse.score.is_win())
        .then(|| FaultKind::Loses { loss: net.reversed(), plies: plies - 1, by: None, taken: None })
}

fn eventual_gain(start: &Position, line: &Line) -> Option<i32> {
    MaterialGain::along(start, &line.moves, SHARP_PLIES).map(|(gain, _)| gain.value())
}

/// Whether a `gap` in the scores shows that so much `material` changes hands by these `moves`. If their last capture could be
/// answered and is not, the whole of it must show.
fn is_borne_out(material: i32, start: &Position, moves: &[Move], gap: i32) -> bool {
    let is_final = moves.last().is_none_or(|last| !hangs_on(&start.after_all(moves), last.to()));
    material <= gap * if is_final { MATERIAL_PARTS } else { 1 }
}

impl<'a> LinePair<'a> {
    pub(super) fn new(game: &'a Game, worse: &'a Line, better: &'a Line) -> Self {
        let setting = PositionFacts::of(game);
        let answer = Line { moves: worse.moves[1..].to_vec(), score: (-worse.score).delayed(-1), ..*worse };
        let reply = (!answer.moves.is_empty())
            .then(|| Reasons::of(&MoveFacts::searched(&setting.after(worse.moves[0]), &answer)));
        let facts = MoveFacts::searched(&setting, worse);
        let missed = Reasons::of(&MoveFacts::searched(&setting, better)).beyond(&Reasons::of(&facts), &facts);
        Self { setting, position: game.position(), worse, better, reply: reply.unwrap_or_default(), missed }
    }

    pub(super) fn us(&self) -> Color {
        self.position.turn()
    }

    fn gap(&self) -> i32 {
        self.better.score - self.worse.score
    }

    /// Whether a cause that is worth so many `centipawns` is big enough for the loss.
    pub(super) fn is_explained_by(&self, centipawns: i32) -> bool {
        100 * centipawns >= EXPLAINED.0 * self.gap().min(EXPLAINED.1)
    }

    /// What is lost comes before what is missed, and the plainer before the deeper.
    pub(super) fn sharp(&self) -> Option<FaultKind> {
        let plain_loss = plain_loss(self.position, self.worse, self.better);
        let is_the_point =
            |fault: &FaultKind| matches!(fault, FaultKind::Loses { loss, .. } if self.is_explained_by(loss.value()));
        (plain_loss.clone().filter(is_the_point))
            .or_else(|| self.mate())
            .or_else(|| self.perpetual())
            .or_else(|| self.saved_game())
            .or_else(|| self.ended_attack())
            .or_else(|| self.material())
            .or_else(|| self.tactic())
            .or_else(|| self.attack())
            .or(plain_loss)
    }

    fn mate(&self) -> Option<FaultKind> {
        let allowed = self.worse.score.mate_in().filter(|_| self.worse.score.is_loss());
        let missed = || self.missed.has(&[Tactic::Mate]).then(|| FaultKind::Misses(self.missed.clone()));
        allowed.map(|moves| FaultKind::AllowsMate { moves: -moves }).or_else(missed)
    }

    /// The score is level, and the checks begin by the opponent's second move. The search shows any one of the lines that
    /// draw, so a quiet reply counts too if no answer stops them.
    fn perpetual(&self) -> Option<FaultKind> {
        let is_thrown_away = self.better.score.raw() >= WINNING && self.worse.score.is_level();
        let begins = |&(plies, is_check): &(usize, bool)| {
            let after = self.worse.moves.get(..=plies).map(|moves| self.position.after_all(moves));
            after.is_some_and(|after| after.in_check() == is_check && is_perpetual(&after))
        };
        let (plies, _) = [(1, true), (3, true), (1, false)].into_iter().filter(|_| is_thrown_away).find(begins)?;
        Some(FaultKind::AllowsPerpetual { plies })
    }

    fn saved_game(&self) -> Option<FaultKind> {
        let allowed = self.reply.has(&[Tactic::SaveGame]).then(|| FaultKind::Allows(self.reply.clone()));
        allowed.or_else(|| self.missed.has(&[Tactic::SaveGame]).then(|| FaultKind::Misses(self.missed.clone())))
    }

    /// The piece is traded off at once, and none of the men that stood near the king is left there.
    fn ended_attack(&self) -> Option<FaultKind> {
        let (played, &reply) = (self.worse.moves[0], self.worse.moves.get(1)?);
        let taken = self
            .position
            .after(played)
            .victim(reply)
            .filter(|&role| role != Role::Pawn && reply.to() == played.to())?;
        let (net, plies) = MaterialGain::of_exchange(self.position, &self.worse.moves)?;
        let is_trade =
            net.value().abs() <= piece_value(Role::Pawn) && self.position.victim(self.better.moves[0]).is_none();
        let end = is_trade.then(|| self.position.after_all(&self.worse.moves[..plies]))?;
        let us = self.us();
        let had_attack = near_king(self.position, us) >= 2
            && self.position.pieces(us, Role::Queen).any()
            && self.better.score.raw() - self.position.lead(us).max(0) >= ATTACK;
        (had_attack && near_king(&end, us) == 0 && 2 * self.gap() >= ATTACK).then_some(FaultKind::EndsAttack(taken))
    }

    /// Where the lines' material differs by enough, the move has lost it or has failed to win it, whichever is more.
    fn material(&self) -> Option<FaultKind> {
        let (actual, plies) = MaterialGain::along(self.position, &self.worse.moves, SHARP_PLIES)?;
        let (possible, better_plies) =
            MaterialGain::along(self.position, &self.better.moves, SHARP_PLIES).unwrap_or_default();
        let difference = possible.value() - actual.value();
        if difference < piece_value(Role::Pawn) || difference > MATERIAL_PARTS * self.gap() {
            return None;
        }
        let (played, reply) = self.worse.moves.split_first()?;
        let after = self.position.after(*played);
        let shown_loss = |loss: MaterialGain, plies: usize, taken| {
            let is_idea = |finding: &Finding| finding.ply < plies && !matches!(finding.motif, Motif::TakesHanging(_));
            let is_shown = self.is_explained_by(loss.value().min(difference))
                && !self.is_lost_anyway(&loss)
                && is_proof(&after, &reply[..plies], &loss)
                && is_borne_out(loss.value().min(difference), &after, &reply[..plies], self.gap());
            is_shown.then(|| FaultKind::Loses { loss, plies, by: self.reply.findings().find(is_idea), taken })
        };
        if actual.value() < 0
            && -actual.value() >= possible.value()
            && let Some(fault) = shown_loss(actual.clone().reversed(), plies - 1, None)
        {
            return Some(fault);
        }
        // The move has not missed what it takes itself, unless it is only a trade.
        let is_trade = plies == 2 && reply[0].to() == played.to() && self.better.moves[0].to() != played.to();
        let takes_as_much =
            |&taken: &Role| !is_trade && possible.value() < piece_value(taken) + piece_value(Role::Pawn);
        if let Some(taken) = self.position.victim(*played).filter(takes_as_much) {
            let (loss, plies) =
                MaterialGain::along(&after, reply, SHARP_PLIES - 1).filter(|_| played.promotion().is_none())?;
            // To lose no more than it took is a fault only if the better move takes as well, and keeps it.
            let takes_too = self.position.victim(self.better.moves[0]).is_some() && reply.first()?.to() != played.to();
            return (takes_too || loss.value() > piece_value(taken)).then(|| shown_loss(loss, plies, Some(taken)))?;
        }
        let line = &self.better.moves[..better_plies];
        let is_felt = is_borne_out(difference, self.position, line, self.gap());
        // What is missed is not the point if more is lost.
        if possible.value() <= (-actual.value() / 2).max(0) || !self.is_explained_by(difference) || !is_felt {
            return None;
        }
        let wins_enough = self.missed.has(&[Tactic::WinMaterial]) && self.is_explained_by(possible.value());
        if wins_enough || self.missed.has(&[Tactic::Recapture]) {
            return Some(FaultKind::Misses(self.missed.clone()));
        }
        (self.is_explained_by(possible.value())
            && is_proof(self.position, line, &possible)
            && !possible.is_gambit(self.position, line))
        .then_some(FaultKind::MissesMaterial { gain: possible, plies: better_plies })
    }

    /// Whether the reply takes a pawn that it could take after the better move too.
    fn is_lost_anyway(&self, loss: &MaterialGain) -> bool {
        let (otherwise, reply) = (self.position.after(self.better.moves[0]), self.worse.moves[1]);
        loss.value() <= piece_value(Role::Pawn) && otherwise.is_legal(reply) && otherwise.see_ge(reply, loss.value())
    }

    /// One line has an attack on a king, and the other has not.
    fn attack(&self) -> Option<FaultKind> {
        let has_attack = |line: &Line, side: Color| {
            let (first, score) = if side == self.us() { (0, line.score) } else { (1, -line.score) };
            let moves = &line.moves[..line.moves.len().min(ATTACK_PLIES + first)];
            let checks =
                (first..moves.len()).step_by(2).filter(|&ply| self.position.after_all(&moves[..=ply]).in_check());
            let end = self.position.after_all(moves);
            let (checks, near) = (checks.count(), near_king(&end, side));
            let is_pressing = checks >= 2 || checks == 1 && near >= 2 && near > near_king(self.position, side);
            let is_beyond_material = score.raw() - end.lead(side).max(self.position.lead(side)) >= ATTACK;
            is_pressing && end.pieces(side, Role::Queen).any() && is_beyond_material && score.raw() > 0
        };
        let is_allowed = has_attack(self.worse, !self.us()) && !has_attack(self.better, !self.us());
        let is_missed = has_attack(self.better, self.us()) && !has_attack(self.worse, self.us());
        (is_allowed || is_missed).then_some(FaultKind::Attack { is_missed: !is_allowed })
    }

    fn tactic(&self) -> Option<FaultKind> {
        // A fork or a pin after which the material stands no differently is not the point.
        let [actual, possible] = [self.worse, self.better].map(|line| eventual_gain(self.position, line));
        let pays = actual.zip(possible).is_none_or(|(actual, possible)| possible > actual);
        let ideas: &[_] = if pays {
            &[Tactic::Combine, Tactic::Sacrifice, Tactic::Promote]
        } else {
            &[Tactic::Sacrifice, Tactic::Promote]
        };
        let is_trifle = |reasons: &Reasons| {
            reasons.iter().any(|reason| matches!(reason, Reason::Wins(gain) if !self.is_explained_by(gain.value())))
        };
        // What the reply wins in the better line too is not this move's fault.
        let is_new = self.worse.moves.get(1) != self.better.moves.get(1);
        let is_allowed = is_new && self.reply.has(ideas) && !is_trifle(&self.reply);
        let is_missed = self.missed.has(ideas) && !is_trifle(&self.missed)
            || self.missed.has(&[Tactic::Manoeuvre, Tactic::Technique]);
        let allowed = is_allowed.then(|| FaultKind::Allows(self.reply.clone()));
        allowed.or_else(|| is_missed.then(|| FaultKind::Misses(self.missed.clone())))
    }
}

/// The end of a long line is the least sure part of a search, and teaches nothing. A pawn is easily kept by some
/// other defence, so for pawns the loser must only take and answer checks. What the loser offers is not the point either.
fn is_proof(start: &Position, moves: &[Move], gain: &MaterialGain) -> bool {
    let is_quiet = |&ply: &usize| {
        let position = start.after_all(&moves[..ply]);
        !position.is_noisy(moves[ply]) && !position.in_check() && !position.after(moves[ply]).in_check()
    };
    let [winners, losers] = [0, 1].map(|first| (first..moves.len()).step_by(2).filter(is_quiet).count());
    let is_forced = losers == 0 || gain.won.iter().any(|&role| role != Role::Pawn);
    let is_offer = |ply: usize| {
        moves.get(ply + 1).is_some_and(|&next| is_offer(&start.after_all(&moves[..ply]), moves[ply], next))
    };
    let has_offer = (1..moves.len()).step_by(2).filter(is_quiet).any(is_offer);
    is_forced
        && !has_offer
        && PROOFS.into_iter().any(|(plies, most_quiet)| moves.len() <= plies && winners <= most_quiet)
}

/// Whether the quiet move `mv` gives away what the `next` takes: by putting it there, or by leaving a piece that had a safe way out.
fn is_offer(position: &Position, mv: Move, next: Move) -> bool {
    let is_safe = |escape: Move| {
        let after = position.after(escape);
        after
            .legal_moves()
            .into_iter()
            .all(|reply| !after.see_ge(reply, LEAST_PLAIN_LOSS) && !after.after(reply).is_checkmate())
    };
    if next.to() == mv.to() {
        return !position.see_ge(mv, 0);
    }
    position.after(mv).see_ge(next, LEAST_PLAIN_LOSS)
        && position.legal_moves().into_iter().any(|escape| escape.from() == next.to() && is_safe(escape))
}

/// How many of `side`'s men stand near the other king.
fn near_king(position: &Position, side: Color) -> usize {
    position
        .by_color(side)
        .into_iter()
        .filter(|square| square.distance(position.king(!side)) <= ATTACK_DISTANCE)
        .count()
}
