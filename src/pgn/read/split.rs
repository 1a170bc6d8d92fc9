//! Cuts text into games: each one's tags, the words of its main line, and if they are wanted, its notes.

use std::{io, mem};

use super::{
    draft::{Draft, RawGame, Section},
    notes::Token,
    pairs::{self, MAX_TAG_BYTES},
    text::{LOOKAHEAD, Text},
    words::{self, CommentEnd, Plain},
};
use crate::{
    chess::{MoveError, is_annotation, strip_move_number},
    pgn::{
        Outcome,
        error::{SkipReason, excerpt},
        outcome::leading_result,
        tags::{self, Name},
    },
};

/// The longest game that the rules allow has under 18,000 plies.
const MAX_PLIES: usize = 20_000;
const USUAL_PLIES: usize = 160;
const MAX_NESTING: usize = 1000;
/// No spelling of a move, however annotated, is longer.
const MAX_WORD_BYTES: usize = 64;

pub(super) struct Splitter<'a> {
    pub(super) text: Text<'a>,
    draft: Draft,
    /// How many line ends came directly before the text ahead.
    line_ends: usize,
    /// Whether any blank did.
    is_set_off: bool,
    keeps_notes: bool,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(text: Text<'a>, keeps_notes: bool) -> Self {
        Self { text, draft: Draft::default(), line_ends: 2, is_set_off: true, keeps_notes }
    }

    pub(super) fn next_game(&mut self) -> io::Result<Option<RawGame>> {
        loop {
            let Some(next) = self.text.ahead().bytes().next() else {
                // The game in which an archive breaks off is not whole, so the fault comes first.
                self.text.finish()?;
                return Ok((self.draft.section != Section::Between).then(|| self.end_game()));
            };
            if self.skip_blank(next) {
                continue;
            }
            if self.draft.section == Section::Moves
                && self.draft.nesting == 0
                && self.line_ends == 0
                && !self.keeps_notes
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

    /// Passes over blanks, and says whether a tag then starts a paragraph and a game. Nothing that was read before matters there.
    pub(super) fn skip_to_next_game(&mut self) -> bool {
        while self.text.ahead().bytes().next().is_some_and(|next| self.skip_blank(next)) {}
        self.draft.section == Section::Between && self.line_ends > 1 && self.text.ahead().starts_with('[')
    }

    #[inline]
    fn skip_blank(&mut self, next: u8) -> bool {
        let is_blank = matches!(next, b' ' | b'\n' | b',');
        if is_blank {
            self.line_ends += usize::from(next == b'\n');
            self.is_set_off = true;
            self.text.advance(1);
        }
        is_blank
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
                Plain::Number(number) => draft.number(number, line),
                Plain::Move if draft.plies() <= MAX_PLIES => draft.push_move(&ahead[taken..taken + bytes], line),
                Plain::Move => break,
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
            b'%' if starts_line => self.take_line(false),
            _ if starts_line
                && self.draft.section != Section::Moves
                && words::untagged_fen(words::leading_line(ahead)).is_some() =>
            {
                return self.untagged_fen();
            }
            _ if self.draft.section == Section::Between => self.between_games(),
            _ if !starts_line && self.draft.section == Section::Tags && words::is_remark_on_tag(ahead) => {
                self.take_as(words::leading_line(ahead).len(), Token::Comment)
            }
            b'(' => self.open_variation(),
            b')' if self.draft.nesting > 0 => {
                self.draft.nesting -= 1;
                self.take_as(1, |_| Token::Close);
            }
            b')' | b'}' => {
                let cause = SkipReason::Move(MoveError::Unreadable(ahead[..1].into()));
                self.draft.stray_closer.get_or_insert((self.text.line(), cause));
                self.take(1);
            }
            b'$' => self.take_as(1 + ahead.bytes().skip(1).take_while(u8::is_ascii_digit).count(), Token::Sign),
            _ if self.draft.nesting > 0 => self.variation_word(),
            _ if starts_line && words::is_prose_line(ahead) => {
                self.take_as(words::leading_line(ahead).len(), Token::Comment)
            }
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

    /// Takes the next `bytes`, and keeps them as a token if notes are kept.
    fn take_as(&mut self, bytes: usize, token: impl FnOnce(String) -> Token) {
        if self.keeps_notes && bytes > 0 {
            self.draft.keep(token(self.text.ahead()[..bytes].into()), bytes, self.text.line());
        }
        self.take(bytes);
    }

    fn take_line(&mut self, is_comment: bool) {
        while self.text.ahead().bytes().next().is_some_and(|next| next != b'\n') {
            let bytes = self.text.ahead().find('\n').unwrap_or(self.text.ahead().len());
            if is_comment { self.take_remark(bytes) } else { self.take(bytes) }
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

    fn fail(&mut self, cause: SkipReason) {
        self.enter(Section::Moves);
        self.draft.game.fault.get_or_insert((self.text.line(), cause));
    }

    fn end_game(&mut self) -> RawGame {
        mem::take(&mut self.draft).finish()
    }

    fn result(&mut self, outcome: Option<Outcome>, bytes: usize) -> RawGame {
        self.take(bytes);
        while self.keeps_notes && self.afterword() {}
        RawGame { outcome, ..self.end_game() }
    }

    /// Takes a comment that follows the result, if no blank line comes first or no other game after.
    fn afterword(&mut self) -> bool {
        let ahead = self.text.ahead();
        let following = ahead.trim_start_matches([' ', '\n']);
        let blanks = ahead.len() - following.len();
        let is_near = ahead[..blanks].matches('\n').count() < 2;
        if following.starts_with(';') && is_near {
            self.take(blanks + 1);
            self.take_line(true);
            return true;
        }
        match following.starts_with('{').then(|| words::comment_end(in_view(following))) {
            Some(CommentEnd::Closed(bytes)) if is_near || following[bytes..].trim_start().is_empty() => {
                self.take(blanks);
                self.take_comment(bytes);
                true
            }
            _ => false,
        }
    }

    /// A game with no result may be followed by one with no tags.
    fn starts_next_game(&self) -> bool {
        let draft = &self.draft;
        let ahead = self.text.ahead();
        let has_tags = draft.has_tags_but_fen();
        if draft.game.word_lines.is_empty() {
            false
        } else if !draft.numbering.has_begun() && !has_tags && draft.game.fault.is_none() {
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
            self.fail(SkipReason::StrayMoves(excerpt(line)));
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
        if let Some(bytes) = pairs::leading_filler(ahead) {
            self.text.advance(bytes);
            return None;
        }
        let is_tag = |pair: &pairs::Pair| {
            pair.is_well_formed
                || Name::parse(pair.name).is_some() && self.line_ends > 0
                || self.draft.section == Section::Tags
        };
        match pairs::leading_pair(ahead).filter(is_tag) {
            Some(_) if in_moves => return Some(self.end_game()),
            Some(pair) => {
                let known = Name::parse(pair.name).map(|name| (name, pair.value.to_owned()));
                let written = (pair.name.to_owned(), tags::unescape(pair.value));
                let bytes = pair.bytes;
                let is_cut_off = !pair.is_well_formed && bytes >= MAX_TAG_BYTES - 4;
                let finished = self.tag(known);
                self.draft.keep_tag(written, self.text.line());
                if is_cut_off {
                    self.skip_long_tag()
                } else {
                    self.take(bytes)
                }
                return finished;
            }
            // Diagram marks and clock commands that lost their braces.
            None if ahead[1..].starts_with(['#', '%']) => {
                self.take_remark(in_view(ahead).find([']', '\n']).map_or(1, |end| end + 1));
            }
            None if in_moves && self.draft.nesting == 0 => self.word(),
            None => self.take(1),
        }
        None
    }

    /// The game fails, but its other tags are still read as its own.
    fn skip_long_tag(&mut self) {
        self.draft.game.fault.get_or_insert((self.text.line(), SkipReason::OverLimit("a tag is longer than 64 KiB")));
        loop {
            let ahead = self.text.ahead();
            let line = &ahead[..ahead.find('\n').unwrap_or(ahead.len())];
            match line.find("\"]") {
                Some(end) => return self.take(end + 2),
                None if line.len() < LOOKAHEAD => return self.take(line.len()),
                None => self.take(line.floor_char_boundary(line.len() - 1)),
            }
        }
    }

    /// Returns the game before this tag if it turns out to have had tags only.
    fn tag(&mut self, known: Option<(Name, String)>) -> Option<RawGame> {
        if self.line_ends > 1 || self.draft.section == Section::Between {
            self.draft.start_tag_group(self.text.line());
        }
        self.enter(Section::Tags);
        let (name, value) = known?;
        self.draft.tag(name, value, self.text.line())
    }

    fn comment(&mut self) {
        let ahead = self.text.ahead();
        let view = in_view(ahead);
        let (cause, bytes) = match words::comment_end(view) {
            CommentEnd::Closed(bytes) => return self.take_comment(bytes),
            CommentEnd::Suspect(bytes) => {
                self.draft
                    .suspect_comment
                    .get_or_insert((self.text.line(), SkipReason::UnclosedComment(excerpt(view))));
                return self.take_comment(bytes);
            }
            CommentEnd::Unclosed(None) if view.len() < ahead.len() => {
                // Stops short of the view's edge, which may cut through a tag.
                (
                    SkipReason::OverLimit("a comment is unclosed or longer than 1 MiB"),
                    view.floor_char_boundary(LOOKAHEAD / 2),
                )
            }
            CommentEnd::Unclosed(bytes) => (SkipReason::UnclosedComment(excerpt(view)), bytes.unwrap_or(view.len())),
        };
        let hides_moves = self.draft.section != Section::Between || words::count_moves(&view[..bytes]) > 0;
        if hides_moves {
            self.fail(cause);
        }
        self.take(bytes);
    }

    /// A comment that has no braces.
    fn take_remark(&mut self, bytes: usize) {
        self.draft.note_times(&self.text.ahead()[..bytes]);
        self.take_as(bytes, Token::Comment);
    }

    fn take_comment(&mut self, bytes: usize) {
        self.draft.note_times(&self.text.ahead()[..bytes]);
        self.take_as(bytes, |braced| Token::Comment(braced[1..bytes - 1].into()));
    }

    /// Starts a comment, except in the old style `1. e4 e5; 2. Nf3`, which a game keeps to from its first move.
    fn semicolon(&mut self) {
        let following = self.text.ahead()[1..].trim_start_matches(' ');
        let word = following.split([' ', '\n', ';']).next().unwrap_or_default();
        let goes_on = words::spells_move(word) || word.ends_with('.') && strip_move_number(word).is_empty();
        let may_separate =
            self.draft.section == Section::Moves && (self.draft.has_semicolons || self.draft.plies() <= 2);
        let separates = goes_on && may_separate && !self.is_set_off;
        self.draft.has_semicolons |= separates;
        self.take(1);
        if !separates {
            self.take_line(true);
        }
    }

    fn open_variation(&mut self) {
        self.enter(Section::Moves);
        if self.draft.nesting == 0 {
            self.draft.variation = (self.text.line(), excerpt(self.text.ahead()));
        } else if self.draft.nesting == MAX_NESTING {
            self.fail(SkipReason::OverLimit("variations are nested more than 1,000 deep"));
        }
        self.draft.nesting += 1;
        self.take_as(1, |_| Token::Open);
    }

    fn variation_word(&mut self) {
        let word = words::leading_word(self.text.ahead());
        let bare = strip_move_number(word);
        if bare.is_empty() || word.ends_with('.') && word.trim_end_matches('.').parse::<u32>().is_ok() {
            return self.take_as(word.len(), Token::Number);
        }
        let token = if is_annotation(bare) || bare == "N" { Token::Sign } else { Token::Word };
        let number_bytes = word.len() - bare.len();
        let bytes = bare.len();
        self.take_as(number_bytes, Token::Number);
        self.take_as(bytes, token);
    }

    fn word(&mut self) {
        self.enter(Section::Moves);
        let line = self.text.line();
        let ahead = self.text.ahead();
        let word = words::leading_word(ahead);
        let is_dotted = word.contains(['.', '…']);
        let mut bare = strip_move_number(word);
        match words::leading_number(word) {
            // From move 1,111 on, a number may look like a numeric move.
            Some(number) if bare == word && is_dotted && self.draft.is_due(number) => {
                bare =
                    word.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.' || letter == '…');
                self.draft.number(number, line);
            }
            Some(number) if bare != word && (is_dotted || self.draft.is_due(number)) => self.draft.number(number, line),
            // With no dot and out of sequence, it could be a damaged numeric move.
            Some(_) => bare = word,
            None => {}
        }
        let following = &ahead[word.len()..];
        let is_remark = || is_annotation(bare) || words::is_lone_mark(bare, following);
        let is_move = bare.contains(|character: char| character.is_ascii_digit()) || !bare.is_empty() && !is_remark();
        let number_bytes = word.len() - bare.len();
        let bytes = bare.len();
        if bare.is_empty() {
            return self.take_as(number_bytes + usize::from(following.starts_with(')')), Token::Number);
        } else if word.len() > MAX_WORD_BYTES {
            self.fail(SkipReason::Move(MoveError::Unreadable(excerpt(word))));
        } else if self.draft.plies() > MAX_PLIES {
            self.fail(SkipReason::OverLimit("the game is longer than 20,000 plies"));
        } else if is_move {
            self.draft.push_move(bare.trim_end_matches(['!', '?']), line);
        }
        self.take_as(number_bytes, Token::Number);
        self.take_as(bytes, if is_move { Token::Word } else { Token::Sign });
    }
}

/// As much of the text as is in view wherever the window stands.
fn in_view(text: &str) -> &str {
    &text[..text.floor_char_boundary(LOOKAHEAD)]
}
