//! Telling what a piece of movetext is from its looks alone, with no board at hand.

use super::pairs;
use crate::{
    chess::{Language, SpeltMove, is_annotation, strip_move_number},
    pgn::outcome::leading_result,
};

/// The word at the start of `text`, which is at least one character.
pub(super) fn leading_word(text: &str) -> &str {
    let is_break = |byte| matches!(byte, b' ' | b'\n' | b'{' | b'}' | b'(' | b')' | b'[' | b';' | b',' | b'$' | b'*');
    let end = text.bytes().skip(1).position(is_break).map_or(text.len(), |index| index + 1);
    // `e8(Q)` is a promotion, not a variation.
    if let [.., b'1' | b'8'] = text.as_bytes()[..end]
        && let Some(inside) = text[end..].strip_prefix('(')
        && let Some(after) = inside.strip_prefix(|letter: char| !letter.is_ascii() || letter.is_alphabetic())
        && let Some(after) = after.strip_prefix(')')
    {
        return &text[..text.len() - after.len()];
    }
    // A result may be glued on: `Qh4#0-1`.
    let word = &text[..end];
    let glued = ["1-0", "0-1", "1/2-1/2"].into_iter().find_map(|result| word.strip_suffix(result));
    glued.filter(|before| !before.is_empty()).unwrap_or(word)
}

/// A word that can be nothing else.
pub(super) enum Plain {
    /// Such as `12.`
    Number(u32),
    /// Made of SAN's characters, with a rank in it and no dash that could start a result; or castling.
    Move,
}

/// The plain word at the start of `text`, if a space or a line end follows it, and its length.
#[inline]
pub(super) fn leading_plain_word(text: &[u8]) -> Option<(Plain, usize)> {
    let window: &[u8; 8] = text.first_chunk()?;
    let length = window.iter().position(|&byte| byte == b' ' || byte == b'\n')?;
    let digit = |byte: u8| u32::from(byte - b'0');
    let plain = match window[..length] {
        [ones @ b'1'..=b'9', b'.'] => Plain::Number(digit(ones)),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.'] => Plain::Number(10 * digit(tens) + digit(ones)),
        [b'O', b'-', b'O'] => Plain::Move,
        [b'A'..=b'Z' | b'a'..=b'h', ref middle @ .., b'1'..=b'8']
        | [b'A'..=b'Z' | b'a'..=b'h', ref middle @ .., b'1'..=b'8', b'+']
            if middle.iter().all(|byte| matches!(byte, b'a'..=b'x' | b'1'..=b'8')) =>
        {
            Plain::Move
        }
        _ => return None,
    };
    Some((plain, length))
}

/// The first line of `text`, up to any tag or comment on it.
pub(super) fn leading_line(text: &str) -> &str {
    let line = &text[..memchr::memchr2(b'\n', b'{', text.as_bytes()).unwrap_or(text.len())];
    &line[..pairs::find(line).unwrap_or(line.len())]
}

pub(super) fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@" | "null" | "pass" | "<>")
}

/// Whether the word, less any move number, spells a move in some language.
pub(super) fn spells_move(word: &str) -> bool {
    let bare = strip_move_number(word);
    let mut languages = [Language::ENGLISH].into_iter().chain(Language::FOREIGN);
    // Without a digit, such words as `be` would pass for pawn captures.
    (bare.contains(char::is_numeric) || bare.starts_with('O'))
        && languages.any(|language| SpeltMove::parse(bare, language).is_some())
}

pub(super) fn count_moves(text: &str) -> usize {
    text.split(|character| " \n,;()[]<>\"'*".contains(character)).filter(|word| spells_move(word)).count()
}

/// Whether a lone `N` or `D` marks a novelty or a diagram. Before a square it could be a piece instead.
pub(super) fn is_lone_mark(word: &str, following: &str) -> bool {
    matches!(word, "N" | "D") && !following.trim_start().starts_with(|next: char| next.is_ascii_lowercase())
}

/// A FEN that stands in `line` without a tag, and how far into the line it reaches.
pub(super) fn untagged_fen(line: &str) -> Option<(&str, usize)> {
    memchr::memchr(b'/', line.as_bytes())?;
    let is_board =
        |word: &&str| word.matches('/').count() == 7 && word.contains('k') && word.contains('K') && !word.contains('.');
    let start = line.find(line.split([' ', ':', '"']).find(is_board)?)?;
    let end = line[start..].find(['|', '"']).map_or(line.len(), |end| start + end);
    Some((&line[start..end], (end + 1).min(line.len())))
}

