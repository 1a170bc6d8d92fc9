//! `touchmove prepare`.

use serde_json::{Value, json};

use crate::{Scratch, run};

/// So many games on different days, each with these moves.
fn games(white: &str, black: &str, moves: &str, count: usize) -> String {
    let game = |year| {
        format!(
            "[White \"{white}\"] [Black \"{black}\"] [WhiteElo \"1300\"] [BlackElo \"1300\"] [Date \"{year}.03.01\"] {moves}\n\n"
        )
    };
    (1950..).take(count).map(game).collect::<Vec<_>>().concat()
}

/// Ann always defends her e-pawn with f6, and always beats 1. d4.
fn rival() -> Scratch {
    let scratch = Scratch::new();
    let [damiano, dutch] = ["1. e4 e5 2. Nf3 f6 3. Bc4 Ne7 1-0", "1. d4 f5 2. Nf3 Nf6 0-1"];
    scratch.write("ann.pgn", games("?", "Ann", damiano, 30) + &games("?", "Ann", dutch, 15));
    scratch
}

fn starts_with(found: &Value, moves: &[&str]) -> bool {
    moves.iter().enumerate().all(|(ply, mv)| found["moves"][ply] == *mv)
}

#[test]
fn a_plan_heads_for_the_mistake_that_they_repeat() {
    let scratch = rival();
    let plan = scratch.run("prepare ann.pgn --as white --positions 20 --json --pgn plan.pgn --html plan.html").json();
    assert!(
        plan["player"] == "Ann" && plan["sides"][0]["games"] == 45 && plan["sides"][0]["leans_on_forecast"] == false
    );
    let line = plan["lines"].as_array().unwrap().iter().find(|line| line["mistake"]["move"]["san"] == "f6").unwrap();
    assert_eq!((&line["as"], &line["moves"]), (&json!("white"), &json!(["e2e4", "e7e5", "g1f3"])));
    assert!(
        line["reach"].as_f64() > Some(0.8) && line["risk"].as_i64() < Some(26) && line["gain"].as_i64() > Some(60),
        "{line}"
    );
    assert!(
        line["mistake"]["punishment"]["score"]["cp"].as_i64() > Some(80) && line["best"]["move"]["san"] != "f6",
        "{line}"
    );
    let spot = &plan["weak_spots"][0];
    assert!(spot["moves"] == line["moves"] && spot["times"] == 30 && spot["games"] == 30, "{spot}");
    assert!(starts_with(&plan["poor_lines"][0], &["e2e4"]), "{}", plan["poor_lines"]);
    let e5 = &plan["tree"][1];
    assert!(
        e5["text"] == "1. e4 e5"
            && e5["lost"] == 30
            && e5["latest"] == "1979.03.01"
            && e5["probability"].as_f64() > Some(0.8)
    );

    assert!(
        scratch.run("encode plan.pgn").ok().starts_with("5254 5755 7163") && scratch.text("plan.pgn").contains("( ")
    );
    assert!(scratch.text("plan.pgn").contains("f6 $"));
    assert!(scratch.text("plan.html").contains("In 30 of 30 games they played 2... f6"));
    scratch.write("plan.pgn", scratch.text("plan.pgn").replacen("1. e4", "1. e4 { my note }", 1));
    scratch.run("prepare ann.pgn --pgn plan.pgn").fails(1, "is not a preparation that nothing was added to");
}

#[test]
fn the_users_habits_are_preferred_and_their_dangers_shown() {
    let scratch = rival();
    scratch.write("me.pgn", games("Bo", "?", "1. d4 f5 2. Bh6 gxh6 1-0", 20));
    let plan = scratch.run("prepare ann.pgn --as white --positions 10 --mine me.pgn --json").json();
    let dangers = plan["dangers"].as_array().unwrap();
    assert!(
        dangers.iter().any(|danger| danger["moves"] == json!(["d2d4"]) && danger["theirs"]["won"] == 15),
        "{dangers:?}"
    );
    assert!(
        dangers.iter().any(|danger| danger["text"] == "1. d4 f5 2. Bh6" && danger["fault"].is_string()),
        "{dangers:?}"
    );

    scratch.write("me.pgn", games("Bo", "?", "1. c4 1-0", 20));
    let plan = scratch.run("prepare --elo 2400 --as white --positions 10 --mine me.pgn --json").json();
    assert!(starts_with(&plan["lines"][0], &["c2c4"]), "{}", plan["lines"]);
    scratch.write("me.pgn", games("?", "Bo", "1. c4 e5 1-0", 20));
    let shown = scratch.run("prepare ann.pgn --as white --positions 10 --mine me.pgn").ok();
    assert!(!shown.contains("None of your usual moves"), "{shown}");
    scratch.write("me.pgn", games("Bo", "Cy", "1. c4 1-0", 2));
    scratch.run("prepare ann.pgn --mine me.pgn").fails(1, "name one with --me");
}

#[test]
fn with_only_a_rating_it_leans_on_the_forecast_and_says_so() {
    let shown = run("prepare --elo 1200 --as black --positions 12").ok();
    assert!(
        shown.contains("so this rests on the forecast") && shown.contains("- 1. e4 ") && shown.contains("- 1. d4 "),
        "{shown}"
    );
    assert!(!run("prepare --elo 1400 --as white --positions 10").ok().contains("-0%"));
    run("prepare").fails(2, "their rating with --elo");
    run("prepare --elo 1200 --player ann").fails(2, "--player needs");
    run("play --against 1500 --white human --black human").fails(2, "--against needs");
    run("prepare --elo 1200 --html a --pgn a").fails(2, "the same file");
}

#[test]
fn a_new_habit_is_listed_and_the_likeliest_move_after_each_line_has_an_answer() {
    let scratch = Scratch::new();
    let old = games(
        "Ann",
        "?",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Na5 10. Bc2 c5 11. d4 Qc7 12. Nbd2 Nc6 1-0",
        30,
    );
    let others = games("Ann", "?", "1. d4 d5 1-0", 20);
    let new = games("Ann", "?", "1. c4 e5 2. a3 1-0", 12).replace("\"19", "\"20");
    scratch.write("ann.pgn", old + &others + &new);
    let shown = scratch.run("prepare ann.pgn --as black --positions 10 --pgn plan.pgn").ok();
    assert!(shown.contains("\n  1. c4 "), "{shown}");
    assert!(shown.contains("Their likeliest move is") && scratch.text("plan.pgn").contains("likeliest"), "{shown}");
}
