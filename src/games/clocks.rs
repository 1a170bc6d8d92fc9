//! What a game's record tells of its clocks.

use std::time::Duration;

use shakmaty::Color;

use super::{
    Speed,
    occasion::Occasion,
    time_control::{first_period, periods},
};
use crate::{
    hint::Conditions,
    pgn::{MoveTimes, Tags},
};

/// A player who starts with less than this share of the time has given up the rest, and any increment, as in an arena.
const WHOLE_START: f32 = 0.6;

/// The [`Conditions`] of each move of a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameConditions {
    /// For the side that moves first, and with no clocks.
    pub(crate) first: Conditions,
    /// The mover's seconds after each move, where they are written or follow from the time that the moves took. A daily
    /// game has none: the sites write something else there, and nobody is short of a day.
    pub(crate) times_left: Vec<Option<f32>>,
}

impl GameConditions {
    pub(super) fn of(tags: &Tags, occasion: &Occasion, first_mover: Color, times: &[MoveTimes]) -> Self {
        let text = tags.known("TimeControl").unwrap_or_default();
        let (periods, mut first) = (periods(text), Conditions::default());
        if let Some([base, increment]) = first_period(text) {
            first = first.with_time_control(base, increment);
        }
        if let Some((own, other)) = tags.elos.get(first_mover).zip(*tags.elos.get(!first_mover)) {
            first = first.with_ratings(own.into(), other.into());
        }
        let period = |index: usize| periods.get(index).or(periods.last());
        // For each side: its time, its period, and the moves that it has made in that.
        let mut sides = [(period(0).map(|first| first.time), 0, 0); 2];
        let time_left = |(ply, times): (usize, &MoveTimes)| {
            let (left, index, moves) = &mut sides[ply % 2];
            let mut added = period(*index).map_or(0.0, |period| period.increment);
            *moves += 1;
            if period(*index).is_some_and(|period| period.moves == Some(*moves)) {
                (*index, *moves) = (*index + 1, 0);
                added += period(*index).map_or(0.0, |next| next.time);
            }
            *left = times.left.or_else(|| Some(((*left)? - times.taken?).max(0.0) + added));
            left.filter(|left| (0.0..1e9).contains(left)).map(|left| left as f32)
        };
        let times = if occasion.speed == Some(Speed::Daily) { &[] } else { times };
        Self { first, times_left: times.iter().enumerate().map(time_left).collect() }
    }

    /// For the move that follows so many `plies`.
    pub(crate) fn after(&self, plies: usize) -> Conditions {
        let conditions = if plies.is_multiple_of(2) { self.first } else { self.first.turned() };
        // Sites start a clock only with its second move.
        let before = |ply: usize| {
            self.left_after(ply.checked_sub(2).unwrap_or(ply)).and_then(|left| Duration::try_from_secs_f32(left).ok())
        };
        before(plies).map_or(conditions, |own| conditions.with_clocks(own, before(plies + 1)))
    }

    /// All that it holds, for a hash.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = u64> {
        let Conditions { lead, pace, increment, .. } = self.first;
        let times = [pace, Some(increment)].into_iter().chain(self.times_left.iter().copied());
        times.map(|time| time.map_or(u64::MAX, |time| time.to_bits().into())).chain([lead as u64])
    }

    pub(crate) fn left_after(&self, ply: usize) -> Option<f32> {
        *self.times_left.get(ply)?
    }

    /// The seconds that the move with this index took, unless time was added or given up.
    pub(crate) fn taken(&self, ply: usize) -> Option<f32> {
        let is_whole = self.left_after(ply % 2)? >= WHOLE_START * self.first.base()?;
        let taken = self.left_after(ply.checked_sub(2)?)? - self.left_after(ply)? + self.first.increment;
        // Both times may have been rounded.
        (is_whole && taken > -1.5).then_some(taken.max(0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn conditions(control: &str, left: &[f64]) -> GameConditions {
        let tags = Tags::of(&format!("TimeControl={control} WhiteElo=1600 BlackElo=1450"));
        let times: Vec<_> = left.iter().map(|&left| MoveTimes { left: Some(left), taken: None }).collect();
        GameConditions::of(&tags, &Occasion::of(&tags, None), Color::White, &times)
    }

    #[test]
    fn a_move_is_chosen_with_the_clocks_as_they_stood_before_it() {
        let game = conditions("60+2", &[60.0, 60.0, 57.0, 61.0, 40.0]);
        let clocks = [0, 3, 4, 5, 6].map(|plies| game.after(plies).clocks);
        assert_eq!(clocks, [[60.0, 60.0], [60.0, 57.0], [57.0, 61.0], [61.0, 40.0], [40.0, 40.0]].map(Some));
        assert_eq!([game.after(2).lead, game.after(3).lead], [150, -150]);
        assert_eq!([1, 2, 3, 4, 5].map(|ply| game.taken(ply)), [None, Some(5.0), Some(1.0), Some(19.0), None]);
    }

    #[test]
    fn time_that_was_given_or_given_up_is_no_thought() {
        let game = conditions("60+2", &[30.0, 60.0, 29.0, 75.0]);
        assert_eq!([game.taken(2), game.taken(3)], [None, None]);
    }
}