/// Whether `text` opens with the first moves of a game. Moves with no numbers could as well be
/// the rest of something else, unless they are numeric or `is_set_apart`.
pub(super) fn opens_game(text: &str, is_set_apart: bool) -> bool {
    let mut words = text.split([' ', '\n', ',', ';', '(', ')', '{', '$', '*']).take(64).filter(|word| !word.is_empty());
    let Some(first) = words.next() else { return false };
    let is_numbered = strip_move_number(first) != first;
    let may_open =
        if is_numbered { leading_number(first) == Some(1) } else { is_set_apart || leading_number(first).is_some() };
    if !may_open {
        return false;
    }
    let mut moves = [first].into_iter().chain(words).filter(|word| !strip_move_number(word).is_empty());
    (0..if is_numbered { 1 } else { 2 }).all(|_| {
        moves.next().is_some_and(|word| spells_move(word) || is_numbered && is_null_move(strip_move_number(word)))
    })
}

pub(super) fn leading_number(word: &str) -> Option<u32> {
    word[..word.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}

/// Whether the line at the start of `text` is a heading, remark or rule with no trace of a move.
pub(super) fn is_prose_line(text: &str) -> bool {
    let first = leading_word(text);
    if first.contains(|character: char| character.is_ascii_digit()) || is_null_move(first) {
        return false;
    }
    let line = leading_line(text);
    let is_rule = line.len() >= 3 && line.trim_end().bytes().all(|byte| b"-=_".contains(&byte));
    let is_word =
        |word: &str| word.chars().filter(|letter| letter.is_alphabetic()).count() >= 4 && !is_annotation(word);
    let has_square = line.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    let has_structure = line.matches('(').count() != line.matches(')').count()
        || line.split(' ').any(|word| leading_result(word).is_some() || is_null_move(word));
    is_rule || line.split(' ').any(is_word) && !has_square && !has_structure && count_moves(line) == 0
}

/// Whether the rest of a tag's line, at the start of `text`, is words about the tag and not the game's moves.
pub(super) fn is_remark_on_tag(text: &str) -> bool {
    let line = leading_line(text);
    let first = leading_word(text);
    let is_numbered = leading_number(first).is_some() && first.contains('.');
    let is_result = leading_result(line).is_some_and(|(_, bytes)| line[bytes..].trim().is_empty());
    !is_numbered && !is_result && !is_null_move(first) && !spells_move(first) && count_moves(line) < 2
}

/// How a comment ends.
pub(super) enum CommentEnd {
    /// It is this many bytes long.
    Closed(usize),
    /// The same by the standard. But it holds moves and then a second `{`, so its own `}` may be missing.
    Suspect(usize),
    /// Its brace is missing; the next game starts after this many bytes, if it is in view.
    Unclosed(Option<usize>),
}

/// Finds the end of the comment at the start of `text`. A comment that lacks its `}` would run on
/// to the end of the next one, so a second `{` inside it is looked at with suspicion.
pub(super) fn comment_end(text: &str) -> CommentEnd {
    let mut braces =
        memchr::memchr2_iter(b'{', b'}', text.as_bytes()).skip(1).map(|index| (index, text.as_bytes()[index]));
    let inner = match braces.next() {
        Some((close, b'}')) => return CommentEnd::Closed(close + 1),
        Some((inner, _)) => inner,
        None => return CommentEnd::Unclosed(pairs::find(text)),
    };
    if let Some(next_game) = pairs::find(&text[..inner]) {
        return CommentEnd::Unclosed(Some(next_game));
    }
    match (braces.next(), braces.next()) {
        (Some((_, b'}')), Some((outer, b'}'))) if !pairs::occurs_in(&text[..outer]) => CommentEnd::Closed(outer + 1),
        (Some((close, b'}')), _) if !pairs::occurs_in(&text[..close]) => match count_moves(&text[1..inner]) {
            0 => CommentEnd::Closed(close + 1),
            _ => CommentEnd::Suspect(close + 1),
        },
        _ => CommentEnd::Unclosed(Some(inner)),
    }
}
