use serde_json::json;

use crate::{Scratch, run};

const ELEPHANT: &str = "d4 d5 c4 e6 Nc3 Nf6 Bg5 Nbd7 cxd5 exd5 Nxd5";
/// A mate in two that begins with a quiet sacrifice.
const MORPHY: &str = "--fen kbK5/pp6/1P6/8/8/8/8/R7_w";
const FORK: &str = "--fen 6k1/3r3p/8/8/4N3/8/7P/4K3_w";

#[test]
fn a_hint_gives_its_reasons_and_its_plan() {
    let shown = run("hint e4 e5 Nf3 --depth 8").ok();
    assert!(shown.contains("It develops the knight and defends the pawn on e5.\nPlan: develop\n"), "{shown}");
    let fork = run(&format!("hint {FORK} --depth 10 --json")).json();
    assert_eq!(fork["reasons"], json!(["forks the king and the rook on d7", "wins a rook"]));
    assert_eq!(fork["plan"], "attack");
}

#[test]
fn the_pieces_are_the_sums_of_the_moves_and_in_strict_both_are_the_nets_own() {
    let hint = |flags: &str| run(&format!("hint {ELEPHANT} --depth 6 --json {flags}")).json();
    for answer in [hint(""), hint("--mode strict"), hint("--elo 1200 --clock 5 --mode strict")] {
        for piece in answer["pieces"].as_array().unwrap() {
            let moves = answer["moves"].as_array().unwrap().iter();
            let own = moves.filter(|mv| mv["uci"].as_str().unwrap()[..2] == piece["square"]);
            let sum: f64 = own.map(|mv| mv["probability"].as_f64().unwrap()).sum();
            assert!((sum - piece["probability"].as_f64().unwrap()).abs() < 1e-6, "{piece}");
        }
        assert!(answer["followed_hint"] == true && answer["natural"].is_null(), "{answer}");
    }
    let net = Scratch::new().run_with_input("predict - --last --nodes 0", format!("{ELEPHANT} *").as_bytes()).json();
    assert_eq!(hint("--mode strict")["moves"], net["moves"]);
}

#[test]
fn the_natural_move_is_what_people_play_and_is_told_what_it_lacks() {
    let answer = run(&format!("hint {MORPHY} --nodes 200000 --elo 600 --json")).json();
    let (natural, likeliest) = (&answer["natural"], &answer["moves"][0]);
    assert!(answer["move"]["san"] == "Ra6" && natural["move"]["uci"] == likeliest["uci"], "{answer}");
    assert!(natural["objection"].as_str().unwrap().starts_with("misses Ra6, which forces mate in 2"), "{natural}");
}

#[test]
fn a_deep_hint_keeps_to_the_natural_move_where_another_is_no_better() {
    for position in ["e4 e5 Nf3 --depth 21", "e4 e5 Qh5 --depth 20"] {
        let answer = run(&format!("hint {position} --json")).json();
        assert_eq!(answer["move"]["san"], "Nc6", "{position}");
    }
}

#[test]
fn a_hint_warns_of_the_popular_wrong_move() {
    let command = "hint e4 e5 Nf3 Nc6 Bc4 Nd4 --elo 1500";
    for nodes in [100_000, 300_000, 600_000, 1_000_000] {
        let trap = &run(&format!("{command} --nodes {nodes} --json")).json()["trap"];
        let is_popular = trap["probability"].as_f64() > Some(0.1);
        assert!(trap["move"]["san"] == "Nxe5" && trap["refutation"][0] == "d8g5" && is_popular, "{nodes}: {trap}");
    }
    assert!(run(&format!("{command} --nodes 300000")).ok().contains("Beware of Nxe5, which "));
    assert!(run("hint e4 --depth 8 --elo 1500 --json").json()["trap"].is_null());
}

#[test]
fn a_quiet_sacrifice_is_harder_than_a_mate_in_one_and_the_best_move_is_marked_at_every_rating() {
    let difficulty =
        |position| run(&format!("hint {position} --nodes 200000 --json")).json()["difficulty"].as_u64().unwrap();
    let [easy, hard] = ["e4 e5 Bc4 Nc6 Qh5 Nf6", MORPHY].map(difficulty);
    assert!(difficulty("--fen 7k/8/8/8/8/8/6q1/7K_w") == 400 && easy < 1100 && hard > easy + 400, "{easy} {hard}");
    assert!(run(&format!("hint {MORPHY} --by-rating")).ok().contains(" *Ra6"));
}

