//! A game that was read.

use shakmaty::{ByColor, Color};

use super::{GameConditions, occasion::Occasion};
use crate::{
    chess::Game,
    pgn::{Node, Tags, Variation},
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
    pub(crate) conditions: GameConditions,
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

    /// Whether a flag fell, if the record says how the game ended.
    pub(super) fn ended_on_time(&self) -> Option<bool> {
        let Self { game, tags, tree, .. } = self;
        // Chess.com's sentence starts with the winner's name, which may hold any word.
        let says_time = |text: &str| {
            let text = text.to_lowercase();
            let text = text.trim_end_matches(['.', '!']);
            ["time forfeit", "timeout", "time"].contains(&text) || text.ends_with(" on time")
        };
        let remark = tree.nodes.last().into_iter().flat_map(Node::comments).any(says_time).then_some(true);
        remark.or(tags.known("Termination").map(says_time)).or(game.ending().map(|_| false))
    }
}
