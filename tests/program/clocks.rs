//! Clocks, chances between people, and ratings from moves.

use serde_json::{Value, json};

use crate::{Scratch, gui::Gui, repository, run};

const MIDDLEGAME: &str = "r2q1rk1/pp2bppp/2n1pn2/3p4/3P1B2/2PB1N2/PP3PPP/R2Q1RK1 w - - 4 15";
const KNIGHT_UP: &str = "r2q1rk1/pp2bppp/2n1p3/3p4/3P1B2/2PBPN2/PP3PPP/R2Q1RK1 w - - 4 15";

fn predict(rows: &[Value], flags: &str) -> Vec<Value> {
    let lines: Vec<_> = rows.iter().map(Value::to_string).collect();
    Scratch::new().run_with_input(&format!("predict --positions - {flags}"), lines.join("\n").as_bytes()).json_lines()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value}"))
}

fn points(line: &Value) -> f64 {
    number(&line["outcome"]["win"]) + number(&line["outcome"]["draw"]) / 2.0
}

/// With the clock times of one who takes so many seconds over each move, against one who takes two.
fn timed_game(name: &str, seconds: usize, round: usize) -> String {
    let moves =
        "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O Re1 a6 Bb3 Ba7 h3 h6 Nbd2 Re8 Nf1 Be6 Bc2 d5 exd5 Bxd5 Ng3 Qd7";
    let timed = moves.split(' ').enumerate().map(|(ply, text)| {
        let left = 600 - ply / 2 * if ply % 2 == 0 { seconds } else { 2 };
        format!("{text} {{[%clk 0:{:02}:{:02}]}}", left / 60, left % 60)
    });
    let tags = format!("[White \"{name}\"] [Black \"{round}\"] [WhiteElo \"1500\"] [TimeControl \"600+0\"]");
    format!("{tags}\n{} *\n\n", timed.collect::<Vec<_>>().join(" "))
}

#[test]
fn every_line_has_an_outcome_that_follows_the_ratings_and_the_clocks() {
    for flags in ["", "--nodes 0"] {
        let lines = predict(
            &[
                json!({"fen": KNIGHT_UP, "elo": 800}),
                json!({"fen": KNIGHT_UP, "elo": 2300}),
                json!({"fen": KNIGHT_UP, "elo": 800, "opponent_elo": 1400}),
                json!({"fen": KNIGHT_UP, "elo": 800, "time_control": "180+0", "clock": 3, "opponent_clock": 120}),
                json!({"moves": "f3 e5 g4 Qh4#"}),
            ],
            flags,
        );
        let [novice, expert, outclassed, hurried, mated] = [0, 1, 2, 3, 4].map(|index| points(&lines[index]));
        assert!(0.55 < novice && novice < 0.85 && novice + 0.05 < expert, "{novice} {expert}");
        assert!(outclassed < novice - 0.2 && hurried < novice - 0.2 && mated == 0.0, "{outclassed} {hurried}");
        let sum = |line: &Value| ["win", "draw", "loss"].map(|name| number(&line["outcome"][name])).iter().sum::<f64>();
        assert!(lines.iter().all(|line| (sum(line) - 1.0).abs() < 1e-9));
    }
}

#[test]
fn with_a_clock_each_move_has_its_time() {
    let row = |fen: &str, moves: &str, clock: f64| json!({"fen": fen, "moves": moves, "elo": 1500, "time_control": "600+0", "clock": clock});
    let rows = [
        row(MIDDLEGAME, "", 450.0),
        row(MIDDLEGAME, "", 8.0),
        row(MIDDLEGAME, "Ne5 Nxe5", 450.0),
        row(MIDDLEGAME, "", 0.0),
    ];
    let lines = predict(&rows, "");
    let [calm, hurried, recapture, flagged] = [0, 1, 2, 3].map(|index| number(&lines[index]["moves"][0]["seconds"]));
    assert!(calm > 3.0 && hurried < 2.0 && recapture < calm && flagged == 0.0, "{calm} {hurried} {recapture}");
    assert!(lines[0]["moves"].as_array().unwrap().iter().all(|mv| mv["seconds"].is_number()));
    assert!(predict(&[json!({"fen": MIDDLEGAME, "time_control": "600"})], "")[0]["moves"][0].get("seconds").is_none());
    assert_ne!(lines[0]["moves"][0]["probability"], lines[1]["moves"][0]["probability"]);
}

#[test]
fn a_games_own_clocks_give_what_a_row_of_them_gives() {
    let from_game = Scratch::new().run_with_input("predict -", timed_game("Ann", 9, 1).as_bytes()).json_lines();
    let row =
        json!({"moves": "e4 e5 Nf3 Nc6", "elo": 1500, "time_control": "600+0", "clock": 591, "opponent_clock": 598});
    let from_row = &predict(&[row], "")[0];
    assert_eq!([&from_game[4]["moves"], &from_game[4]["outcome"]], [&from_row["moves"], &from_row["outcome"]]);
    let hint =
        run("hint e4 e5 Nf3 Nc6 --elo 1500 --time-control 10+0 --clock 591 --opponent-clock 598 --depth 1 --json")
            .json();
    assert_eq!([&hint["moves"], &hint["outcome"]], [&from_row["moves"], &from_row["outcome"]]);
}

