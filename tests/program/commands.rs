use std::{
    fs,
    process::{Command, Stdio},
};

use serde_json::json;

use crate::{Scratch, repository, run};

#[test]
fn every_pgn_case_gives_its_expected_moves() {
    let paths = fs::read_dir(repository("tests/pgn-cases")).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> = paths.filter(|path| path.extension().unwrap() == "pgn").collect();
    assert_eq!(cases.len(), 38);
    for case in cases {
        let finished = Scratch::new().run_with_input("encode -", &fs::read(&case).unwrap());
        let warnings: Vec<_> = finished.stderr.lines().filter(|line| line.starts_with("warning")).collect();
        let is_right = match fs::read_to_string(case.with_extension("warning")) {
            Ok(expected) => warnings.iter().any(|warning| warning.contains(expected.trim())),
            Err(_) => warnings.is_empty(),
        };
        assert!(is_right, "{}: {finished:?}", case.display());
        assert_eq!(finished.ok(), fs::read_to_string(case.with_extension("expected")).unwrap(), "{}", case.display());
    }
}

#[test]
fn encode_walks_folders_filters_and_counts() {
    let scratch = Scratch::new();
    scratch.write(
        "games/a.pgn",
        "[White \"Tal, Mikhail\"][WhiteElo \"2600\"] 1. e4 *\n[White \"Talla\"] 1. d4 *\n[Black \"Tal M\"] 1. c4 *",
    );
    scratch.write("games/more/b.txt", "[FEN \"4k3/8/8/8/8/8/8/5KR1 w G - 0 7\"]\n7. O-O *\n1. e5 *");
    scratch.write("games/notes.md", "1. e4 is best");
    let all = scratch.run("encode games");
    assert!(all.stderr.ends_with("games: 4 used, 1 skipped (illegal move: 1); files that are not PGN: 1\n"), "{all:?}");
    assert_eq!(all.ok(), "5254\n4244\n3234\n4k3/8/8/8/8/8/8/5KR1 w G - 0 7 | 6171\n");
    let tal = scratch.run("encode games/a.pgn --player tal --min-elo 2500");
    assert!(tal.stderr.contains("(other players: 1, unrated: 1)\nplayers matched: \"Tal, Mikhail\" (1)"), "{tal:?}");
    assert_eq!(tal.ok(), "5254\n");
}

#[test]
fn hint_reads_every_notation_alike() {
    let san = run("hint e4 e5 Nf3 --depth 5").ok();
    assert!(san.contains("[n]") && san.contains("knight on b8") && san.contains("Move: Nc6 (2836)"), "{san}");
    assert!(!san.contains('\u{1b}'));
    for moves in ["5254 5755 7163", "e2e4 e7e5 g1f3", "1. e4 e5 2.nf3", "1.e4_1...e5_2._Nf3"] {
        assert_eq!(run(&format!("hint {moves} --depth 5")).ok(), san);
    }
}

#[test]
fn hint_json_has_the_fixed_fields() {
    let answer = run("hint f3 e5 g4 --json --depth 3 --model paper").json();
    assert_eq!(answer["fen"], "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2");
    assert_eq!(answer["move"], json!({"uci": "d8h4", "san": "Qh4#", "numeric": "4884"}));
    assert_eq!(
        [&answer["score"], &answer["pv"], &answer["followed_hint"]],
        [&json!({"mate": 1}), &json!(["d8h4"]), &json!(true)]
    );
    let pieces = answer["pieces"].as_array().unwrap();
    assert_eq!(pieces.len(), 13);
    assert!(pieces.is_sorted_by(|a, b| a["probability"].as_f64() >= b["probability"].as_f64()));
    assert!(pieces.iter().any(|piece| piece["square"] == "g8" && piece["role"] == "knight" && piece["slot"] == 6));
}

