//! A game that was read.

use shakmaty::{ByColor, Color};

use super::occasion::Occasion;
use crate::{
    chess::Game,
    pgn::{Tags, Variation},
    rating::Rating,
};

/// A game that was read, with its tags and notes.
#[derive(Clone, Debug)]
pub struct GameRecord {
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

impl GameRecord {
    /// Its start position and its moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Every tag's name and value, in the file's order.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags.written
    }

    /// That player's rating as the tags give it, in the pool of the game's site and speed.
    pub fn rating(&self, side: Color) -> Option<Rating> {
        self.tags.elos.get(side).map(|points| Rating::new(points, self.occasion.pool_of(points)))
    }
}