#[test]
fn a_bad_time_is_named() {
    for (field, value) in [
        ("clock", json!(-1)),
        ("opponent_clock", json!("soon")),
        ("time_control", json!("blitz")),
        ("opponent_elo", json!(7)),
    ] {
        let line = &predict(&[json!({"moves": [], field: value}), json!({})], "")[0];
        assert!(line["error"].as_str().is_some_and(|error| error.contains(field)), "{line}");
    }
    let huge = &predict(&[json!({"moves": [], "clock": 1e15, "time_control": "1/86400"})], "")[0];
    assert!(huge["moves"][0]["seconds"].is_number() && points(huge).is_finite(), "{huge}");
}

/// The seconds that White has at the end of a game of the engine against itself, from the start of ten minutes.
fn seconds_used(scratch: &Scratch, flags: &str) -> f64 {
    let _ = std::fs::remove_file(scratch.path("game.pgn"));
    scratch.run(&format!("play --white engine --black engine --clock 10+0 --seed 1 --out game.pgn {flags}")).ok();
    let text = scratch.text("game.pgn").replace('\n', " ");
    assert!(!text.contains("on time"), "{text}");
    let left = |(_, time): (&str, &str)| {
        time.split(']')
            .next()
            .unwrap()
            .split(':')
            .fold(0.0, |sum, part| 60.0 * sum + part.trim().parse::<f64>().unwrap())
    };
    600.0
        - text.split('{').filter_map(|comment| comment.split_once("[%clk")).map(left).take(30).fold(f64::MAX, f64::min)
}

#[test]
fn a_rated_opponent_spends_its_time_and_a_double_keeps_its_players_pace() {
    let scratch = Scratch::new();
    assert!((30.0..400.0).contains(&seconds_used(&scratch, "--elo 1500")));
    #[cfg(feature = "train")]
    {
        let used = [1, 25].map(|seconds| {
            scratch.write("own.pgn", (0..6).map(|round| timed_game("Ann", seconds, round)).collect::<String>());
            assert!(scratch.run("profile own.pgn --out ann").ok().contains("times the usual time"));
            seconds_used(&scratch, "--model ann")
        });
        assert!(2.0 * used[0] < used[1], "{used:?}");
    }
}

#[test]
fn stop_ends_a_human_wait() {
    let mut gui = Gui::start();
    gui.send(
        "setoption name UCI_LimitStrength value true\nsetoption name HumanPace value true\nsetoption name Seed value 1",
    );
    gui.send(&format!("position fen {MIDDLEGAME}\ngo wtime 50000000 btime 50000000"));
    gui.until("info depth");
    assert!(gui.sync().iter().all(|line| !line.starts_with("bestmove")));
    gui.search("stop");
}

#[test]
fn the_engine_matches_its_opponent_and_shows_the_chances_between_people() {
    let win = |options: &[&str]| {
        let mut gui = Gui::start();
        for option in options {
            gui.send(&format!("setoption name {option}"));
        }
        gui.send("setoption name UCI_ShowWDL value true\nsetoption name Seed value 1");
        gui.search(&format!("position fen {KNIGHT_UP}\ngo nodes 3000 searchmoves h2h3"))
            .field("wdl")
            .parse::<u32>()
            .unwrap()
    };
    let (opponent, matches) = ("UCI_Opponent value none 800 human Ann 2", "MatchOpponent value true");
    let at_800 = win(&["UCI_LimitStrength value true", "UCI_Elo value 800"]);
    assert!(at_800 < 850 && win(&[opponent]) > 900, "{at_800}");
    assert_eq!([win(&[opponent, matches]), win(&[matches, opponent])], [at_800; 2]);
    assert!(win(&[matches, "UCI_Opponent value none none computer 800"]) > 900);
    assert!(win(&["UCI_LimitStrength value true", "UCI_Elo value 1400", opponent]) > at_800 + 100);
}

#[test]
fn rate_reads_no_rating_and_tells_masters_from_beginners() {
    let scratch = Scratch::new();
    let beginners =
        "[White \"Ann\"] [WhiteElo \"2700\"] 1. e4 e5 2. Qh5 g6 3. Qxg6 a6 4. Qg4 h5 5. h3 Qh4 6. a3 Ke7 *\n\n";
    scratch.write("games.pgn", format!("{beginners}{}[White \"Bo\"] 1. e4 *", beginners.replace("2700", "600")));
    let lines = scratch.run("rate games.pgn --json").json_lines();
    let [low, rating, high] = ["low", "rating", "high"].map(|name| number(&lines[0]["white"][name]));
    assert!(low < rating && rating < high && high < 1300.0, "{}", lines[0]);
    assert!(lines[0]["white"] == lines[1]["white"] && lines[2]["black"].is_null() && lines[2]["game"] == 3);
    assert!(scratch.run("rate games.pgn --player ann").ok().contains("Over all these games, ann played at "));
    assert_eq!(scratch.run("rate games.pgn --json --model paper").json_lines(), lines);
    let review = scratch.run("review games.pgn --game 1 --nodes 100 --json").json();
    assert_eq!(review["white"]["played_at"], lines[0]["white"]);

    let data = repository("data");
    let tal = scratch
        .run(&format!("rate {} --player tal --since 1979 --until 1979 --json", data.display()))
        .json_lines()
        .pop()
        .unwrap();
    assert!(
        tal["player"] == "tal" && number(&tal["low"]) > 2200.0 && number(&tal["high"]) - number(&tal["low"]) < 350.0,
        "{tal}"
    );
}
