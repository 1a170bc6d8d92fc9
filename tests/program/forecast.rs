use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::{Finished, Scratch, gui::Gui, run};

const GAMES: &str = "[WhiteElo \"900\"]\n[BlackElo \"1100\"]\n[White \"Ann\"]\n1. e4 e5 2. Nf3 Nc6 *\n\n1. e5 *\n\n1. f3 e5 2. g4 Qh4# 0-1\n";
const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

fn lines(finished: Finished) -> Vec<Value> {
    finished.json_lines()
}

fn predict(arguments: &str, input: &str) -> Finished {
    Scratch::new().run_with_input(&format!("predict {arguments}"), input.as_bytes())
}

fn places(lines: &[Value]) -> Vec<(u64, u64)> {
    lines.iter().map(|line| (line["game"].as_u64().unwrap(), line["ply"].as_u64().unwrap())).collect()
}

#[test]
fn predict_gives_every_legal_move_of_every_position_in_order() {
    let finished = predict("-", GAMES);
    assert!(finished.stderr.contains("standard input:6: game skipped: illegal move \"e5\""), "{finished:?}");
    let lines = lines(finished);
    assert_eq!(
        places(&lines),
        [1, 3].into_iter().flat_map(|game| (0..4).map(move |ply| (game, ply))).collect::<Vec<_>>()
    );
    let line = &self::lines(predict("- --elo none", GAMES))[3];
    assert_eq!([&line["played"], &line["pieces"][0]["square"]], ["b8c6", "b8"]);
    let moves = line["moves"].as_array().unwrap();
    assert_eq!([&moves[0]["uci"], &moves[0]["san"], &moves[0]["numeric"]], ["b8c6", "Nc6", "2836"]);
    let probabilities: Vec<f64> = moves.iter().map(|mv| mv["probability"].as_f64().unwrap()).collect();
    assert!(
        moves.len() == 29
            && probabilities.is_sorted_by(|a, b| a >= b)
            && (probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-9
    );
    assert_eq!(line["moves"], run("hint e4 e5 Nf3 --depth 1 --json").json()["moves"]);
}

#[test]
fn a_long_game_keeps_its_order_and_its_moves_past_a_claimable_draw() {
    let lines = lines(predict("- --nodes 0", &format!("1. {} *", "Nf3 Nf6 Ng1 Ng8 ".repeat(50))));
    assert_eq!(places(&lines), (0..200).map(|ply| (1, ply)).collect::<Vec<_>>());
    assert!(lines.iter().all(|line| line["moves"][0].is_object()));
}

#[test]
fn predict_takes_last_positions_one_player_and_the_tags_ratings() {
    let last = lines(predict("- --last --elo none", GAMES));
    assert_eq!(places(&last), [(1, 4), (3, 4)]);
    assert!(last[0].get("played").is_none() && last[0]["moves"][0]["san"] == "Bb5");
    assert_eq!([&last[1]["moves"], &last[1]["ending"]], [&json!([]), &json!("Black has won by checkmate")]);
    assert_eq!(lines(predict("- --last", &format!("[FEN \"{AFTER_E4}\"]\n\n*")))[0]["fen"], AFTER_E4);
    assert_eq!(places(&lines(predict("- --player ann --nodes 0", GAMES))), [(1, 0), (1, 2)]);

    let [tags, white, black, master] =
        ["--elo tags", "--elo 900", "--elo 1100", "--elo none"].map(|elo| lines(predict(&format!("- {elo}"), GAMES)));
    let rows = r#"{"elo": 900, "opponent_elo": 1100}
        {"moves": "e4", "elo": 1100, "opponent_elo": 900}"#;
    let rows = lines(predict("--positions -", rows));
    assert_eq!([0, 1, 5].map(|ply| &tags[ply]["moves"]), [&rows[0], &rows[1], &master[5]].map(|line| &line["moves"]));
    assert_eq!(lines(predict("-", GAMES)), tags);
    assert_ne!(white[1], black[1]);
    assert_ne!(master[0], tags[0]);
    assert_eq!(lines(predict("- --elo tags+200", &GAMES.replace("1100", "900")))[0], black[0]);
}

#[test]
fn a_bad_fen_is_answered_with_its_error_and_the_rest_go_on() {
    let finished = predict(
        "--fens - --elo 1200",
        &format!("\u{feff}{AFTER_E4}\r\n\nnonsense\n{}\n7k/5Q2/6K1/8/8/8/8/8 b", "x".repeat(99_999)),
    );
    assert!(finished.stderr.contains("input:3: bad FEN") && finished.stderr.contains("input:4: the line is longer"));
    let lines = lines(finished);
    assert!(lines.iter().map(|line| &line["game"]).eq(&[1, 2, 3, 4, 5]));
    assert_eq!([&lines[0]["moves"][0]["san"], &lines[4]["moves"]], [&json!("e5"), &json!([])]);
    assert_eq!(lines[1], json!({"game": 2, "error": "the line is empty", "pieces": [], "moves": []}));
    assert!(lines.iter().map(|line| line["error"].is_string()).eq([false, true, true, true, false]));
    let refused = predict("--fens -", "nonsense").says("no usable FEN");
    assert!(refused.code == 1 && refused.stdout.contains("\"error\":\"bad FEN"), "{refused:?}");
    for arguments in ["", "--fens - --elo tags", "--fens - a.pgn", "--fens - --min-elo 9", "- --elo 12", "- --elo tag"]
    {
        predict(arguments, "").fails(2, "error");
    }
    predict("- --second-stage absent", "").fails(1, "model absent");
}

#[test]
fn each_row_of_positions_has_its_own_rating_and_keeps_its_id() {
    let rows = [
        r#"{"id": "a7", "moves": ["e2e4"], "elo": 1000.0, "pool": "chesscom-blitz", "clock": null, "note": 1}"#,
        r#"{"id": 12345678901234567890123, "moves": [5254], "elo": null}"#,
        r#"{"id": 3, "moves": ["e4", "e4"]}"#,
        r#"{"id": 4, "elo": "high"}"#,
        r#"{"id": 5, "pool": "pub"}"#,
        r#"{"id": 6, "FEN": "8/8/8/4k3/8/8/8/KR6 w"}"#,
        "[1",
        &format!(r#"{{"fen": "{AFTER_E4}", "moves": ["c5"]}}"#),
    ];
    let finished =
        predict("--positions - --elo 2000", &rows.join("\n")).says("input:1: the field \"note\" is not known");
    assert!(finished.stdout.contains("{\"id\":12345678901234567890123,"));
    let answers = lines(finished);
    let after_e4 = |elo: &str| lines(predict(&format!("- --last --elo {elo}"), "1. e4 *"))[0]["moves"].clone();
    assert_eq!(
        [&answers[0]["id"], &answers[0]["moves"], &answers[1]["moves"]],
        [&json!("a7"), &after_e4("1225 --pool lichess-blitz"), &after_e4("2000")]
    );
    let errors = [
        "move 2 of \"moves\": illegal move",
        "expected a rating",
        "not a pool",
        "write it as \"fen\"",
        "not a JSON object",
    ];
    for (answer, error) in answers[2..].iter().zip(errors) {
        assert!(answer["error"].as_str().unwrap().contains(error) && answer["moves"] == json!([]), "{answer}");
    }
    assert!(answers.len() == 8 && answers[2]["id"] == 3 && answers[7]["moves"][0]["san"] == "Nf3");
}

#[test]
fn predict_answers_each_fen_before_the_next_is_sent() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_touchmove"));
    let mut child =
        command.args(["predict", "--fens", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (number, line) in (1..).zip(["", AFTER_E4, "nonsense", AFTER_E4]) {
        writeln!(input, "{line}").unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(&format!("{{\"game\":{number},")));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn hint_says_what_a_rating_would_play_and_how_that_shifts() {
    let shown = run("hint e4 --elo 1000 --depth 4").ok();
    assert!(
        shown.contains("A player rated 1000 would touch:\n  pawn on e7") && shown.contains("and play: e5 "),
        "{shown}"
    );

    let scratch = Scratch::new();
    let table = scratch.run("hint e4 --by-rating --svg a.svg").ok();
    let row = |name: &str| {
        table
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>())
            .find(|row| row.first() == Some(&name))
            .unwrap()
    };
    let column = row("rating").iter().position(|&san| san.ends_with("c5")).unwrap();
    let sicilians =
        ["800", "1800", "master"].map(|rating| row(rating)[column].trim_end_matches('%').parse::<u32>().unwrap());
    assert!(sicilians.is_sorted() && sicilians[0] < 15 && sicilians[2] > 30, "{table}");
    let plot = String::from_utf8(scratch.read("a.svg")).unwrap();
    assert!(plot.matches("<polyline").count() == row("rating").len() - 1 && plot.contains("c5</text>"), "{plot}");
    let ladder = run("hint e4 --by-rating --json").json();
    assert_eq!(ladder["by_rating"][1]["moves"], run("hint e4 --elo 1000 --depth 1 --json").json()["moves"]);
    assert!(scratch.run("hint f3 e5 g4 Qh4 --by-rating --svg a.svg").ok().contains("The game is over"));
}

#[test]
fn accuracy_scores_the_forecast_by_band_and_phase() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", GAMES);
    let figures = scratch.run("accuracy a.pgn --forecast --elo tags --json").json();
    let forecast = &figures["forecast"];
    assert_eq!(
        [
            &forecast["overall"]["positions"],
            &forecast["by_phase"]["opening"]["positions"],
            &forecast["by_rating"]["900"]["positions"]
        ],
        [8, 8, 4]
    );
    let loss = |line: &Value| {
        let played = line["moves"].as_array().unwrap().iter().find(|mv| mv["uci"] == line["played"]).unwrap();
        -played["probability"].as_f64().unwrap().ln()
    };
    let expected = lines(predict("- --elo tags", GAMES)).iter().map(loss).sum::<f64>() / 8.0;
    assert!((forecast["overall"]["log_loss"].as_f64().unwrap() - expected).abs() < 1e-9);

    let unsearched = scratch.run("accuracy a.pgn --forecast --nodes 0 --bare --json").json();
    assert_eq!(unsearched["forecast"], unsearched["model"]);
    let table = scratch.run("accuracy a.pgn --forecast --positions 3 --calibration").ok();
    assert!(table.contains("\nall                 3 ") && table.contains("(the first move)"), "{table}");
    scratch.run("accuracy a.pgn --positions 3").fails(2, "--positions needs");
    scratch.run("accuracy a.pgn --bare --nodes 3").fails(2, "--bare");
}

#[test]
fn show_forecast_follows_the_rating() {
    let mut gui = Gui::start();
    gui.send("position startpos moves e2e4");
    assert!(!gui.search("go depth 1").remarks().contains("forecast"));
    assert!(gui.search("setoption name ShowForecast value true\ngo depth 1").remarks().contains("forecast "));
    gui.send("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 2400");
    assert!(gui.search("go depth 1").remarks().contains("forecast c7c5 0."));
    gui.send("setoption name UCI_Elo value 1200");
    assert!(gui.search("go btime 100").remarks().contains("forecast e7e5 0."));
}

#[test]
fn the_evaluation_file_reaches_the_forecast() {
    let scratch = Scratch::new();
    scratch.fixture("eval-v1.safetensors");
    let mut gui = Gui::start();
    gui.send("setoption name ShowForecast value true\nposition startpos moves e2e4 c7c5 g1f3 d7d6 d2d4 g8f6");
    let mut forecast_with = |file: &str| {
        let remarks = gui.search(&format!("setoption name EvalFile value {file}\ngo depth 1")).remarks();
        remarks.lines().find(|line| line.contains("forecast ")).unwrap().to_owned()
    };
    let usual = forecast_with("builtin");
    assert_ne!(forecast_with(scratch.path("eval-v1.safetensors").to_str().unwrap()), usual);
    assert_eq!(forecast_with("builtin"), usual);
}
