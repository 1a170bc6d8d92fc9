//! Telling a second record of one game from another game with the same moves.

use std::collections::HashSet;

use super::{
    GameRecord,
    occasion::{self, StartTime},
};
use crate::chess::{Game, Key};
use crate::pgn::Tags;

/// Two for each game, which take 300 MB.
const MAX_KEYS: usize = 28_000_000;
/// Short games are often played again, so they are one only between the same players on the same occasion. Longer
/// ones are one if their dates agree, as names are spelt in many ways, and the longest whatever their tags say.
const SHORT_PLIES: usize = 30;
const LONG_PLIES: usize = 60;

/// A set that grows needs its old room beside its new, so the keys are spread over this many.
const SETS: usize = 32;

#[derive(Default)]
pub(super) struct Seen {
    sets: [HashSet<u64>; SETS],
    keys: usize,
}

impl Seen {
    /// Whether no earlier game was this one, or this one with a half-move more or less.
    pub(super) fn insert(&mut self, record: &GameRecord) -> bool {
        let (tags, start, plies) = (&record.tags, record.occasion.start, record.game.moves().len());
        let whole = key(tags, start, plies, record.fingerprint);
        // A few opening moves with no date may be any two lines.
        let is_telling = plies > SHORT_PLIES || plies > 1 && start.is_some();
        let shortened = is_telling.then(|| key(tags, start, plies - 1, fingerprint(&record.game, plies - 1)));
        // The complement of a key stands for a game that went on for one half-move from there.
        if [whole, !whole].iter().chain(&shortened).any(|&key| self.sets[key as usize % SETS].contains(&key)) {
            return false;
        }
        if self.keys < MAX_KEYS {
            for key in [whole].into_iter().chain(shortened.map(|key| !key)) {
                self.keys += usize::from(self.sets[key as usize % SETS].insert(key));
            }
        }
        true
    }
}

fn key(tags: &Tags, start: Option<StartTime>, plies: usize, moves: u64) -> u64 {
    let (day, second) = start.unwrap_or_default();
    let dated = Key::hash(moves, day.map(u64::from).into_iter().chain(second.map(u64::from)));
    let round = tags.known("Round").and_then(|round| round.split('.').next()).filter(|&round| round != "-");
    let words = tags.players.iter().map(String::as_str).filter(|&name| name != "?").chain(round);
    match plies {
        LONG_PLIES.. => moves,
        SHORT_PLIES.. => dated,
        _ => Key::hash(dated, words.flat_map(str::bytes).map(|byte| byte.to_ascii_lowercase().into())),
    }
}

/// A name for one game, which is the same in every file that records it.
pub(crate) fn game_id(game: &Game, tags: &Tags) -> String {
    let plies = game.moves().len();
    format!("{:016x}", key(tags, occasion::start(tags), plies, fingerprint(game, plies)))
}

/// A hash of the start position and the first `plies` moves.
pub(super) fn fingerprint(game: &Game, plies: usize) -> u64 {
    Key::hash(game.start().key().0, game.moves()[..plies].iter().map(|mv| mv.bits().into()))
}
