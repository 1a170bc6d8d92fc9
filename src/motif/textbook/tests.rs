use super::*;
use crate::{
    chess::Game,
    eval::Score,
    motif::PositionFacts,
    search::{Bound, Line},
};

/// A case is `FEN | LINE @ SCORE`.
fn found(case: &str) -> String {
    let [fen, text, score] = case.split(['|', '@']).map(str::trim).collect::<Vec<_>>()[..] else { panic!("{case}") };
    let game = Game::from_fen(fen).expect(case);
    let score = Score::estimate(score.parse().unwrap());
    let mut reached = game.clone();
    let line = Line {
        moves: text.split(' ').map(|text| reached.play(text).expect(case)).collect(),
        score,
        bound: Bound::Exact,
    };
    technique(&MoveFacts::searched(&PositionFacts::of(&game), &line))
        .map(|found| format!("{found:?}"))
        .unwrap_or_default()
}

/// Each method, a move that follows it, and a near miss.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("EntersSquare", "8/8/8/8/P4k2/8/8/7K b | Ke5 @ 0", "8/8/8/8/P4k2/8/8/7K b | Kf5 @ 0"),
    ("OutrunsKing", "8/8/8/8/P4k2/8/8/7K w | a5 @ 600", "8/8/8/8/P3k3/8/8/7K w | a5 @ 600"),
    ("TakesKeySquare", "8/3k4/8/8/8/4K3/4P3/8 w | Ke4 @ 600", "8/8/8/4k3/8/3K4/4P3/8 w | Kd2 @ 0"),
    ("HeadsForKeySquares", "5k2/8/8/8/1P6/8/8/3K4 w | Kc2 @ 600", "5k2/8/8/8/1P6/8/8/3K4 w | Kd2 @ 600"),
    ("GuardsKeySquares", "8/4k3/8/8/4K3/4P3/8/8 b | Ke6 @ 0", "8/4k3/8/8/4K3/4P3/8/8 b | Kd6 @ 0"),
    ("ChasesBothPawns", "7K/8/k1P5/7p/8/8/8/8 w | Kg7 h4 Kf6 Kb6 Ke5 Kxc6 Kf4 h3 @ 0", "3k2K1/4p3/1P6/8/8/8/8/8 w | Kf7 Kd7 b7 Kc7 Kxe7 Kxb7 @ 0"),
    ("HoldsCorner", "8/5k2/8/7P/7K/8/4B3/8 b | Kg8 @ 0", "8/5k2/8/7P/7K/8/3B4/8 b | Kg8 @ 0"),
    ("Builds", "1K6/1P2k3/8/8/8/8/r7/3R4 w | Rd4 @ 900", "1K6/1P2k3/8/8/8/8/r7/3R4 w | Rd3 @ 900"),
    ("DrivesKingAway", "1K1k4/1P6/8/8/8/8/r7/2R5 w | Rd1+ @ 900", "K1k5/P7/8/8/8/8/1r6/3R4 w | Rc1+ @ 0"),
    ("StepsOut", "1K6/1P2k3/8/8/3R4/8/8/r7 w | Kc7 @ 900", "1K6/1P2k3/8/8/8/8/r7/3R4 w | Kc7 @ 900"),
    ("Shields", "8/1P2k3/8/1K6/3R4/8/8/1r6 w | Rb4 @ 900", "8/1P2k3/8/1K6/3R4/8/8/1r6 w | Ka4 @ 0"),
    ("HoldsRank(Sixth)", "4k3/R7/8/3KP3/8/8/8/7r b | Rh6 @ -60", "1k6/7R/8/3KP3/8/8/8/6r1 b | Rg6 @ -60"),
    ("ChecksFromBehind", "4k3/7R/3KP3/8/8/8/8/r7 b | Rd1+ @ 0", "4k3/7R/3KP3/8/8/8/8/r7 b | Ra6+ @ 0"),
    ("is_there: false", "8/4k3/8/7P/4K3/8/4B3/8 b | Kf8 @ 0", "8/4k3/8/7P/4K3/8/4B3/8 b | Kd6 @ -500"),
    ("Rook", "8/8/8/4k3/8/8/8/KR6 w - - 60 80 | Rb4 @ 900", "8/8/8/4k3/8/8/8/KR6 w - - 86 80 | Rb4 @ 900"),
    ("HeadsForKeySquares", "5k2/8/8/8/1P6/8/8/3K4 w - - 50 80 | Kc2 @ 600", "5k2/8/8/8/1P6/8/8/3K4 w - - 92 80 | Kc2 @ 0"),
    ("GoesBehind", "4k3/R7/4P2r/3K4/8/8/8/8 b | Rh1 @ -60", "4k3/R7/4P2r/3K4/8/8/8/8 b | Rg6 @ -60"),
    ("Queen", "8/8/8/4k3/8/8/8/KQ6 w | Qd3 @ 1500", "8/8/8/4k3/8/8/8/KQ6 w | Qe4+ @ 1500"),
    ("Rook", "8/8/8/4k3/8/8/8/KR6 w | Rb4 @ 900", "8/7p/8/4k3/8/8/8/KR6 w | Rb4 @ 900"),
    ("Ladder", "8/8/8/4k3/8/8/R7/KR6 w | Ra4 @ 1500", "8/8/8/4k3/8/8/N7/KR6 w | Rb4 @ 1500"),
    ("Bishops", "8/8/8/4k3/8/8/8/KBB5 w | Bd3 @ 900", "8/8/8/4k3/8/8/8/KB1B4 w | Bd3 @ 900"),
    ("[A8, H1]", "8/8/8/4k3/8/8/8/KBN5 w | Kb2 @ 900", "8/8/8/4k3/8/8/8/KNB5 w | Kb2 @ 900"),
];

#[test]
fn each_method_is_found_where_it_is_and_not_on_a_near_miss() {
    let is_wrong = |(name, hit, miss): &&(&str, &str, &str)| !found(hit).contains(name) || found(miss).contains(name);
    let wrong: Vec<_> = CASES.iter().filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
