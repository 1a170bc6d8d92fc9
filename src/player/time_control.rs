//! A time control, as players write it.

use std::{str::FromStr, time::Duration};

const MAX_SECONDS: f64 = 1e6;

/// Each side's time. It is parsed from minutes and seconds, such as `5+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// For the whole game.
    pub base: Duration,
    /// Added after each move.
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = &'static str;

    /// Minutes for the game, and seconds added for each move: `5+3`, `0.5` or `15|10`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // PGN has no fractions of a second.
        let time = |part: &str, unit: f64| {
            let seconds = part.trim().parse::<f64>().ok()? * unit;
            let is_whole = (seconds - seconds.round()).abs() < 1e-6;
            (is_whole && (0.0..=MAX_SECONDS).contains(&seconds)).then(|| Duration::from_secs(seconds.round() as u64))
        };
        let (base, increment) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        let times = time(base, 60.0).filter(|base| !base.is_zero()).zip(time(increment, 1.0));
        let expected = "expected minutes for the game, above 0, and whole seconds for each move, such as 5+3";
        times.map(|(base, increment)| Self { base, increment }).ok_or(expected)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn minutes_come_first_and_then_seconds() {
        let seconds =
            |text: &str| text.parse().ok().map(|TimeControl { base, increment }| [base.as_secs(), increment.as_secs()]);
        assert_eq!(["5+3", "0.5", "15 | 10"].map(seconds), [Some([300, 3]), Some([30, 0]), Some([900, 10])]);
        for text in ["", "0+1", "5+", "-1", "5+-1", "inf", "NaN", "1e30", "5+0.5", "5+3+1"] {
            assert_eq!(seconds(text), None, "{text}");
        }
    }
}
