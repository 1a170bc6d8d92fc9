//! Whose games they are, and which of them are used.

use serde_json::{Value, json};

use crate::{Finished, Scratch};

fn report(case: &str, flags: &str) -> Finished {
    Scratch::with_case(case).run(&format!("report {case} --json --cache kept {flags}"))
}

fn encode(games: &str, flags: &str) -> Finished {
    Scratch::new().run_with_input(&format!("encode - {flags}"), games.as_bytes())
}

#[test]
fn a_user_name_is_never_split() {
    let found = report("namesake.pgn", "--player rook").says("games: 3 used, 4 skipped (other players: 4)").json();
    assert_eq!([&found["player"], &found["rating"]], [&json!("rook"), &json!(1400)]);
}

#[test]
fn an_exact_name_wins_wherever_it_stands_but_a_bare_surname_is_not_one() {
    let games = |site: &str| {
        let game = |(name, mv)| format!("[Site \"{site}\"]\n[White \"{name}\"]\n1. {mv} *\n\n");
        [("Rook, Anna Lee", "a3"), ("Rook", "b3"), ("Rook, Anna", "c3")].map(game).concat()
    };
    let online = encode(&games("lichess.org"), "--player rook")
        .says("left out, which another --player adds: \"Rook, Anna\" (1)");
    assert_eq!(online.says("1 used, 2 skipped").ok(), "2223\n");
    assert_eq!(encode(&games("Oslo"), "--player rook").ok(), "1213\n2223\n3233\n");
    assert_eq!(encode(&games("Oslo"), "--player rook,_anna").ok(), "3233\n");
}

#[test]
fn one_person_may_have_several_names() {
    let both = report("accounts.pgn", "--player pat~doe --player patplays64");
    assert!(!both.stderr.contains("several people"), "{both:?}");
    assert_eq!(both.json()["games"], 6);
}

#[test]
fn every_game_is_used_or_counted_with_its_reason() {
    let renamed = report("renamed.pgn", "--games 2").says("games: 2 used, 19 skipped (older: 15, other players: 4)");
    assert_eq!(renamed.says("add --player \"oldname\" --player \"newname\"").json()["games"], 2);
}

#[test]
fn a_days_games_are_put_in_order_by_their_times() {
    assert_eq!(report("oneday.pgn", "--games 2").json()["rating"], 1900);
}

#[test]
fn a_game_played_again_is_another_and_one_recorded_twice_is_not() {
    assert_eq!(report("same-trap.pgn", "").json()["repeated"][0]["games"], json!([1, 2, 3]));
    let scratch = Scratch::with_case("doubles.pgn");
    let text = scratch.text("doubles.pgn");
    let (whole, cut) = text.split_at(text.match_indices("[Event").nth(3).unwrap().0);
    scratch.write("reversed.pgn", format!("{cut}\n{whole}"));
    for name in ["doubles.pgn", "reversed.pgn"] {
        scratch.run(&format!("report {name} --cache kept")).says("games: 3 used, 3 skipped (duplicate: 3)").ok();
    }
}

#[test]
fn a_review_picks_a_game_by_its_place_or_its_time() {
    let scratch = Scratch::with_case("oneday.pgn");
    let opponents = |flags: &str| -> Vec<Value> {
        let games = scratch.run(&format!("review oneday.pgn --depth 1 --json {flags}")).json_lines();
        games.iter().map(|game| game["tags"]["Black"].clone()).collect()
    };
    assert_eq!([opponents("--game 3"), opponents("--latest 2")], [vec![json!("o2")], vec![json!("o0"), json!("o1")]]);
    scratch.run("review oneday.pgn --game 41").fails(1, "there is no game 41");
}

#[test]
fn speeds_are_chosen_by_each_sites_rule() {
    let game = |(site, control, mv)| format!("[Site \"{site}\"]\n[TimeControl \"{control}\"]\n1. {mv} *\n\n");
    let games =
        [("Chess.com", "300+5", "a3"), ("lichess.org", "300+5", "b3"), ("Chess.com", "60", "c3"), ("?", "?", "d3")];
    let games = games.map(game).concat();
    assert_eq!(
        encode(&games, "--speed blitz --speed bullet").says("(other speeds: 1, speed unknown: 1)").ok(),
        "1213\n3233\n"
    );
    encode(&games, "--speed brisk").fails(2, "classical");
}

#[test]
fn the_moves_of_bots_are_left_out_and_counted() {
    let scratch = Scratch::new();
    let bot = "[White \"robot\"]\n[WhiteTitle \"BOT\"]\n";
    scratch.write("a.pgn", format!("{bot}1. e4 e5 2. Nf3 *\n\n{bot}[BlackTitle \"BOT\"]\n1. d4 d5 *\n\n1. c4 c5 *"));
    let counted = "2 used, 1 skipped (between BOTs: 1); games in which a BOT's moves are left out: 1";
    assert_eq!(scratch.run("accuracy a.pgn --json").says(counted).json()["positions"], 3);
    assert_eq!(scratch.run("accuracy a.pgn --json --player robot").json()["positions"], 3);
    if cfg!(feature = "train") {
        scratch
            .run("train a.pgn --arch paper --holdout 0 --out net")
            .says(counted)
            .says("positions: 3 to train on")
            .ok();
    }
}

#[test]
fn a_daily_game_is_never_short_of_time() {
    assert_eq!(report("daily.pgn", "").json()["time"], json!(null));
}

#[test]
fn losses_on_time_count_without_clocks_and_are_not_denied_where_the_file_cannot_tell() {
    let scratch = Scratch::with_case("flagged.pgn");
    let stamped = scratch.text("flagged.pgn");
    let time = |games: &str| {
        scratch.write("a.pgn", games);
        let time = scratch.run("report a.pgn --json --cache kept").json()["time"].clone();
        json!([time["games"], time["games_short_of_time"], time["lost_on_time"]])
    };
    assert_eq!(time(&stamped), json!([3, 3, 3]));
    assert_eq!(time(&stamped.replace("%timestamp 175", "%emt 0:00:17.5")), json!([3, 3, 3]));
    assert_eq!(time(&stamped.replace("%timestamp 175", "%emt 0:00:05")), json!([3, 0, 3]));
    assert_eq!(time(&stamped.replace("{[%timestamp 175]}", "")), json!([0, 0, 3]));
    assert_eq!(time(&stamped.replace("Termination", "Remark")), json!([3, 3, null]));
    assert!(!scratch.run("report a.pgn --cache kept").ok().contains("on time"));
}
