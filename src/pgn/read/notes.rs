//! Grows the game tree from a game's tokens. What cannot be played stays in it, as a comment.

use std::slice::Iter;

use super::words;
use crate::{
    chess::{Game, Language, Move, Position, strip_annotations},
    pgn::{Node, Note, Variation},
};

/// An item of movetext, other than the result.
#[derive(Clone, Debug)]
pub(super) enum Token {
    Number(String),
    /// It should be a move, and may have signs after it.
    Word(String),
    /// A sign that stands alone, or a NAG.
    Sign(String),
    Comment(String),
    Open,
    Close,
}

const SIGNS: [(&str, u8); 23] = [
    ("!", 1),
    ("?", 2),
    ("!! ‼", 3),
    ("?? ⁇", 4),
    ("!? ⁉", 5),
    ("?! ⁈", 6),
    ("□", 7),
    ("=", 10),
    ("∞ ~", 13),
    ("⩲ += +/= ²", 14),
    ("⩱ =+ =/+ ³", 15),
    ("± +/-", 16),
    ("∓ -/+ µ", 17),
    ("+-", 18),
    ("-+", 19),
    ("⨀ ⊙", 22),
    ("⟳", 32),
    ("↑", 36),
    ("→", 40),
    ("=/∞ =∞", 44),
    ("⇆ ⇄", 132),
    ("∆ Δ", 140),
    ("N TN", 146),
];
/// These follow from the move, and are written afresh.
const CHECK_MARKS: [&str; 9] = ["e.p.", "e.p", "ep", "++", "+", "#", "†", "‡", "≠"];

/// The main line is that of `game`, as far as it goes. With it comes the first word of a variation that is no legal move.
pub(super) fn build_tree(game: &Game, tokens: &[Token], language: Language) -> (Variation, Option<String>) {
    let mut builder = TreeBuilder { tokens: tokens.iter(), language, illegal: None };
    (builder.line(*game.start(), Some(game.moves())), builder.illegal)
}

struct TreeBuilder<'a> {
    tokens: Iter<'a, Token>,
    language: Language,
    illegal: Option<String>,
}

impl TreeBuilder<'_> {
    /// Up to the end of the variation, or of the `main_line`.
    fn line(&mut self, mut position: Position, main_line: Option<&[Move]>) -> Variation {
        let mut line = Variation::default();
        let mut before = position;
        while let Some(token) = self.tokens.next() {
            match token {
                Token::Close => break,
                Token::Number(_) => {}
                Token::Comment(text) => line.comment(text),
                Token::Sign(text) => add_signs(&mut line, text),
                Token::Open if line.nodes.is_empty() => {
                    line.comment(&format!("({})", self.rest_as_text(String::new())))
                }
                Token::Open => {
                    let variation = self.line(before, None);
                    match line.nodes.last_mut() {
                        Some(node) if !variation.nodes.is_empty() => node.notes.push(Note::Variation(variation)),
                        _ => line.comment(&variation.preface.join(" ")),
                    }
                }
                Token::Word(word) => {
                    let mv = match main_line {
                        Some(moves) => moves.get(line.nodes.len()).copied(),
                        None => position.parse_move(word, self.language).ok(),
                    };
                    let may_pass = main_line.is_none() && words::is_null_move(word);
                    let Some(next) = mv.map(|mv| position.after(mv)).or(position.passed().filter(|_| may_pass)) else {
                        self.illegal = self.illegal.take().or(main_line.is_none().then(|| word.clone()));
                        line.comment(&self.rest_as_text(word.clone()));
                        break;
                    };
                    before = std::mem::replace(&mut position, next);
                    line.nodes.push(Node::new(mv));
                    if mv.is_some() {
                        add_signs(&mut line, without_check_mark(&word[strip_annotations(word).len()..]));
                    }
                }
            }
        }
        line
    }

    /// `text`, and then all that is left of the line.
    fn rest_as_text(&mut self, mut text: String) -> String {
        let mut nesting = 0;
        for token in self.tokens.by_ref() {
            nesting += i32::from(matches!(token, Token::Open)) - i32::from(matches!(token, Token::Close));
            text.extend(match token {
                Token::Close if nesting < 0 => break,
                Token::Close => ["", ")"],
                Token::Open => [" ", "("],
                Token::Number(word) | Token::Word(word) | Token::Sign(word) | Token::Comment(word)
                    if text.is_empty() || text.ends_with('(') =>
                {
                    ["", word]
                }
                Token::Number(word) | Token::Word(word) | Token::Sign(word) | Token::Comment(word) => [" ", word],
            });
        }
        text
    }
}

/// What is glued to a move, less the mark of a check. `+-` is no check.
fn without_check_mark(suffix: &str) -> &str {
    if leading_sign(suffix).is_some() {
        return suffix;
    }
    ["ch", "mate"].iter().chain(&CHECK_MARKS).find_map(|mark| suffix.strip_prefix(mark)).unwrap_or(suffix)
}

/// The longest sign that `text` starts with, as its NAG, and what follows it.
fn leading_sign(text: &str) -> Option<(u8, &str)> {
    let spellings =
        SIGNS.iter().flat_map(|&(spellings, nag)| spellings.split(' ').map(move |spelling| (spelling, nag)));
    spellings.filter_map(|(spelling, nag)| Some((nag, text.strip_prefix(spelling)?))).min_by_key(|(_, rest)| rest.len())
}

/// A sign that has no NAG, or no move to go with, becomes a comment.
fn add_signs(line: &mut Variation, text: &str) {
    let plain = text.replace(['–', '—', '−'], "-");
    let mut rest = plain.as_str();
    if let Some(node) = line.nodes.last_mut() {
        if let Some(nag) = text.strip_prefix('$').and_then(|digits| digits.parse().ok()) {
            return node.nags.push(nag);
        }
        while let Some((nag, after)) = leading_sign(rest).filter(|(_, after)| !after.starts_with(char::is_lowercase)) {
            node.nags.push(nag);
            rest = after;
        }
    }
    if !CHECK_MARKS.contains(&rest) && !rest.chars().all(|mark| ".,\u{fe0e}\u{fe0f}".contains(mark)) {
        line.comment(rest);
    }
}
