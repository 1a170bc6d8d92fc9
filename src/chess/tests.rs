use std::collections::BTreeSet;

use proptest::prelude::*;
use shakmaty::{CastlingMode, Chess, Color, Position as _, fen::Fen, san::SanPlus, uci::UciMove};

use super::{testing::*, *};

fn oracle(game: &Game) -> Chess {
    game.fen().parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_rules_agree_with_shakmaty(game in any_game(250)) {
        let mut chess = oracle(&game.truncated(0));
        for (ply, stage) in replay(&game).enumerate() {
            let ours: Vec<_> = stage.legal_moves().iter().map(|mv| mv.uci(CastlingMode::Chess960).to_string()).collect();
            let theirs: BTreeSet<_> = chess.legal_moves().iter().map(|m| m.to_uci(CastlingMode::Chess960).to_string()).collect();
            prop_assert_eq!(ours.len(), theirs.len());
            prop_assert_eq!(ours.into_iter().collect::<BTreeSet<_>>(), theirs);
            prop_assert_eq!(stage.fen().parse::<Fen>().unwrap().to_string(), Fen::from_position(&chess, shakmaty::EnPassantMode::Legal).to_string());
            let theirs: BTreeSet<_> = chess.legal_moves().iter().map(|&m| SanPlus::from_move(chess.clone(), m).to_string()).collect();
            prop_assert_eq!(stage.legal_moves().iter().map(|&mv| stage.san(mv)).collect::<BTreeSet<_>>(), theirs);
            prop_assert_eq!(stage.position().is_dead(), chess.is_insufficient_material());
            if let Some(next) = game.moves().get(ply) {
                let uci: UciMove = next.uci(CastlingMode::Chess960).parse().unwrap();
                chess.play_unchecked(uci.to_move(&chess).unwrap());
            }
        }
    }

    #[test]
    fn incremental_keys_checks_and_pins_equal_fresh_ones(game in any_game(250)) {
        for stage in replay(&game) {
            prop_assert_eq!(*stage.position(), *Game::from_fen(&stage.fen()).unwrap().position());
        }
    }

    #[test]
    fn is_legal_judges_the_moves_of_other_positions(game in any_game(120)) {
        let candidates: Vec<_> = replay(&game).step_by(5).flat_map(|stage| stage.legal_moves()).collect();
        for stage in replay(&game) {
            let moves = stage.legal_moves();
            for candidate in candidates.iter().chain(&moves) {
                prop_assert_eq!(stage.position().is_legal(*candidate), moves.contains(candidate));
            }
        }
    }

    #[test]
    fn every_notation_reads_back(game in any_game(200)) {
        for (stage, &played) in replay(&game).zip(game.moves()) {
            for text in [stage.san(played), stage.uci(played), stage.numeric(played).to_string()] {
                prop_assert_eq!(stage.parse_move(&text), Ok(played));
            }
        }
    }

    #[test]
    fn noisy_moves_are_those_called_noisy(game in any_game(200)) {
        let position = game.position();
        let mut noisy = MoveList::new();
        position.noisy_moves(&mut noisy);
        for mv in position.legal_moves() {
            prop_assert_eq!(position.is_noisy(mv), noisy.contains(&mv));
        }
    }
}

#[test]
fn perft_matches_the_published_counts() {
    assert_eq!(perft(Game::new().position(), 4), 197_281);
    let kiwipete = Game::from_fen("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -").unwrap();
    assert_eq!(perft(kiwipete.position(), 3), 97_862);
}

#[test]
fn a_rook_that_shields_the_landing_square_may_not_castle() {
    let game = Game::from_fen("4k3/8/8/8/8/8/8/qR2K3 w B -").unwrap();
    assert_eq!(game.parse_move("O-O-O"), Err(MoveError::Illegal("O-O-O".into())));
}

#[test]
fn every_ending_is_recognised() {
    assert_eq!(game_of("f3 e6 g4 Qh4#").ending(), Some(Ending::Checkmate { winner: Color::Black }));
    assert_eq!(game_of("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1").ending(), None);
    assert_eq!(game_of("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8").ending(), Some(Ending::Repetition));
    for (fen, ending) in [
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", Ending::Stalemate),
        ("7k/8/6K1/8/8/8/8/B7 b - -", Ending::InsufficientMaterial),
        ("7k/8/6K1/8/8/8/8/R7 w - - 100 90", Ending::FiftyMoves),
        ("R6k/8/6K1/8/8/8/8/8 b - - 100 90", Ending::Checkmate { winner: Color::White }),
    ] {
        assert_eq!(Game::from_fen(fen).unwrap().ending(), Some(ending), "{fen}");
    }
}

