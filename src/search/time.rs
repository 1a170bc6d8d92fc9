//! Deciding when to stop.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

// The standard library has no clock in a browser.
use web_time::Instant;

use super::{Clock, Limits, params::*};

/// The greatest `gap` and `material` of a [`Confidence`] that count.
const WIDE_GAP: i32 = 100;
const FULL_BOARD: i32 = 24;

/// Steers one search from another thread.
#[derive(Debug)]
pub struct Control {
    stopped: Arc<AtomicBool>,
    created: Instant,
    /// When the mover's clock started. Unset while pondering.
    clock_started: OnceLock<Instant>,
}

impl Control {
    /// For a search whose time counts from now.
    pub fn new() -> Self {
        let control = Self::pondering();
        control.ponder_hit();
        control
    }

    /// For a search on the opponent's time: no time limit applies before [`Self::ponder_hit`].
    pub fn pondering() -> Self {
        Self { stopped: Arc::default(), created: Instant::now(), clock_started: OnceLock::new() }
    }

    /// For a further search, whose time counts from now, and which is stopped with this one.
    pub(crate) fn renewed(&self) -> Self {
        Self { stopped: Arc::clone(&self.stopped), ..Self::new() }
    }

    /// Starts the clock of a pondering search.
    pub fn ponder_hit(&self) {
        self.clock_started.get_or_init(Instant::now);
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether [`Self::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub(crate) fn is_pondering(&self) -> bool {
        self.clock_started.get().is_none()
    }

    /// `None` while pondering.
    pub(crate) fn on_the_clock(&self) -> Option<Duration> {
        self.clock_started.get().map(Instant::elapsed)
    }

    pub(crate) fn since_created(&self) -> Duration {
        self.created.elapsed()
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}

/// How settled the search is after an iteration.
#[derive(Clone, Copy)]
pub(crate) struct Confidence {
    /// For how many iterations the best move has stayed the same.
    pub(crate) stable_iterations: u32,
    /// How often it has changed. Each iteration counts half as much as the next.
    pub(crate) changes: f64,
    /// The share of all nodes that went to the best move.
    pub(crate) best_move_share: f64,
    /// How far the score has fallen below its recent average, in centipawns.
    pub(crate) score_drop: i32,
    /// How far the score is from the evaluation, in centipawns.
    pub(crate) gap: i32,
    /// Both sides' pieces, in minor pieces.
    pub(crate) material: i32,
    /// There is one move only, or a mate is certain.
    pub(crate) is_decided: bool,
}

/// The time that one move may take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TimeManager {
    /// No iteration starts after about this long.
    soft: Option<Duration>,
    /// The search is cut off after this long.
    hard: Option<Duration>,
}

impl TimeManager {
    pub(crate) fn new(limits: &Limits, overhead: Duration) -> Self {
        let fixed = limits.movetime.map(|time| time.saturating_sub(overhead));
        let (soft, hard) = limits.clock.map(|clock| share_of(clock, overhead)).unzip();
        Self { soft, hard: fixed.into_iter().chain(hard).min() }
    }

    pub(super) fn usual(self) -> Option<Duration> {
        self.soft.into_iter().chain(self.hard).min()
    }

    pub(crate) fn is_spent(self, control: &Control) -> bool {
        self.hard.zip(control.clock_started.get()).is_some_and(|(hard, started)| started.elapsed() >= hard)
    }

    /// Time spent pondering counts here, so that a hit saves time on the clock.
    pub(crate) fn has_thought_enough(self, control: &Control, confidence: Confidence) -> bool {
        let enough =
            |soft: Duration| control.since_created().as_secs_f64() >= soft.as_secs_f64() * confidence.time_factor();
        self.soft.is_some_and(enough) || self.is_spent(control)
    }
}

/// The soft and hard limits. The increment arrives only after the move, so it never lifts the ceiling.
fn share_of(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let usable = clock.remaining.saturating_sub(overhead);
    let usual = time_moves_left().unsigned_abs();
    let moves_left =
        clock.moves_to_go.filter(|&moves| moves > 0).map_or(usual, |moves| moves.saturating_add(1).min(usual * 3 / 2));
    let ceiling = usable / 2;
    let soft =
        (usable / moves_left).saturating_add(clock.increment.saturating_sub(overhead) / 4 * 3).min(ceiling) / 4 * 3;
    (soft, soft.saturating_mul(5).min(ceiling))
}

impl Confidence {
    fn time_factor(self) -> f64 {
        if self.is_decided {
            return 0.05;
        }
        let stability = f64::from(time_unstable() - time_per_stable_iteration() * self.stable_iterations.min(8) as i32);
        let effort = f64::from(time_all_effort()) + f64::from(time_spread_effort()) * (1.0 - self.best_move_share);
        let worry = (100 + self.score_drop * time_per_centipawn_lost()).clamp(time_least_worry(), time_most_worry());
        let unrest = f64::from(time_no_change()) + f64::from(time_per_change()) * self.changes.min(4.0);
        let sharpness = between([time_no_gap(), time_wide_gap()], self.gap, WIDE_GAP);
        // A share of what is left would spend most on the opening, where it buys least.
        let phase = between([time_bare_board(), time_full_board()], self.material, FULL_BOARD);
        [stability, unrest, effort, worry.into(), sharpness, phase].map(|percent| percent / 100.0).iter().product()
    }
}

/// From `first` to `last` in a line, as `amount` goes from 0 to `most`.
fn between([first, last]: [i32; 2], amount: i32, most: i32) -> f64 {
    f64::from(first) + f64::from((last - first) * amount.min(most)) / f64::from(most)
}

#[cfg(test)]
mod tests {
    use super::*;

    const USUAL: Confidence = Confidence {
        stable_iterations: 0,
        changes: 0.5,
        best_move_share: 0.6,
        score_drop: 0,
        gap: 25,
        material: 14,
        is_decided: false,
    };

    fn hard_limit(remaining: u64, increment: u64, moves_to_go: Option<u32>, overhead: u64) -> Duration {
        let [remaining, increment, overhead] = [remaining, increment, overhead].map(Duration::from_millis);
        share_of(Clock { remaining, increment, moves_to_go }, overhead).1
    }

    #[test]
    fn a_move_never_takes_the_whole_clock() {
        assert!(hard_limit(100, 10_000, None, 10) < Duration::from_millis(90));
        assert!(hard_limit(300, 0, Some(1), 100) < Duration::from_millis(200));
        assert_eq!(hard_limit(1, 1000, None, 10), Duration::ZERO);
    }

    #[test]
    fn a_move_gets_its_share_of_the_clock_and_most_of_the_increment() {
        let limits = |moves_to_go| {
            let [remaining, increment] = [60_010, 1010].map(Duration::from_millis);
            let (soft, hard) = share_of(Clock { remaining, increment, moves_to_go }, Duration::from_millis(10));
            [soft.as_millis(), hard.as_millis()]
        };
        assert_eq!([None, Some(4), Some(99)].map(limits), [[2812, 14_062], [9562, 30_000], [2062, 10_312]]);
    }

    #[test]
    fn pondering_counts_as_thought_but_not_against_the_clock() {
        let [short, long] = [1, 3600].map(|seconds| Some(Duration::from_secs(seconds)));
        let created = Instant::now().checked_sub(Duration::from_secs(5)).unwrap();
        let control = Control { created, ..Control::pondering() };
        assert!(TimeManager { soft: short, hard: long }.has_thought_enough(&control, USUAL));
        assert!(!TimeManager { soft: long, hard: short }.has_thought_enough(&control, USUAL));
        control.clock_started.set(created).unwrap();
        assert!(TimeManager { soft: long, hard: short }.is_spent(&control));
        assert!(!TimeManager { soft: short, hard: long }.is_spent(&control));
    }

    #[test]
    fn zero_moves_to_go_is_sudden_death() {
        assert_eq!(hard_limit(60_000, 0, Some(0), 10), hard_limit(60_000, 0, None, 10));
    }

    #[test]
    fn a_settled_search_takes_less_time() {
        for settled in [Confidence { stable_iterations: 6, ..USUAL }, Confidence { gap: 0, ..USUAL }] {
            assert!(settled.time_factor() < USUAL.time_factor());
        }
        for unsettled in [Confidence { score_drop: 30, ..USUAL }, Confidence { changes: 2.0, ..USUAL }] {
            assert!(unsettled.time_factor() > USUAL.time_factor());
        }
    }

    #[test]
    fn an_ending_gets_a_greater_share_and_promotions_cannot_shrink_it_to_nothing() {
        let [ending, opening, promoted] = [4, 24, 88].map(|material| Confidence { material, ..USUAL }.time_factor());
        assert!(ending > opening && promoted >= opening, "{ending}, {opening}, {promoted}");
    }
}
