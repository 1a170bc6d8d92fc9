use std::{
    io::Write,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use touchmove::Game;

use crate::{
    Scratch,
    gui::{Answer, Gui},
    repository,
};

const MODES: [&str; 3] = ["guarded", "strict", "off"];
const MATE_IN_TWO: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn game(fen: &str, moves: &str) -> Game {
    let mut game = if fen.is_empty() { Game::new() } else { Game::from_fen(fen).unwrap() };
    for text in moves.split_whitespace() {
        game.play(text).unwrap();
    }
    game
}

fn has_answered(lines: &[String]) -> bool {
    lines.iter().any(|line| line.starts_with("bestmove"))
}

#[test]
fn the_handshake_lists_the_options_that_the_docs_do() {
    let mut gui = Gui::start();
    gui.send("uci");
    let lines = gui.until("uciok");
    assert!(lines[0].starts_with("id name Touchmove") && lines[1].starts_with("id author "));
    let row = |line: &String| {
        let words: Vec<_> = line.split(' ').collect();
        let (name, rest) = words[2..].split_at(words.iter().position(|&word| word == "type").unwrap() - 2);
        assert!(!name.iter().any(|word| ["name", "default", "min", "max", "var"].contains(word)));
        let (default, values) = match *rest {
            ["type", "spin", "default", default, "min", min, "max", max] => {
                assert!([min, default, max].map(|number| number.parse::<i32>().unwrap()).is_sorted());
                (default, format!("{min} to {max}"))
            }
            ["type", "combo", "default", default, ref vars @ ..] => (default, vars[1..].join(" ").replace(" var", ",")),
            ["type", kind @ ("check" | "string"), "default", default] => (default, kind.into()),
            ["type", "button"] => ("-", "button".into()),
            _ => panic!("{line}"),
        };
        format!("| `{}` | {values} | `{default}` |", name.join(" "))
    };
    let docs = std::fs::read_to_string(repository("docs/uci.md")).unwrap();
    let documented: Vec<_> = docs
        .split("## Options")
        .nth(1)
        .unwrap()
        .split("\n## ")
        .next()
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("| `"))
        .collect();
    let rows: Vec<_> = lines[2..lines.len() - 1].iter().map(row).collect();
    assert_eq!(rows.len(), documented.len());
    for (row, documented) in rows.iter().zip(documented) {
        assert!(documented.starts_with(row), "{row}");
    }
}

#[test]
fn untidy_input_and_stock_settings_pass_in_silence() {
    let mut gui = Gui::start();
    gui.send_bytes(b"\r\n\tdebug  on\r\nstop\nponderhit\nsetoption  name\tmove OVERHEAD value 100\r\nucinewgame\n");
    for option in [
        "Threads value 4",
        "Hash value 32",
        "Clear Hash",
        "UCI_ShowWDL value true",
        "SyzygyPath value <empty>",
        "HintModel value",
        "Ponder value TRUE",
    ] {
        gui.send(&format!("setoption name {option}"));
    }
    let moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(300);
    gui.send(&format!("position startpos moves {moves}"));
    assert_eq!(gui.sync(), [""; 0]);
    gui.search("go depth 4").check(&game("", &moves));
    assert_eq!(gui.finish(true), [""; 0]);
}

#[test]
fn wdl_gives_the_movers_chances() {
    let mut gui = Gui::start();
    let mut wdl = |position: &str| -> [u32; 3] {
        let answer = gui.search(&format!("setoption name UCI_ShowWDL value true\nposition {position}\ngo depth 6"));
        let (_, rest) = answer.0.iter().rev().find_map(|line| line.split_once(" wdl ")).unwrap();
        let shares: Vec<u32> = rest.split(' ').take(3).map(|share| share.parse().unwrap()).collect();
        assert_eq!(shares.iter().sum::<u32>(), 1000, "{answer:?}");
        shares.try_into().unwrap()
    };
    assert_eq!(wdl("startpos moves f2f3 e7e5 g2g4"), [1000, 0, 0]);
    assert_eq!(wdl(&format!("fen {MATE_IN_TWO} moves a1a6")), [0, 0, 1000]);
    let [win, draw, loss] = wdl("fen 8/8/4k3/8/8/8/1B6/4K3 w - -");
    assert!(win == loss && draw > 950);
    let [win, draw, loss] = wdl("startpos");
    assert!(win > loss && loss > 50 && draw > 200, "{win} {draw} {loss}");
}

