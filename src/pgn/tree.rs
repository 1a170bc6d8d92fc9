//! A game with all that was written about it: comments, signs and variations.

use super::MoveTimes;
use crate::chess::Move;

/// The main line of a game, or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Variation {
    /// The comments before its first move.
    pub(crate) preface: Vec<String>,
    pub(crate) nodes: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    /// `None` for a null move, which only a variation may have.
    pub(crate) mv: Option<Move>,
    /// Numeric annotation glyphs, which signs such as `!?` and `+-` are read as.
    pub(crate) nags: Vec<u8>,
    /// What follows the move, in order.
    pub(crate) notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    Comment(String),
    /// What could have been played instead.
    Variation(Variation),
}

impl Variation {
    /// These moves with nothing said about them.
    pub(crate) fn of(moves: &[Move]) -> Self {
        Self { preface: Vec::new(), nodes: moves.iter().map(|&mv| Node::new(Some(mv))).collect() }
    }

    /// Adds a line from the same start, as a variation from where it leaves those that are there. It returns the node of the last move.
    pub(crate) fn insert(&mut self, moves: &[Move]) -> Option<&mut Node> {
        let shared = self.nodes.iter().zip(moves).take_while(|(node, mv)| node.mv == Some(**mv)).count();
        if shared == self.nodes.len() || shared == moves.len() {
            self.nodes.extend(Self::of(&moves[shared..]).nodes);
            return self.nodes.get_mut(moves.len().checked_sub(1)?);
        }
        let notes = &mut self.nodes[shared].notes;
        let begins = |note: &Note| matches!(note, Note::Variation(line) if line.nodes.first().is_some_and(|node| node.mv == Some(moves[shared])));
        let place = notes.iter().position(begins).unwrap_or_else(|| {
            notes.push(Note::Variation(Self::default()));
            notes.len() - 1
        });
        let Note::Variation(line) = &mut notes[place] else { return None };
        line.insert(&moves[shared..])
    }

    /// The moves, if that is all there is to it.
    pub(crate) fn bare_moves(&self) -> Option<Vec<Move>> {
        let bare = |node: &Node| node.mv.filter(|_| node.nags.is_empty() && node.notes.is_empty());
        self.preface.is_empty().then(|| self.nodes.iter().map(bare).collect())?
    }

    /// Adds a comment at the end, unless it is blank.
    pub(super) fn comment(&mut self, text: &str) {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        match self.nodes.last_mut() {
            _ if text.is_empty() => {}
            Some(node) => node.notes.push(Note::Comment(text)),
            None => self.preface.push(text),
        }
    }
}

impl Node {
    pub(super) fn new(mv: Option<Move>) -> Self {
        Self { mv, nags: Vec::new(), notes: Vec::new() }
    }

    pub(crate) fn comments(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter_map(|note| if let Note::Comment(text) = note { Some(text.as_str()) } else { None })
    }

    /// The comments as a reader would have them, without commands such as `[%clk 0:04:31]`.
    pub(crate) fn prose(&self) -> String {
        let comments = self.comments().collect::<Vec<_>>().join(" ");
        let mut parts = comments.split("[%");
        let first = parts.next();
        let rest = parts.map(|part| part.split_once(']').map_or(part, |(_, after)| after));
        first.into_iter().chain(rest).flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn times(&self) -> MoveTimes {
        self.comments().fold(MoveTimes::default(), MoveTimes::with)
    }

    pub(crate) fn variations(&self) -> impl Iterator<Item = &Variation> {
        self.notes.iter().filter_map(|note| if let Note::Variation(line) = note { Some(line) } else { None })
    }
}
