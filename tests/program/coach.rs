use serde_json::json;

use crate::{Scratch, run};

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
