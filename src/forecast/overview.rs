//! What can be seen of a position and a move at a glance. Thinking times and outcomes are forecast from no more than
//! this, so that they need no search.

use bytemuck::{Pod, Zeroable};
use shakmaty::{Color, Role};

use super::units::{UNASKED, bits, compact, flag, surprise};
use crate::{
    chess::{Game, Move, piece_value, role_index},
    eval::Score,
    hint::{Conditions, Hint},
};

/// All zeros is that of a survey from before there were any.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Overview {
    /// In seconds. A pace of 0 is unknown.
    pace: f32,
    increment: f32,
    clocks: [f32; 2],
    lead: i16,
    /// The mover's rating on the online scale.
    pub(super) strength: u16,
    pub(super) score: i16,
    /// The hint's mean surprise, and its least.
    pub(super) entropy: u16,
    pub(super) least_surprise: u16,
    /// How the opponent's last move surprised the hint.
    pub(super) last_surprise: u16,
    pub(super) ply: u16,
    pub(super) legal_moves: u8,
    /// The plies since a capture or a pawn's move.
    pub(super) halfmoves: u8,
    /// The mover's and the opponent's: all their pieces' worth in pawns, and their number of pawns.
    pub(super) pieces: [u8; 2],
    pub(super) pawns: [u8; 2],
    has_clocks: u8,
    pub(super) in_check: u8,
    padding: [u8; 2],
}

impl Overview {
    /// Enough for the outcome.
    pub(super) fn new(game: &Game, conditions: Conditions, strength: u16, score: Score) -> Self {
        let (position, turn) = (game.position(), game.turn());
        let worth = |side: Color| {
            let pieces = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].into_iter();
            let centipawns: i32 =
                pieces.map(|role| piece_value(role) * position.pieces(side, role).count() as i32).sum();
            (centipawns / piece_value(Role::Pawn)).min(u8::MAX.into()) as u8
        };
        Self {
            pace: conditions.pace.unwrap_or(0.0),
            increment: conditions.increment,
            clocks: conditions.clocks.unwrap_or_default(),
            has_clocks: conditions.clocks.is_some().into(),
            lead: conditions.lead,
            strength,
            score: compact(score),
            last_surprise: UNASKED,
            ply: 2 * (game.fullmoves().get() - 1).min(1000) as u16 + u16::from(turn.is_black()),
            halfmoves: position.halfmoves().min(100) as u8,
            pieces: [turn, !turn].map(worth),
            pawns: [turn, !turn].map(|side| position.pieces(side, Role::Pawn).count() as u8),
            in_check: position.in_check().into(),
            ..Self::zeroed()
        }
    }

    pub(super) fn with_hint(self, hint: &Hint) -> Self {
        let surprises = || hint.moves().map(|(_, probability)| (probability, surprise(probability)));
        Self {
            entropy: surprises().map(|(probability, surprise)| probability * f64::from(surprise)).sum::<f64>() as u16,
            least_surprise: surprises().next().map_or(0, |(_, surprise)| surprise),
            legal_moves: hint.moves().len().min(u8::MAX.into()) as u8,
            ..self
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.strength == 0
    }

    /// Whether its times are numbers that [`Self::new`] could have given.
    pub(super) fn is_sound(&self) -> bool {
        [self.pace, self.increment, self.clocks[0], self.clocks[1]].iter().all(|time| (0.0..1e6).contains(time))
    }

    pub(super) fn conditions(&self) -> Conditions {
        let (pace, clocks) = ((self.pace > 0.0).then_some(self.pace), (self.has_clocks != 0).then_some(self.clocks));
        Conditions { lead: self.lead, pace, increment: self.increment, clocks }
    }

    /// Hardly anybody uses up their time so early, and those who do are very slow. Asked about such a clock, a net is better
    /// told that the game is faster.
    pub(super) fn with_likely_pace(self) -> Self {
        let Some(base) = self.conditions().base().filter(|_| self.has_clocks != 0) else { return self };
        let likely_base = self.clocks[0].max(1.0) * (f32::from(self.ply.min(200)) / FASTEST_DECAY_PLIES).exp();
        Self { pace: self.pace - (base - likely_base).max(0.0), ..self }
    }

    pub(super) fn strength_input(&self) -> f32 {
        (f32::from(self.strength) - 2000.0) / 600.0
    }

    /// Zero if it is not known.
    pub(super) fn last_surprise_input(&self) -> f32 {
        if self.last_surprise == UNASKED { 0.0 } else { (1.0 + bits(self.last_surprise)).ln() - 1.0 }
    }

    pub(super) fn material_lead(&self) -> f32 {
        let [own, other] = [0, 1].map(|side| f32::from(self.pieces[side]) + f32::from(self.pawns[side]));
        ((own - other) / 5.0).tanh()
    }

    /// What is not known is zero.
    pub(super) fn condition_inputs(&self) -> [f32; CONDITION_INPUTS] {
        let conditions = self.conditions();
        let pace = conditions.pace.map(|pace| pace.clamp(15.0, SLOWEST_PACE));
        let of_reserves = |input: fn(f32, f32) -> f32| {
            conditions.reserves().map_or(0.0, |[own, other]| input(own.min(SLOWEST_PACE), other.min(SLOWEST_PACE)))
        };
        [
            (f32::from(conditions.lead) / 300.0).clamp(-4.0, 4.0),
            flag(pace.is_some()),
            pace.map_or(0.0, |pace| (pace / 600.0).ln() / 2.0),
            flag(conditions.clocks.is_some()),
            of_reserves(|own, _| ((own + 2.0) / 200.0).ln() / 2.0),
            of_reserves(|own, _| 2.0 * (-own / 15.0).exp()),
            of_reserves(|_, other| 2.0 * (-other / 15.0).exp()),
            of_reserves(|own, other| ((own + 2.0) / (other + 2.0)).ln().clamp(-3.0, 3.0)),
        ]
    }
}

