//! The names of openings, by position, so that any order of moves finds them.
//!
//! `data/make_openings.py` makes the table, and `data/README.md` credits its source.

use std::{collections::HashMap, sync::LazyLock};

use crate::chess::{Game, Key, Move};

/// No line of the table is as long.
const MAX_PLIES: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OpeningName {
    pub(crate) eco: &'static str,
    pub(crate) name: &'static str,
}

/// Each name with its moves from the standard start.
static LINES: LazyLock<Vec<(OpeningName, Game)>> =
    LazyLock::new(|| read_table(include_str!("openings.tsv")).expect("the table is tested"));

/// Every position on a line of the table, with a name where one ends.
static BOOK: LazyLock<HashMap<Key, Option<OpeningName>>> = LazyLock::new(|| {
    let mut book = HashMap::new();
    for (name, game) in &*LINES {
        for &key in &game.keys()[1..] {
            book.entry(key).or_insert(None);
        }
        book.entry(game.position().key()).or_insert(None).get_or_insert(*name);
    }
    book
});

fn read_table(table: &'static str) -> Option<Vec<(OpeningName, Game)>> {
    let mut game = Game::new();
    let line = |row: &'static str| {
        let [eco, name, shared, moves] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
        game = game.truncated(shared.parse().ok()?);
        for numeric in moves.split_whitespace() {
            game.push(game.position().resolve(numeric.parse().ok()?)?);
        }
        Some((OpeningName { eco, name }, game.clone()))
    };
    table.lines().map(line).collect()
}

impl OpeningName {
    /// The lines whose code and name hold all these `words`, in British or American spelling. The shortest come first.
    pub(crate) fn search(words: &str) -> Vec<&'static (Self, Game)> {
        let plain = |text: &str| {
            text.to_lowercase().replace(['\'', '’'], "").replace("defense", "defence").replace("center", "centre")
        };
        let words = plain(words);
        let fits = |(opening, _): &&(Self, Game)| {
            let text = plain(&format!("{} {}", opening.eco, opening.name));
            words.split([' ', ',', ':']).all(|word| text.contains(word))
        };
        let mut lines: Vec<_> = LINES.iter().filter(fits).collect();
        lines.sort_by_key(|(opening, game)| (opening.name.matches([':', ',']).count(), game.moves().len()));
        lines
    }

    /// The name without its variation.
    pub(crate) fn family(self) -> &'static str {
        self.name.split([':', ',']).next().unwrap_or(self.name)
    }

    /// That of the last named position that `moves` reach from the start of `game`, and how many of them it takes to
    /// reach the last position that the table knows.
    pub(crate) fn along(game: &Game, moves: &[Move]) -> Option<(Self, usize)> {
        let mut position = *game.start();
        let (mut name, mut known) = (None, 0);
        for (plies, &mv) in (1..=MAX_PLIES).zip(moves) {
            position.play(mv);
            if let Some(entry) = BOOK.get(&position.key()) {
                (name, known) = (entry.or(name), plies);
            }
        }
        Some((name?, known))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::game_of;

    #[test]
    fn an_opening_is_found_by_any_order_and_left_after_its_last_known_move() {
        let found = |moves| {
            let game = game_of(moves);
            OpeningName::along(&game, game.moves()).map(|(opening, plies)| (opening.eco, plies))
        };
        assert_eq!(found("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Rb1 h5"), Some(("B90", 10)));
        assert_eq!(found("Nf3 d6 d4 c5 e4 cxd4 Nxd4 a6 Nc3 Nf6"), Some(("B90", 10)));
        assert_eq!(found(""), None);
        let name = |moves| {
            let game = game_of(moves);
            OpeningName::along(&game, game.moves()).unwrap().0
        };
        assert!(name("d4 d5 Bf4 Nf6 e3 e6 Nf3 c5 c3").name.contains("London System"));
        assert_eq!(name("e4 e5 Nf3 Nc6 Bc4 d6").family(), "Italian Game");
    }
}
