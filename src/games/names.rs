//! Which names are one person's, and which are nobody's.

use shakmaty::Color;

use crate::pgn::Tags;

/// What sites and programs write in place of a name.
const PLACEHOLDERS: [&str; 9] = ["", "?", "nn", "n.n.", "anonymous", "opponent", "white", "black", "touchmove"];

/// How well a name answers to the one asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Match {
    None,
    /// It may be the same person's.
    Loose,
    Exact,
}

/// A lone word is a whole name on a server, but elsewhere only a surname.
pub(super) fn compare(wanted: &str, name: &str, is_online: bool) -> Match {
    match wanted.trim().to_lowercase() == name.trim().to_lowercase() {
        true if is_online || is_full_name(name) => Match::Exact,
        true => Match::Loose,
        false if is_full_name(name) && has_words_of(wanted, name) => Match::Loose,
        false => Match::None,
    }
}

/// `Tal M` is `Tal, Mikhail`. A user name is only itself.
pub(crate) fn is_same_person(one: &str, other: &str) -> bool {
    let are_full_names = [one, other].iter().all(|name| is_full_name(name) && !is_placeholder(name));
    one.to_lowercase() == other.to_lowercase() || are_full_names && may_be_same_person(one, other)
}

pub(super) fn may_be_same_person(one: &str, other: &str) -> bool {
    has_words_of(one, other) || has_words_of(other, one)
}

pub(crate) fn is_placeholder(name: &str) -> bool {
    PLACEHOLDERS.contains(&name.to_lowercase().as_str()) || is_double(name)
}

/// Whether a program played that side, as Lichess, FICS, the PGN standard or `play` says it.
pub(super) fn is_bot(tags: &Tags, side: Color) -> bool {
    let name = tags.players.get(side).trim().to_lowercase();
    let marks = side.fold_wb(["WhiteTitle", "WhiteIsComp", "WhiteType"], ["BlackTitle", "BlackIsComp", "BlackType"]);
    let says = |(tag, mark)| tags.known(tag).is_some_and(|value| value.eq_ignore_ascii_case(mark));
    marks.into_iter().zip(["BOT", "Yes", "program"]).any(says)
        || name == "touchmove"
        || name.starts_with("lichess ai level")
        || is_double(&name)
}

/// No site allows these marks in a user name.
fn is_full_name(name: &str) -> bool {
    name.trim().contains([' ', ',', '.'])
}

/// Whether it is the name under which `play` saves a player's double.
fn is_double(name: &str) -> bool {
    name.trim_end().to_lowercase().ends_with("(touchmove)")
}

/// Whether every word of `query` is a word of `name`, in any order and case. After the query's
/// first match, an initial stands for a whole name: `Mikhail Tal` finds `Tal M`. A double is not its player.
fn has_words_of(query: &str, name: &str) -> bool {
    let [query, lower] = [query, name].map(str::to_lowercase);
    let [wanted, given] = [&query, &lower].map(|text| {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>()
    });
    let is_initial_of = |initial: &str, word: &str| initial.chars().count() == 1 && word.starts_with(initial);
    let has_whole_word =
        wanted.iter().any(|word| given.contains(word) && (word.chars().count() > 1 || wanted.len() == 1));
    has_whole_word
        && (!is_double(name) || wanted.contains(&"touchmove"))
        && wanted.iter().all(|word| {
            given.iter().any(|other| other == word || is_initial_of(other, word) || is_initial_of(word, other))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_names_are_matched_by_whole_words_and_user_names_only_whole() {
        for (wanted, name) in [
            ("tal", "Tal M"),
            ("tal", "Tal, Mikhail"),
            ("tal", "M.Tal"),
            ("Mikhail Tal", "Tal,M."),
            ("tal m", "TAL Mikhail"),
            ("réti", "Réti"),
            ("ann touchmove", "Ann (Touchmove)"),
        ] {
            assert_eq!(compare(wanted, name, false), Match::Loose, "{wanted} in {name}");
        }
        for (wanted, name) in [
            ("tal", "Talla"),
            ("tal", "Petrosian T"),
            ("Mikhail Tal", "Tal, Anna"),
            ("", "Tal"),
            ("tal m", "T M"),
            ("ann", "Ann (Touchmove)"),
            ("rook", "rook_lifter"),
            ("rook", "rook-lifter"),
            ("rook", "rook_lifter (1500)"),
        ] {
            assert_eq!(compare(wanted, name, false), Match::None, "{wanted} in {name}");
        }
        assert_eq!([compare("rook", "Rook", true), compare("tal m", "Tal M", false)], [Match::Exact; 2]);
    }
}
