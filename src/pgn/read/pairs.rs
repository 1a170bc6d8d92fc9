//! Tag pairs in the text, read as forgivingly as people write them.

use crate::pgn::tags::Name;

/// A tag is looked for in no more of its line than this.
pub(super) const MAX_TAG_BYTES: usize = 1 << 16;
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// A tag as it stands in the text.
pub(super) struct Pair<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
    /// How much of the text it takes up.
    pub(super) bytes: usize,
    /// Whether it has both quotes and both brackets, and so can be nothing but a tag.
    pub(super) is_well_formed: bool,
}

/// The tag at the very start of `text`.
pub(super) fn leading_pair(text: &str) -> Option<Pair<'_>> {
    let after_bracket = past_blanks(text.strip_prefix('[')?);
    let name_bytes =
        after_bracket.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"_-+#=:".contains(byte)).count();
    let (name, rest) = after_bracket.split_at(name_bytes);
    if !name.starts_with(|character: char| character.is_ascii_alphabetic()) {
        return None;
    }
    let rest =
        Some(past_blanks(rest)).filter(|value| value.starts_with(QUOTES)).unwrap_or(rest.trim_start_matches(' '));
    let start = text.len() - rest.len();
    let rest = &rest[..rest.floor_char_boundary(MAX_TAG_BYTES)];
    let closed =
        rest.strip_prefix(QUOTES).and_then(|value| closing_bracket(value).or_else(|| closing_bracket_below(value)));
    let end = closed.map_or_else(
        || rest.find([']', '\n']).map_or(rest.len(), |end| end + usize::from(rest[end..].starts_with(']'))),
        |after| rest.len() - after.len(),
    );
    let value = rest[..end].trim_end_matches([']', ' ', '\n']);
    let value = value.strip_prefix(QUOTES).unwrap_or(value.trim_matches('\''));
    let value = value.strip_suffix(QUOTES).unwrap_or(value).trim();
    Some(Pair { name: name.trim_end_matches([':', '=']), value, bytes: start + end, is_well_formed: closed.is_some() })
}

/// What follows the `"]` that ends a value. Values hold stray quotes and brackets, so it is the
/// first one after which the line could go on as PGN, or else the line's last.
fn closing_bracket(text: &str) -> Option<&str> {
    let mut last = None;
    for index in memchr::memchr2_iter(b']', b'\n', text.as_bytes()).take_while(|&index| text.as_bytes()[index] == b']')
    {
        if let Some(value) = text[..index].trim_end().strip_suffix(QUOTES) {
            let after = &text[index + 1..];
            let is_escaped = value.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
            let next = after.trim_start_matches(' ').chars().next();
            last = Some(after);
            if next.is_none_or(|next| next == '\n' || !is_escaped && "[{;*0123456789".contains(next)) {
                break;
            }
        }
    }
    last
}

/// The same for a value that runs over into the next line, if that is no tag of its own.
fn closing_bracket_below(text: &str) -> Option<&str> {
    let (line, below) = text.split_once('\n')?;
    let below = below.trim_start_matches(' ');
    if line.trim_end().ends_with(QUOTES) {
        return below.strip_prefix(']');
    }
    let is_open = !line.trim_end().ends_with(']') && !below.split('\n').next()?.contains(['[', '{']);
    is_open.then(|| closing_bracket(below))?
}

/// The text after any spaces, and at most one line end.
fn past_blanks(text: &str) -> &str {
    let text = text.trim_start_matches(' ');
    text.strip_prefix('\n').unwrap_or(text).trim_start_matches(' ')
}

/// The length of an empty tag at the start of `text`, or of a forum's `[pgn]` or `[/pgn]`.
pub(super) fn leading_filler(text: &str) -> Option<usize> {
    let end = text.bytes().take(8).position(|byte| byte == b']')?;
    ["", "pgn", "/pgn"].iter().any(|filler| text[1..end].trim().eq_ignore_ascii_case(filler)).then_some(end + 1)
}

/// Where the first tag that can be nothing else starts in `text`.
pub(super) fn find(text: &str) -> Option<usize> {
    let is_known_tag = |pair: Pair| pair.is_well_formed && Name::parse(pair.name).is_some();
    memchr::memchr_iter(b'[', text.as_bytes()).find(|&index| {
        let name = text[index + 1..].split([' ', '"', '[', '\n']).next();
        name.and_then(Name::parse).is_some() && leading_pair(&text[index..]).is_some_and(is_known_tag)
    })
}

pub(super) fn occurs_in(text: &str) -> bool {
    find(text).is_some()
}
