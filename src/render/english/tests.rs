use super::*;
use crate::{
    chess::{Game, testing::game_of},
    coach::{Comparison, Fault},
    engine::Engine,
    eval::{Nnue, Score},
    motif::{
        MoveFacts, PositionFacts, RULES, Reasons,
        Tactic::{self, *},
        findings,
    },
    search::{Bound, Limits, Line},
};

/// A case is `[FEN |] [MOVES PLAYED |] THE MOVE [AND ITS LINE @ SCORE]`.
fn words(tactic: Tactic, case: &str) -> Option<String> {
    let (case, score) = case.split_once(" @ ").map_or((case, None), |(case, score)| (case, Some(score)));
    let mut parts: Vec<_> = case.split(" | ").collect();
    let mut game = if parts[0].contains('/') { Game::from_fen(parts.remove(0)).unwrap() } else { Game::new() };
    let texts = parts.pop().unwrap();
    for text in parts.concat().split_whitespace() {
        game.play(text).unwrap();
    }
    let setting = PositionFacts::of(&game);
    let moves: Vec<_> = texts.split(' ').map(|text| game.play(text).expect(case)).collect();
    let score = score.map(|score| match score.strip_prefix('#') {
        Some(moves) => -Score::mated_at(2 * moves.parse::<usize>().unwrap() - 1),
        None => Score::estimate(score.parse().unwrap()),
    });
    let line = score.map(|score| Line { moves: moves.clone(), score, bound: Bound::Exact });
    let facts = MoveFacts { line: line.as_ref(), ..MoveFacts::new(&setting, moves[0]) };
    findings(&facts).find(|(rule, _)| rule.tactic == tactic).map(|(_, reason)| phrase(&reason))
}

