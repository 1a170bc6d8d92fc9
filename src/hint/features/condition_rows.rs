//! The `board` net's inputs for the pace, the clocks and the opponent's rating.

use std::ops::Range;

use super::{Conditions, layout::groups, past::PAST_END};

// All in seconds, or in rating points.
const FAST_PACES: [f32; 6] = [480.0, 300.0, 180.0, 100.0, 60.0, 30.0];
const SLOW_PACES: [f32; 3] = [900.0, 1500.0, 3600.0];
const RESERVES: [f32; 8] = [160.0, 80.0, 40.0, 25.0, 15.0, 10.0, 6.0, 3.0];
const OPPONENTS_RESERVES: [f32; 3] = [30.0, 12.0, 5.0];
const LAST_SECONDS: [f32; 2] = [15.0, 5.0];
const LEADS: [i16; 3] = [100, 200, 400];

// As for ratings, each row is one more step from the usual, so that a rare case borrows from the next. What is not known has
// no row.
groups! {
    POSITION_FEATURES after PAST_END;
    /// The pace is known; the clocks are.
    KNOWN: [2];
    FASTER: [FAST_PACES.len()];
    SLOWER: [SLOW_PACES.len()];
    RESERVE_UNDER: [RESERVES.len()];
    OPPONENTS_RESERVE_UNDER: [OPPONENTS_RESERVES.len()];
    /// The clock itself, whatever the increment.
    CLOCK_UNDER: [LAST_SECONDS.len()];
    /// The mover has twice the opponent's time, or half.
    TIME_ODDS: [2];
    /// Whether the mover is the higher rated, by how much.
    LEAD: [2, LEADS.len()];
}

impl Conditions {
    pub(crate) const ROWS: Range<usize> = PAST_END..POSITION_FEATURES;

    /// Adds the active input rows.
    #[inline(always)]
    pub(crate) fn rows(self, rows: &mut Vec<u16>) {
        let under = |limits: &[f32], time: f32| 0..limits.iter().filter(|&&limit| time < limit).count();
        let leads = LEADS.iter().filter(|&&lead| self.lead.abs() >= lead).count();
        rows.extend((0..leads).map(|step| LEAD.row([usize::from(self.lead > 0), step])));
        if let Some(pace) = self.pace {
            rows.push(KNOWN.row([0]));
            rows.extend(under(&FAST_PACES, pace).map(|step| FASTER.row([step])));
            rows.extend((0..SLOW_PACES.len() - under(&SLOW_PACES, pace).end).map(|step| SLOWER.row([step])));
        }
        if let Some(([clock, _], [own, other])) = self.clocks.zip(self.reserves()) {
            rows.push(KNOWN.row([1]));
            rows.extend(under(&RESERVES, own).map(|step| RESERVE_UNDER.row([step])));
            rows.extend(under(&OPPONENTS_RESERVES, other).map(|step| OPPONENTS_RESERVE_UNDER.row([step])));
            rows.extend(under(&LAST_SECONDS, clock).map(|step| CLOCK_UNDER.row([step])));
            let odds = [own > 2.0 * other, other > 2.0 * own].into_iter().position(|holds| holds);
            rows.extend(odds.map(|which| TIME_ODDS.row([which])));
        }
    }
}