/// Few clocks fall by a factor of e in fewer plies than this.
const FASTEST_DECAY_PLIES: f32 = 20.0;
pub(super) const CONDITION_INPUTS: usize = 8;
/// There are few games with clock times that are slower.
pub(super) const SLOWEST_PACE: f32 = 4500.0;

/// The same of a move.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Glance {
    pub(super) surprise: u16,
    /// A bit for each [`Trait`] but those of the reply.
    pub(super) traits: u16,
    pub(super) role: u16,
}

#[derive(Clone, Copy)]
pub(super) enum Trait {
    Captures,
    Recaptures,
    Checks,
    LosesExchange,
    WinsExchange,
    Retreats,
    Repeats,
    ReplyCaptures,
    ReplyChecks,
    ReplyTakesMover,
}

impl Trait {
    pub(super) const OWN: usize = Self::ReplyCaptures as usize;
    pub(super) const COUNT: usize = Self::ReplyTakesMover as usize + 1;

    pub(super) fn bits<const N: usize>(traits: [(Self, bool); N]) -> u16 {
        traits.into_iter().map(|(which, holds)| u16::from(holds) << which as u16).sum()
    }
}

impl Glance {
    /// The `probability` is the hint's.
    pub(super) fn new(game: &Game, mv: Move, probability: f64) -> Self {
        let (before, us) = (game.position(), game.turn());
        let (after, captures) = (before.after(mv), before.victim(mv).is_some());
        let traits = Trait::bits([
            (Trait::Captures, captures),
            (Trait::Recaptures, captures && game.moves().last().is_some_and(|last| last.to() == mv.to())),
            (Trait::Checks, after.in_check()),
            (Trait::LosesExchange, !before.see_ge(mv, 0)),
            (Trait::WinsExchange, before.see_ge(mv, 1)),
            (Trait::Retreats, us.relative_rank(mv.to().rank()) < us.relative_rank(mv.from().rank())),
            (Trait::Repeats, game.keys().iter().rev().take(after.halfmoves()).any(|&key| key == after.key())),
        ]);
        Self { surprise: surprise(probability), traits, role: role_index(before.mover(mv).role) as u16 }
    }
}
