//! What shows only across games: repeated mistakes, and the use of the clock.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;

use super::{AnalysedGame, Form, MistakeInGame};

const REPEATED_MISTAKES: usize = 5;
/// With less than this share of the first time left, a player is short of time.
const SHORT_OF_TIME: f32 = 0.15;

/// The most often made first.
pub(super) fn repeated<'a>(games: &'a [AnalysedGame<'a>]) -> Vec<Vec<MistakeInGame<'a>>> {
    let all = alike(games.iter().flat_map(AnalysedGame::mistakes));
    all.into_iter().take(REPEATED_MISTAKES).filter(|alike| alike.len() > 1).collect()
}

/// The same move in the same position, once for each game. The most often made come first, and then the earliest.
pub(super) fn alike<'a>(mistakes: impl Iterator<Item = MistakeInGame<'a>>) -> Vec<Vec<MistakeInGame<'a>>> {
    let mut groups: BTreeMap<_, Vec<MistakeInGame>> = BTreeMap::new();
    for mistake in mistakes {
        let alike = groups.entry((mistake.game().position().key().0, mistake.played().bits())).or_default();
        alike.extend(alike.last().is_none_or(|last| last.game_number() != mistake.game_number()).then_some(mistake));
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|alike| (Reverse(alike.len()), alike[0].ply));
    groups
}

#[derive(Default, Serialize)]
pub(crate) struct TimeTrouble {
    /// Those with clock times, and those in which time ran short.
    pub(crate) games: usize,
    pub(crate) games_short_of_time: usize,
    /// `None` if none is known, but there may be some.
    pub(crate) lost_on_time: Option<usize>,
    /// Losses whose records do not say how they came about.
    pub(crate) unexplained_losses: usize,
    pub(crate) short_of_time: Form,
    pub(crate) otherwise: Form,
}

impl TimeTrouble {
    pub(super) fn of(games: &[AnalysedGame]) -> Option<Self> {
        let player_games = || games.iter().map(|analysed| analysed.player_game);
        let losses =
            |how| player_games().filter(|game| game.half_points() == Some(0) && game.ended_on_time == how).count();
        let (flagged, unexplained_losses) = (losses(Some(true)), losses(None));
        let can_tell = unexplained_losses == 0 && player_games().any(|game| game.ended_on_time.is_some());
        let mut trouble =
            Self { lost_on_time: (flagged > 0 || can_tell).then_some(flagged), unexplained_losses, ..Self::default() };
        for AnalysedGame { player_game, decisions, .. } in games {
            let own_times = || player_game.own_plies().filter_map(|ply| player_game.conditions.left_after(ply));
            let Some(least) = own_times().next().map(|start| start * SHORT_OF_TIME) else { continue };
            trouble.games += 1;
            trouble.games_short_of_time += usize::from(own_times().any(|time| time < least));
            for decision in decisions {
                // What counts is the time that there was to think with.
                let left = decision.ply.checked_sub(2).and_then(|ply| player_game.conditions.left_after(ply));
                if left.is_some_and(|left| left < least) { &mut trouble.short_of_time } else { &mut trouble.otherwise }
                    .add(decision);
            }
        }
        (trouble.games > 0 || flagged > 0).then_some(trouble)
    }
}