#[test]
fn hint_takes_a_position_from_a_file() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", "1. d4 d5 *\n1. e5 *\n1. e4 e5 2. Nf3 *\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n*");
    let fen = |arguments| scratch.run(&format!("hint --json --depth 1 {arguments}")).json()["fen"].clone();
    assert_eq!(fen("--pgn a.pgn --game 3 --ply 1"), fen("e4"));
    assert_eq!(fen("--pgn a.pgn c4"), fen("d4 d5 c4"));
    assert_eq!(fen("--pgn a.pgn --game 4"), "4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
    scratch.run("hint --pgn a.pgn --game 2").fails(1, "a.pgn:2: game skipped: illegal move \"e5\"");
    scratch.run("hint --pgn a.pgn --game 5").fails(1, "a.pgn holds 4");
    scratch.run("hint --pgn a.pgn --ply 3").fails(1, "last half-move is number 2");
}

#[test]
fn a_finished_game_is_reported_as_finished() {
    assert!(run("hint f3 e5 g4 Qh4").ok().ends_with("The game is over: Black has won by checkmate.\n"));
    let stalemate = run("hint --json --fen 7k/5Q2/6K1/8/8/8/8/8_b").json();
    assert_eq!([&stalemate["ending"], &stalemate["move"]], [&json!("drawn by stalemate"), &json!(null)]);
}

