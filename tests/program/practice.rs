use std::process::Stdio;

use crate::{Scratch, gui::Gui, run};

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

#[test]
fn a_blunder_is_warned_of_once_and_a_sound_move_never() {
    let scratch = Scratch::new();
    let shown = scratch.run_with_input("play f3 e5 --white human --black human --warn", b"g4\ng4\nQh4\n").ok();
    assert_eq!(shown.matches("Careful").count(), 1, "{shown}");
    assert!(shown.contains("Careful: g4 allows Qh4#.") && shown.contains("Black has won by checkmate"), "{shown}");
}

#[test]
fn a_draw_takes_both_players() {
    let scratch = Scratch::new();
    let between_people = |input: &[u8]| scratch.run_with_input("play --white human --black human", input).ok();
    assert!(between_people(b"draw\ne4\ndraw\n").contains("drawn by agreement"));
    assert!(scratch.text("touchmove-games.pgn").ends_with("1. e4 1/2-1/2\n\n"));
    assert!(!between_people(b"draw\ndraw\ne4\ne5\nNf3\ndraw\n").contains("game is over"));

    let answer = |fen: &str| scratch.run_with_input(&format!("play --fen {fen}"), b"draw\n").ok();
    assert!(answer("r3k3/8/8/8/8/8/8/4K3_w_-_-_0_60").contains("Touchmove declines"));
    assert!(answer("4k3/7r/8/8/8/8/R7/4K3_w_-_-_0_60").contains("drawn by agreement"));
}

#[test]
fn a_lost_engine_resigns_unless_it_is_told_to_play_on() {
    let shown = |flag: &str| {
        let command = format!("play --fen 4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR_w --nodes 500 {flag}");
        Scratch::new().run_with_input(&command, b"a3\nh3\nRa2\n").ok()
    };
    assert!(shown("").contains("Black has resigned") && !shown("--no-resign").contains("resigned"));
}

#[test]
fn a_timed_game_is_saved_with_its_clocks() {
    let scratch = Scratch::new();
    let shown = scratch.run_with_input("play --clock 90+30 --elo 800", b"e4\nresign\n").ok();
    assert!(shown.contains("Your opponent is Touchmove, rated 800.") && shown.contains("White 90:00, Black 90:00"));
    let saved = scratch.text("touchmove-games.pgn");
    assert!(saved.contains("[TimeControl \"5400+30\"]") && saved.matches("[%clk 1:30:").count() == 2, "{saved}");
    run("play --clock 5m").fails(2, "such as 5+3");
}

#[test]
fn a_player_who_does_not_answer_loses_on_time() {
    let scratch = Scratch::new();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_touchmove"));
    command.args(["play", "--clock", "0.05"]).current_dir(scratch.path("."));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let _still_open = child.stdin.take();
    assert!(child.wait().unwrap().success());
    let saved = scratch.text("touchmove-games.pgn");
    assert!(saved.contains("[Result \"0-1\"]") && saved.contains("[Termination \"time forfeit\"]"), "{saved}");
}
