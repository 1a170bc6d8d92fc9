//! Passing a collection's games through a filter, one by one.

use std::{fmt::Display, mem, ops::ControlFlow};

use shakmaty::{ByColor, Color};

use super::{
    Census, Filter,
    duplicates::{Seen, fingerprint},
    names::{self, Match},
    occasion::Occasion,
};
use crate::{
    chess::Game,
    pgn::{Found, Record, Tags, Variation, Warning},
    rating::Rating,
};

/// No more games than this wait for an exact name to turn up.
const MAX_WAITING: usize = 100_000;

/// A game that passed the filter.
pub(crate) struct SelectedGame {
    pub(crate) game: Game,
    pub(crate) tags: Tags,
    /// Empty unless notes are kept.
    pub(crate) tree: Variation,
    pub(crate) occasion: Occasion,
    /// Whose moves to use.
    pub(crate) sides: ByColor<bool>,
    /// Its place in the input, from 1, counting the games that were skipped too.
    pub(crate) number: u64,
    /// A hash of the start position and the moves.
    pub(crate) fingerprint: u64,
}

impl SelectedGame {
    /// As the tags give it.
    pub(crate) fn rating(&self, side: Color) -> Option<Rating> {
        self.tags.elos.get(side).map(|points| Rating::new(points, self.occasion.pool_of(points)))
    }
}

pub(crate) struct Selector<'a> {
    filter: &'a Filter,
    warn: &'a mut dyn FnMut(&dyn Display),
    on_game: &'a mut dyn FnMut(SelectedGame) -> ControlFlow<()>,
    census: Census,
    seen: Seen,
    read: u64,
    /// For each of the filter's names, the best match so far.
    best_matches: Vec<Match>,
    /// An exact name outranks the others wherever it stands, so games wait from the first loose match on.
    waiting: Vec<(SelectedGame, Vec<Warning>)>,
}

impl<'a> Selector<'a> {
    pub(crate) fn new(
        filter: &'a Filter,
        warn: &'a mut dyn FnMut(&dyn Display),
        on_game: &'a mut dyn FnMut(SelectedGame) -> ControlFlow<()>,
    ) -> Self {
        let best_matches = vec![Match::None; filter.players.len()];
        let (census, seen) = Default::default();
        Self { filter, warn, on_game, census, seen, read: 0, best_matches, waiting: Vec::new() }
    }

    /// It breaks once no more games are wanted.
    pub(crate) fn offer(&mut self, found: Found) -> ControlFlow<()> {
        self.read += u64::from(matches!(found, Found::Game(_) | Found::Skipped(_)));
        match found {
            Found::OtherFile => self.census.other_files += 1,
            Found::Output(name) => (self.warn)(&format_args!("{name:?} is this command's output, so it is not read")),
            _ if self.filter.number.is_some_and(|wanted| self.read < wanted) => self.census.skip("other games", 1),
            Found::Skipped(skipped) => {
                (self.warn)(&skipped);
                self.census.skip(skipped.reason(), 1);
            }
            Found::Game(record) => self.take(*record)?,
        }
        if self.filter.number == Some(self.read) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn finish(mut self) -> Census {
        let _ = self.release();
        self.census
    }

    fn take(&mut self, Record { tags, game, tree, warnings }: Record) -> ControlFlow<()> {
        let (occasion, fingerprint) = (Occasion::of(&tags, self.filter.pool), fingerprint(&game, game.moves().len()));
        let sides = ByColor::new_with(|_| true);
        let selected = SelectedGame { game, tags, tree, occasion, sides, number: self.read, fingerprint };
        let mut is_wanted = self.filter.players.is_empty();
        for (wanted, best) in self.filter.players.iter().zip(&mut self.best_matches) {
            for name in &selected.tags.players {
                let found = names::compare(wanted, name, occasion.is_online());
                is_wanted |= found != Match::None;
                *best = found.max(*best);
            }
        }
        if is_wanted {
            self.waiting.push((selected, warnings));
        } else {
            self.census.skip("other players", 1);
        }
        let must_wait = self.best_matches.contains(&Match::Loose) && self.waiting.len() < MAX_WAITING;
        if must_wait { ControlFlow::Continue(()) } else { self.release() }
    }

    fn release(&mut self) -> ControlFlow<()> {
        for (mut selected, warnings) in mem::take(&mut self.waiting) {
            match self.admit(&mut selected) {
                Ok(()) => {
                    for warning in warnings {
                        (self.warn)(&warning);
                    }
                    self.census.used += 1;
                    (self.on_game)(selected)?;
                }
                Err(reason) => self.census.skip(reason, 1),
            }
        }
        ControlFlow::Continue(())
    }

    /// Settles whose moves to use, or fails with the reason to leave the game out.
    fn admit(&mut self, selected: &mut SelectedGame) -> Result<(), &'static str> {
        let is_named = !self.filter.players.is_empty();
        if is_named {
            selected.sides = ByColor::new_with(|side| self.is_player(selected, side));
        } else if self.filter.drops_bots {
            selected.sides = ByColor::new_with(|side| !names::is_bot(&selected.tags, side));
        }
        let sides = Color::ALL.into_iter().filter(|&side| *selected.sides.get(side));
        sides.clone().next().ok_or(if is_named { "other players" } else { "between BOTs" })?;
        self.filter.check(selected)?;
        if self.filter.drops_duplicates && !self.seen.insert(selected) {
            return Err("duplicate");
        }
        if is_named {
            sides.for_each(|side| self.census.matched.count(selected.tags.players.get(side)));
        } else {
            self.census.against_bots += u64::from(sides.count() == 1);
        }
        Ok(())
    }

    fn is_player(&mut self, selected: &SelectedGame, side: Color) -> bool {
        let name = selected.tags.players.get(side);
        // Once the name is known to be whole, it is so in every game.
        let compare = |(wanted, &best): (&String, &Match)| (names::compare(wanted, name, best == Match::Exact), best);
        let matches = self.filter.players.iter().zip(&self.best_matches).map(compare);
        let mut matches = matches.filter(|&(found, _)| found != Match::None).peekable();
        let is_alike = matches.peek().is_some();
        let is_player = matches.any(|(found, best)| found >= best);
        if is_alike && !is_player {
            self.census.outranked.count(name);
        }
        is_player
    }
}
