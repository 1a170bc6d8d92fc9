use super::*;
use crate::{chess::Game, eval::Score, search::Bound};

/// A case is `FEN | [THE OPPONENT'S LAST MOVE |] LINE @ SCORE`.
fn themes(case: &str) -> Vec<&'static str> {
    let (case, score) = case.split_once(" @ ").unwrap();
    let parts: Vec<_> = case.split(" | ").collect();
    let mut game = Game::from_fen(parts[0]).unwrap();
    if let [_, last, _] = parts[..] {
        game.play(last).unwrap();
    }
    let setting = PositionFacts::of(&game);
    let moves = parts[parts.len() - 1].split(' ').map(|text| game.play(text).expect(case)).collect();
    let line = Line { moves, score: Score::estimate(score.parse().unwrap()), bound: Bound::Exact };
    motifs(&setting, &line).iter().map(|finding| finding.motif.theme()).collect()
}

/// Each theme, a line that has it, and a near miss.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("fork", "r3k3/7p/8/3N4/8/8/7P/4K3 w | Nc7+ Kd7 Nxa8 h5 @ 400", "r3k3/7p/8/3N4/8/8/7P/4K3 w | Nf6+ Kf7 Nxh7 Ra2 @ -300"),
    ("skewer", "8/r4k2/8/8/8/8/8/6KR w | Rh7+ Ke6 Rxa7 Kd5 @ 600", "8/r4k2/8/8/8/8/6K1/7R w | Rf1+ Ke6 Re1+ Kd5 @ 0"),
    ("pin", "4k3/8/8/4n3/8/8/5P2/4R1K1 w | f4 Kd7 fxe5 Ke6 @ 700", "3k4/8/8/4n3/8/8/5P2/4R1K1 w | Rxe5 Kd7 @ 700"),
    ("discoveredAttack", "4k3/8/8/q7/4N3/8/8/4R1K1 w | Nc5+ Kd8 Nb7+ Kc7 Nxa5 Kb6 @ 800", "3k4/8/8/q1N5/8/8/8/4R1K1 w | Nb7+ Kc7 Nxa5 Kb6 @ 800"),
    ("doubleCheck", "4k3/3q4/8/8/4N3/8/8/4R1K1 w | Nf6+ Kf7 Nxd7 Kg6 @ 800", "4k3/3q4/8/8/4N3/8/8/4R1K1 w | Nc5+ Kd8 Nxd7 Kxd7 @ 500"),
    ("trappedPiece", "4k3/8/8/8/8/6P1/5P1b/5K2 w | Kg2 Bxg3 fxg3 Ke7 @ 300", "4k3/8/8/8/8/8/5P1b/5K2 w | Kg2 Kd7 Kxh2 Ke7 @ 300"),
    ("deflection", "3r2k1/3q1ppp/8/8/8/3Q4/5PPP/4R1K1 w | Re8+ Rxe8 Qxd7 Rf8 @ 500", "3r2k1/3q1ppp/8/8/8/3Q4/5PPP/4R1K1 w | Qxd7 Rf8 Re8 Rxe8 Qxe8# @ 19000"),
    ("attraction", "6k1/5p2/3q4/6N1/8/8/8/1K5R w | Rh8+ Kxh8 Nxf7+ Kg7 Nxd6 Kf6 @ 300", "7k/5p2/3q4/6N1/8/8/8/1K4R1 w | Nxf7+ Kh7 Nxd6 Kh6 @ 800"),
    ("sacrifice", "6k1/5p2/3q4/6N1/8/8/8/1K5R w | Rh8+ Kxh8 Nxf7+ Kg7 Nxd6 Kf6 @ 300", "3r2k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w | Rxd8# @ 19000"),
    ("capturingDefender", "6k1/5ppp/5n2/3b2B1/8/8/5PPP/3R2K1 w | Bxf6 gxf6 Rxd5 Kg7 @ 600", "6k1/5ppp/8/3b2B1/8/8/5PPP/3R2K1 w | Rxd5 h6 @ 900"),
    ("intermezzo", "r5k1/5pp1/7p/8/1b6/2N5/1P3PPP/R5K1 b | Bxc3 | Rxa8+ Kh7 bxc3 Kg6 @ 600", "r5k1/5pp1/7p/8/1b6/2N5/1P3PPP/R5K1 b | Bxc3 | bxc3 Rxa1# @ -19000"),
    ("hangingPiece", "6k1/5ppp/8/3b4/8/8/5PPP/3R2K1 w | Rxd5 h6 @ 600", "6k1/5ppp/4p3/3q4/8/8/5PPP/3R2K1 w | Rxd5 exd5 @ -100"),
    ("promotion", "7k/8/P7/8/8/8/8/K7 w | a7 Kg7 a8=Q Kf6 @ 900", "7k/8/P7/8/8/8/8/K7 w | Kb2 Kg7 Kb3 Kf6 @ 900"),
    ("backRankMate", "6k1/5ppp/8/8/8/8/8/R5K1 w | Ra8# @ 19000", "6k1/8/6K1/8/8/8/8/R7 w | Ra8# @ 19000"),
    ("backRankMate", "6k1/4ppp1/7p/8/8/8/1B6/Q5K1 w | Bd4 Kf8 Qa8# @ 19000", "4r1k1/4ppp1/8/7Q/8/3B4/8/6K1 w | Qh7+ Kf8 Qh8# @ 19000"),
    ("smotheredMate", "6rk/6pp/8/6N1/8/8/8/6K1 w | Nf7# @ 19000", "7k/6pp/8/6N1/8/8/B7/6K1 w | Nf7+ Kg8 @ 500"),
    ("perpetualCheck", "6k1/6p1/8/7Q/8/8/qr3PPP/6K1 w | Qe8+ Kh7 Qh5+ Kg8 @ 0", "6k1/6p1/8/7Q/8/8/qr3PPP/6K1 w | Qe8+ Kh7 Qh5+ Kg8 @ -400"),
    ("perpetualCheck", "6k1/6p1/8/7Q/8/8/qr3PPP/6K1 w | Qe8+ Kh7 Qe4+ Kh6 Qh4+ @ 0", "2rr2k1/1q3pp1/5n1p/8/Q7/8/3R1PPP/3R2K1 w | Rxd8+ Rxd8 Rxd8+ Kh7 Qc2+ g6 @ 10"),
    ("perpetualCheck", "6k1/6p1/8/7Q/8/8/qr3PPP/6K1 w | Qe8+ Kh7 Qh5+ @ 0", "rnbqkbnr/pp1ppppp/2p5/8/3PP3/8/PPP2PPP/RNBQKBNR b | Qa5+ Nc3 @ -20"),
    ("perpetualCheck", "6k1/6p1/8/7Q/8/8/qr3PPP/6K1 w | Qe8+ @ 0", "r1bqk2r/ppp2ppp/2p2n2/2b5/4P3/3P3P/PPP2PP1/RNBQKB1R b KQkq | Bxf2+ Kxf2 Nxe4+ Kg1 Qd4+ Kh2 Qe5+ Kg1 Qd4+ @ 0"),
    ("stalemate", "6k1/8/8/8/8/1q6/7R/K7 w | Rh8+ Kxh8 @ 0", "6k1/8/8/8/8/2q5/7R/1K6 w | Rh8+ Kxh8 @ -900"),
    ("opposition", "8/4k3/8/8/4K3/4P3/8/8 b | Ke6 @ 0", "8/4k3/8/8/4K3/4P3/8/8 b | Kd6 @ 0"),
];

#[test]
fn each_motif_is_found_where_it_is_and_not_on_a_near_miss() {
    let wrong: Vec<_> = CASES
        .iter()
        .filter(|(theme, hit, miss)| !themes(hit).contains(theme) || themes(miss).contains(theme))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_pin_is_not_credited_to_a_later_move_that_has_no_part_in_it() {
    let case =
        "r3k2r/pb3p2/1q2p2n/1p1pn2p/PP4p1/2P1N1P1/2B2P1P/R1BQR1K1 w kq | Nxd5 Nf3+ Qxf3 gxf3 Nxb6 axb6 Be3 @ 283";
    assert_eq!(themes(case), [""; 0]);
}

#[test]
fn a_pawn_that_promotes_and_is_taken_was_not_trapped() {
    assert!(!themes("7k/8/8/8/8/8/P3p3/6K1 w | Kf2 e1=Q+ Kxe1 Kg7 @ 300").contains(&"trappedPiece"));
}
