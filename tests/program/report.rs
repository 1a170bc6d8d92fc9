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
        main["name"] == "missing mates"
            && main["phase"] == "opening"
            && main["motif"] == "mate"
            && main["missed"] == true,
        "{main}"
    );
    assert!(main["count"].as_f64().unwrap() > main["expected_count"].as_f64().unwrap().max(29.0), "{main}");
    let opening = &report["repertoire"][0];
    assert!(
        opening["name"] == "Barnes Opening" && opening["games"] == 30 && opening["moves"][5] == "h7h6",
        "{opening}"
    );
    let first = &opening["first_mistake"];
    assert!(first["move"]["san"] == "h6" && opening["usual_move"] == 3 && first["times"] == 30, "{first}");
    assert!(report["costs"][0] == *main && report["trend_change"].is_null(), "{report}");
    assert!(report["repeated"][0]["move"]["san"] == "h6" && report["repeated"][0]["games"][29] == 30, "{report}");
    assert_eq!([&report["trend"][1]["games"], &report["time"]["games_short_of_time"]], [15, 15]);
    assert!(report["drills"].as_array().unwrap().iter().any(|drill| drill["solution"][0] == "d8h4"), "{report}");
    assert!(scratch.run("encode drills.pgn").ok().contains(" | 4884\n"));

    scratch.run("report games.pgn --cache kept --drills drills.pgn").ok();
    scratch.write("mine.pgn", scratch.text("drills.pgn") + &games(1));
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
    fs::write(file, r#"{"rating": 1800, "decisions": [{"ply": 99, "risks": [], "error": null}]}"#).unwrap();
    let second = report(5, "kept");
    assert!(second.stderr.contains("games analysed: 3; from the cache: 2"), "{second:?}");
    assert!(
        second.stdout.contains(r#""too_few_games":true"#) && second.stdout.contains(r#""weaknesses":[]"#),
        "{second:?}"
    );

    scratch.write("taken", "");
    let uncached = report(5, "taken");
    assert!(uncached.stderr.contains("warning: cannot keep the analysis in taken"), "{uncached:?}");
    assert_eq!(uncached.ok(), second.ok());

    let latest = scratch.run("report games.pgn --json --cache kept --games 2").json();
    assert_eq!(latest["repeated"][0]["games"], serde_json::json!([4, 5]));
}

#[test]
fn an_unrated_game_stays_in_the_cache_when_the_rating_moves_and_a_winners_name_is_no_timeout() {
    let scratch = Scratch::new();
    let game = |tags: &str, mv| format!("[White \"Ann\"]\n{tags}\n\n1. {mv} {{[%clk 0:03:00]}} e5 0-1\n\n");
    let report = |games: &[String]| {
        scratch.write("games.pgn", games.concat());
        scratch.run("report games.pgn --json --cache kept")
    };
    let games = [
        game("[Termination \"bigtime won by checkmate\"]", "e4"),
        game("[WhiteElo \"1000\"]\n[Termination \"bigtime won on time\"]", "c4"),
        game("[WhiteElo \"1400\"]\n[Termination \"Time forfeit\"]", "g3"),
    ];
    report(&games[..2]).ok();
    let second = report(&games);
    assert!(second.stderr.contains("games analysed: 1; from the cache: 2"), "{second:?}");
    assert_eq!(second.json()["time"]["lost_on_time"], 2);
}

#[test]
fn drills_replace_only_an_export_that_nothing_was_added_to_and_are_not_the_players_games() {
    let scratch = Scratch::with_case("drills-with-my-notes.pgn");
    scratch.write("games/a.pgn", games(2));
    let export = |name: &str| scratch.run(&format!("report games --cache kept --drills {name}"));
    export("games/drills.pgn").ok();
    let (current, noted) = (scratch.text("games/drills.pgn"), scratch.text("drills-with-my-notes.pgn"));
    export("games/drills.pgn").says("games: 2 used").says("skipped (drills: ").ok();

    let unsigned = noted.replace("{ MY COACH SAYS: always look at captures } ( 29... Nxc4 { my own line } ) ", "");
    for untouched in [&unsigned, &current.replace('\n', "\r\n")] {
        scratch.write("a.pgn", untouched);
        export("a.pgn").ok();
    }
    let edits =
        [("The answer", "Look! The answer"), ("You played", "Captures first. You played"), ("[Event", "Mine\n[Event")];
    let edited = edits.into_iter().flat_map(|(old, new)| [&unsigned, &current].map(|text| text.replacen(old, new, 1)));
    for text in edited.chain([noted]) {
        scratch.write("a.pgn", &text);
        export("a.pgn").fails(1, "that nothing was added to");
    }

    scratch.write("quiet.pgn", "[White \"Ann\"]\n1. e4 *");
    scratch.run("report quiet.pgn --cache kept --drills games/drills.pgn").says("there are no drills").ok();
    assert_eq!(scratch.text("games/drills.pgn"), current);
}

#[test]
fn a_report_and_a_review_count_the_same_mistakes() {
    let scratch = Scratch::new();
    let moves = "1. e4 e5 2. Nf3 Qg5 3. Nc3 Qd8 4. Bc4 Ba3 5. d3 Bc5 6. Ng5 Nf6 7. O-O h6 8. Nf3 Nxe4 *";
    scratch.write("game.pgn", format!("[Black \"Ann\"]\n[BlackElo \"1500\"]\n\n{moves}"));
    let reviewed = &scratch.run("review game.pgn --json").json()["black"];
    let count = reviewed["mistakes"].as_u64().unwrap() + reviewed["blunders"].as_u64().unwrap();
    let report = scratch.run("report game.pgn --json --cache kept").json();
    assert!(count >= 2 && report["overall"]["count"] == count, "{reviewed} {report}");
}

#[test]
fn the_openings_account_for_every_game_and_no_difference_is_claimed_without_one() {
    let scratch = Scratch::new();
    let firsts = ["a3", "a4", "b3", "b4", "c4", "d4", "e4", "f4", "g3", "Nf3", "Nc3"];
    let game = |(number, first): (usize, &&str)| {
        format!("[White \"Ann\"] [WhiteElo \"1500\"] [Round \"{number}\"] 1. {first} *\n\n")
    };
    let set_up = "[White \"Ann\"] [FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"] 1. Kd2 *";
    scratch.write("games.pgn", firsts.iter().cycle().take(22).enumerate().map(game).collect::<String>() + set_up);
    let report = scratch.run("report games.pgn --json --cache kept").json();
    let games = report["repertoire"].as_array().unwrap().iter().map(|line| line["games"].as_u64().unwrap());
    assert!(games.sum::<u64>() == 23 && report["repertoire"][6]["name"] == "Other openings", "{report}");
    assert!(scratch.run("report games.pgn --cache kept").ok().contains("do you differ from them by more than chance"));
}
