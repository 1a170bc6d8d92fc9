//! The knowledge behind plans: which tactics serve each strategy, and which strategies counter it.

use std::str::FromStr;

use shakmaty::{Bitboard, Role};
use strum::IntoEnumIterator;

use super::fuzzy::{FuzzySet, Grade};
use crate::{
    chess::{Move, Position},
    motif::{MoveFacts, PositionFacts, Reasons, Tactic, findings},
};

/// A move is not said to serve a strategy that grades it lower than this.
const LEAST_SERVICE: Grade = Grade::percent(60);
const LEAST_MEN_TO_DEVELOP: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::EnumIter)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Strategy {
    Attack,
    Defend,
    Develop,
    GainSpace,
    Simplify,
    Promote,
}

impl Strategy {
    #[rustfmt::skip]
    fn tactics(self) -> FuzzySet<Tactic> {
        #[allow(clippy::enum_glob_use, reason = "it keeps each row of the table to one line")]
        use Tactic::*;
        let members: &[(Tactic, u8)] = match self {
            Self::Attack => &[(Mate, 100), (Combine, 100), (Sacrifice, 90), (Threaten, 80), (WinMaterial, 100), (ThreatenMate, 100), (Fork, 100), (AimAtKing, 100), (Check, 100), (PawnStorm, 90), (SeventhRank, 70), (Pin, 60), (Attack, 60), (PawnBreak, 40)],
            Self::Defend => &[(StopMate, 100), (MeetThreat, 100), (SaveGame, 100), (GuardKing, 100), (Defend, 100), (Save, 90), (MeetCheck, 90), (Castle, 80), (Luft, 70), (OfferTrade, 40)],
            Self::Develop => &[(Develop, 100), (Castle, 100), (FreeBishop, 70), (OpenFile, 60), (Scope, 60), (ActivateKing, 50), (Centre, 50)],
            Self::GainSpace => &[(Space, 100), (Centre, 90), (Outpost, 80), (PawnBreak, 70), (OpenFile, 70), (PawnStorm, 60)],
            Self::Simplify => &[(Trade, 100), (OfferTrade, 80), (Recapture, 50)],
            Self::Promote => &[(Promote, 100), (ThreatenPromotion, 100), (PassedPawn, 90), (OutsidePasser, 90), (CutOff, 70), (ActivateKing, 60)],
        };
        FuzzySet::from_percents(members.iter().copied())
    }

    /// Whether the mover has the material for it.
    fn is_possible(self, position: &Position) -> bool {
        let us = position.turn();
        let has_pawns = position.pieces(us, Role::Pawn).any();
        let at_home = position.us() & us.backrank() & !position.by_role(Role::King);
        match self {
            Self::Attack => position.can_mate(us),
            Self::Defend => position.them().more_than_one(),
            Self::Develop => at_home.any() && position.occupied().count() >= LEAST_MEN_TO_DEVELOP,
            Self::GainSpace | Self::Promote => has_pawns,
            Self::Simplify => position.us().more_than_one() && position.them().more_than_one(),
        }
    }

    /// How the opponent is likely to meet it.
    fn counters(self) -> FuzzySet<Self> {
        FuzzySet::from_percents(match self {
            Self::Attack => [(Self::Defend, 100), (Self::Simplify, 80), (Self::Attack, 60)],
            Self::Defend => [(Self::Attack, 100), (Self::GainSpace, 80), (Self::Develop, 70)],
            Self::Develop => [(Self::Develop, 100), (Self::GainSpace, 80), (Self::Attack, 60)],
            Self::GainSpace => [(Self::GainSpace, 100), (Self::Develop, 80), (Self::Simplify, 70)],
            Self::Simplify => [(Self::Simplify, 100), (Self::Attack, 70), (Self::Defend, 60)],
            Self::Promote => [(Self::Defend, 100), (Self::Promote, 90), (Self::Attack, 80)],
        })
    }

    /// The strategy that a move's weightiest reason serves.
    pub(crate) fn served_by(reasons: &Reasons, position: &Position) -> Option<Self> {
        let tactic = reasons.weightiest()?;
        let possible = Self::iter().filter(|own| own.is_possible(position));
        let served: FuzzySet<_> = possible.map(|own| (own, own.tactics().grade(&tactic))).collect();
        served.iter().next().filter(|&(_, grade)| grade >= LEAST_SERVICE).map(|(&strategy, _)| strategy)
    }
}

/// A fuzzy set of strategies.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan(FuzzySet<Strategy>);

impl Plan {
    pub(crate) fn strategies(&self) -> &FuzzySet<Strategy> {
        &self.0
    }

    /// The plan with which the opponent would meet this one.
    pub(super) fn counter(&self) -> Self {
        Self(self.0.compose(|strategy| strategy.counters()))
    }

    /// The legal moves that serve the plan, by max-min from strategies through tactics.
    pub(crate) fn moves(&self, setting: &PositionFacts) -> FuzzySet<Move> {
        let legal_moves = setting.position.legal_moves().into_iter();
        let uses: Vec<(Tactic, Move, Grade)> = legal_moves.flat_map(|mv| uses_of(setting, mv)).collect();
        let moves_of = |tactic: &Tactic| {
            uses.iter().filter(|(used, ..)| used == tactic).map(|&(_, mv, grade)| (mv, grade)).collect()
        };
        let tactics_of = |strategy: &Strategy| {
            if strategy.is_possible(&setting.position) { strategy.tactics() } else { FuzzySet::from_percents([]) }
        };
        self.0.compose(tactics_of).compose(moves_of)
    }
}