/// Where a rule must fire, what it must say, and near misses.
#[rustfmt::skip]
const CASES: &[(Tactic, &str, &str, &[&str])] = &[
    (Mate, "f3 e5 g4 | Qh4#", "gives checkmate", &["f3 e5 a3 | Qh4+", "7k/8/5K2/8/8/8/8/6Q1 w | Qg6"]),
    (Mate, "kbK5/pp6/1P6/8/8/8/8/R7 w | Ra6 @ #2", "forces mate in 2", &["kbK5/pp6/1P6/8/8/8/8/R7 w | Ra6 @ 900"]),
    (LeaveDrawn, "8/8/8/4k3/8/8/8/KNN5 w | Kb2", "leaves the game a draw, as neither side has the material to force mate", &["8/8/8/4k3/8/8/8/KNB5 w | Kb2"]),
    (WinMaterial, "e4 e5 Nf3 Qg5 | Nxg5 h6 @ 900", "wins the queen", &[
        "e4 e5 Nf3 Nc6 | Nxe5 Nxe5 d4 @ -200",
        "e4 d5 exd5 | Qxd5 Nc3 @ -30",
        // The score says that the gambit pawn is paid for.
        "d4 d5 c4 | dxc4 Nf3 @ -30",
        // The line gives the pawn back.
        "e4 e5 Nf3 Nf6 | Nxe5 d6 Nf3 Nxe4 d4 d5 @ 60",
        "e4 e5 Nf3 Qg5 | Nxg5",
        "7r/4P3/8/8/8/k7/8/K7 w | e8=Q | Rxe8 Kb1 @ 600",
    ]),
    (WinMaterial, "r3k3/7p/8/3N4/8/8/7P/4K3 w | Nc7+ Kd7 Nxa8 h5 @ 400", "wins a rook", &["r3k3/7p/8/3N4/8/8/7P/4K3 w | h3 h6 Nc7+ Kd7 Nxa8 h5 @ 400"]),
    (WinMaterial, "rk6/7p/8/8/8/5B2/7P/4K2R w | Bxa8 Kxa8 Kf2 h6 @ 600", "wins the exchange", &[]),
    (ThreatenMate, "e4 e5 Bc4 Nc6 | Qh5", "threatens mate on f7", &["e4 e5 | Qh5", "e4 e5 Bc4 Nc6 Qh5 Nf6 | a3"]),
    (StopMate, "e4 e5 Bc4 Nc6 Qh5 | g6", "stops the threat of mate on f7", &["e4 e5 Bc4 Nc6 Qh5 | Nf6", "e4 e5 Qh5 | g6"]),
    (Promote, "7k/P7/8/8/8/8/8/K7 w | a8=N", "promotes to a knight", &["7k/8/P7/8/8/8/8/K7 w | a7"]),
    (Recapture, "e4 d5 exd5 | Qxd5", "recaptures on d5", &["e4 d5 | exd5", "e4 d5 Nc3 Nf6 e5 h6 exf6 | d4"]),
    (Fork, "r3k3/8/8/3N4/8/8/8/4K3 w | Nc7+", "forks the king and the rook on a8", &[
        "r3k3/8/3b4/3N4/8/8/8/4K3 w | Nc7+",
        "4k3/8/8/3N4/8/8/8/4K3 w | Nc7+",
        // En passant, and then a defender that is pinned.
        "4k3/8/8/2r1r3/2p5/4P3/3P4/K7 w | d4",
        "3rr3/8/1q3k2/8/4P3/2N5/8/4K3 w | Nd5+",
        // The two knights guard each other.
        "7k/8/1n6/3n4/8/8/8/K1Q5 w | Qc6",
    ]),
    (Pin, "d4 d5 c4 e6 Nc3 Nf6 | Bg5", "pins the knight on f6 to the queen", &[
        "d4 Nf6 | Bg5",
        "d4 d5 c4 e6 Nc3 Nf6 Bg5 h6 | Bh4",
        "d4 d5 c4 e6 Nc3 Nf6 Nf3 h6 | Bg5",
    ]),
    (Check, "e4 d5 | Bb5+", "gives check", &["e4 e5 | Bb5"]),
    (Check, "4k3/8/8/8/4N3/8/8/K3R3 w | Nc3+", "uncovers a check", &[]),
    (Check, "4k3/8/8/8/4N3/8/8/K3R3 w | Nf6+", "gives double check", &[]),
    (MeetCheck, "e4 d5 Bb5+ | c6", "blocks the check", &["e4 e5 Bb5 | c6"]),
    (Trade, "e4 e5 Nf3 Nc6 Bb5 a6 | Bxc6", "trades bishop for knight", &["e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 | dxc6", "e4 e5 Nf3 Nc6 | Nxe5"]),
    (Trade, "3rk3/7p/8/8/8/8/PP5P/3RK3 w | Rxd8+", "trades rooks while ahead in material", &["3r3k/7p/8/8/8/8/PP5P/3RK3 w | Rxd8+"]),
    (Trade, "3rk3/7p/8/8/8/8/7P/3RK3 w | Rxd8+", "trades rooks", &[]),
    (OfferTrade, "3rk3/7p/8/8/8/8/7P/R3K3 w | Rd1", "offers a trade of rooks", &["3rk3/7p/8/8/8/8/7P/R5K1 w | Rd1"]),
    (Capture, "d4 d5 c4 | dxc4", "takes the pawn", &["d4 d5 c4 | e6"]),
    (Castle, "e4 e5 Nf3 Nf6 Bc4 Bc5 | O-O", "castles kingside", &["e4 e5 Nf3 Nf6 Bc4 Bc5 | Kf1"]),
    (Develop, "Nf3", "develops the knight", &["Nf3 Nf6 Ng1 Ng8 | Nf3", "e4 e5 | Ba6", "4k3/8/8/8/8/8/8/4K1N1 w | Nf3", "e4 e5 | Qf3"]),
    (Save, "e4 Nf6 e5 | Nd5", "saves the attacked knight", &["e4 Nf6 e5 | Ng4", "e4 Nf6 d3 | Ng8"]),
    (Defend, "e4 e5 Nf3 | Nc6", "defends the pawn on e5", &["e4 e5 Nc3 | Nc6", "e4 Nf6 e5 | e6"]),
    (Attack, "e4 e5 | Nf3", "attacks the pawn on e5", &["e4 e5 Nc3 Nc6 | Nf3", "e4 e5 Bc4 Nf6 | Qh5"]),
    (PassedPawn, "7k/7p/8/P7/8/8/8/K7 w | a6", "pushes the passed pawn", &["7k/1p6/8/8/P7/8/8/K7 w | a5", "r6k/8/8/P7/8/8/8/7K w | a6"]),
    (PassedPawn, "7k/8/1p6/P7/8/8/8/K7 w | a6", "makes a passed pawn", &["7k/8/8/8/1p6/8/P7/7K w | a4"]),
    (OutsidePasser, "8/5pp1/3k4/8/P2K4/8/5PP1/8 w | a5", "uses the outside passed pawn to draw the king away from its own pawns", &["8/2pp4/4k3/8/P2K4/8/2PP4/8 w | a5"]),
    (RookBehindPawn, "r5k1/5ppp/8/P7/8/8/5PPP/3R2K1 w | Ra1", "puts the rook behind the passed pawn on a5", &["r5k1/1p3ppp/8/P7/8/8/5PPP/3R2K1 w | Ra1"]),
    (CutOff, "r7/8/5k2/8/2P5/2K5/8/7R w | Re1", "cuts the king off from the pawn along the e-file", &["r7/8/5k2/8/2P5/2K5/8/7R w | Rg1"]),
    (Outpost, "6k1/pp3ppp/3p4/4p3/4P3/2N5/PP3PPP/6K1 w | Nd5", "takes the outpost on d5", &[
        "6k1/ppp2ppp/3p4/4p3/4P3/2N5/PP3PPP/6K1 w | Nd5",
        "6k1/pp3ppp/3p4/4p3/8/2N5/PP3PPP/6K1 w | Nd5",
    ]),
    (OpenFile, "6k1/ppp2ppp/8/8/8/8/PPP2PPP/R5K1 w | Rd1", "takes the open d-file", &["6k1/ppp2ppp/8/8/8/8/PPP2PPP/R5K1 w | Rc1", "6k1/p7/8/8/8/8/P7/R5K1 w | Rd1"]),
    (OpenFile, "6k1/pppp1ppp/8/8/8/8/PPP2PPP/R5K1 w | Rd1", "takes the half-open d-file", &[]),
    (SeventhRank, "6k1/ppp2ppp/8/8/8/8/PPP2PPP/3R2K1 w | Rd7", "invades the seventh rank", &["4k3/ppp2ppp/8/8/8/8/PPP2PPP/3R2K1 w | Rd7"]),
    (PawnBreak, "e4 e6 d4 d5 e5 | c5", "breaks against the pawn on d4", &["e4 | c5", "a4 | b5"]),
    (Centre, "e4", "takes a share of the centre", &["e3", "7k/8/8/8/8/8/4P3/K7 w | e4", "Nf3 Nf6 | e4"]),
    (FreeBishop, "g3", "opens a line for the bishop on f1", &["e4 e5 | g3", "h3"]),
    (ActivateKing, "6k1/5ppp/8/8/8/8/5PPP/6K1 w | Kf1", "activates the king", &["6k1/5ppp/8/8/8/8/5PPP/6K1 w | Kh1", "e4 e5 | Ke2"]),
    (AimAtKing, "e4 e5 Bc4 Nc6 | Qh5", "adds to the pressure around the king", &["e4 e5 | Qh5"]),
    (PawnStorm, "q5k1/5ppp/8/8/7P/8/8/1K2Q3 w | h5", "sends a pawn towards the enemy king", &["6k1/5ppp/8/8/7P/8/8/1K6 w | h5", "q5k1/5ppp/8/8/1P6/8/8/1K2Q3 w | b5"]),
    (GuardKing, "e4 e5 Bc4 Nc6 Qh5 | Qe7", "helps to guard the king", &["e4 e5 Bc4 Nc6 a3 | Qe7"]),
    (Luft, "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w | h3", "gives the king an escape square", &["r5k1/5ppp/3b4/8/8/8/5PPP/1R4K1 w | h3", "r5k1/5ppp/8/8/8/6P1/5P1P/1R4K1 w | h3"]),
    (Space, "e4 e6 d4 d5 | e5", "gains space in the centre", &["e4 e6 d4 d5 | h3", "e4 d6 h3 Nc6 | e5"]),
    (Scope, "7k/8/8/8/8/8/8/N6K w | Nb3", "gives the knight more scope", &["7k/8/8/8/8/1N6/8/7K w | Na1"]),
];

