//! Reading on all cores, with just the result of reading on one.
//!
//! The text ahead is cut where games seem to start, and the pieces are read side by side. A piece counts only if
//! its last game really ends at the next cut, which it does not if the cut lay in a comment, say.

use memchr::memmem;
use rayon::prelude::*;

use super::{
    record::{Found, Reading},
    split::Splitter,
    text::{LOOKAHEAD, Text},
};

const PIECE_BYTES: usize = 128 << 10;
const PIECES: usize = 48;
const FIRST_TAG: &[u8] = b"\n\n[";

pub(super) struct Pieces<'a> {
    name: &'a str,
    reading: Reading,
    /// The text before this line is left to be read game by game.
    next_line: u64,
}

/// A place in the text ahead.
#[derive(Clone, Copy)]
struct Cut {
    offset: usize,
    line: u64,
}

impl<'a> Pieces<'a> {
    pub(super) fn new(name: &'a str, reading: Reading) -> Self {
        Self { name, reading, next_line: 0 }
    }

    /// The games that come next, which may be none. The `splitter` is moved past them.
    pub(super) fn read_ahead(&mut self, splitter: &mut Splitter) -> Vec<Found> {
        if splitter.text.line() < self.next_line || !splitter.skip_to_next_game() {
            return Vec::new();
        }
        let text = &mut splitter.text;
        let sure = text.look_further(PIECES * PIECE_BYTES + LOOKAHEAD);
        let (ahead, start) = (text.ahead(), Cut { offset: 0, line: text.line() });
        let next_cut = |cut: &Cut| {
            let from = cut.offset + PIECE_BYTES;
            let offset = from + memmem::find(ahead.as_bytes().get(from..sure)?, FIRST_TAG)? + 2;
            Some(Cut { offset, line: cut.line + lines_in(&ahead[cut.offset..offset]) })
        };
        let cuts: Vec<_> = std::iter::successors(Some(start), next_cut).collect();
        let pieces: Vec<_> =
            cuts.par_windows(2).with_max_len(1).map(|cuts| self.read(ahead, cuts[0], cuts[1])).collect();
        let pieces: Vec<_> = pieces.into_iter().map_while(|piece| piece).collect();
        self.next_line = match cuts.get(pieces.len() + 1) {
            Some(end_of_failed) => end_of_failed.line,
            None if pieces.is_empty() => start.line + lines_in(&ahead[..sure]),
            None => 0,
        };
        text.advance(cuts[pieces.len()].offset);
        pieces.into_iter().flatten().collect()
    }

    fn read(&self, text: &str, start: Cut, end: Cut) -> Option<Vec<Found>> {
        let mut splitter = Splitter::new(Text::of_clean(&text[start.offset..], start.line), self.reading.keeps_notes);
        let mut found = Vec::new();
        loop {
            found.push(Found::of(self.name, splitter.next_game().ok()??, self.reading));
            let is_between_games = splitter.skip_to_next_game();
            let offset = text.len() - splitter.text.ahead().len();
            if offset >= end.offset {
                return (offset == end.offset && is_between_games).then_some(found);
            }
        }
    }
}

fn lines_in(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}
