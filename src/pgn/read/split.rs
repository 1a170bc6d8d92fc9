//! Cuts text into games: each one's tags, and the words of its main line.

use std::{cmp::Ordering, io, mem};

use super::{
    pairs,
    text::{LOOKAHEAD, Text},
    words::{self, CommentEnd, Plain},
};
use crate::chess::{MoveError, is_annotation, strip_move_number};
use crate::pgn::{
    Outcome, Tags,
    error::{Cause, excerpt},
    outcome::leading_result,
    tags::{self, Name},
};

/// The longest game that the rules allow has under 18,000 plies.
const MAX_PLIES: usize = 20_000;
const USUAL_PLIES: usize = 160;
const MAX_NESTING: usize = 1000;
/// No spelling of a move, however annotated, is longer.
const MAX_WORD_BYTES: usize = 64;
/// How many bytes of a game's tags and comments are kept for a review. More are read past.
const MAX_KEPT_BYTES: usize = 1 << 20;

/// A game before its moves are played.
#[derive(Default)]
pub(super) struct RawGame {
    pub(super) first_line: u64,
    pub(super) tags: Tags,
    /// The main line without numbers or annotations, each word followed by a space.
    pub(super) movetext: String,
    /// The line that each of those words stood on.
    pub(super) word_lines: Vec<u64>,
    /// The first thing found wrong, and its line.
    pub(super) fault: Option<(u64, Cause)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Between,
    Tags,
    Moves,
}

/// What is known of the game being read.
#[derive(Default)]
struct Draft {
    game: RawGame,
    section: Section,
    tags: Vec<(Name, String)>,
    /// Where the tags since the last blank line start, in `tags` and in the file.
    tag_group: (usize, u64),
    /// The line of each tag in `game.tags.written`.
    written_lines: Vec<u64>,
    kept_bytes: usize,
    nesting: usize,
    /// The line and opening text of the outermost open variation.
    variation: (u64, String),
    /// The last move number, and how many plies came before it.
    numbered: Option<(u32, usize)>,
}

impl Draft {
    /// How a move number compares with the one that is due.
    fn rank_of(&self, number: u32) -> Ordering {
        let is_set_up = || self.tags.iter().any(|&(name, _)| name == Name::Fen);
        let (last, plies_then) = self.numbered.unwrap_or_else(|| (if is_set_up() { number } else { 1 }, 0));
        let latest = last.saturating_add((self.game.word_lines.len() - plies_then).div_ceil(2) as u32);
        if (last..=latest).contains(&number) { Ordering::Equal } else { number.cmp(&last) }
    }
}