#[test]
fn a_bad_fen_is_refused_by_its_cause() {
    for (fen, cause) in [
        ("8/8/8/8/8/8/8/K7 w - -", "king is missing"),
        ("k7/8/8/8/8/8/8/KP6 w - -", "first or last rank"),
        ("k7/8/8/8/8/8/8/RK6 w - -", "not to move is in check"),
        ("k7/pp6/8/8/8/NNNNNNNN/NNNNNNNN/K7 w - -", "more than 16 pieces"),
        ("k7/8/8/8/8/8/8/K7[Q] w - -", "variant"),
        ("hello", "board"),
    ] {
        let error = Game::from_fen(fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_fen_is_read_as_standard_chess_unless_it_says_otherwise() {
    for (given, mode, read, is_dropped) in [
        ("r3k2r/8/8/8/8/8/8/R4K1R w KQkq -", CastlingMode::Standard, "r3k2r/8/8/8/8/8/8/R4K1R w kq - 0 1", true),
        ("r3k2r/8/8/8/8/8/8/R4K1R w KQkq -", CastlingMode::Chess960, "r3k2r/8/8/8/8/8/8/R4K1R w HAha - 0 1", false),
        ("4k3/8/8/8/8/8/8/1R2K2R w KQ -", CastlingMode::Standard, "4k3/8/8/8/8/8/8/1R2K2R w K - 0 1", true),
        ("4k3/8/8/8/8/8/8/1R2K2R w HB -", CastlingMode::Standard, "4k3/8/8/8/8/8/8/1R2K2R w HB - 0 1", false),
        (
            "4k3/8/8/8/8/8/8/R3K3 b Q - bm Ke7; id \"a b\";",
            CastlingMode::Standard,
            "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1",
            false,
        ),
        (
            "4k3/8/8/8/8/8/8/R3K3 b - - c0 \"x\"; hmvc 7; fmvn 30;",
            CastlingMode::Standard,
            "4k3/8/8/8/8/8/8/R3K3 b - - 7 30",
            false,
        ),
        ("4k3/8/8/8/8/8/8/R3K3 b - - 3 9 ;D1 5", CastlingMode::Standard, "4k3/8/8/8/8/8/8/R3K3 b - - 3 9", false),
    ] {
        let (game, dropped) = Game::set_up(given, mode).unwrap();
        assert_eq!((game.fen().as_str(), dropped.is_some()), (read, is_dropped));
    }
    assert_eq!(Game::from_fen(&Game::chess960(0).fen()), Ok(Game::chess960(0)));
    assert!(Game::from_fen("4k3/8/8/8/8/8/8/R3K3 b - - Ke7 Ra2").is_err());
}

#[test]
fn the_usual_spellings_are_read() {
    let game = Game::from_fen("r3k3/1P6/8/3pP3/8/5N2/8/RN2K2R w KQ d6").unwrap();
    for (spellings, uci) in [
        ("O-O 0-0 o-o OO 00 O–O O-O+ e1g1 e1h1 Ke1-g1 5171 12.O-O", "e1g1"),
        ("exd6 ed6 ed e:d6 e5xd6 exd6e.p. exd6ep e5×d6 exd6!? 5546", "e5d6"),
        ("bxa8=Q+ bxa8Q b7a8q bxa8(Q) bxa8/Q ba8=♕ b7xa8Q+! 27181", "b7a8q"),
        ("b8=N b8N b7b8n", "b7b8n"),
        ("Nfd2 N3d2 Nf3-d2 ♘fd2 Nfd2+- Nfd2± Nfd2N 1...Nfd2 7Nfd2 6342", "f3d2"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(game.parse_move(text).map(|mv| game.uci(mv)), Ok(uci.into()), "{text}");
        }
    }
}

#[test]
fn a_move_is_never_guessed() {
    let game = Game::from_fen("r3k3/1P6/8/3pP3/8/5N2/8/RN2K2R w KQ d6").unwrap();
    assert_eq!(game.parse_move("Nd2"), Err(MoveError::Ambiguous("Nd2".into())));
    for text in ["d6", "b8", "Nxd4", "O-O-O", "Bf3d2", "e1e3"] {
        assert_eq!(game.parse_move(text), Err(MoveError::Illegal(text.into())));
    }
    for text in ["", "--", "Xf3", "b8=K", "e9", "0000", "12."] {
        assert_eq!(game.parse_move(text), Err(MoveError::Unreadable(text.into())));
    }
}
