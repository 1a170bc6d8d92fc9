//! Long jobs keep what they did, however they end.

#[cfg(feature = "train")]
use std::io::{BufRead, BufReader};
use std::{
    fs::File,
    io::{Read, Write},
    process::{Child, Command, Stdio},
};

use nix::sys::termios::tcgetattr;

use crate::Scratch;

const PROGRAM: &str = env!("CARGO_BIN_EXE_touchmove");

fn start(scratch: &Scratch, words: &[&str], arguments: &str) -> Child {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).args(arguments.split(' ')).current_dir(scratch.path(""));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
fn await_text(stream: &mut impl Read, wanted: &str) {
    let mut shown = Vec::new();
    while !shown.ends_with(wanted.as_bytes()) {
        let mut byte = [0];
        stream.read_exact(&mut byte).unwrap_or_else(|_| panic!("no {wanted:?} in {}", String::from_utf8_lossy(&shown)));
        shown.extend(byte);
    }
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

fn play(child: &mut Child, mv: &str) {
    writeln!(child.stdin.as_mut().unwrap(), "{mv}").unwrap();
    await_text(child.stdout.as_mut().unwrap(), "Touchmove plays");
}

#[test]
fn no_signal_loses_a_practice_game_and_two_may_share_a_file() {
    let scratch = Scratch::new();
    let mut tables = [(); 2].map(|()| start(&scratch, &[PROGRAM], "play --depth 1 --out a.pgn"));
    for (table, mv) in [(0, "a3"), (1, "h3"), (0, "Ra2"), (1, "Rh2")] {
        play(&mut tables[table], mv);
    }
    let _inputs = tables.each_mut().map(|table| table.stdin.take());
    signal(&tables[0], "INT");
    signal(&tables[1], "KILL");
    assert_eq!(tables.each_mut().map(|table| table.wait().unwrap().success()), [true, false]);
    let games = scratch.run("encode a.pgn").ok();
    let our_moves: Vec<Vec<_>> = games.lines().map(|game| game.split(' ').step_by(2).collect()).collect();
    assert_eq!(our_moves, [["1213", "1112"], ["8283", "8182"]]);
    assert_eq!(games.split_whitespace().count(), 8);
}

#[test]
fn being_killed_at_the_prompt_leaves_the_terminal_as_it_was() {
    let scratch = Scratch::new();
    let terminal = nix::pty::openpty(None, None).unwrap();
    let before = tcgetattr(&terminal.slave).unwrap();
    let [input, output] = [(); 2].map(|()| terminal.slave.try_clone().unwrap());
    let mut command = Command::new(PROGRAM);
    let mut child = command
        .args(["play", "--out"])
        .arg(scratch.path("a.pgn"))
        .env("TERM", "xterm")
        .stdin(input)
        .stdout(output)
        .spawn()
        .unwrap();
    let mut screen = File::from(terminal.master);
    await_text(&mut screen, "move 1> ");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(tcgetattr(&terminal.slave).unwrap(), before);
}

#[test]
fn an_interrupted_review_still_writes_its_page() {
    for closes_output in [false, true] {
        let scratch = Scratch::new();
        scratch.write("a.pgn", format!("[White \"First\"]\n1. e4 *\n{}", "\n1. d4 d5 2. c4 *\n".repeat(100_000)));
        let mut child = start(&scratch, &[PROGRAM], "review a.pgn --nodes 3000 --html a.html");
        await_text(child.stdout.as_mut().unwrap(), "1. e4");
        if closes_output {
            child.stdout = None
        } else {
            signal(&child, "INT")
        }
        assert_eq!(child.wait().unwrap().success(), closes_output);
        assert!(scratch.text("a.html").contains("\"white\":\"First\""));
    }
}

#[test]
#[cfg(feature = "train")]
fn interrupted_relearning_resumes_to_the_same_net() {
    let scratch = Scratch::new();
    let command = "relearn --from paper --self-play 2 --nodes 20 --epochs 4 --out";
    scratch.run(&format!("{command} whole")).ok();
    let mut child = start(&scratch, &[PROGRAM], &format!("{command} parts"));
    let mut progress = BufReader::new(child.stderr.take().unwrap());
    await_text(&mut progress, "training loss");
    signal(&child, "INT");
    assert!(progress.lines().any(|line| line.unwrap().contains("add --resume")) && !child.wait().unwrap().success());
    scratch.run(&format!("{command} parts --resume")).ok();
    assert!(scratch.read("parts") == scratch.read("whole"));
}

#[test]
#[cfg(feature = "train")]
fn training_outlives_a_hang_up_keeps_others_off_its_net_and_says_why_it_cannot_resume() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", "[White \"Ann\"]\n1. e4 e5 *");
    let command = "train a.pgn --arch paper --holdout 0 --epochs 1000000 --out net";
    let mut child = start(&scratch, &["nohup", PROGRAM], command);
    let mut progress = BufReader::new(child.stderr.take().unwrap());
    await_text(&mut progress, "training loss");
    signal(&child, "HUP");
    scratch.run(command).fails(1, "another run is writing net");
    await_text(&mut progress, "training loss");
    signal(&child, "TERM");
    assert!(progress.lines().any(|line| line.unwrap().contains("add --resume")) && !child.wait().unwrap().success());
    let differences = "player was not given, and is now \"ann\"; positions was \"2\", and is now \"1\"";
    scratch.run(&format!("{command} --resume --player ann")).fails(1, differences);
    scratch
        .run(&format!("{} --resume", command.replace("paper", "board")))
        .fails(1, "layers was \"input 32, output 16\"");
}
