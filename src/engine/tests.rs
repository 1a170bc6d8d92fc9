use proptest::prelude::*;
use shakmaty::Square;

use super::*;
use crate::{
    chess::{Ending, testing::*},
    search::Bound,
};

fn engine_in(mode: HintMode) -> Engine {
    let mut engine = Engine::new();
    engine.set_hint_mode(mode);
    engine
}

fn best_san(engine: &mut Engine, game: &Game, limits: &Limits) -> String {
    game.san(engine.search(game, limits).best_move().unwrap())
}

#[test]
fn a_node_limit_is_met_exactly_wherever_it_falls() {
    let mut engine = Engine::new();
    let game = game_of("e4");
    for nodes in (2000..4000).step_by(20) {
        assert_eq!(engine.search(&game, &Limits::nodes(nodes)).nodes, nodes);
    }
}

/// After 1. f3 e5 2. g4 the `paper` net, which does not see the board, has no reason to think of the queen.
fn mate_by_another_piece(mode: HintMode) -> (Engine, Game) {
    let mut engine = engine_in(mode);
    let game = game_of("f3 e5 g4");
    engine.set_hint_model(HintModel::paper());
    assert_ne!(engine.hint(&game).pieces()[0].square, Square::D8);
    (engine, game)
}

#[test]
fn guarded_finds_a_mate_by_a_piece_that_was_not_hinted_whatever_the_margin() {
    let (mut engine, game) = mate_by_another_piece(HintMode::Guarded);
    engine.set_hint_margin(Engine::MAX_MARGIN);
    let analysis = engine.search(&game, &Limits::depth(5));
    assert_eq!(game.san(analysis.lines[0].moves[0]), "Qh4#");
    assert_eq!((analysis.lines[0].score.mate_in(), analysis.followed_hint), (Some(1), false));
}

#[test]
fn strict_searches_no_root_move_of_another_piece() {
    let (mut engine, game) = mate_by_another_piece(HintMode::Strict);
    for pieces in [1, 2] {
        engine.set_hint_pieces(pieces);
        let hinted: Vec<_> = engine.hint(&game).pieces().iter().take(pieces).map(|piece| piece.square).collect();
        let own_moves: Vec<_> = game.legal_moves().into_iter().filter(|mv| hinted.contains(&mv.from())).collect();
        let analysis = engine.search(&game, &Limits { lines: 99, ..Limits::depth(4) });
        assert_eq!(analysis.lines.len(), own_moves.len());
        assert!(analysis.lines.iter().all(|line| own_moves.contains(&line.moves[0])));

        // A root move that had been searched would have left its position in the hash table.
        for mv in game.legal_moves() {
            assert_eq!(engine.searcher.remembers(&game.position().after(mv)), own_moves.contains(&mv), "{mv:?}");
        }
    }
}

#[test]
fn the_margin_holds_the_hint_until_the_true_order_is_asked_for() {
    let game = game_of("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5");
    let mut engine = engine_in(HintMode::Guarded);
    engine.set_hint_model(HintModel::paper());
    let [good, poor] = ["exd5", "Nc3"].map(|text| game.parse_move(text).unwrap());
    let limits = Limits { search_moves: vec![good, poor], ..Limits::depth(3) };
    let (moves, _) = engine.root_moves(&game, &limits, None);
    let hint_poor = |mut root_move: RootMove| {
        root_move.is_hinted = root_move.mv == poor;
        root_move
    };
    let mut choice = |margin| {
        let moves = moves.iter().cloned().map(hint_poor).collect();
        engine.searcher.search((&game, &limits, &Control::new()), moves, Some(Guard::Margin(margin)), &mut |_| {}).lines
            [0]
        .moves[0]
    };
    assert_eq!([choice(1000), choice(10)], [poor, good]);

    engine.set_hint_margin(Engine::MAX_MARGIN);
    assert_eq!(best_san(&mut engine, &game, &Limits { analysis: true, ..Limits::depth(8) }), "exd5");
}

#[test]
fn a_bias_chooses_among_sound_moves_but_never_over_a_mate() {
    let mut engine = engine_in(HintMode::Off);
    for (moves, favourite, expected) in [("", "a3", "a3"), ("f3 e5 g4", "d5", "Qh4#")] {
        let game = game_of(moves);
        let limits = Limits { bias: vec![(game.parse_move(favourite).unwrap(), 300)], ..Limits::depth(7) };
        assert_eq!(best_san(&mut engine, &game, &limits), expected);
    }
}

