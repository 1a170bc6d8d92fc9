//! Cuts text into games: each one's tags, and the words of its main line.

use std::{io, mem};

use super::{
    Outcome, Tags,
    error::{Cause, excerpt},
    tags::{self, Name},
    text::{LOOKAHEAD, Text},
    words::{self, CommentEnd},
};
use crate::chess::{MoveError, is_annotation, strip_move_number};

/// The longest game that the rules allow has under 18,000 plies.
const MAX_PLIES: usize = 20_000;
const MAX_NESTING: usize = 1000;
/// No spelling of a move, however annotated, is longer.
const MAX_WORD_BYTES: usize = 64;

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
    nesting: usize,
    /// The line and opening text of the outermost open variation.
    variation: (u64, String),
    move_number: Option<u32>,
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
        Self { text, draft: Draft::default(), line_ends: 1, is_set_off: true }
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
            let finished = self.step(next);
            if finished.is_some() {
                return Ok(finished);
            }
        }
    }

    /// Reads the item that starts with `next`, and returns any game that it ends.
    fn step(&mut self, next: u8) -> Option<RawGame> {
        let (ahead, starts_line) = (self.text.ahead(), self.line_ends > 0);
        match next {
            b'[' => return self.bracket(),
            b'{' => self.comment(),
            b';' => self.semicolon(),
            b'%' if starts_line => self.skip_line(),
            _ if self.draft.section == Section::Between => return self.between_games(),
            b'(' => self.open_variation(),
            b')' if self.draft.nesting > 0 => {
                self.draft.nesting -= 1;
                self.take(1);
            }
            _ if self.draft.nesting > 0 => self.take(words::leading_word(ahead).len()),
            b'$' => self.take(1 + ahead.bytes().skip(1).take_while(u8::is_ascii_digit).count()),
            _ if starts_line && words::is_prose_line(ahead) => self.take(words::leading_line(ahead).len()),
            b'1' if self.restarts_numbering() => return Some(self.end_game()),
            _ => match words::leading_result(ahead) {
                Some((outcome, bytes)) => return Some(self.result(outcome, bytes)),
                None => self.word(),
            },
        }
        None
    }

    fn take(&mut self, bytes: usize) {
        self.text.advance(bytes);
        (self.line_ends, self.is_set_off) = (0, false);
    }

    fn skip_line(&mut self) {
        while self.text.ahead().bytes().next().is_some_and(|next| next != b'\n') {
            self.take(self.text.ahead().find('\n').unwrap_or(self.text.ahead().len()));
        }
    }

    fn enter(&mut self, section: Section) {
        if self.draft.section == Section::Between {
            self.draft.game.first_line = self.text.line();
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
    fn restarts_numbering(&self) -> bool {
        let is_set_apart = self.line_ends > usize::from(!self.draft.tags.is_empty());
        is_set_apart
            && self.draft.game.word_lines.len() > 1
            && self.text.ahead().starts_with("1.")
            && words::opens_game(self.text.ahead())
    }

    fn between_games(&mut self) -> Option<RawGame> {
        let (ahead, line) = (self.text.ahead(), words::leading_line(self.text.ahead()));
        if words::opens_game(ahead) {
            self.enter(Section::Moves);
            return None;
        }
        // A heading may name a move or two. More than that is part of a game.
        let continues_game = strip_move_number(line) != line && line.contains('.');
        let is_stray = words::count_moves(line) > if continues_game { 0 } else { 5 };
        let bytes = line.len();
        if is_stray {
            self.fail(Cause::StrayMoves(excerpt(line)));
        } else {
            self.take(bytes);
        }
        None
    }

    fn bracket(&mut self) -> Option<RawGame> {
        let ahead = self.text.ahead();
        let in_moves = self.draft.section == Section::Moves;
        let is_tag = |pair: &tags::Pair| {
            pair.is_well_formed
                || Name::parse(pair.name).is_some() && self.line_ends > 0
                || self.draft.section == Section::Tags
        };
        match tags::leading_pair(ahead).filter(is_tag) {
            Some(_) if in_moves => return Some(self.end_game()),
            Some(pair) => {
                let (known, bytes) = (Name::parse(pair.name).map(|name| (name, pair.value.to_owned())), pair.bytes);
                let finished = self.tag(known);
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
        } else if has(earlier, name) || name == Name::Event && group.is_empty() && has(earlier, Name::Result) {
            Some((group_start, group_line))
        } else {
            None
        };
        let finished = next_game.map(|(start, line)| {
            let carried = self.draft.tags.split_off(start);
            let finished = self.end_game();
            (self.draft.section, self.draft.game.first_line, self.draft.tags) = (Section::Tags, line, carried);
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
            CommentEnd::Closed(bytes) => return self.take(bytes),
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

    /// Starts a comment, except in the old style `1. e4 e5; 2. Nf3`.
    fn semicolon(&mut self) {
        let following = self.text.ahead()[1..].trim_start_matches(' ');
        let next_number = self.draft.move_number.map(|number| number.saturating_add(1));
        let is_due = !self.is_set_off && self.draft.game.word_lines.len().is_multiple_of(2);
        if is_due
            && next_number.is_some()
            && words::leading_number(following) == next_number
            && strip_move_number(following) != following
        {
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
        let ahead = self.text.ahead();
        let word = words::leading_word(ahead);
        let (mut bare, mut bytes) = (strip_move_number(word), word.len());
        if bare.len() < word.len()
            && let Some(number) = words::leading_number(word)
        {
            // A number with no dot is a move number only in sequence: it could be a damaged numeric move.
            let in_sequence =
                self.draft.move_number.is_none_or(|last| number == last || number == last.saturating_add(1));
            if !in_sequence && !word.contains(['.', '…']) {
                bare = word;
            }
            self.draft.move_number = Some(number);
            bytes += usize::from(bare.is_empty() && ahead[bytes..].starts_with(')'));
        }
        let game = &mut self.draft.game;
        if word.len() > MAX_WORD_BYTES {
            self.fail(Cause::Move(MoveError::Unreadable(excerpt(word))));
        } else if game.word_lines.len() > MAX_PLIES {
            self.fail(Cause::OverLimit("the game is longer than 20,000 plies"));
        } else if bare.contains(|character: char| character.is_ascii_digit())
            || !bare.is_empty() && !is_annotation(bare)
        {
            game.movetext.push_str(bare.trim_end_matches(['!', '?']));
            game.movetext.push(' ');
            game.word_lines.push(self.text.line());
        }
        self.take(bytes);
    }
}