#[test]
fn each_fault_gives_one_remark_and_play_goes_on() {
    let scratch = Scratch::new();
    scratch.write("KQvK.rtbw", "rubbish");
    let mut gui = Gui::start();
    let damaged = format!("setoption name SyzygyPath value {}", scratch.path("").display());
    let long_line = "x".repeat(3 << 20);
    for (command, remark) in [
        (&b"xyzzy"[..], "unknown command"),
        (b"setoption name Colour value red", "no option \"Colour\""),
        (b"setoption name Hash value lots", "Hash is unchanged"),
        (b"setoption name Hash value 1048576", "cannot allocate"),
        (b"setoption name HintMode value loose", "guarded, strict or off"),
        (b"setoption name HintModel value /No  Such/R\xe9ti", "model /No Such/R?ti: cannot be read"),
        (b"setoption name EvalFile value board", "EvalFile is unchanged"),
        (b"setoption name SyzygyPath value /no/such/folder", "no tablebases"),
        (damaged.as_bytes(), "KQvK.rtbw"),
        (b"position fen k7/pp6/8/8/8/NNNNNNNN/NNNNNNNN/K7 w - -", "more than 16 pieces"),
        (long_line.as_bytes(), "more than 1 MiB"),
        (b"position fen 4k3/8/8/8/8/8/8/R4K1R w KQ -", "castling right in \"KQ\" is dropped"),
        (b"position startpos e2e4", "must follow the word moves"),
        (b"position startpos moves c2c4 e8e5", "e8e5"),
    ] {
        gui.send_bytes(&[command, b"\n"].concat());
        let lines = gui.sync();
        assert!(
            lines.len() == 1 && lines[0].starts_with("info string") && lines[0].contains(remark),
            "{remark}: {lines:?}"
        );
    }
    gui.search("go depth 2").check(&game("", "c4"));
}

#[test]
fn unknown_words_are_skipped() {
    let mut gui = Gui::start();
    for position in [
        "joho position now startpos please moves e2e4 then e7e5",
        "position fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1 xyzzy moves e7e5",
    ] {
        let answer = gui.search(&format!("{position}\njoho go depth about 2 searchmoves g1f3"));
        assert_eq!([answer.check(&game("", "e4 e5")).best(), &answer.field("depth")], ["g1f3", "2"]);
    }
}

#[test]
fn analyse_mode_lifts_the_guard_and_the_rating() {
    let mut gui = Gui::start();
    gui.send("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 1200\nsetoption name UCI_AnalyseMode value true");
    assert_eq!(gui.search("go nodes 9000").field("nodes"), "9000");
    gui.send("setoption name HintModel value paper\nsetoption name HintMargin value 1000\nsetoption name UCI_LimitStrength value false");
    let takes_pawn = |gui: &mut Gui| {
        gui.search("ucinewgame\nposition startpos moves d2d4 a7a6 c2c3 e7e5\ngo depth 6")
            .remarks()
            .contains("overruled")
    };
    assert!(takes_pawn(&mut gui));
    gui.send("setoption name UCI_AnalyseMode value false");
    assert!(!takes_pawn(&mut gui));
    gui.send("setoption name HintMargin value -1");
    assert!(takes_pawn(&mut gui));
}

#[test]
#[cfg(target_os = "linux")]
fn threads_and_hash_beyond_the_memory_are_refused_and_play_goes_on() {
    let script = "ulimit -v 3000000; printf 'setoption name Threads value 256\\nsetoption name Hash value 8000\\ngo depth 2\\n' | \"$0\"";
    let output = Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_touchmove")]).output().unwrap();
    let shown = String::from_utf8(output.stdout).unwrap();
    assert!(
        shown.contains("Threads is unchanged") && shown.contains("Hash is unchanged") && shown.contains("depth 2"),
        "{shown}"
    );
}

#[test]
fn a_table_that_fails_when_probed_is_reported() {
    let scratch = Scratch::new();
    scratch.write("KQvK.rtbw", [0; 80]);
    let fen = "8/8/8/4k3/8/8/8/KQ6 w - - 0 1";
    let answer = Gui::start().search(&format!(
        "setoption name SyzygyPath value {}\nposition fen {fen}\ngo depth 3",
        scratch.path("").display()
    ));
    assert!(answer.check(&game(fen, "")).remarks().contains("KQvK"), "{answer:?}");
    let limited = "setoption name SyzygyProbeLimit value 2\nsetoption name SyzygyPath value";
    let answer =
        Gui::start().search(&format!("{limited} {}\nposition fen {fen}\ngo depth 3", scratch.path("").display()));
    assert!(!answer.remarks().contains("KQvK"), "{answer:?}");
}