#[test]
fn revealing_the_piece_leaks_the_move_nowhere() {
    let scratch = Scratch::new();
    let command = "hint f3 e5 g4 --depth 4 --model paper --reveal piece --plan attack --svg a.svg";
    let shown = scratch.run(command).ok();
    let object = scratch.run(&format!("{command} --json")).json();
    assert!(shown.contains("[q]") && shown.ends_with("Move the queen on d8.\n") && !shown.contains('('), "{shown}");
    assert_eq!(object.as_object().unwrap().keys().collect::<Vec<_>>(), ["fen", "pieces", "planning"]);
    assert_eq!((object["pieces"].as_array().unwrap().len(), &object["pieces"][0]["square"]), (1, &json!("d8")));
    assert!(!scratch.text("a.svg").contains("id=\"move\""));
    scratch.run("hint e4 --depth 1 --svg a.svg").ok();
    assert!(scratch.text("a.svg").contains("id=\"move\""));
}

#[test]
fn a_plan_picks_its_best_sound_move_or_is_said_not_to_work() {
    let works = run("hint d4 d5 c4 e6 Nc3 Nf6 --plan simplify=1,develop=0.5 --depth 9 --json").json();
    assert_eq!([&works["move"]["san"], &works["planning"]["works"]], [&json!("cxd5"), &json!(true)]);
    let first = &works["planning"]["tree"][0];
    assert!(first["grade"] == 0.6 && !first["next"].as_array().unwrap().is_empty(), "{first}");

    let fails = run("hint e4 e5 Nf3 Qg5 --plan gain-space --depth 7").ok();
    assert!(fails.contains("does not work here") && fails.contains("Move: Nxg5"), "{fails}");
    assert!(run("hint --plan promote --depth 3").ok().contains("no move serves it"));
    run("hint --plan atack").fails(2, "\"atack\" is not a strategy");
}

#[test]
fn a_hint_has_the_idea_of_its_whole_line_and_a_plan_that_is_possible() {
    for (position, idea, plan) in [
        (
            "--fen rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P3P/2NB1N2/PPP2PP1/R1BQK2R_w_KQ_-_0_8",
            "sacrifices the bishop against the king",
            json!("attack"),
        ),
        ("--fen R7/P4k2/8/8/8/8/r5p1/6K1_w", "skewers the king and the rook on a7", json!("promote")),
        ("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5", "meets the threat of Nxf7", json!("defend")),
        ("--fen 8/4k3/8/8/4K3/4P3/8/8_b", "takes the opposition", json!(null)),
        ("--fen 6k1/6p1/8/7Q/8/8/qr3PPP/6K1_w", "forces a draw by perpetual check", json!("defend")),
        (
            "--fen r1bqkbnr/2p2ppp/p2p4/1p6/3QP3/1B6/PPP2PPP/RNB1K2R_b_KQkq_-_0_8",
            "traps the bishop on b3",
            json!("attack"),
        ),
        (ELEPHANT, r#"for a pawn","only lends the queen, as Bxd8 meets Bb4+"#, json!("attack")),
        ("--fen 1K6/1P2k3/8/8/8/8/r7/3R4_w", "builds a bridge", json!(null)),
        ("--fen 4k3/R7/8/3KP3/8/8/8/7r_b", "keeps the king off the sixth rank, and draws", json!(null)),
        ("--fen 7K/8/k1P5/7p/8/8/8/8_w", "heads for both pawns at once", json!(null)),
        ("--fen 8/8/8/4k3/8/8/8/KNN5_w", "leaves the game a draw", json!(null)),
    ] {
        let answer = run(&format!("hint {position} --nodes 150000 --json")).json();
        assert!(
            answer["reasons"].to_string().contains(idea) && answer["plan"] == plan,
            "{position}: {}",
            answer["reasons"]
        );
    }
}

#[test]
fn a_hint_names_the_motifs_and_the_opponents_threat() {
    let mate = run("hint --fen 3r2k1/5ppp/8/8/8/8/4QPPP/4R1K1_w --depth 6 --json").json();
    assert!(mate["motifs"].to_string().ends_with(r#""backRankMate","mate"]"#), "{}", mate["motifs"]);
    assert_eq!(run("hint e4 e5 Bc4 Nc6 Qh5 --depth 4 --json").json()["threat"]["move"]["san"], "Qxf7#");
    assert!(run("hint e4 e5 --depth 4 --json").json()["threat"].is_null());
}

#[test]
fn a_waiting_move_is_told_its_zugzwang() {
    let answer = run("hint --fen 8/8/8/2Kp4/3Pk2p/8/7P/8_w --nodes 50000 --json").json();
    assert!(answer["move"]["san"] == "h3" && answer["motifs"][0] == "zugzwang", "{answer}");
}
