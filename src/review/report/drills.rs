//! The player's own missed chances, as puzzles.

use std::collections::HashSet;

use super::{AnalysedGame, MistakeInGame, decision::Solution};
use crate::{
    motif::{MaterialGain, MoveFacts, PositionFacts, Reason, Reasons, Tactic},
    search::Line,
};

/// As many as a study on Lichess has chapters.
const MAX_DRILLS: usize = 64;

pub(crate) struct Drill<'a> {
    pub(crate) mistake: MistakeInGame<'a>,
    /// Each of the player's moves in it is the only good one, and the last move is theirs.
    pub(crate) solution: Line,
    /// The share of the player's peers who would find the first move.
    pub(crate) ease: f64,
    /// As the rating of a puzzle.
    pub(crate) difficulty: u16,
}

impl<'a> Drill<'a> {
    /// Those that were `begun`, and the latest others: each position once, with the easiest first.
    pub(crate) fn choose(games: &'a [AnalysedGame<'a>], begun: impl Fn(&Self) -> bool) -> Vec<Self> {
        let drill = |mistake: MistakeInGame<'a>| {
            let &Solution { ref line, ease, difficulty } = mistake.mistake.solution.as_ref()?;
            Some(Self { mistake, solution: line.line(), ease: ease.into(), difficulty })
        };
        let mut seen = HashSet::new();
        // A chance that is missed move after move is one drill.
        let is_new = |drill: &Self| {
            let is_new_chance = seen.insert((drill.mistake.game_number(), drill.solution.moves[0]));
            is_new_chance && seen.insert((drill.mistake.game().position().key().0, drill.solution.moves[0]))
        };
        let all = games.iter().rev().flat_map(AnalysedGame::mistakes).filter_map(drill);
        let (mut drills, others): (Vec<Self>, Vec<Self>) = all.filter(is_new).partition(begun);
        drills.extend(others.into_iter().take(MAX_DRILLS));
        drills.sort_by_key(|drill| drill.difficulty);
        drills
    }

    /// The same in every report, so that progress outlasts a new one.
    pub(crate) fn id(&self) -> String {
        format!("{:x}", self.mistake.game().position().key().0)
    }

    /// The solution, and best play after it as far as that is known.
    pub(crate) fn whole_line(&self) -> Line {
        let best = self.mistake.mistake.best.line();
        if best.moves.starts_with(&self.solution.moves) { best } else { self.solution.clone() }
    }

    /// What speaks for the first move.
    pub(crate) fn reasons(&self) -> Reasons {
        let line = &self.whole_line();
        let setting = PositionFacts::of(&self.mistake.game());
        let mut reasons = Reasons::of(&MoveFacts::searched(&setting, line));
        // Every move of a solution is the only good one, so what it wins is the first move's doing.
        if let Some(gain) = MaterialGain::net(&setting, &line.moves).filter(|_| !reasons.have_tactic()) {
            reasons.add(Tactic::WinMaterial, Reason::Wins(gain), false);
        }
        reasons
    }
}