#[test]
fn every_limit_gives_a_scored_legal_move_in_every_mode() {
    let mut gui = Gui::start();
    for mode in MODES {
        gui.send(&format!("setoption name HintMode value {mode}\nposition startpos moves e2e4"));
        for limits in [
            "depth 1",
            "depth 0",
            "nodes 1",
            "movetime 1",
            "movetime 0",
            "wtime 100",
            "btime 100",
            "btime -30 wtime 3000",
            "btime 1 binc 99999",
            "btime 300 movestogo 1",
            "movestogo 0 btime 50",
            "nodes 99999999999999999999 depth 2",
            "depth 3 btime 99999999 movetime 99999999",
            "depth 2 searchmoves 0000",
            "searchmoves a1a5 depth 2",
            "depth x",
        ] {
            let answer = gui.search(&format!("go {limits}"));
            assert_eq!(answer.check(&game("", "e4")).remarks().contains("hint: "), mode != "off", "{limits}");
        }
        assert_eq!(gui.search("go nodes 6000").field("nodes"), "6000");
    }
}

#[test]
fn searchmoves_and_multipv_work_in_every_mode() {
    let mut gui = Gui::start();
    for mode in MODES {
        gui.send(&format!("setoption name HintMode value {mode}\nsetoption name MultiPV value 3"));
        let answer = gui.search("go depth 5 searchmoves a2a3 a2a4 e1e8");
        assert!(answer.check(&Game::new()).pvs().all(|pv| pv[0].starts_with("a2")));
        let last: Vec<Vec<_>> =
            answer.0[answer.0.len() - 3..][..2].iter().map(|line| line.split(' ').skip(5).take(5).collect()).collect();
        assert_eq!([&last[0][..2], &last[1][..2]], [["multipv", "1"], ["multipv", "2"]]);
        assert!(last[0][4].parse::<i32>().unwrap() >= last[1][4].parse().unwrap());
    }
}

#[test]
fn go_mate_ends_on_a_whole_mating_line_and_an_overruled_hint_is_reported() {
    let mut gui = Gui::start();
    let answer = gui.search(&format!("position fen {MATE_IN_TWO}\ngo mate 2"));
    assert_eq!(
        (answer.check(&game(MATE_IN_TWO, "")).field("mate"), answer.pvs().last().unwrap().len()),
        ("2".into(), 3)
    );
    let mated = gui.search(&format!("position fen {MATE_IN_TWO} moves a1a6\ngo depth 6"));
    assert_eq!((mated.field("mate"), mated.pvs().last().unwrap().len()), ("-1".into(), 2));
    let answer = gui.search("setoption name HintModel value paper\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 3");
    assert!(answer.remarks().contains("hint overruled: the search prefers d8h4"), "{answer:?}");
}

#[test]
fn a_known_mate_or_a_dead_draw_is_not_reported_at_every_depth() {
    for position in ["startpos moves f2f3 e7e5 g2g4", "fen 8/8/4k3/8/8/8/1B6/4K3 w - - 0 1"] {
        let answer = Gui::start().search(&format!("position {position}\ngo depth 100"));
        assert!(answer.field("depth") == "100" && answer.0.len() < 70, "{answer:?}");
    }
}

#[test]
fn finished_and_drawn_roots_are_answered() {
    let mut gui = Gui::start();
    assert_eq!(
        gui.search("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo depth 3").0,
        ["info depth 0 score mate 0", "bestmove (none)"]
    );
    assert_eq!(
        gui.search("position fen 7k/5Q2/6K1/8/8/8/8/8 b - -\ngo depth 3").0,
        ["info depth 0 score cp 0", "bestmove (none)"]
    );
    for fen in ["8/8/4k3/8/8/8/1R6/4K3 w - - 98 90", "8/8/4k3/8/8/8/1R6/4K3 w - - 120 90", "8/8/4k3/8/8/8/8/4K3 w - -"]
    {
        assert_eq!(gui.search(&format!("position fen {fen}\ngo depth 8")).check(&game(fen, "")).field("cp"), "0");
    }
}

#[test]
fn odd_but_legal_positions_are_played() {
    let mut gui = Gui::start();
    for (fen, moves) in [
        ("rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w KQkq - 0 1", ""),
        ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1", ""),
        ("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3", "g8f6 g1f3 f6g8 f3g1"),
        ("4k2r/7p/8/8/8/8/P7/R3K3 w Ah - 0 1", "e1a1 e8h8"),
    ] {
        gui.send(&format!("position fen {fen} moves {moves}"));
        assert_eq!(gui.sync(), [""; 0]);
        gui.search("go nodes 20000").check(&game(fen, moves));
    }
}

#[test]
fn castling_is_spelt_as_the_chess960_option_says() {
    let mut gui = Gui::start();
    for (is_on, fen, spelling) in [
        (false, "4k3/8/8/8/8/8/8/4K2R w K", "e1g1"),
        (true, "4k3/8/8/8/8/8/8/4K2R w H", "e1h1"),
        (true, "rk6/8/8/8/8/8/8/5KR1 w Kq", "f1g1"),
        (false, "4k3/8/8/8/8/8/8/4K2R w H", "e1g1"),
    ] {
        let answer = gui.search(&format!(
            "setoption name UCI_Chess960 value {is_on}\nposition fen {fen} -\ngo depth 2 searchmoves {spelling}"
        ));
        assert_eq!([answer.best(), &answer.field("pv")], [spelling; 2]);
    }
}

