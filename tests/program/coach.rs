use serde_json::json;

use crate::{Scratch, gui::Gui, run};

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
fn an_overruled_hint_says_what_the_natural_move_lacks() {
    let answer = run("hint f3 e5 g4 --depth 4 --model paper --json").json();
    assert_eq!(answer["natural"]["objection"], "misses Qh4#, which gives checkmate");
    assert!(run("hint f3 e5 g4 --depth 4 --model paper").ok().contains("The hint is overruled: the natural "));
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
fn a_practice_game_survives_mistakes_and_is_added_to_the_file() {
    let scratch = Scratch::new();
    scratch.write("touchmove-games.pgn", "1. d4 *");
    let input = b"undo\nf3\ne9\n\xff\n5755\ng2g3\nundo\ng4\nhint\nhint\nhint\nqh4\n";
    let shown = scratch.run_with_input("play --white human --black human --depth 3", input).ok();
    for expected in [
        "no move of yours",
        "unreadable move \"e9\"",
        "Move the queen on d8.\nIts move gives checkmate.\nPlay Qh4# (4884).",
        "Black has won by checkmate",
    ] {
        assert!(shown.contains(expected), "{expected}: {shown}");
    }
    assert!(scratch.text("touchmove-games.pgn").ends_with("\n1. f3 e5 2. g4 Qh4# 0-1\n\n"));
    assert_eq!(scratch.run("encode touchmove-games.pgn").ok(), "4244\n6263 5755 7274 4884\n");
}

#[test]
fn the_engine_plays_either_side_or_both() {
    let scratch = Scratch::new();
    let shown = scratch.run_with_input("play --black human --elo 1500 --out a.pgn", b"Nf6\nundo\nresign\n").ok();
    assert!(shown.contains("Touchmove plays 2. ") && shown.contains("h  g  f"), "{shown}");
    assert!(scratch.text("a.pgn").contains("[Result \"1-0\"]\n[WhiteElo \"1500\"]"));
    assert_eq!(scratch.run("encode a.pgn").ok().len(), "5254\n".len());

    scratch.run("play --white engine --black engine --nodes 20000 --fen 8/8/8/4k3/8/8/8/KQ6_w --out b.pgn").ok();
    assert!(scratch.text("b.pgn").contains("[FEN ") && scratch.text("b.pgn").contains("1-0\n"));
    scratch.run("play --out no/such/folder").fails(1, "cannot write");
}

#[test]
fn a_limited_engine_searches_the_same_on_any_clock_and_a_seed_repeats_it() {
    let answers = ["wtime 600000", "wtime 60000 winc 1000"].map(|clock| {
        let mut gui = Gui::start();
        for option in
            ["UCI_Elo value 2000", "UCI_LimitStrength value true", "Seed value 5", "Plan value attack=1, develop=0.5"]
        {
            gui.send(&format!("setoption name {option}"));
        }
        assert_eq!(gui.sync(), [""; 0]);
        let answer = gui.search(&format!("go {clock}"));
        (answer.best().to_owned(), answer.field("nodes"))
    });
    assert_eq!(answers[0], answers[1]);
    assert!(answers[0].1.parse::<u32>().unwrap() < 5000, "{answers:?}");
}