/// Each is a piece offered near the king in a game of `data/`, which half a million nodes show to mate in 4 to 9.
/// The search proves 65% of them, and 40% without its rules for a besieged king.
#[test]
fn most_sacrifices_against_a_besieged_king_are_seen_to_mate() {
    let mut proofs = Vec::new();
    for mut engine in [HintMode::Off, HintMode::Guarded].map(engine_in) {
        for epd in include_str!("../../tests/cases/sacrifices.epd").lines() {
            let game = Game::from_fen(epd).unwrap();
            engine.new_game();
            let line = engine.search(&game, &Limits::nodes(30_000)).lines.remove(0);
            proofs.push(epd.ends_with(&format!(" bm {};", game.san(line.moves[0]))) && line.score.mate_in().is_some());
        }
    }
    let proven = proofs.iter().filter(|&&is_proven| is_proven).count();
    assert!(100 * proven >= 55 * proofs.len(), "{proven} of {}", proofs.len());
}

#[test]
fn a_search_for_mate_proves_more_of_them() {
    let proven = |mate| {
        let is_proven = |epd: &&str| {
            let found = Engine::new().search(&Game::from_fen(epd).unwrap(), &Limits { mate, ..Limits::nodes(30_000) });
            found.lines[0].score.mate_in().is_some()
        };
        include_str!("../../tests/cases/sacrifices.epd").lines().filter(is_proven).count()
    };
    let [usual, for_mate] = [None, Some(9)].map(proven);
    assert!(for_mate > usual, "{for_mate} against {usual}");
}

#[test]
fn a_search_for_mate_that_finds_none_shows_and_leaves_only_true_scores() {
    let game = Game::from_fen("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq").unwrap();
    let mut engine = Engine::new();
    let is_a_queen_up = |found: &Analysis| assert!(found.lines[0].score > Score::WON, "{}", found.lines[0].score);
    let limits = Limits { mate: Some(2), ..Limits::nodes(50_000) };
    let found = engine.search_with(&game, &limits, &Control::new(), is_a_queen_up);
    is_a_queen_up(&found);
    assert_eq!(found.nodes, 50_000);
    engine.search_with(&game, &Limits::depth(6), &Control::new(), is_a_queen_up);
}

#[test]
fn a_long_guarded_search_without_a_margin_takes_its_hint_from_the_forecast() {
    let game = game_of("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5");
    let nets_hint = Engine::new().hint(&game);
    let forecast = Forecaster::new().forecast(&game, None);
    assert_ne!(nets_hint.weighted_moves(), forecast.weighted_moves());
    for (mode, margin, nodes, expected) in [
        (HintMode::Guarded, None, LONG_SEARCH.1, &forecast),
        (HintMode::Guarded, None, LONG_SEARCH.1 - 1, &nets_hint),
        (HintMode::Guarded, Some(10), LONG_SEARCH.1, &nets_hint),
        (HintMode::Strict, None, LONG_SEARCH.1, &nets_hint),
    ] {
        let mut engine = Engine { margin, ..engine_in(mode) };
        let hint = engine.search(&game, &Limits::nodes(nodes)).hint.unwrap();
        let (found, expected) = (&hint.pieces()[0], &expected.pieces()[0]);
        assert!(found.square == expected.square && (found.probability - expected.probability).abs() < 1e-4);
    }
}

#[test]
fn draws_by_rule_are_seen() {
    let mut engine = engine_in(HintMode::Off);
    for fen in [
        "8/8/4k3/8/8/8/1R6/4K3 w - - 98 90",
        "8/8/4k3/8/8/8/1B6/4K3 w - - 0 1",
        // Perpetual check.
        "6k1/6p1/8/7Q/8/1r6/1q3PPP/r4BK1 w - - 0 1",
        // The one move that keeps the pawn is stalemate.
        "4k3/4P3/3K4/8/8/8/8/8 w - - 0 1",
    ] {
        let line = engine.search(&Game::from_fen(fen).unwrap(), &Limits::depth(10)).lines.remove(0);
        assert_eq!(line.score.centipawns(), Some(0), "{fen}");
    }
}

