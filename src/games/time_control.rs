//! A `TimeControl` tag.

use std::time::Duration;

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ClockPeriod {
    /// Without a number, the period lasts for the rest of the game.
    pub(super) moves: Option<usize>,
    pub(super) time: f64,
    pub(super) increment: f64,
}

/// The periods of `40/7200:900+30`. Chess.com's older `10|5` is in minutes. Empty if the text is no time control.
pub(super) fn periods(text: &str) -> Vec<ClockPeriod> {
    let seconds = |text: &str| text.trim().parse().ok().filter(|seconds| (0.0..1e9).contains(seconds));
    let period = |text: &str| {
        let (moves, times) = text.split_once('/').map_or((None, text), |(moves, times)| (Some(moves), times));
        let (time, increment) = times.split_once(['+', '|']).unwrap_or((times, "0"));
        Some(ClockPeriod {
            moves: moves.map(|moves| moves.trim().parse()).transpose().ok()?,
            time: seconds(time)? * if times.contains('|') { 60.0 } else { 1.0 },
            increment: seconds(increment)?,
        })
    };
    text.split(':').map(period).collect::<Option<_>>().unwrap_or_default()
}

/// The time that it starts with, and the increment.
pub(crate) fn first_period(text: &str) -> Option<[Duration; 2]> {
    periods(text).first().map(|first| [first.time, first.increment].map(Duration::from_secs_f64))
}
