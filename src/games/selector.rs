//! Passing a collection's games through a filter, one by one.

use std::{fmt::Display, mem, ops::ControlFlow};

use shakmaty::{ByColor, Color};

use super::{
    Filter, GameConditions, GameCount, GameRecord,
    duplicates::{Seen, fingerprint},
    names::{self, Match},
    occasion::Occasion,
};
use crate::pgn::{Found, Record, Warning};

/// No more games than this wait for an exact name to turn up.
const MAX_WAITING: usize = 100_000;

pub(crate) struct Selector<'a> {
    filter: &'a Filter,
    warn: &'a dyn Fn(&dyn Display),
    on_game: &'a mut dyn FnMut(GameRecord) -> ControlFlow<()>,
    count: GameCount,
    seen: Seen,
    read: u64,
    /// For each of the filter's names, the best match so far.
    best_matches: Vec<Match>,
    /// An exact name outranks the others wherever it stands, so games wait from the first loose match on.
    waiting: Vec<(GameRecord, Vec<Warning>)>,
}

impl<'a> Selector<'a> {
    pub(crate) fn new(
        filter: &'a Filter,
        warn: &'a dyn Fn(&dyn Display),
        on_game: &'a mut dyn FnMut(GameRecord) -> ControlFlow<()>,
    ) -> Self {
        let best_matches = vec![Match::None; filter.players.len()];
        let (count, seen) = Default::default();
        Self { filter, warn, on_game, count, seen, read: 0, best_matches, waiting: Vec::new() }
    }

    /// It breaks once no more games are wanted.
    pub(crate) fn offer(&mut self, found: Found) -> ControlFlow<()> {
        self.read += u64::from(matches!(found, Found::Game(_) | Found::Skipped(_)));
        match found {
            Found::OtherFile => self.count.other_files += 1,
            Found::Warning(warning) => (self.warn)(&warning),
            _ if self.filter.number.is_some_and(|wanted| self.read < wanted) => self.count.skip("other games", 1),
            Found::Skipped(skipped) => {
                (self.warn)(&skipped);
                self.count.skip(skipped.reason(), 1);
            }
            Found::Game(record) => self.take(*record)?,
        }
        if self.filter.number == Some(self.read) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn finish(mut self) -> GameCount {
        let _ = self.release();
        self.count
    }

    fn take(&mut self, Record { tags, game, tree, times, warnings }: Record) -> ControlFlow<()> {
        let (occasion, fingerprint) = (Occasion::of(&tags, self.filter.pool), fingerprint(&game, game.moves().len()));
        let sides = ByColor::new_with(|_| true);
        let conditions = GameConditions::of(&tags, &occasion, game.start().turn(), &times);
        let record = GameRecord { game, tags, tree, occasion, conditions, sides, number: self.read, fingerprint };
        let mut is_wanted = self.filter.players.is_empty();
        for (wanted, best) in self.filter.players.iter().zip(&mut self.best_matches) {
            for name in &record.tags.players {
                let found = names::compare(wanted, name, occasion.is_online());
                is_wanted |= found != Match::None;
                *best = found.max(*best);
            }
        }
        if is_wanted {
            self.waiting.push((record, warnings));
        } else {
            self.count.skip("other players", 1);
        }
        let must_wait = self.best_matches.contains(&Match::Loose) && self.waiting.len() < MAX_WAITING;
        if must_wait { ControlFlow::Continue(()) } else { self.release() }
    }

    fn release(&mut self) -> ControlFlow<()> {
        for (mut record, warnings) in mem::take(&mut self.waiting) {
            match self.admit(&mut record) {
                Ok(()) => {
                    for warning in warnings {
                        (self.warn)(&warning);
                    }
                    self.count.used += 1;
                    (self.on_game)(record)?;
                }
                Err(reason) => self.count.skip(reason, 1),
            }
        }
        ControlFlow::Continue(())
    }

    /// Settles whose moves to use, or fails with the reason to leave the game out.
    fn admit(&mut self, record: &mut GameRecord) -> Result<(), &'static str> {
        let is_named = !self.filter.players.is_empty();
        if is_named {
            record.sides = ByColor::new_with(|side| self.is_player(record, side));
        } else if self.filter.drops_bots {
            record.sides = ByColor::new_with(|side| !names::is_bot(&record.tags, side));
        }
        let sides = Color::ALL.into_iter().filter(|&side| *record.sides.get(side));
        sides.clone().next().ok_or(if is_named { "other players" } else { "between BOTs" })?;
        self.filter.check(record)?;
        if self.filter.drops_duplicates && !self.seen.insert(record) {
            return Err("duplicate");
        }
        if is_named {
            sides.for_each(|side| self.count.matched.count(record.tags.players.get(side)));
        } else {
            self.count.against_bots += u64::from(sides.count() == 1);
        }
        Ok(())
    }

    fn is_player(&mut self, record: &GameRecord, side: Color) -> bool {
        let name = record.tags.players.get(side);
        // Once the name is known to be whole, it is so in every game.
        let compare = |(wanted, &best): (&String, &Match)| (names::compare(wanted, name, best == Match::Exact), best);
        let matches = self.filter.players.iter().zip(&self.best_matches).map(compare);
        let mut matches = matches.filter(|&(found, _)| found != Match::None).peekable();
        let is_alike = matches.peek().is_some();
        let is_player = matches.any(|(found, best)| found >= best);
        if is_alike && !is_player {
            self.count.outranked.count(name);
        }
        is_player
    }
}
