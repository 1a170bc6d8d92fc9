//! A plan of study, from one player's games.
//!
//! `analysis` searches each of their decisions, and what their peers would have played there.
//! `weakness`, `habits` and `drills` each draw one part of the report from it.

mod analysis;
mod drills;
mod habits;
mod kind;
mod weakness;

pub use analysis::AnalysedGame;
pub(crate) use analysis::{Decision, GameAnalyser, MistakeInGame};
pub(crate) use drills::Drill;
pub(crate) use habits::{Form, Period, RepertoireLine, TimeTrouble};
pub(crate) use kind::{MistakeKind, Theme};
pub(crate) use weakness::Weakness;

use crate::{games::PlayerRating, strength::Estimate};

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
    /// `None` if there are too few games to tell.
    pub(crate) weaknesses: Option<Vec<Weakness<'a>>>,
    pub(crate) repertoire: Vec<RepertoireLine>,
    /// Each time that the same mistake was made in the same position.
    pub(crate) repeated: Vec<Vec<MistakeInGame<'a>>>,
    pub(crate) trend: Vec<Period<'a>>,
    /// `None` if no game tells of the clock.
    pub(crate) time: Option<TimeTrouble>,
    pub(crate) drills: Vec<Drill<'a>>,
}

impl<'a> Report<'a> {
    /// A weakness cannot be told from bad luck in fewer games.
    pub(crate) const LEAST_GAMES: usize = 20;

    pub(crate) fn new(
        player: &'a str,
        rating: PlayerRating,
        played_at: Option<Estimate>,
        games: &'a [AnalysedGame<'a>],
    ) -> Self {
        Self {
            player,
            rating,
            played_at,
            games,
            overall: Form::of(games.iter().flat_map(|game| &game.decisions)),
            weaknesses: (games.len() >= Self::LEAST_GAMES).then(|| Weakness::main(games)),
            repertoire: habits::repertoire(games),
            repeated: habits::repeated(games),
            trend: habits::trend(games),
            time: TimeTrouble::of(games),
            drills: Drill::choose(games, |_| false),
        }
    }
}
