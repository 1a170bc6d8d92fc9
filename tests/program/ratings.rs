//! A rating belongs to a pool.

use serde_json::{Value, json};

use crate::{Scratch, gui::Gui, run};

fn forecast(tags: &str, flags: &str) -> Value {
    let game = format!("{tags}\n\n1. e4 *");
    Scratch::new().run_with_input(&format!("predict - --nodes 0 {flags}"), game.as_bytes()).json()["moves"].clone()
}

#[test]
fn a_rating_is_converted_from_the_pool_of_its_game() {
    let at = |elo: &str| forecast("", &format!("--elo {elo}"));
    let in_ten_minutes = |elo: &str| forecast("[TimeControl \"600\"]", &format!("--elo {elo}"));
    let chesscom = "[Site \"Chess.com\"]\n[TimeControl \"600\"]\n[WhiteElo \"1255\"]";
    assert_ne!(at("1425"), at("1255"));
    assert_eq!(forecast(chesscom, ""), in_ten_minutes("1425"));
    assert_eq!(forecast(chesscom, "--pool lichess-blitz"), in_ten_minutes("1255"));
    assert_eq!(forecast("[Site \"Oslo NOR\"]\n[WhiteElo \"1660\"]", ""), at("1490"));
    assert_eq!(at("1000 --pool chesscom-blitz"), at("1225 --pool lichess-blitz"));
    let hint = |elo: &str| run(&format!("hint e4 --depth 1 --json --elo {elo}")).json()["moves"].clone();
    assert_eq!(hint("1000 --pool chesscom-blitz"), hint("1225 --time-control 5+0"));
    run("hint --pool fide").fails(2, "--pool needs --elo");
}

#[test]
fn a_rating_with_decimals_is_one_and_a_word_is_warned_of() {
    let scratch = Scratch::with_case("float-elo.pgn");
    assert_eq!(scratch.run("predict float-elo.pgn --nodes 0").json()["moves"], forecast("", "--elo 1500"));
    scratch.write("a.pgn", "[WhiteElo \"strong\"]\n1. e4 *");
    scratch.run("accuracy a.pgn").says("a.pgn:1: WhiteElo is \"strong\", which is no rating").ok();
}

#[test]
fn a_review_speaks_of_peers_in_the_players_own_pool() {
    let odds = |tags: &str| {
        let game = format!("{tags}\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0");
        Scratch::new().run_with_input("review - --depth 5 --json", game.as_bytes()).json()["moves"][5]["odds"].clone()
    };
    let [fide, plain] = ["[Site \"Oslo\"]\n[BlackElo \"1660\"]", "[BlackElo \"1490\"]"].map(odds);
    assert_eq!([&fide["rating"], &fide["pool"], &fide["played"]], [&json!(1660), &json!("fide"), &plain["played"]]);
}

/// Ann's short games on Chess.com, a day apart, each with its time control and her rating.
fn career(games: &[(u32, u32)]) -> String {
    let game = |(day, (control, elo)): (usize, &(u32, u32))| {
        let tags = format!("[Site \"Chess.com\"]\n[Date \"2025.{:02}.{:02}\"]\n", 1 + day / 28, 1 + day % 28);
        format!("{tags}[White \"Ann\"]\n[WhiteElo \"{elo}\"]\n[TimeControl \"{control}\"]\n\n1. e4 *\n\n")
    };
    games.iter().enumerate().map(game).collect()
}

#[test]
fn a_players_rating_and_trend_are_those_of_their_main_pool_in_standard_chess() {
    let scratch = Scratch::with_case("pools.pgn");
    let report = |arguments: &str| scratch.run(&format!("report {arguments} --json --cache kept")).json();
    let rating = |report: &Value| json!([report["rating"], report["pool"], report["rating_source"]]);
    assert_eq!(rating(&report("pools.pgn")), json!([1900, "chesscom-rapid", "tags"]));

    scratch.write("a.pgn", career(&[[(600, 1900); 30].as_slice(), &[(60, 1300); 16]].concat()));
    let mixed = report("a.pgn");
    assert_eq!(rating(&mixed), json!([1900, "chesscom-rapid", "tags"]));
    assert!(mixed["trend"].as_array().unwrap().iter().map(|period| &period["rating"]).eq(&[1900, 1900]), "{mixed}");
    assert_eq!(rating(&report("a.pgn --pool chesscom-bullet")), json!([1300, "chesscom-bullet", "tags"]));
    assert_eq!(rating(&report("a.pgn --elo 1700 --pool fide")), json!([1700, "fide", "given"]));
}

#[test]
#[cfg(feature = "train")]
fn a_double_is_rated_in_its_players_pool() {
    let scratch = Scratch::with_case("pools.pgn");
    assert!(scratch.run("profile pools.pgn --out pat").ok().contains("rating:           1900 (Chess.com rapid)\n"));
    let played = scratch.run_with_input("play --model pat", b"e4\nresign\n").ok();
    assert!(played.contains("rated 1900 in Chess.com rapid."), "{played}");
    assert!(scratch.text("touchmove-games.pgn").contains("[BlackElo \"1900\"]\n[RatingPool \"chesscom-rapid\"]"));
}

#[test]
fn an_estimate_says_so_and_the_cache_knows_which_rating_it_compared_with() {
    let scratch = Scratch::new();
    let unrated = "[White \"Ann\"]\n[Date \"2024.01.01\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
    scratch.write("a.pgn", unrated);
    assert!(scratch.run("report a.pgn --cache kept").ok().contains("(estimated from the moves), you made"));
    assert_eq!(scratch.run("report a.pgn --cache kept --json").json()["rating_source"], "estimated");
    scratch.write("a.pgn", unrated.to_owned() + &career(&[(600, 2200)]));
    let [cached, fresh] =
        ["kept", "new"].map(|cache| scratch.run(&format!("report a.pgn --json --cache {cache}")).ok());
    assert_eq!(cached, fresh);
}

#[test]
fn a_net_that_never_saw_a_rating_warns_when_it_is_asked_about_one() {
    let scratch = Scratch::with_case("float-elo.pgn");
    scratch.fixture("board-v2.safetensors");
    for command in
        ["hint --depth 1 --elo 1200", "hint --by-rating --nodes 0", "predict float-elo.pgn", "accuracy float-elo.pgn"]
    {
        let warnings =
            |model| scratch.run(&format!("{command} --model {model}")).stderr.matches("never saw a rating").count();
        assert_eq!(["paper", "board-v2.safetensors", "board"].map(warnings), [1, 1, 0], "{command}");
    }
    assert_eq!(scratch.run("hint --depth 1 --model paper").stderr, "");
    let mut gui = Gui::start();
    gui.send("setoption name HintModel value paper\nsetoption name UCI_LimitStrength value true");
    assert!(gui.sync().concat().contains("never saw a rating"));
}