#[test]
fn infinite_and_ponder_withhold_the_move_even_when_the_search_is_done() {
    let mut gui = Gui::start();
    for mode in MODES {
        gui.send(&format!("setoption name HintMode value {mode}\nposition fen {MATE_IN_TWO}"));
        for (go, release) in [
            ("go infinite depth 1", "stop"),
            ("go ponder depth 1", "ponderhit"),
            ("go ponder wtime 1", "stop"),
            ("go ponder movetime 1", "ponderhit"),
            ("go", "stop"),
        ] {
            gui.send(go);
            gui.until("info depth 1");
            thread::sleep(Duration::from_millis(30));
            assert!(!has_answered(&gui.sync()), "{go}");
            gui.search(release).check(&game(MATE_IN_TWO, ""));
            assert_eq!(gui.sync(), [""; 0]);
        }
    }
    gui.search("go ponder nodes 500\nponderhit").check(&game(MATE_IN_TWO, ""));
    gui.search("go infinite\nstop").check(&game(MATE_IN_TWO, ""));
    gui.send("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo ponder wtime 100");
    assert!(!has_answered(&gui.sync()));
    assert_eq!(gui.search("stop").best(), "(none)");
}

#[test]
fn a_new_search_ends_the_old_one() {
    let mut gui = Gui::start();
    gui.search("go ponder wtime 1000\nucinewgame\nposition startpos moves e2e4\ngo depth 3").check(&Game::new());
    Answer(gui.until("bestmove")).check(&game("", "e4"));
}

#[test]
fn quit_and_a_closed_stream_end_a_search() {
    for (commands, closes_input) in
        [("go infinite\nquit", false), ("go infinite", true), ("go ponder wtime 9", true), ("go depth 99", true)]
    {
        let mut gui = Gui::start();
        gui.send(commands);
        assert!(has_answered(&gui.finish(closes_input)));
    }
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut engine =
        Command::new(env!("CARGO_BIN_EXE_touchmove")).stdin(Stdio::piped()).stdout(writer).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    input.write_all(b"go infinite\n").unwrap();
    assert!(engine.wait().unwrap().success());
}

#[test]
fn in_any_order_of_commands_each_go_gets_one_legal_move() {
    const OTHERS: [&str; 16] = [
        "stop",
        "ponderhit",
        "isready",
        "ucinewgame",
        "uci",
        "",
        "é joho",
        "position",
        "position fen 9/9",
        "setoption",
        "setoption name Threads value 3",
        "setoption name Threads value 1",
        "setoption name MultiPV value 2",
        "setoption name HintMode value strict",
        "setoption name HintMode value off",
        "setoption name Hash value -1",
    ];
    const LIMITS: [&str; 9] = [
        "",
        "infinite",
        "ponder",
        "ponder wtime 5 btime 5",
        "depth 3",
        "nodes 300",
        "movetime 2",
        "mate 1",
        "wtime searchmoves e2e4 rubbish",
    ];
    for seed in 0..25 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut gui = Gui::start();
        let mut current = Game::new();
        let mut searched = Vec::new();
        let mut pings = 0;
        for _ in 0..40 {
            let command = match rng.u8(..4) {
                0 => {
                    current = Game::new();
                    for _ in 0..rng.usize(..4) {
                        current.play_move(rng.choice(current.legal_moves()).unwrap()).unwrap();
                    }
                    let moves: Vec<_> = current.moves().iter().map(|&played| current.uci(played)).collect();
                    format!("position startpos moves {} {}", moves.join(" "), rng.choice(["", "a1h8 e2e4"]).unwrap())
                }
                1 => {
                    searched.push(current.clone());
                    format!("go {}", rng.choice(LIMITS).unwrap())
                }
                _ => rng.choice(OTHERS).unwrap().into(),
            };
            pings += usize::from(command == "isready");
            gui.send(&command);
            thread::sleep(Duration::from_micros(rng.u64(..1500)));
        }
        gui.send("quit");
        let lines = gui.finish(false);
        assert_eq!(lines.iter().filter(|line| *line == "readyok").count(), pings);
        let mut answers: Vec<_> =
            lines.split_inclusive(|line| line.starts_with("bestmove")).map(|lines| Answer(lines.to_vec())).collect();
        assert!(answers.pop_if(|after_last| !has_answered(&after_last.0)).is_none_or(|rest| rest.pvs().count() == 0));
        assert_eq!(answers.len(), searched.len(), "seed {seed}");
        for (answer, game) in answers.iter().zip(&searched) {
            answer.check(game);
        }
    }
}
