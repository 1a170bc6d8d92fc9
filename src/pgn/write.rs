//! Writing a game as PGN. No text that goes in can break out of its tag or comment.

use std::fmt;

use super::Outcome;
use crate::chess::{Game, Move};

const LINE_WIDTH: usize = 79;
/// The tags that every game has, in their order, with the values that mean "unknown".
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// These follow from the game itself.
const DERIVED: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

/// A game with all that is to be written about it.
pub(crate) struct Transcript<'a> {
    pub(crate) tags: Vec<(String, String)>,
    pub(crate) game: &'a Game,
    /// The comment before the first move.
    pub(crate) preface: String,
    /// One for each move, or none.
    pub(crate) notes: Vec<Note>,
    pub(crate) outcome: Option<Outcome>,
}

pub(crate) struct Note {
    pub(crate) nag: Option<u8>,
    pub(crate) comment: String,
    /// What could have been played instead.
    pub(crate) variation: Vec<Move>,
}

impl Transcript<'_> {
    fn all_tags(&self) -> Vec<(String, String)> {
        let given = |wanted: &str| self.tags.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(wanted));
        let value = |name, unknown: &str| given(name).map_or(unknown.into(), |(_, value)| value.clone());
        let mut tags: Vec<_> = ROSTER.iter().map(|&(name, unknown)| (name.to_owned(), value(name, unknown))).collect();
        tags.push(("Result".into(), Outcome::spell(self.outcome).into()));
        for (name, value) in &self.tags {
            let name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
            let is_taken = |taken: &str| taken.eq_ignore_ascii_case(&name);
            if !tags.iter().any(|(taken, _)| is_taken(taken)) && !DERIVED.into_iter().any(is_taken) {
                tags.push((name, value.clone()));
            }
        }
        let is_chess960 = self.game.castling_mode().is_chess960();
        tags.extend(is_chess960.then(|| ("Variant".into(), "Chess960".into())));
        if self.game.truncated(0) != Game::new() {
            tags.extend([("SetUp".into(), "1".into()), ("FEN".into(), self.game.truncated(0).fen())]);
        }
        tags
    }

    /// The pieces of the movetext between which a line may break.
    fn words(&self) -> Vec<String> {
        let mut words = comment(&self.preface);
        let mut game = self.game.truncated(0);
        let mut needs_number = true;
        for (ply, &played) in self.game.moves().iter().enumerate() {
            words.push(if needs_number || game.turn().is_white() {
                game.numbered(&[played])
            } else {
                game.san(played)
            });
            let words_before = words.len();
            if let Some(note) = self.notes.get(ply) {
                words.extend(note.nag.map(|nag| format!("${nag}")));
                words.extend(comment(&note.comment));
                if !note.variation.is_empty() {
                    words.extend(format!("({})", game.numbered(&note.variation)).split(' ').map(String::from));
                }
            }
            needs_number = words.len() > words_before;
            game.push(played);
        }
        words.push(Outcome::spell(self.outcome).into());
        words
    }
}

/// Readers take a line that starts with `[` or `%` for a tag or an escape, even in a comment, so none does.
fn comment(text: &str) -> Vec<String> {
    let text = printable(text).replace('{', "(").replace('}', ")");
    let mut words = vec!["{".to_owned()];
    for word in text.split_whitespace() {
        match words.last_mut() {
            Some(last) if word.starts_with(['[', '%']) || last.rfind('[') > last.rfind(']') => last.extend([" ", word]),
            _ => words.push(word.into()),
        }
    }
    if text.trim().is_empty() { Vec::new() } else { words.into_iter().chain(["}".into()]).collect() }
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl fmt::Display for Transcript<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in self.all_tags() {
            writeln!(f, "[{name} \"{}\"]", printable(&value).replace('\\', "\\\\").replace('"', "\\\""))?;
        }
        let mut column = LINE_WIDTH;
        for word in self.words() {
            let width = word.chars().count();
            let fits = column + 1 + width <= LINE_WIDTH;
            write!(f, "{}{word}", if fits { ' ' } else { '\n' })?;
            column = if fits { column + 1 + width } else { width };
        }
        writeln!(f, "\n")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        chess::testing::*,
        pgn::{Found, read::read_reader},
    };

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn what_is_written_reads_back_whatever_the_text(game in any_game(80), text in "a([\\[\\]{}();%\"\\\\ é]|1-0|e4|\n\\[Event \"x\"\\]\n){0,12}z") {
            prop_assume!(!game.moves().is_empty());
            let note = |stage: Game| Note { nag: Some(2), comment: text.clone(), variation: stage.legal_moves().into_iter().take(1).collect() };
            let tags = vec![("White".into(), text.clone())];
            let notes = replay(&game).map(note).collect();
            let written = Transcript { tags, game: &game, preface: text.clone(), notes, outcome: None }.to_string();
            let mut found = Vec::new();
            read_reader("f", &mut written.as_bytes(), &mut |item| {
                found.push(item);
                std::ops::ControlFlow::Continue(())
            }).unwrap();
            let [Found::Game(record)] = &found[..] else { panic!("{written}\n{found:?}") };
            prop_assert_eq!((&record.game, &record.tags.players.white), (&game, &printable(&text)), "{}", written);
        }
    }
}
