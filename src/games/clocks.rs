//! What a game's record tells of its clocks.

use std::time::Duration;

use super::{GameRecord, Speed, time_control::periods};
use crate::pgn::Node;

/// The mover's time after each move, where it is written or follows from the time that the moves took. A daily game
/// has none: the sites write something else there, and nobody is short of a day.
pub(super) fn times_left(record: &GameRecord) -> Vec<Option<Duration>> {
    if record.occasion.speed == Some(Speed::Daily) {
        return Vec::new();
    }
    let periods = periods(record.tags.known("TimeControl").unwrap_or_default());
    let period = |index: usize| periods.get(index).or(periods.last());
    // For each side: its time, its period, and the moves that it has made in that.
    let mut sides = [(period(0).map(|first| first.time), 0, 0); 2];
    let time_left = |(ply, node): (usize, &Node)| {
        let (left, index, moves) = &mut sides[ply % 2];
        let mut added = period(*index).map_or(0.0, |period| period.increment);
        *moves += 1;
        if period(*index).is_some_and(|period| period.moves == Some(*moves)) {
            (*index, *moves) = (*index + 1, 0);
            added += period(*index).map_or(0.0, |next| next.time);
        }
        *left = node.seconds_left().or_else(|| Some(((*left)? - node.seconds_taken()?).max(0.0) + added));
        Duration::try_from_secs_f64((*left)?).ok()
    };
    record.tree.nodes.iter().enumerate().map(time_left).collect()
}

/// Whether a flag fell, if the record says how the game ended.
pub(super) fn ended_on_time(GameRecord { game, tags, tree, .. }: &GameRecord) -> Option<bool> {
    // Chess.com's sentence starts with the winner's name, which may hold any word.
    let says_time = |text: &str| {
        let text = text.to_lowercase();
        let text = text.trim_end_matches(['.', '!']);
        ["time forfeit", "timeout", "time"].contains(&text) || text.ends_with(" on time")
    };
    let remark = tree.nodes.last().into_iter().flat_map(Node::comments).any(says_time).then_some(true);
    remark.or(tags.known("Termination").map(says_time)).or(game.ending().map(|_| false))
}
