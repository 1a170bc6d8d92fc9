//! A plan of study, from one player's games.
//!
//! `analysis` searches each of their decisions, and what their peers would have played there.
//! `costs`, `repertoire`, `habits`, `trend` and `drills` each draw one part of the report from it.

mod analysis;
mod costs;
mod decision;
mod drills;
mod form;
mod habits;
mod kind;
mod repertoire;
#[cfg(test)]
mod simulation;
mod trend;

use std::collections::BTreeMap;

pub(crate) use analysis::GameAnalyser;
pub(crate) use costs::Cost;
pub use decision::AnalysedGame;
pub(crate) use decision::{Decision, MistakeInGame};
pub(crate) use drills::Drill;
pub(crate) use form::{Difference, Form};
pub(crate) use habits::TimeTrouble;
pub(crate) use kind::{MistakeKind, Theme};
pub(crate) use repertoire::RepertoireLine;
pub(crate) use trend::{Period, Trend};

use crate::{games::PlayerRating, motif::Phase, strength::Estimate};

/// A plan of study. It displays as `touchmove report` does, and serialises as its `--json`.
pub struct Report<'a> {
    pub(crate) player: &'a str,
    /// The latest in their main pool.
    pub(crate) rating: PlayerRating,
    /// The rating that their latest moves point to.
    pub(crate) played_at: Option<Estimate>,
    /// Oldest first, and never empty.
    pub(crate) games: &'a [AnalysedGame<'a>],
    pub(crate) overall: Form,
    /// The costliest first.
    costs: Vec<Cost<'a>>,
    pub(crate) phases: BTreeMap<Phase, Form>,
    pub(crate) repertoire: Vec<RepertoireLine<'a>>,
    /// Each time that the same mistake was made in the same position.
    pub(crate) repeated: Vec<Vec<MistakeInGame<'a>>>,
    pub(crate) trend: Trend<'a>,
    /// `None` if no game tells of the clock.
    pub(crate) time: Option<TimeTrouble>,
    pub(crate) drills: Vec<Drill<'a>>,
}

impl<'a> Report<'a> {
    /// A difference cannot be told from bad luck in fewer games.
    pub(crate) const LEAST_GAMES: usize = 20;

    pub(crate) fn new(
        player: &'a str,
        rating: PlayerRating,
        played_at: Option<Estimate>,
        games: &'a [AnalysedGame<'a>],
    ) -> Self {
        let (costs, phases) = costs::by_kind_and_phase(games);
        Self {
            player,
            rating,
            played_at,
            games,
            overall: Form::of(games.iter().flat_map(|game| &game.decisions)),
            costs,
            phases,
            repertoire: repertoire::repertoire(games),
            repeated: habits::repeated(games),
            trend: Trend::of(games),
            time: TimeTrouble::of(games),
            drills: Drill::choose(games, |_| false),
        }
    }

    /// Where the points go, whether or not the player's peers lose them too.
    pub(crate) fn costs(&self) -> impl Iterator<Item = &Cost<'a>> {
        self.costs.iter().filter(|cost| cost.form.mistakes > 0)
    }

    pub(crate) fn has_too_few_games(&self) -> bool {
        self.games.len() < Self::LEAST_GAMES
    }

    /// How the player differs from their peers in one of the report's forms.
    pub(crate) fn difference(&self, form: &Form) -> Option<Difference> {
        form.difference().filter(|_| !self.has_too_few_games())
    }

    /// The kinds in which they differ so.
    pub(crate) fn kinds(&self, difference: Difference) -> impl Iterator<Item = &Cost<'a>> {
        self.costs.iter().filter(move |cost| self.difference(&cost.form) == Some(difference))
    }
}