#[test]
fn bad_input_gets_one_message_that_names_the_cause() {
    let scratch = Scratch::new();
    let paper = fs::read(repository("models/paper.safetensors")).unwrap();
    scratch.write("cut", &paper[..paper.len() / 2]);
    scratch.write("foreign", b"\x02\0\0\0\0\0\0\0{}");
    scratch.write("prose", "Dear club members, there are no games this week.");
    scratch.fixture("eval-v1.safetensors");
    for (arguments, message) in [
        ("hint e4 e4", "Black's move 1: illegal move \"e4\""),
        ("hint e4 e5 Nc3 Nc6 Ne2", "ambiguous move \"Ne2\""),
        ("hint --fen 7k/P7/8/8/8/8/8/K7_w a8", "say what the pawn becomes"),
        ("hint 5254 575", "unreadable move \"575\""),
        ("hint f3 e5 g4 Qh4 a3", "already over"),
        ("hint --fen 8/8/8/8/8/8/8/K7", "a king is missing"),
        ("perft 1 --fen nonsense", "bad FEN"),
        ("hint --model absent", "model absent: cannot be read"),
        ("hint --model cut", "truncated"),
        ("hint --model foreign", "another program's"),
        ("hint --model prose", "not a safetensors file"),
        ("hint --model eval-v1.safetensors", "not a hint net"),
        ("hint --pgn prose", "no usable game"),
        ("encode prose", "no usable game"),
        ("accuracy absent.pgn", "absent.pgn: cannot be read"),
    ] {
        let finished = scratch.run(arguments);
        finished.fails(1, message);
        assert_eq!(finished.stderr.lines().count(), 1, "{finished:?}");
    }
    for arguments in [
        "hint --mode loose",
        "hint --depth 3 --nodes 9",
        "hint --ply 3",
        "encode",
        "encode a --since 15.03.1960",
        "encode a --since 1961 --until 1960",
        "frobnicate",
    ] {
        scratch.run(arguments).fails(2, "error");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let data = repository("data").display().to_string();
    for arguments in [&["encode", &data][..], &["perft", "2"], &["hint", "--depth", "1"], &["bench", "--depth", "1"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_touchmove"));
        let output = command.args(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments:?}: {output:?}");
    }
}

#[test]
fn perft_ends_with_its_total() {
    assert!(run("perft 3").ok().ends_with(" 8902\n"));
    assert_eq!(run("perft 0").ok(), "total 1\n");
}

#[test]
fn the_bench_count_is_the_committed_one() {
    let output = run("bench").ok();
    let nodes = fs::read_to_string(repository("benches/bench-nodes.txt")).unwrap();
    let last: Vec<_> = output.lines().last().unwrap().split(' ').collect();
    assert_eq!([last[0], last[1], last[3]], [nodes.trim(), "nodes", "nps"]);
}

#[test]
fn accuracy_scores_the_net_beside_its_baselines() {
    let scratch = Scratch::new();
    scratch.fixture("paper-table-4.pgn");
    let figures = scratch.run("accuracy paper-table-4.pgn --json").json();
    assert_eq!([&figures["positions"], &figures["model"]["after_ply_20"]["positions"]], [33, 13]);
    let top1 = |name: &str| figures[name]["overall"]["top1"].as_f64().unwrap();
    assert!(top1("model") > 0.4 && top1("model") > top1("most_mobile") && top1("random") < 0.2, "{figures}");
    assert!(scratch.run("accuracy paper-table-4.pgn").ok().contains("most mobile"));
}

#[test]
fn accuracy_scores_the_whole_engine_on_a_sample() {
    let scratch = Scratch::new();
    scratch.fixture("paper-table-4.pgn");
    let figures = scratch.run("accuracy paper-table-4.pgn --nodes 500 --positions 20 --mode strict --json").json();
    assert_eq!([&figures["engine"]["positions"], &figures["engine"]["followed_hint"]], [&json!(20), &json!(1.0)]);
    assert!((0.2..1.0).contains(&figures["engine"]["move"].as_f64().unwrap()), "{figures}");
    let tenths = figures["calibration"].as_array().unwrap();
    assert_eq!(tenths.iter().map(|tenth| tenth["positions"].as_u64().unwrap()).sum::<u64>(), 33);
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let help = run("--help").ok();
    let script = run("completions bash").ok();
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = listed.filter(|&command| command != "help").collect();
    assert!(commands.len() >= 10, "{help}");
    for command in commands {
        assert!(run(&format!("{command} --help")).ok().contains(&format!("\n  touchmove {command}")), "{command}");
        assert!(script.contains(&format!("touchmove,{command})")), "{command}");
    }
}

#[test]
fn datagen_is_seeded_sharded_and_resumable() {
    let scratch = Scratch::new();
    let file = |folder: &str, seed| scratch.read(&format!("{folder}/selfplay-seed{seed}-nodes20-000000.labels"));
    for arguments in ["--out a", "--out b --shard 1/2", "--out b --seed 2", "--out c --shard 2/2"] {
        scratch.run(&format!("datagen --games 3 --nodes 20 {arguments}")).ok();
    }
    assert!(!file("a", 1).is_empty() && file("a", 1) == file("b", 1) && file("b", 1) != file("b", 2));
    assert!(!scratch.path("c/selfplay-seed1-nodes20-000000.labels").exists());
    let again = scratch.run("datagen --games 3 --nodes 20 --out a").stderr;
    assert!(again.contains("kept from an earlier run: 1;") && again.contains("0 new positions"), "{again}");
}

#[test]
fn datagen_neither_keeps_nor_replaces_a_file_from_other_inputs_or_settings() {
    let scratch = Scratch::new();
    let opening = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6 6. O-O O-O 7. Re1";
    let games = |last: &str| ["a6", "a5", "h6", "h5", "b6", last].map(|mv| format!("{opening} {mv} *\n\n")).concat();
    scratch.write("a.pgn", games("g6"));
    scratch.write("late.pgn", games("Kh8"));
    scratch.write("early.pgn", games("g6").replace("Re1", "h3"));
    scratch.fixture("eval-v3.safetensors");
    let make = |arguments: &str| scratch.run(&format!("datagen {arguments} --nodes 20 --out out"));
    make("a.pgn").ok();
    let labels = scratch.read("out/games-seed1-nodes20-000000.labels");
    make("late.pgn").fails(1, "was made from other inputs or settings");
    for _ in ["with the ledger", "and without"] {
        for arguments in ["early.pgn", "a.pgn --one-in 2", "a.pgn --positions-only", "a.pgn --eval eval-v3.safetensors"]
        {
            make(arguments).fails(1, "was made from other inputs or settings");
        }
        scratch.write("out/.touchmove-games", "6 games-seed1-nodes20-000000.labels\n");
    }
    make("a.pgn").says("kept from an earlier run: 1").ok();
    assert_eq!(scratch.read("out/games-seed1-nodes20-000000.labels"), labels);
}

#[test]
fn text_for_bullet_is_from_whites_side_and_has_only_positions_with_a_result() {
    let scratch = Scratch::new();
    let game = "[FEN \"4k3/pp6/8/8/8/8/PP6/1R2K1R1 w - - 0 1\"]\n1. a3 a6 2. b3 b6 3. Kd2 Kd7 4. Kc2 Kc7 5. Kb2 Kb7";
    scratch.write("a.pgn", format!("{game} 1-0\n\n{game} 6. Ka2 *"));
    scratch.run("datagen a.pgn --bullet --nodes 20 --out out").ok();
    let text = scratch.text("out/games-seed1-nodes20-000000.txt");
    let lines: Vec<Vec<&str>> = text.lines().map(|line| line.split(" | ").collect()).collect();
    let fens = ["8/2k5/pp6/8/8/PP6/2K5/1R4R1 w - - 0 1", "8/2k5/pp6/8/8/PP6/1K6/1R4R1 b - - 0 1"];
    assert_eq!(lines.iter().map(|fields| fields[0]).collect::<Vec<_>>(), fens);
    assert!(lines.iter().all(|fields| fields[1].parse::<i32>().unwrap() > 400 && fields[2] == "1.0"), "{text}");
}

#[test]
fn positions_only_keeps_the_scores_but_not_the_players_moves_or_result() {
    let scratch = Scratch::new();
    // At the first ply that is labelled, White passes over the fork on c7.
    let moves = "1. a3 a6 2. a4 a5 3. h3 h6 4. h4 h5 5. Kf2 Kd7 6. Kg3";
    scratch.write("a.pgn", format!("[FEN \"r3k3/p6p/8/3N4/8/8/P5PP/4K3 w - - 0 1\"]\n{moves} 0-1"));
    let labels = |flag: &str, folder: &str| {
        scratch.run(&format!("datagen a.pgn --nodes 2000 --out {folder} {flag}")).ok();
        scratch.read(&format!("{folder}/games-seed1-nodes2000-000000.labels"))
    };
    let [whole, bare] = [labels("", "whole"), labels("--positions-only", "bare")];
    assert!(whole.chunks(32).map(|label| &label[..26]).eq(bare.chunks(32).map(|label| &label[..26])));
    // The result, whose turn it is, whether the game goes on, and the move's squares.
    let details = |label: &[u8]| {
        let bits = u16::from_le_bytes([label[26], label[27]]);
        (bits & 15, bits >> 4 & 63, bits >> 10)
    };
    let [e1, f2, d5, c7] = [4, 13, 35, 50];
    assert_eq!([details(&whole), details(&bare)], [(0b1100, e1, f2), (0b0111, d5, c7)]);
}

#[test]
fn play_on_labels_the_engines_own_game_from_an_opening() {
    let scratch = Scratch::new();
    let game = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6";
    let lost = "1. e4 e5 2. Qh5 Nc6 3. Qxh7 Rxh7 4. Ba6 bxa6";
    let fens = |name: &str, games: &[&str]| {
        scratch.write(name, games.join(" *\n\n") + " *");
        scratch.run(&format!("datagen {name} --play-on --bullet --nodes 20 --out {name}-out")).ok();
        scratch.text(&format!("{name}-out/openings-seed1-nodes20-000000.txt"))
    };
    // Text for bullet has only positions with a result, which the given games lack.
    let played = fens("a.pgn", &[game]);
    assert!(played.lines().count() > 10 && played.lines().next().unwrap().contains("/pppp1ppp/"), "{played}");
    assert_eq!(fens("b.pgn", &[game, lost]), played);
}

#[test]
fn datagen_completes_a_short_file_even_with_no_record_of_its_length() {
    let scratch = Scratch::new();
    let make = |games: u32, folder: &str| {
        scratch.run(&format!("datagen --games {games} --nodes 20 --out {folder}")).ok();
        scratch.read(&format!("{folder}/selfplay-seed1-nodes20-000000.labels"))
    };
    let [short, long] = [make(2, "a"), make(4, "b")];
    assert!(short.len() < long.len() && make(4, "a") == long && make(2, "a") == long);
    scratch.write("c/selfplay-seed1-nodes20-000000.labels", short);
    assert!(make(4, "c") == long);
    scratch.write("d/selfplay-seed1-nodes20-000000.labels", &long);
    assert!(make(2, "d") == long);
    scratch.write("file", "");
    scratch.run("datagen --games 99999 --out file/labels").fails(1, "cannot write to the folder");
}

#[test]
fn a_name_in_another_encoding_is_matched_and_kept_when_the_flag_says_so() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", b"[White \"\xd2\xe0\xeb\xfc\"]\n1. e4 {\xe4\xe0} *");
    scratch.run("encode a.pgn --player Таль").fails(1, "other players: 1");
    let review = scratch.run("review a.pgn --player таль --encoding windows-1251 --depth 1").ok();
    assert!(review.contains("[White \"Таль\"]") && review.contains("{ да }"), "{review}");
    scratch.run("encode a.pgn --encoding klingon").fails(2, "expected an encoding");
}

#[test]
fn a_player_who_may_be_several_people_gets_a_warning() {
    let warnings = |names: &[&str]| {
        let games: Vec<_> = names.iter().map(|name| format!("[White \"{name}\"]\n1. e4 *\n")).collect();
        Scratch::new()
            .run_with_input("encode - --player polgar", games.concat().as_bytes())
            .stderr
            .matches("several people")
            .count()
    };
    assert_eq!(warnings(&["Polgar, Judit", "Polgar J", "POLGAR"]), 0);
    assert_eq!(warnings(&["Polgar, Judit", "Polgar", "Polgar, S."]), 1);
}

#[test]
fn a_stale_castling_right_is_dropped_with_a_warning_unless_it_is_chess960() {
    let finished = run("perft 1 --fen 4k3/8/8/8/8/8/8/1R2K2R_w_KQ_-_0_1");
    assert!(finished.stderr.contains("a castling right in \"KQ\" is dropped"), "{finished:?}");
    assert!(finished.stdout.contains("e1g1") && !finished.stdout.contains("e1h1") && !finished.stdout.contains("e1b1"));
    let finished = run("perft 1 --chess960 --fen 4k3/8/8/8/8/8/8/1R2K2R_w_KQ_-_0_1");
    assert!(finished.stderr.is_empty() && finished.stdout.contains("e1h1") && finished.stdout.contains("e1b1"));
    let late = run("hint --json --depth 1 --fen 4k3/8/8/8/8/8/8/R3K3_w_-_-_0_1112 1112. Ra2").json();
    assert_eq!(late["fen"], "4k3/8/8/8/8/8/R7/4K3 b - - 1 1112");
}

#[test]
fn genfens_passes_over_finished_positions() {
    let scratch = Scratch::new();
    let finished = "7k/5Q2/6K1/8/8/8/8/8 b - - id \"stalemate\";\n8/8/4k3/8/8/8/1B6/4K3 w - -\n";
    scratch.write("over.epd", finished);
    scratch.run("genfens_1_seed_1_book_over.epd quit").fails(1, "no position in which the game goes on");
    scratch.write("book.epd", format!("{finished}8/8/4k3/3p4/3P4/4K3/8/8 w - - 92 70\n8/3n4/4k3/8/4N3/8/8/4K3 w - -"));
    let printed = scratch.run("genfens_12_seed_1_book_book.epd quit").ok();
    let goes_on =
        |line: &&str| touchmove::Game::from_fen(&line["info string genfens ".len()..]).unwrap().ending().is_none();
    assert_eq!(printed.lines().filter(goes_on).count(), 12, "{printed}");
}

#[test]
fn genfens_follows_openbench() {
    let [first, again, other] = [5, 5, 6].map(|seed| run(&format!("genfens_3_seed_{seed}_book_None quit")).ok());
    assert!(first == again && first != other);
    let games = first.lines().map(|line| touchmove::Game::from_fen(line.strip_prefix("info string genfens ").unwrap()));
    assert_eq!(games.flatten().count(), 3);
    run("genfens_3_seed_5_book_absent.epd quit").fails(1, "cannot read absent.epd");
}
