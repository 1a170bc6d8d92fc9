//! Playing against a person: `Practical`, `hint --against` and `play --odds`.

use touchmove::Game;

use crate::{Scratch, gui::Gui, run};

const PRACTICAL: &str = "setoption name Practical value true";
/// A rook down, White can repeat the position a third time.
const MAY_REPEAT: &str = "position fen r2q1rk1/1bp1bppp/p1np1n2/1p2p3/3PP3/1BP2N1P/PP3PP1/1NBQR1K1 b - - 0 10 moves f8e8 f3g5 e8f8 g5f3 f8e8 f3g5 e8f8";

fn after(options: &str) -> (String, i32) {
    let answer = Gui::start().search(&format!("{options}\n{MAY_REPEAT}\ngo nodes 40000"));
    (answer.best().into(), answer.field("cp").parse().unwrap())
}

#[test]
fn it_plays_on_against_a_person_and_as_usual_against_nobody_or_a_computer() {
    let scratch = Scratch::new();
    scratch.fixture("profile-v5.safetensors");
    let usual = ("g5f3".to_owned(), 0);
    let computer = "setoption name OpponentElo value 1500\nsetoption name UCI_Opponent value none 1500 computer Toga";
    for options in
        ["setoption name OpponentElo value 1500".into(), PRACTICAL.into(), format!("{PRACTICAL}\n{computer}")]
    {
        assert_eq!(after(&options), usual, "{options}");
    }
    let profile = format!("OpponentModel value {}", scratch.path("profile-v5.safetensors").display());
    for person in ["OpponentElo value 1500", "UCI_Opponent value none 1500 human Ann", &profile] {
        let (best, score) = after(&format!("setoption name {person}\n{PRACTICAL}"));
        assert!(best != usual.0 && score < -250, "{person}: {best} {score}");
    }
}

#[test]
fn it_keeps_to_every_limit_and_leaves_analysis_as_it_was() {
    let mut game = Game::new();
    game.play("e4").unwrap();
    let mut gui = Gui::start();
    gui.send(&format!("{PRACTICAL}\nsetoption name OpponentElo value 1200\nposition startpos moves e2e4"));
    for threads in [2, 1] {
        gui.send(&format!("setoption name Threads value {threads}"));
        for limits in ["depth 1", "nodes 1", "movetime 0", "movetime 30", "btime 1", "btime 900 wtime 5", "nodes 30000"]
        {
            gui.search(&format!("go {limits}")).check(&game);
        }
        for endless in ["movetime 99999999", "ponder btime 99999999", "nodes 99999999999"] {
            gui.search(&format!("go {endless}\nstop")).check(&game);
        }
    }
    assert!(["a7a6", "h7h6"].contains(&gui.search("go nodes 30000 searchmoves a7a6 h7h6").best()));
    let analysed = gui.search("setoption name UCI_AnalyseMode value true\ngo depth 8").field("cp");
    assert!(analysed.parse::<i32>().unwrap().abs() < 80, "{analysed}");
}

#[test]
fn it_takes_what_wins_and_mates_when_it_can() {
    let mut gui = Gui::start();
    gui.send(&format!("{PRACTICAL}\nsetoption name OpponentElo value 600"));
    for (position, wanted) in
        [("startpos moves e2e4 e7e5 g1f3 d8g5", "f3g5"), ("fen kbK5/pp6/1P6/8/8/8/8/R7 w", "a1a6")]
    {
        assert_eq!(gui.search(&format!("position {position}\ngo nodes 100000")).best(), wanted);
    }
}

#[test]
fn a_hint_shows_the_testing_move_and_the_reply_that_people_fall_for() {
    let command = "hint e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 --nodes 200000 --against 1100";
    let testing = &run(&format!("{command} --json")).json()["testing"];
    assert!(testing["move"]["san"] == "exd5" && testing["trap"]["move"]["san"] == "Nxd5", "{testing}");
    assert!(testing["trap"]["probability"].as_f64() > Some(0.3) && testing["gain"].as_i64() > Some(20), "{testing}");
    assert!(run(command).ok().contains("Against a player rated 1100, the most testing sound move is exd5"));
    run("hint --against 7").fails(2, "from 100 to 3500");
    run("hint --against nobody.safetensors").fails(1, "nobody.safetensors");
}

#[test]
fn the_engine_gives_odds_and_neither_resigns_nor_takes_a_draw_for_them() {
    let scratch = Scratch::new();
    let shown = scratch
        .run_with_input("play --odds queen,rook --against 1000 --nodes 8000", b"draw\nNf3\ndraw\ng3\nBg2\nO-O\nquit\n")
        .ok();
    assert!(shown.matches("declines").count() == 2 && shown.contains("Touchmove plays 4... "), "{shown}");
    assert!(
        scratch
            .text("touchmove-games.pgn")
            .contains("[FEN \"1nb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1\"]")
    );
    run("play --odds king").fails(2, "expected queen, rook");
    run("play --odds queen e4").fails(2, "from the beginning");
}

#[test]
fn an_opponents_rating_that_cannot_be_read_is_remarked_on() {
    let said = |rating| {
        Gui::start()
            .search(&format!("setoption name UCI_Opponent value none {rating} human Ann\ngo depth 1"))
            .0
            .concat()
    };
    assert!(said("15OO").contains("is no rating") && !said("none").contains("is no rating"));
}
