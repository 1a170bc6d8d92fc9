//! Writing a game in PGN's export format. No text that goes in can break out of its tag or comment.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use shakmaty::Color;

use super::{Note, Outcome, Variation, outcome::leading_result};
use crate::chess::{Game, Position};

const LINE_WIDTH: usize = 79;
/// The tags that every game has, in their order, with the values that mean "unknown".
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// These follow from the game itself.
const DERIVED: [&str; 3] = ["Result", "SetUp", "FEN"];

/// A game with all that is to be written about it.
pub(crate) struct Transcript<'a> {
    pub(crate) tags: Vec<(String, String)>,
    /// It gives the start position.
    pub(crate) game: &'a Game,
    pub(crate) tree: &'a Variation,
    pub(crate) outcome: Option<Outcome>,
}

impl Transcript<'_> {
    /// The roster, and then the others in ASCII order.
    fn all_tags(&self) -> Vec<(String, String)> {
        let start = self.game.truncated(0);
        let is_derived = |name: &str| {
            DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name))
                || start.castling_mode().is_chess960() && name.eq_ignore_ascii_case("Variant")
        };
        let mut given: BTreeMap<String, (String, String)> = BTreeMap::new();
        let mut set = |name: &str, value: &str| {
            let name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
            // A tag may stand only once, so one that is repeated gets all its values.
            let (_, values) = given.entry(name.to_lowercase()).or_insert((name, String::new()));
            if values != value {
                values.extend([if values.is_empty() { "" } else { "; " }, value]);
            }
        };
        for (name, value) in self.tags.iter().filter(|(name, _)| !is_derived(name)) {
            set(name, value);
        }
        // `FEN` is written afresh, so an EPD line's operations need a tag of their own.
        if let Some((_, epd)) =
            self.tags.iter().find(|(name, value)| name.eq_ignore_ascii_case("FEN") && value.contains(';'))
        {
            set("EPD", epd);
        }
        if start.castling_mode().is_chess960() {
            set("Variant", "Chess960");
        }
        if start != Game::new() {
            set("SetUp", "1");
            set("FEN", &start.fen());
        }
        let value = |(name, unknown): (&str, &str)| {
            (name.to_owned(), given.remove(&name.to_lowercase()).map_or(unknown.into(), |(_, value)| value))
        };
        let mut tags = ROSTER.map(value).to_vec();
        tags.push(("Result".into(), self.own_result().unwrap_or(Outcome::spell(self.outcome)).into()));
        tags.extend(given.into_values().collect::<BTreeSet<_>>());
        tags
    }

    /// A `Result` tag that says something other than the outcome does, such as a forfeit or the opposite result.
    fn own_result(&self) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case("Result"))?;
        let says_outcome = leading_result(value).is_some_and(|said| said == (self.outcome, value.len()));
        let is_plain = says_outcome && !value.starts_with(['+', '-', '=']) || ["", "?", "*"].contains(&value.as_str());
        (!is_plain).then_some(value)
    }

    /// The pieces of the movetext between which a line may break.
    fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        let start = self.game.truncated(0);
        add_line(&mut words, self.tree, *start.position(), start.fullmoves().get());
        words.push(Outcome::spell(self.outcome).into());
        words
    }
}

/// `number` is that of the line's first move.
fn add_line(words: &mut Vec<String>, line: &Variation, mut position: Position, mut number: u32) {
    line.preface.iter().for_each(|text| add_comment(words, text));
    let mut needs_number = true;
    for node in &line.nodes {
        let san = node.mv.map_or("--".into(), |mv| position.san(mv).to_string());
        words.push(match position.turn() {
            Color::White => format!("{number}. {san}"),
            Color::Black if needs_number => format!("{number}... {san}"),
            Color::Black => san,
        });
        words.extend(node.nags.iter().map(|nag| format!("${nag}")));
        for note in &node.notes {
            match note {
                Note::Comment(text) => add_comment(words, text),
                Note::Variation(variation) => {
                    words.push("(".into());
                    add_line(words, variation, position, number);
                    words.push(")".into());
                }
            }
        }
        needs_number = !node.notes.is_empty();
        number = number.saturating_add(position.turn().is_black().into());
        match node.mv {
            Some(mv) => position.play(mv),
            None => position.play_null(),
        }
    }
}

/// Readers take a line that starts with `[` or `%` for a tag or an escape, even in a comment, so none does. Nor is a
/// line broken within a command, such as `[%clk 0:01:00]`.
fn add_comment(words: &mut Vec<String>, text: &str) {
    words.push("{".into());
    for word in printable(text).replace('{', "(").replace('}', ")").split_whitespace() {
        let is_in_command = |last: &str| last.len() + word.len() < LINE_WIDTH && last.rfind("[%") > last.rfind(']');
        match words.last_mut() {
            Some(last) if word.starts_with(['[', '%']) || is_in_command(last) => last.extend([" ", word]),
            _ => words.push(word.into()),
        }
    }
    words.push("}".into());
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
        pgn::{Found, Node, Reading, read_all},
    };

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn what_is_written_reads_back_whatever_the_text(game in any_game(80), text in "a([\\[\\]{}();%\"\\\\ é]|1-0|e4|\n\\[Event \"x\"\\]\n){0,12}z") {
            prop_assume!(!game.moves().is_empty());
            let comment = Note::Comment(text.replace('{', "(").replace('}', ")").split_whitespace().collect::<Vec<_>>().join(" "));
            let node = |(before, &mv): (Game, _)| {
                let mut variation = Variation::of(&before.legal_moves()[..1]);
                variation.nodes[0].notes.push(comment.clone());
                Node { mv: Some(mv), nags: vec![2, 146], notes: vec![comment.clone(), Note::Variation(variation), comment.clone()] }
            };
            let tree = Variation { preface: vec!["first".into()], nodes: replay(&game).zip(game.moves()).map(node).collect() };
            let written = Transcript { tags: vec![("White".into(), text.clone())], game: &game, tree: &tree, outcome: None }.to_string();
            prop_assert!(written.lines().skip_while(|line| !line.is_empty()).all(|line| !line.starts_with(['[', '%'])));
            let found = read_all(written.as_bytes(), Reading::LOSSLESS).unwrap();
            let [Found::Game(record)] = &found[..] else { panic!("{written}\n{found:?}") };
            prop_assert_eq!((&record.game, &record.tree, &record.tags.players.white), (&game, &tree, &printable(&text)), "{}", written);
        }
    }
}
