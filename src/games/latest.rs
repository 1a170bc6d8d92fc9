//! The latest games of a collection, in whichever order it lists them.

use std::ops::ControlFlow;

use super::{GameRecord, occasion::StartTime};

/// Something of each game, for no more than twice as many games as are wanted.
pub(crate) struct Latest<T> {
    wanted: usize,
    /// Each with its start and its number. A game without a date has that of the game before it.
    games: Vec<(StartTime, u64, T)>,
    last: Option<StartTime>,
    /// How much more often time runs forwards from one game to the next than back. Sites export the newest game first.
    trend: i64,
}

impl<T> Latest<T> {
    pub(crate) fn new(wanted: usize) -> Self {
        Self { wanted, games: Vec::new(), last: None, trend: 0 }
    }

    /// It never has enough.
    pub(crate) fn add(&mut self, record: GameRecord, keep: impl FnOnce(GameRecord) -> T) -> ControlFlow<()> {
        let start = record.occasion.start.or(self.last);
        self.trend += self.last.zip(start).map_or(0, |(last, start)| start.cmp(&last) as i64);
        self.last = start;
        self.games.push((start.unwrap_or_default(), record.number, keep(record)));
        // Games that tie wait until the order of the file is known, but not without end.
        if self.games.len() >= self.wanted.saturating_mul(2).max(1000) {
            self.drop_older();
        }
        ControlFlow::Continue(())
    }

    fn drop_older(&mut self) {
        let direction = if self.trend < 0 { -1 } else { 1 };
        self.games.sort_by_key(|&(start, number, _)| (start, direction * number as i64));
        self.games.drain(..self.games.len().saturating_sub(self.wanted));
    }

    /// Oldest first.
    pub(crate) fn into_games(mut self) -> Vec<T> {
        self.drop_older();
        self.games.into_iter().map(|(.., kept)| kept).collect()
    }
}