#[test]
fn each_rule_fires_where_it_must_and_not_on_near_misses() {
    let mut wrong = Vec::new();
    for &(tactic, hit, expected, misses) in CASES {
        for (case, expected) in misses.iter().map(|&miss| (miss, None)).chain([(hit, Some(expected))]) {
            let found = words(tactic, case);
            wrong.extend((found.as_deref() != expected).then(|| format!("{tactic:?}, {case}: {found:?}")));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    for rule in &RULES {
        assert!(CASES.iter().any(|case| case.0 == rule.tactic && !case.3.is_empty()), "{:?}", rule.tactic);
    }
}

#[test]
fn only_the_weightiest_reasons_are_given() {
    for (moves, text, expected) in [
        ("e4 e5 Nf3", "Nc6", Some("develops the knight and defends the pawn on e5")),
        ("e4 e5 Bc4 Nc6 Qh5 Nf6", "Qxf7", Some("gives checkmate")),
        ("e4 d5 exd5", "Qxd5", Some("recaptures on d5")),
        ("", "a3", None),
    ] {
        let game = game_of(moves);
        let reasons = Reasons::of(&MoveFacts::new(&PositionFacts::of(&game), game.parse_move(text).unwrap()));
        assert_eq!(clause(&reasons).as_deref(), expected);
    }
}

#[test]
fn a_veiled_reason_keeps_the_square_to_itself() {
    let game = game_of("e4 d5 exd5");
    let recapture = game.parse_move("Qxd5").unwrap();
    let reasons = Reasons::of(&MoveFacts::new(&PositionFacts::of(&game), recapture));
    assert_eq!(veiled_clause(&reasons, Some(recapture.to())).as_deref(), Some("recaptures"));
}

#[test]
fn a_fault_names_the_punishment_or_the_missed_chance() {
    for (game, text, expected) in [
        (game_of("e4 e5 Bc4 Nc6 Qh5"), "Nf6", Some("allows Qxf7#")),
        (game_of("e4 e5 Nf3"), "Qg5", Some("loses the queen after Nxg5")),
        (game_of("f3 e5 g4"), "Nc6", Some("misses Qh4#, which gives checkmate")),
        (Game::from_fen("7k/8/5K2/8/8/8/8/6Q1 w").unwrap(), "Qg6", Some("leaves the game drawn by stalemate")),
        (game_of("e4 e5"), "Nc3", None),
    ] {
        let best_among = |search_moves| {
            Engine::new().search(&game, &Limits { search_moves, analysis: true, ..Limits::depth(8) }).lines.remove(0)
        };
        let played = game.parse_move(text).unwrap();
        let found = Fault::find(&game, &best_among(vec![played]), &best_among(Vec::new()), &Nnue::builtin());
        assert_eq!(found.map(|found| fault(&game, played, &found)).as_deref(), expected);
    }
}

/// The fault of one line beside a better one, each with its score, or nothing.
fn fault_between(game: &Game, lines: [(&str, i32); 2]) -> String {
    let [worse, better] = lines.map(|(moves, score)| {
        let mut game = game.clone();
        let moves = moves.split(' ').map(|text| game.play(text).unwrap()).collect();
        Line { moves, score: Score::estimate(score), bound: Bound::Exact }
    });
    Fault::find(game, &worse, &better, &Nnue::builtin())
        .map(|found| fault(game, worse.moves[0], &found))
        .unwrap_or_default()
}

#[test]
fn a_capture_that_costs_more_has_not_missed_what_it_takes() {
    let game = Game::from_fen("r2q1rk1/p3pp2/1p1p1npb/2p1n1N1/2P1P2P/1PN5/PBQPbP1R/R3K3 w Q - 0 15").unwrap();
    let lines = [("Nxe2 Bxg5 hxg5 Nf3+ Kd1 Nxh2 gxf6 exf6 Kc1", -130), ("Kxe2 Nh5 Rg1 Qd7 Nd5 e6", -40)];
    let said = fault_between(&game, lines);
    assert!(
        said.starts_with("takes the bishop, but loses a rook and a pawn for a knight after Bxg5 hxg5 Nf3+"),
        "{said}"
    );
}

#[test]
fn a_quiet_fault_is_what_one_line_ends_with_and_the_other_does_not() {
    let game = game_of("e4 e5 Nf3 Nc6 Nc3 Nf6 Bb5 d6 d4 Bd7");
    let beside = |better| fault_between(&game, [("Kf1 Be7", -80), (better, 40)]);
    let expected = "allows Be7, when White's king is stuck in the centre";
    assert_eq!(["O-O Be7", "Ke2 Be7"].map(beside), [expected, ""]);

    let may_still_castle = fault_between(&game_of("d4 d5 e3 e6 Nf3 Nf6 Be2 Be7"), [("e4 O-O", -60), ("O-O O-O", 30)]);
    assert!(!may_still_castle.contains("shelter"), "{may_still_castle}");
}

#[test]
fn a_piece_that_simply_falls_is_named_whatever_is_traded_later() {
    let fen = "r4rk1/pp1b1ppp/1q2p1n1/2p1P1Nn/2Bp4/NP1P1Q2/P1P2PPP/2R2RK1 b";
    let long = "Bc6 Qxh5 h6 Nxe6 Bxg2 Kxg2 Rae8 f4 Rxe6 Bxe6 Qxe6 h3";
    assert_eq!(
        fault_between(&Game::from_fen(fen).unwrap(), [(long, -490), ("Nhf4 g3 h6", 0)]),
        "loses a knight after Qxh5"
    );
    let pawns_for_it = "6k1/pp3p2/4p3/n2p4/8/2N5/8/R2Q2K1 w | Rxa5 Kg7 Rxa7 Kg6 Nxd5 exd5 Qxd5 Kg7 @ 1500";
    assert_eq!(words(WinMaterial, pawns_for_it).as_deref(), Some("wins a knight"));
}

#[test]
fn a_line_ends_where_its_captures_do() {
    let game = Game::from_fen("r4rk1/5ppp/p3p1n1/n2p4/P1PP4/5BB1/5PPP/2R2RK1 b").unwrap();
    for line in ["Rac8 cxd5 exd5 Bxd5 Ne7 Rxc8", "Rac8 cxd5 exd5 Bxd5 Ne7 Bf3 Nf5 Be5 Nb3 h3 h6 Kh2 Kh7 Rxc8 Rxc8"] {
        let said = fault_between(&game, [(line, -260), ("Nxc4 Be2 Rfc8 Rc3", -40)]);
        assert!(!said.contains("rook"), "{said}");
    }
}

#[test]
fn a_fault_is_not_a_trade_an_offer_or_a_trifle() {
    let said = |opening, lines| fault_between(&game_of(opening), lines);
    let trade = said("e4 e5 Nf3 Nc6 Bb5 b6 a3 a6 Ba4 h6 Bb5 Nge7", [("Bxc6 Nxc6 d3 d6", 0), ("Nxe5 Nd4 Nc3", 120)]);
    assert!(trade.starts_with("misses Nxe5"), "{trade}");
    let offer = said("e4 e5 Nf3 Nc6", [("a3 a6 h3 h6", -20), ("Bc4 b5 Bxb5 a6 Ba4", 80)]);
    assert!(!offer.contains("wins"), "{offer}");
    let trifle = |score| said("e4 e5 Nf3 Nc6 Nc3 Nf6 Bb5 d6 d4 Bd7", [("Kf1 Be7", score), ("O-O Be7", 40)]);
    assert!(trifle(-80).contains("stuck in the centre") && trifle(-400).is_empty());
}

#[test]
fn a_flaw_or_a_piece_that_the_loser_gives_of_their_own_accord_is_not_blamed() {
    let game = game_of("e4 e5 Nf3 Nc6 Nc3 Nf6 Bb5 d6 d4 Bd7");
    assert_eq!(fault_between(&game, [("a3 Be7 Kf1 O-O", -80), ("O-O Be7 a3 O-O", 40)]), "");
    let said = fault_between(&game, [("a3 Be7 h3 O-O", -60), ("O-O Nd5 exd5 a6 Ba4", 240)]);
    assert!(!said.contains("Nd5"), "{said}");
}

#[test]
fn a_pawn_that_promotes_and_is_taken_at_once_is_a_pawn_lost() {
    let game = Game::from_fen("7r/4P1k1/8/8/8/8/6P1/R5K1 w").unwrap();
    assert_eq!(fault_between(&game, [("e8=Q Rxe8 Kf2 Kg6", 80), ("Re1 Re8 Kf2 Kf7", 300)]), "loses a pawn after Rxe8");
}

#[test]
fn a_mistake_with_no_known_cause_is_told_by_how_the_game_then_stands() {
    let game = game_of("e4 e5");
    let said = |played, best| {
        let line = |moves, score| Line { moves: game_of(moves).moves()[2..].into(), score, bound: Bound::Exact };
        let [played, best] = [line("e4 e5 a3 Nf6", Score::estimate(played)), line("e4 e5 Nf3", Score::estimate(best))];
        objection(&game, &Comparison { best, played, fault: None })
    };
    assert_eq!(said(-200, 20), "leaves Black clearly better after Nf6");
    assert_eq!(said(10, 200), "leaves the game about level after Nf6");
    assert_eq!(said(150, 320), "scores only +1.50, against +3.20");
}

#[test]
fn a_loss_counts_a_recapture_that_is_put_off_and_is_not_a_piece_that_could_retreat() {
    let said = |fen, lines| fault_between(&Game::from_fen(fen).unwrap(), lines);
    let fork = said(
        "5r1k/p5qp/B1Pp1p1p/6n1/1P3r1Q/P5P1/2P2P1P/R5K1 w",
        [("Qxf4 Nh3+ Kf1 Nxf4 Bb7 Nd5 Rd1 Nc7", -600), ("Qxg5 hxg5 gxf4 gxf4+", -100)],
    );
    assert!(!fork.contains("the queen for a rook after"), "{fork}");
    let retreat = said(
        "rn1qkb1r/pp3ppp/2p1pnb1/3pN3/2PP2P1/2N1P2P/PP3P2/R1BQKB1R b KQkq",
        [("Be4 f3 Bd6 fxe4 O-O Nf3 a6", -170), ("Nbd7 Nxg6 hxg6", -30)],
    );
    assert!(!retreat.contains("loses"), "{retreat}");
}

#[test]
fn a_weak_pawn_is_not_blamed_beside_one_that_hangs() {
    let game = Game::from_fen("r2q1rk1/5ppp/p1b2b2/1pp5/3p1N2/2PP3P/PP3PP1/RN1Q1RK1 w").unwrap();
    assert_eq!(fault_between(&game, [("Na3 dxc3 bxc3 Re8 Nc2", -150), ("Nd2 Re8 Re1 Qd7", -40)]), "");
}

#[test]
fn what_the_line_takes_back_or_the_loser_need_not_give_is_not_claimed() {
    let trapped = "r2q1rk1/pp1nppbp/3p1np1/1N1P1bNP/2P3P1/1P6/P2BBP2/R2QK2R b KQ";
    assert_eq!(words(Save, &format!("{trapped} | Be4 f3 Nc5 h6 @ -200")), None);
    assert!(words(Save, &format!("{trapped} | Be4 Rh2 Nc5 h6 @ 0")).is_some());
    let offered = "8/p4kp1/1p3r1p/2n5/3R1P2/2N3P1/PP5P/5K2 w | b4 Ne6 Rd7+ Kf8 Rxa7 Nxf4 gxf4 Rxf4+ Kg2 Kg8 @ 300";
    assert_eq!(words(WinMaterial, offered), None);
}

#[test]
fn a_fault_is_not_an_idle_fork_nor_a_pawn_that_falls_anyway() {
    let said = |fen, lines| fault_between(&Game::from_fen(fen).unwrap(), lines);
    let fork = said(
        "2kr2nr/ppp3pb/1b3p1p/1P5P/2BPq1P1/2P2RB1/P7/RN1Q2K1 w",
        [("Rf4 Qe3+ Kh2 Ne7", 0), ("Nd2 Qxg4 a4 Ne7", 200)],
    );
    assert!(!fork.contains("fork"), "{fork}");
    let pawn = said("2n5/4kpp1/P1K5/2p5/2P5/7P/8/8 b", [("Kd8 Kxc5 Kc7 Kd5", 170), ("f5 Kd5 Nb6+ Ke5", 370)]);
    assert!(!pawn.contains("loses a pawn"), "{pawn}");
}
