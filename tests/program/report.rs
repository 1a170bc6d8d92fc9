use std::fs;

use crate::Scratch;

/// Ann has Black, and in each game misses a mate in one. In every other game she is short of time by then.
fn games(count: usize) -> String {
    let game = |number: usize| {
        let (left, day) = (if number.is_multiple_of(2) { "0:00:05" } else { "0:02:50" }, 10 + number % 9);
        let tags = format!(
            "[White \"guest{number}\"]\n[Black \"Ann\"]\n[BlackElo \"1800\"]\n[Date \"2024.0{}.{day}\"]",
            1 + number / 9
        );
        let last = ["a3", "a4", "b3", "b4", "e3", "e4", "d3", "d4"][number % 8];
        let reply = ["a6", "a5", "b6", "b5"][number / 8 % 4];
        format!("{tags}\n\n1. f3 e5 {{[%clk 0:03:00]}} 2. Nc3 Nc6 {{[%clk {left}]}} 3. g4 h6 4. {last} {reply} 1-0\n\n")
    };
    (0..count).map(game).collect()
}

#[test]
fn a_report_finds_the_weakness_the_habit_and_the_drill() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", games(30));
    let report = scratch.run("report games.pgn --json --cache kept --drills drills.pgn").json();
    assert!(report["player"] == "Ann" && report["games"] == 30 && report["too_few_games"] == false, "{report}");
    let main = &report["weaknesses"][0];
    assert!(
        main["name"] == "missing mates in the opening" && main["motif"] == "mate" && main["missed"] == true,
        "{main}"
    );
    assert!(main["count"].as_f64().unwrap() > main["expected_count"].as_f64().unwrap().max(29.0), "{main}");
    assert_eq!(report["repertoire"][0]["moves"], serde_json::json!(["f2f3", "e7e5"]));
    assert!(report["repeated"][0]["move"]["san"] == "h6" && report["repeated"][0]["games"][29] == 30, "{report}");
    assert_eq!([&report["trend"][1]["games"], &report["time"]["games_short_of_time"]], [15, 15]);
    assert!(report["drills"].as_array().unwrap().iter().any(|drill| drill["solution"][0] == "d8h4"), "{report}");
    assert!(scratch.run("encode drills.pgn").ok().contains(" | 4884\n"));

    scratch.run("report games.pgn --cache kept --drills drills.pgn").ok();
    scratch.write("mine.pgn", games(1));
    scratch.run("report games.pgn --cache kept --drills mine.pgn").fails(1, "is not an export of drills");
}

#[test]
fn only_new_or_damaged_games_are_analysed_and_the_result_is_the_same() {
    let scratch = Scratch::new();
    let report = |count, cache: &str| {
        scratch.write("games.pgn", games(count));
        scratch.run(&format!("report games.pgn --json --cache {cache}"))
    };
    assert!(report(3, "kept").stderr.contains("games analysed: 3; from the cache: 0"));
    let file = fs::read_dir(scratch.path("kept")).unwrap().next().unwrap().unwrap().path();
    fs::write(file, r#"[{"ply": 99, "risks": [], "error": null}]"#).unwrap();
    let second = report(5, "kept");
    assert!(second.stderr.contains("games analysed: 3; from the cache: 2"), "{second:?}");
    assert!(second.stdout.contains(r#""too_few_games":true,"weaknesses":[]"#), "{second:?}");

    scratch.write("taken", "");
    let uncached = report(5, "taken");
    assert!(uncached.stderr.contains("warning: cannot keep the analysis in taken"), "{uncached:?}");
    assert_eq!(uncached.ok(), second.ok());
}