pub(super) struct Splitter<'a> {
    text: Text<'a>,
    draft: Draft,
    /// How many line ends came directly before the text ahead.
    line_ends: usize,
    /// Whether any blank did.
    is_set_off: bool,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(text: Text<'a>) -> Self {
        Self { text, draft: Draft::default(), line_ends: 2, is_set_off: true }
    }

    pub(super) fn next_game(&mut self) -> io::Result<Option<RawGame>> {
        loop {
            let Some(next) = self.text.ahead().bytes().next() else {
                // The game in which an archive breaks off is not whole, so the fault comes first.
                self.text.finish()?;
                return Ok((self.draft.section != Section::Between).then(|| self.end_game()));
            };
            if let b' ' | b'\n' | b',' = next {
                self.line_ends += usize::from(next == b'\n');
                self.is_set_off = true;
                self.text.advance(1);
                continue;
            }
            if self.draft.section == Section::Moves
                && self.draft.nesting == 0
                && self.line_ends == 0
                && self.plain_words()
            {
                continue;
            }
            let finished = self.step(next);
            if finished.is_some() {
                return Ok(finished);
            }
        }
    }

    /// A short cut through what most of a file is: moves and their numbers, with one space after each.
    /// It takes only what [`Self::word`] would take in the same way, and says whether there was any.
    fn plain_words(&mut self) -> bool {
        let ahead = self.text.ahead();
        let line = self.text.line();
        let draft = &mut self.draft;
        // Each word's end must be in view, and the window is not refilled on the way.
        let view = &ahead.as_bytes()[..ahead.len().min(LOOKAHEAD / 2)];
        let mut taken = 0;
        while let Some((plain, bytes)) = words::leading_plain_word(&view[taken..]) {
            match plain {
                Plain::Number(number) if draft.numbered.is_some() && draft.rank_of(number) == Ordering::Equal => {
                    draft.numbered = Some((number, draft.game.word_lines.len()));
                }
                Plain::Move if draft.game.word_lines.len() <= MAX_PLIES => {
                    draft.game.movetext.push_str(&ahead[taken..taken + bytes]);
                    draft.game.movetext.push(' ');
                    draft.game.word_lines.push(line);
                }
                _ => break,
            }
            taken += bytes + usize::from(view[taken + bytes] == b' ');
        }
        if taken > 0 {
            self.is_set_off = view[taken - 1] == b' ';
            self.text.advance_within_line(taken);
        }
        taken > 0
    }

    /// Reads the item that starts with `next`, and returns any game that it ends.
    fn step(&mut self, next: u8) -> Option<RawGame> {
        let ahead = self.text.ahead();
        let starts_line = self.line_ends > 0;
        match next {
            b'[' => return self.bracket(),
            b'{' => self.comment(),
            b';' => self.semicolon(),
            b'%' if starts_line => self.skip_line(),
            _ if starts_line
                && self.draft.section != Section::Moves
                && words::untagged_fen(words::leading_line(ahead)).is_some() =>
            {
                return self.untagged_fen();
            }
            _ if self.draft.section == Section::Between => self.between_games(),
            b'(' => self.open_variation(),
            b')' if self.draft.nesting > 0 => {
                self.draft.nesting -= 1;
                self.take(1);
            }
            _ if self.draft.nesting > 0 => self.take(words::leading_word(ahead).len()),
            b'$' => self.take(1 + ahead.bytes().skip(1).take_while(u8::is_ascii_digit).count()),
            _ if starts_line && words::is_prose_line(ahead) => self.take(words::leading_line(ahead).len()),
            _ if starts_line && self.starts_next_game() => return Some(self.end_game()),
            _ => match leading_result(ahead) {
                Some((outcome, bytes)) => return Some(self.result(outcome, bytes)),
                None => self.word(),
            },
        }
        None
    }

    fn take(&mut self, bytes: usize) {
        self.text.advance(bytes);
        self.line_ends = 0;
        self.is_set_off = false;
    }

    fn skip_line(&mut self) {
        while self.text.ahead().bytes().next().is_some_and(|next| next != b'\n') {
            self.take(self.text.ahead().find('\n').unwrap_or(self.text.ahead().len()));
        }
    }

    fn enter(&mut self, section: Section) {
        if self.draft.section == Section::Between {
            self.draft.game.first_line = self.text.line();
            self.draft.game.movetext.reserve(4 * USUAL_PLIES);
            self.draft.game.word_lines.reserve(USUAL_PLIES);
        }
        self.draft.section = section;
    }

    fn fail(&mut self, cause: Cause) {
        self.enter(Section::Moves);
        self.draft.game.fault.get_or_insert((self.text.line(), cause));
    }

    fn end_game(&mut self) -> RawGame {
        let Draft { mut game, tags, nesting, variation: (line, opening), .. } = mem::take(&mut self.draft);
        if nesting > 0 {
            game.fault.get_or_insert((line, Cause::UnclosedVariation(opening)));
        }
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

    fn result(&mut self, outcome: Option<Outcome>, bytes: usize) -> RawGame {
        self.take(bytes);
        let mut game = self.end_game();
        game.tags.outcome = outcome.or(game.tags.outcome);
        game
    }

    /// A game with no result may be followed by one with no tags.
    fn starts_next_game(&self) -> bool {
        let draft = &self.draft;
        let ahead = self.text.ahead();
        let has_tags = draft.tags.iter().any(|&(name, _)| name != Name::Fen);
        if draft.game.word_lines.is_empty() {
            false
        } else if draft.numbered.is_none() && !has_tags && draft.game.fault.is_none() {
            // `encode` writes a game to a line.
            self.line_ends > 1 || draft.game.movetext.starts_with(|first: char| first.is_ascii_digit())
        } else {
            self.line_ends > usize::from(has_tags)
                && draft.game.word_lines.len() > 1
                && ahead.starts_with("1.")
                && words::opens_game(ahead, true)
        }
    }

    fn between_games(&mut self) {
        let ahead = self.text.ahead();
        let line = words::leading_line(self.text.ahead());
        if words::opens_game(ahead, self.line_ends > 1) {
            return self.enter(Section::Moves);
        }
        // A heading may name a move. Any more may be part of a game.
        let is_numbered = strip_move_number(line) != line && line.contains('.');
        let has_result = line.split(' ').any(|word| leading_result(word).is_some());
        let is_stray = words::count_moves(line) > usize::from(!is_numbered && !has_result);
        let bytes = line.len();
        if is_stray {
            self.fail(Cause::StrayMoves(excerpt(line)));
        } else {
            self.take(bytes);
        }
    }

    fn untagged_fen(&mut self) -> Option<RawGame> {
        let (fen, bytes) = words::untagged_fen(words::leading_line(self.text.ahead()))?;
        let finished = self.tag(Some((Name::Fen, fen.into())));
        self.take(bytes);
        finished
    }

    fn bracket(&mut self) -> Option<RawGame> {
        let ahead = self.text.ahead();
        let in_moves = self.draft.section == Section::Moves;
        let is_tag = |pair: &pairs::Pair| {
            pair.is_well_formed
                || Name::parse(pair.name).is_some() && self.line_ends > 0
                || self.draft.section == Section::Tags
        };
        match pairs::leading_pair(ahead).filter(is_tag) {
            Some(_) if in_moves => return Some(self.end_game()),
            Some(pair) => {
                let known = Name::parse(pair.name).map(|name| (name, pair.value.to_owned()));
                let bytes = pair.bytes;
                let written = (pair.name.to_owned(), tags::unescape(pair.value));
                let finished = self.tag(known);
                if self.has_room_for(bytes) {
                    self.draft.game.tags.written.push(written);
                    self.draft.written_lines.push(self.text.line());
                }
                self.take(bytes);
                return finished;
            }
            // Diagram marks and clock commands that lost their braces.
            None if ahead[1..].starts_with(['#', '%']) => self.take(ahead.find([']', '\n']).map_or(1, |end| end + 1)),
            None if in_moves && self.draft.nesting == 0 => self.word(),
            None => self.take(1),
        }
        None
    }

    /// Returns the game before this tag if it turns out to have had tags only.
    fn tag(&mut self, known: Option<(Name, String)>) -> Option<RawGame> {
        if self.line_ends > 1 || self.draft.section == Section::Between {
            self.draft.tag_group = (self.draft.tags.len(), self.text.line());
        }
        self.enter(Section::Tags);
        let (name, value) = known?;
        let (group_start, group_line) = self.draft.tag_group;
        let (earlier, group) = self.draft.tags.split_at(group_start);
        let has = |tags: &[(Name, String)], name| tags.iter().any(|&(seen, _)| seen == name);
        let next_game = if name == Name::Event && has(group, Name::Event) && group.len() > 1 {
            Some((self.draft.tags.len(), self.text.line()))
        } else if has(earlier, name)
            || name == Name::Event && group.is_empty() && (has(earlier, Name::Result) || has(earlier, Name::Fen))
        {
            Some((group_start, group_line))
        } else {
            None
        };
        let finished = next_game.map(|(start, line)| {
            let carried = self.draft.tags.split_off(start);
            let first_written = self.draft.written_lines.partition_point(|&written| written < line);
            let written = (
                self.draft.game.tags.written.split_off(first_written),
                self.draft.written_lines.split_off(first_written),
            );
            let finished = self.end_game();
            (self.draft.game.tags.written, self.draft.written_lines) = written;
            self.draft.section = Section::Tags;
            self.draft.game.first_line = line;
            self.draft.tags = carried;
            self.draft.tag_group = (0, line);
            finished
        });
        let group_start = self.draft.tag_group.0;
        match self.draft.tags[group_start..].iter_mut().find(|(seen, _)| *seen == name) {
            Some(repeated) => repeated.1 = value,
            None => self.draft.tags.push((name, value)),
        }
        finished
    }

    fn comment(&mut self) {
        let ahead = self.text.ahead();
        let view = &ahead[..ahead.floor_char_boundary(LOOKAHEAD)];
        let (cause, bytes) = match words::comment_end(view) {
            CommentEnd::Closed(bytes) => return self.keep_comment(bytes),
            CommentEnd::Unclosed(None) if view.len() < ahead.len() => {
                // Stops short of the view's edge, which may cut through a tag.
                (
                    Cause::OverLimit("a comment is unclosed or longer than 1 MiB"),
                    view.floor_char_boundary(LOOKAHEAD / 2),
                )
            }
            CommentEnd::Unclosed(bytes) => (Cause::UnclosedComment(excerpt(view)), bytes.unwrap_or(view.len())),
        };
        let hides_moves = self.draft.section != Section::Between || words::count_moves(&view[..bytes]) > 0;
        if hides_moves {
            self.fail(cause);
        }
        self.take(bytes);
    }

    fn keep_comment(&mut self, bytes: usize) {
        if self.draft.section != Section::Between && self.draft.nesting == 0 && self.has_room_for(bytes) {
            let game = &mut self.draft.game;
            game.tags.comments.push((game.word_lines.len(), self.text.ahead()[1..bytes - 1].into()));
        }
        self.take(bytes);
    }

    fn has_room_for(&mut self, bytes: usize) -> bool {
        self.draft.kept_bytes = self.draft.kept_bytes.saturating_add(bytes);
        self.draft.kept_bytes <= MAX_KEPT_BYTES
    }

    /// Starts a comment, except in the old style `1. e4 e5; 2. Nf3`.
    fn semicolon(&mut self) {
        let following = self.text.ahead()[1..].trim_start_matches(' ');
        let word = following.split([' ', '\n', ';']).next().unwrap_or_default();
        let goes_on = words::spells_move(word) || word.ends_with('.') && strip_move_number(word).is_empty();
        if goes_on && !self.is_set_off && self.draft.section == Section::Moves {
            self.take(1);
        } else {
            self.skip_line();
        }
    }

    fn open_variation(&mut self) {
        self.enter(Section::Moves);
        if self.draft.nesting == 0 {
            self.draft.variation = (self.text.line(), excerpt(self.text.ahead()));
        } else if self.draft.nesting == MAX_NESTING {
            self.fail(Cause::OverLimit("variations are nested more than 1,000 deep"));
        }
        self.draft.nesting += 1;
        self.take(1);
    }

    fn word(&mut self) {
        self.enter(Section::Moves);
        let word = words::leading_word(self.text.ahead());
        let mut number_bytes = word.len() - strip_move_number(word).len();
        let mut bytes = word.len();
        if let Some(number) = words::leading_number(&word[..number_bytes]) {
            let is_dotted = word.contains(['.', '…']);
            let rank = self.draft.rank_of(number);
            self.draft.numbered = Some((number, self.draft.game.word_lines.len()));
            match rank {
                Ordering::Greater if is_dotted => self.fail(Cause::MissingMoves(number)),
                // With no dot and out of sequence, it could be a damaged numeric move.
                Ordering::Greater | Ordering::Less if !is_dotted => number_bytes = 0,
                _ => {}
            }
        }
        let (word, following) = self.text.ahead().split_at(bytes);
        let bare = &word[number_bytes..];
        let game = &mut self.draft.game;
        bytes += usize::from(bare.is_empty() && following.starts_with(')'));
        let is_remark = || bare.is_empty() || is_annotation(bare) || words::is_lone_mark(bare, following);
        if word.len() > MAX_WORD_BYTES {
            self.fail(Cause::Move(MoveError::Unreadable(excerpt(word))));
        } else if game.word_lines.len() > MAX_PLIES {
            self.fail(Cause::OverLimit("the game is longer than 20,000 plies"));
        } else if bare.contains(|character: char| character.is_ascii_digit()) || !is_remark() {
            game.movetext.push_str(bare.trim_end_matches(['!', '?']));
            game.movetext.push(' ');
            game.word_lines.push(self.text.line());
        }
        self.take(bytes);
    }
}