#[test]
fn leads_that_cannot_win_are_level_and_those_that_can_are_not() {
    let score =
        |fen| engine_in(HintMode::Off).search(&Game::from_fen(fen).unwrap(), &Limits::nodes(60_000)).lines[0].score;
    for fen in [
        "8/8/4k3/8/8/8/1NN5/4K3 w",
        "7k/8/8/7P/4B3/8/8/4K3 w",
        // The king is in time for the corner.
        "8/8/4k3/8/4B2P/7P/8/4K3 b",
        "4k3/8/8/3b4/p7/8/8/1K6 w",
        "8/8/4k3/4p3/8/8/1B6/4K3 w",
        "8/8/3pk3/4p3/8/8/3N4/4K3 b",
    ] {
        assert!(score(fen).raw().abs() <= 40, "{fen}: {}", score(fen));
    }
    // The right bishop, a king that is too late, and a pawn that the knight cannot catch.
    for fen in ["7k/8/8/7P/3B4/8/8/4K3 b", "8/8/8/7P/4B3/8/k7/4K3 b", "7n/8/8/P7/8/8/7k/K7 b"] {
        assert!(score(fen).raw() < -250, "{fen}: {}", score(fen));
    }
    assert_eq!(score("7k/4N3/6K1/6N1/8/8/8/8 w").mate_in(), Some(1));
    assert_eq!(score("8/8/8/8/8/p7/2K1N3/k7 w").mate_in(), Some(2));
}

#[test]
fn the_games_own_repetitions_count() {
    let mut game = Game::from_fen("6k1/8/8/8/8/8/q7/6KN w - - 0 1").unwrap();
    for text in "Ng3 Kh8 Nh1 Kg8 Ng3 Kh8 Nh1".split(' ') {
        game.play(text).unwrap();
    }
    let mut engine = engine_in(HintMode::Off);
    let repeat = Limits { search_moves: vec![game.parse_move("Kg8").unwrap()], ..Limits::depth(4) };
    assert_eq!(engine.search(&game, &repeat).lines[0].score.centipawns(), Some(0));
    assert_ne!(best_san(&mut engine, &game, &Limits::depth(6)), "Kg8");
}

#[test]
fn queen_and_rook_mate_a_bare_king() {
    for fen in ["8/8/8/4k3/8/8/8/KQ6 w - -", "8/8/8/4k3/8/8/8/KR6 w - -"] {
        let mut engine = Engine::new();
        let mut game = Game::from_fen(fen).unwrap();
        while game.ending().is_none() {
            game.push(engine.search(&game, &Limits::nodes(20_000)).best_move().unwrap());
        }
        assert!(matches!(game.ending(), Some(Ending::Checkmate { .. })), "{fen}: {:?}", game.ending());
    }
}

#[test]
fn a_shallower_search_does_not_forget_a_mate() {
    let mut engine = engine_in(HintMode::Off);
    let game = Game::from_fen("8/8/8/8/4K3/2k5/7Q/8 w - -").unwrap();
    let [deep, shallow] =
        [Limits::nodes(300_000), Limits::depth(6)].map(|limits| engine.search(&game, &limits).lines[0].score);
    assert!(deep.mate_in().is_some() && shallow.mate_in().is_some(), "{deep}, {shallow}");
}

#[test]
fn small_swings_of_the_score_do_not_lift_the_guard() {
    let mut engine = Engine::new();
    engine.set_hint_margin(Engine::MAX_MARGIN);
    engine.search_with(&game_of("d4 Nf6 c4 e6 Nc3"), &Limits::depth(12), &Control::new(), |analysis| {
        assert!(analysis.followed_hint)
    });
}

/// The program's own test of `bench` takes the best path that this CPU has, and must come to the same count.
#[test]
fn node_counts_are_the_same_on_every_cpu() {
    let searcher = Searcher::new(Cpu::BASELINE, Nnue::builtin(), Engine::DEFAULT_HASH_MEGABYTES).unwrap();
    let mut engine = Engine { searcher, ..Engine::new() };
    let search = |fen| {
        engine.new_game();
        engine.search(&Game::from_fen(fen).unwrap(), &Limits::depth(13)).nodes
    };
    let nodes: u64 = include_str!("../../benches/positions.fen").lines().map(search).sum();
    assert_eq!(nodes.to_string(), include_str!("../../benches/bench-nodes.txt").trim());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn lines_are_legal_and_mates_are_shown_in_full(game in any_game(200), mode in 0..3usize, nodes in 0..20_000u64, lines in 1..3usize) {
        let mut engine = engine_in([HintMode::Off, HintMode::Guarded, HintMode::Strict][mode]);
        let analysis = engine.search(&game, &Limits { lines, ..Limits::nodes(nodes) });
        prop_assert_eq!(analysis.lines.is_empty(), game.legal_moves().is_empty());
        for line in analysis.lines {
            let mut played = game.clone();
            for (ply, &mv) in line.moves.iter().enumerate() {
                prop_assert!(ply == 0 || played.ending().is_none());
                prop_assert!(played.play_move(mv).is_ok());
            }
            if let (Some(plies), Bound::Exact) = (line.score.plies_to_mate(), line.bound) {
                prop_assert_eq!(line.moves.len(), plies);
                prop_assert_eq!(played.ending(), Some(Ending::Checkmate { winner: !played.turn() }));
            }
        }
    }
}
