//! Games for tests throughout the crate.

use proptest::{prelude::*, test_runner::RngSeed};

use super::Game;

/// The game of these moves from the standard start.
pub(crate) fn game_of(moves: &str) -> Game {
    let mut game = Game::new();
    for text in moves.split_whitespace() {
        game.play(text).unwrap();
    }
    game
}

/// A property test that tries the same `cases` on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(5254), failure_persistence: None, ..ProptestConfig::default() }
}

/// Random legal games, half of them Chess960, that seldom pass up castling or en passant.
pub(crate) fn any_game(max_plies: usize) -> impl Strategy<Value = Game> {
    (prop::option::of(0..960u32), prop::collection::vec(any::<u16>(), 0..=max_plies)).prop_map(|(start, choices)| {
        let mut game = start.map_or_else(Game::new, Game::chess960);
        for choice in choices.into_iter().map(usize::from) {
            let moves = game.legal_moves();
            let special = moves.iter().rfind(|mv| mv.kind() != super::MoveKind::Normal && choice % 3 == 0);
            match special.or_else(|| moves.get(choice % moves.len().max(1))) {
                Some(&mv) => game.push(mv),
                None => break,
            }
        }
        game
    })
}

/// The game before each of its moves, and after the last.
pub(crate) fn replay(game: &Game) -> impl Iterator<Item = Game> {
    let mut stage = game.truncated(0);
    std::iter::once(stage.clone()).chain(game.moves().iter().map(move |&mv| {
        stage.push(mv);
        stage.clone()
    }))
}