/// The tactics that a move carries out, and how well: less so if it loses the piece, or trades only a pawn.
fn uses_of(setting: &PositionFacts, mv: Move) -> Vec<(Tactic, Move, Grade)> {
    let facts = MoveFacts::new(setting, mv);
    let grade = |tactic| match tactic {
        Tactic::Mate => Grade::FULL,
        _ if !facts.is_safe() => Grade::percent(30),
        Tactic::Trade if facts.role == Role::Pawn => Grade::percent(60),
        _ => Grade::FULL,
    };
    // With no line to go by, a capture is taken to win what the exchange on its square does.
    let wins = facts.victim.is_some() && !facts.is_recapture() && setting.position.see_ge(mv, 1);
    let tactics = findings(&facts).map(|(rule, _)| rule.tactic).chain(wins.then_some(Tactic::WinMaterial));
    // The first piece to aim at the king is not worth a reason, but every attack starts with one.
    let first_aim =
        (facts.bears_more_on_king() && facts.is_safe()).then_some((Tactic::AimAtKing, mv, Grade::percent(60)));
    let sacrifice = opens_attack(&facts).then_some((Tactic::Sacrifice, mv, Grade::FULL));
    tactics.map(|tactic| (tactic, mv, grade(tactic))).chain(first_aim).chain(sacrifice).collect()
}

/// Whether a piece is offered to the king, and two others could safely check once it is taken.
fn opens_attack(facts: &MoveFacts) -> bool {
    let can_follow_up = |capture: Move| {
        let position = facts.after.after(capture);
        let checks =
            position.legal_moves().into_iter().filter(|&mv| position.after(mv).in_check() && position.see_ge(mv, 0));
        checks.map(Move::from).collect::<Bitboard>().more_than_one()
    };
    facts.is_offered_to_king()
        && facts.after.legal_moves().into_iter().filter(|reply| reply.to() == facts.to).all(can_follow_up)
}

/// Why a written plan was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlanError {
    /// No strategy has this name.
    #[error("{0:?} is not a strategy: choose from attack, defend, develop, gain-space, simplify and promote")]
    Strategy(String),
    /// This is no grade.
    #[error("the grade {0:?} is not a number from 0 to 1, such as 0.6")]
    Grade(String),
    /// This strategy has two grades.
    #[error("{0} is named twice")]
    Repeated(String),
    /// No grade counts.
    #[error("a plan needs a strategy with a grade of 0.01 or more")]
    Empty,
}

/// `attack`, or `attack=1,develop=0.6`
impl FromStr for Plan {
    type Err = PlanError;

    fn from_str(text: &str) -> Result<Self, PlanError> {
        let mut members: Vec<(Strategy, Grade)> = Vec::new();
        for term in text.split(',').map(str::trim).filter(|term| !term.is_empty()) {
            let (name, grade) = term.split_once('=').map_or((term, "1"), |(name, grade)| (name.trim(), grade.trim()));
            let spelling = name.to_lowercase().replace([' ', '_'], "-");
            let strategy: Strategy = spelling.parse().map_err(|_| PlanError::Strategy(name.into()))?;
            let fraction = grade.parse::<f64>().ok().filter(|fraction| (0.0..=1.0).contains(fraction));
            let fraction = fraction.ok_or_else(|| PlanError::Grade(grade.into()))?;
            if members.iter().any(|&(earlier, _)| earlier == strategy) {
                return Err(PlanError::Repeated(strategy.to_string()));
            }
            members.push((strategy, Grade::percent((100.0 * fraction).round() as u8)));
        }
        let strategies: FuzzySet<_> = members.into_iter().collect();
        if strategies.iter().next().is_none() { Err(PlanError::Empty) } else { Ok(Self(strategies)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::game_of;

    #[test]
    fn plans_are_read_or_refused_by_name() {
        let read = |text: &str| text.parse::<Plan>().map(|plan| plan.0.to_string());
        assert_eq!(read("Gain space = .25, attack"), Ok("1.0/attack + 0.25/gain-space".into()));
        assert_eq!(read("atack"), Err(PlanError::Strategy("atack".into())));
        assert_eq!(read("attack=2"), Err(PlanError::Grade("2".into())));
        assert_eq!(read("attack=NaN"), Err(PlanError::Grade("NaN".into())));
        assert_eq!(read("attack,attack=0.5"), Err(PlanError::Repeated("attack".into())));
        assert_eq!(read("attack=0"), Err(PlanError::Empty));
    }

    #[test]
    fn a_move_is_graded_by_its_strongest_chain() {
        let game = game_of("e4 e5 Bc4 Nc6");
        let moves = "attack=1,develop=0.7".parse::<Plan>().unwrap().moves(&PositionFacts::of(&game));
        let grades = ["Qh5", "Nc3", "Bxf7+", "a3"].map(|text| moves.grade(&game.parse_move(text).unwrap()));
        assert_eq!(grades, [100, 70, 30, 0].map(Grade::percent));
        for (moves, blow) in [("e4 e5 Nf3 Qg5", "Nxg5"), ("e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nd7 Qe2 Ngf6", "Nd6#")] {
            let game = game_of(moves);
            let serving = "attack".parse::<Plan>().unwrap().moves(&PositionFacts::of(&game));
            assert_eq!(serving.grade(&game.parse_move(blow).unwrap()), Grade::FULL, "{blow}");
        }
    }
}
