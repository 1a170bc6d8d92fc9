//! A finished preparation.

use shakmaty::Color;

use super::{Danger, PlayedLine, PreparedLine, Results, WeakSpot};
use crate::games::PlayerRating;

/// A plan for a game against one opponent. It displays as `touchmove prepare` does, and serialises as its `--json`.
pub struct Preparation {
    /// `None` for anybody of the rating.
    pub(crate) player: Option<String>,
    pub(crate) rating: PlayerRating,
    pub(crate) sides: Vec<PreparedSide>,
}

pub(crate) struct PreparedSide {
    /// The user's.
    pub(crate) side: Color,
    /// The opponent's, with the other colour.
    pub(crate) results: Results,
    /// What they play, each move before those that follow it.
    pub(crate) tree: Vec<ListedMove>,
    pub(crate) weak_spots: Vec<WeakSpot>,
    pub(crate) poor_lines: Vec<PlayedLine>,
    pub(crate) lines: Vec<PreparedLine>,
    /// The chance that their first move is in one of those.
    pub(crate) coverage: f64,
    /// `None` if the user's games show no habit that is likely to come up.
    pub(crate) dangers: Option<Vec<Danger>>,
}

pub(crate) struct ListedMove {
    pub(crate) line: PlayedLine,
    /// For a move of theirs, the chance that they make it next time.
    pub(crate) chance: Option<f64>,
}

impl PreparedSide {
    /// With fewer games, the plan rests more on the forecast than on them.
    const FEW_GAMES: usize = 20;

    pub(crate) fn leans_on_forecast(&self) -> bool {
        self.results.games < Self::FEW_GAMES
    }
}
