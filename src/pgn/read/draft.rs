//! A game while its text is being read, and before its moves are played.

use super::{notes::Token, numbering::Numbering};
use crate::pgn::{MoveTimes, Outcome, Tags, error::SkipReason, tags::Name};

/// How many bytes of a game's tags and notes are kept.
const MAX_KEPT_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct RawGame {
    pub(super) first_line: u64,
    pub(super) tags: Tags,
    /// The main line without numbers or annotations, each word followed by a space.
    pub(super) movetext: String,
    /// The line that each of those words stood on.
    pub(super) word_lines: Vec<u64>,
    /// Those of the same words, as far as any has one.
    pub(super) times: Vec<MoveTimes>,
    /// All of the movetext, if notes are kept.
    pub(super) tokens: Vec<Token>,
    /// The first thing found wrong, and its line.
    pub(super) fault: Option<(u64, SkipReason)>,
    /// The result after the moves.
    pub(super) outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Section {
    #[default]
    Between,
    Tags,
    Moves,
}

#[derive(Default)]
pub(super) struct Draft {
    pub(super) game: RawGame,
    pub(super) section: Section,
    tags: Vec<(Name, String)>,
    /// Where the tags since the last blank line start, in `tags` and in the file.
    tag_group: (usize, u64),
    /// The line of each tag in `game.tags.written`.
    written_lines: Vec<u64>,
    kept_bytes: usize,
    pub(super) nesting: usize,
    /// The line and opening text of the outermost open variation.
    pub(super) variation: (u64, String),
    pub(super) numbering: Numbering,
    /// A comment that may have swallowed moves. It is a fault unless a move number shows that it did not.
    pub(super) suspect_comment: Option<(u64, SkipReason)>,
    /// A closing bracket with no opening one. It is a fault if the move numbers show moves that do not belong.
    pub(super) stray_closer: Option<(u64, SkipReason)>,
    /// Whether semicolons stand between the moves, as in `1. e4 e5; 2. Nf3`.
    pub(super) has_semicolons: bool,
}

impl Draft {
    fn fen(&self) -> Option<&str> {
        self.tags.iter().find(|&&(name, _)| name == Name::Fen).map(|(_, fen)| fen.as_str())
    }

    pub(super) fn has_tags_but_fen(&self) -> bool {
        self.tags.iter().any(|&(name, _)| name != Name::Fen)
    }

    pub(super) fn plies(&self) -> usize {
        self.game.word_lines.len()
    }

    pub(super) fn is_due(&self, number: u32) -> bool {
        self.numbering.is_due(number, self.plies(), self.fen().is_some())
    }

    #[inline]
    pub(super) fn number(&mut self, number: u32, line: u64) {
        if !self.numbering.has_begun() {
            let fen = self.fen().map(str::to_owned);
            self.numbering.begin(number, self.plies(), fen.as_deref());
        }
        self.numbering.note(number, self.plies(), line);
        if self.suspect_comment.is_some() && self.numbering.is_in_step() {
            self.suspect_comment = None;
        }
    }

    #[inline]
    pub(super) fn push_move(&mut self, word: &str, line: u64) {
        self.game.movetext.push_str(word);
        self.game.movetext.push(' ');
        self.game.word_lines.push(line);
    }

    /// Takes from a `comment` any times of the main line's last move.
    pub(super) fn note_times(&mut self, comment: &str) {
        let Some(ply) = self.plies().checked_sub(1).filter(|_| self.nesting == 0) else { return };
        let times = self.game.times.get(ply).copied().unwrap_or_default().with(comment);
        if times != MoveTimes::default() {
            self.game.times.resize(ply + 1, MoveTimes::default());
            self.game.times[ply] = times;
        }
    }

    /// Keeps a token that took up this many `bytes`.
    pub(super) fn keep(&mut self, token: Token, bytes: usize, line: u64) {
        if self.has_room_for(bytes, line) {
            self.game.tokens.push(token);
        }
    }

    pub(super) fn keep_tag(&mut self, (name, value): (String, String), line: u64) {
        if self.has_room_for(name.len() + value.len(), line) {
            self.game.tags.written.push((name, value));
            self.written_lines.push(line);
        }
    }

    fn has_room_for(&mut self, bytes: usize, line: u64) -> bool {
        self.kept_bytes = self.kept_bytes.saturating_add(bytes);
        if self.kept_bytes > MAX_KEPT_BYTES {
            self.game.fault.get_or_insert((line, SkipReason::OverLimit("its tags and notes are longer than 16 MiB")));
        }
        self.kept_bytes <= MAX_KEPT_BYTES
    }

    /// Notes that the tag on this line starts a group.
    pub(super) fn start_tag_group(&mut self, line: u64) {
        self.tag_group = (self.tags.len(), line);
    }

    /// Returns the game before this tag if it turns out to have had tags only.
    pub(super) fn tag(&mut self, name: Name, value: String, line: u64) -> Option<RawGame> {
        let (group_start, group_line) = self.tag_group;
        let (earlier, group) = self.tags.split_at(group_start);
        let has = |tags: &[(Name, String)], name| tags.iter().any(|&(seen, _)| seen == name);
        let next_game = if name == Name::Event && has(group, Name::Event) && group.len() > 1 {
            Some((self.tags.len(), line))
        } else if has(earlier, name)
            || name == Name::Event && group.is_empty() && (has(earlier, Name::Result) || has(earlier, Name::Fen))
        {
            Some((group_start, group_line))
        } else {
            None
        };
        let finished = next_game.map(|(start, line)| self.split_off(start, line).finish());
        let group_start = self.tag_group.0;
        match self.tags[group_start..].iter_mut().find(|(seen, _)| *seen == name) {
            Some(repeated) => repeated.1 = value,
            None => self.tags.push((name, value)),
        }
        finished
    }

    /// Keeps only the tags from `start` on, which begin on this `line`, and returns the game before them.
    fn split_off(&mut self, start: usize, line: u64) -> Self {
        let first_written = self.written_lines.partition_point(|&written| written < line);
        let mut next = Self {
            section: Section::Tags,
            tags: self.tags.split_off(start),
            tag_group: (0, line),
            written_lines: self.written_lines.split_off(first_written),
            ..Self::default()
        };
        next.game.first_line = line;
        next.game.tags.written = self.game.tags.written.split_off(first_written);
        std::mem::replace(self, next)
    }

    pub(super) fn finish(self) -> RawGame {
        let Self { mut game, tags, nesting, variation: (line, opening), numbering, .. } = self;
        let unclosed = (nesting > 0).then_some((line, SkipReason::UnclosedVariation(opening)));
        let missing = numbering.missing().map(|(line, number)| (line, SkipReason::MissingMoves(number)));
        let stray = self.stray_closer.filter(|_| !numbering.is_in_step());
        game.fault = game.fault.or(unclosed).or(self.suspect_comment).or(missing).or(stray);
        // `0-0` is the result of a double forfeit, as well as castling.
        if tags.contains(&(Name::Result, "0-0".into()))
            && game.movetext.ends_with("0-0 ")
            && !game.movetext.ends_with("-0-0 ")
        {
            game.movetext.truncate(game.movetext.len() - "0-0 ".len());
            game.word_lines.pop();
        }
        for (name, value) in tags {
            game.tags.set(name, &value);
        }
        game
    }
}
