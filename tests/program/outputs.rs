//! No output destroys a file of another kind.

use crate::Scratch;

const GAME: &str = "1. e4 e5 *\n";

#[test]
fn an_output_replaces_only_its_own_kind_unless_forced() {
    let mut commands = vec![
        ("review a.pgn --depth 1 --html", "<!doctype"),
        ("hint --depth 1 --svg", "<svg"),
        ("hint --by-rating --svg", "<svg"),
    ];
    if cfg!(feature = "train") {
        commands.extend([
            ("train a.pgn --arch paper --holdout 0 --out", "touchmove"),
            ("train a.pgn --arch paper --holdout 0 --out net --plot", "<svg"),
        ]);
    }
    for (command, content) in commands {
        let scratch = Scratch::new();
        scratch.write("a.pgn", GAME);
        scratch.write("b.pgn", GAME);
        scratch.run(&format!("{command} b.pgn")).fails(1, "--force");
        assert_eq!(scratch.text("b.pgn"), GAME);
        scratch.run(&format!("{command} b.pgn --force")).ok();
        scratch.run(&format!("{command} b.pgn")).ok();
        assert!(String::from_utf8_lossy(&scratch.read("b.pgn")).contains(content), "{command}");
    }
}

#[test]
fn not_even_force_replaces_an_input() {
    let scratch = Scratch::new();
    scratch.write("games/a.pgn", GAME);
    scratch.fixture("paper-v1.safetensors");
    for command in [
        "review games/a.pgn --html ./games/a.pgn",
        "review games --html games/a.pgn",
        "hint --pgn games/a.pgn --svg games/../games/a.pgn",
        "hint --model paper-v1.safetensors --svg paper-v1.safetensors",
    ] {
        scratch.run(&format!("{command} --force")).fails(1, "is one of the inputs");
    }
    for _ in 0..2 {
        scratch.run("review games --depth 1 --html games/a.html").ok();
    }
}

#[test]
fn a_practice_game_is_added_only_to_pgn() {
    let scratch = Scratch::new();
    scratch.write("letter.txt", "Dear club members,\n");
    scratch.run_with_input("play --depth 1 --out letter.txt", b"e4\n").fails(1, "is not plain PGN");
}

#[test]
#[cfg(feature = "train")]
fn a_net_does_not_replace_another_kind_or_the_one_it_starts_from() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", GAME);
    for name in ["eval-v1.safetensors", "paper-v1.safetensors", "v1.labels"] {
        scratch.fixture(name);
    }
    scratch.run("train a.pgn --out eval-v1.safetensors").fails(1, "is not a hint net");
    scratch.run("train-eval v1.labels --out paper-v1.safetensors").fails(1, "--force");
    let in_place = "train a.pgn --holdout 0 --from paper-v1.safetensors --out paper-v1.safetensors";
    scratch.run(in_place).fails(1, "is the net to start from");
    scratch.run(&format!("{in_place} --force")).ok();
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::{fs, os::unix::fs::PermissionsExt};

    let scratch = Scratch::new();
    scratch.write("site/board.svg", "<svg/>");
    fs::set_permissions(scratch.path("site/board.svg"), fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink("site/board.svg", scratch.path("link.svg")).unwrap();
    scratch.run("hint --depth 1 --svg link.svg").ok();
    assert!(scratch.path("link.svg").is_symlink() && scratch.text("site/board.svg").contains("<title>"));
    assert_eq!(scratch.path("site/board.svg").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn no_command_reads_what_it_is_writing() {
    let scratch = Scratch::new();
    scratch.write("games/a.pgn", GAME);
    scratch.write("fens.txt", "8/8/8/4k3/8/8/8/KR6 w\n");
    let run_into = |arguments: &str, output: &str| {
        let output = std::fs::File::options().append(true).create(true).open(scratch.path(output)).unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_touchmove"));
        let finished =
            command.args(arguments.split(' ')).current_dir(scratch.path("")).stdout(output).output().unwrap();
        String::from_utf8(finished.stderr).unwrap()
    };
    for reviews in 1..3 {
        assert!(run_into("review games --depth 1", "games/review.pgn").contains("games: 1 used"));
        assert_eq!(scratch.text("games/review.pgn").matches("[Event ").count(), reviews);
    }
    assert!(run_into("review games/a.pgn --depth 1", "games/a.pgn").contains("is this command's output"));
    assert!(run_into("predict --fens fens.txt", "fens.txt").contains("is this command's output"));
    assert_eq!(scratch.text("games/a.pgn"), GAME);
}

#[test]
#[cfg(unix)]
fn output_that_comes_back_through_a_pipe_is_not_read_either() {
    let scratch = Scratch::new();
    scratch.write("games/a.pgn", GAME.repeat(20));
    scratch.write("games/b.pgn", "");
    let script = format!("'{}' review games --depth 1 | tee games/b.pgn", env!("CARGO_BIN_EXE_touchmove"));
    std::process::Command::new("sh").args(["-c", &script]).current_dir(scratch.path("")).output().unwrap();
    assert_eq!(scratch.text("games/b.pgn").matches("[Event ").count(), 20);
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_games_as_they_were_last_saved() {
    let scratch = Scratch::new();
    // With the first move the file just fits in the two blocks of 512 bytes that are allowed.
    let earlier = format!("{{{}}} 1. d4 *\n\n", "x".repeat(875));
    scratch.write("a.pgn", &earlier);
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" play --white human --black human --out a.pgn";
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_touchmove")]).current_dir(scratch.path(""));
    let output = command.write_stdin("e4\ne5\nNf3\nNc6\nBb5\na6\nBa4\nNf6\n").output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stdout).contains("4. Ba4 Nf6 *"), "{output:?}");
    let saved = scratch.text("a.pgn");
    assert!(saved.starts_with(&earlier) && saved.contains("\n1. e4 ") && saved.ends_with(" *\n\n"), "{saved}");
    assert_eq!(scratch.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_model_with_its_second_half_zeroed_is_refused() {
    let scratch = Scratch::new();
    for (name, cause) in
        [("profile-v4.safetensors", "do not match their checksum"), ("profile-v3.safetensors", "all zero")]
    {
        scratch.fixture(name);
        let mut bytes = scratch.read(name);
        let half = bytes.len() / 2;
        bytes[half..].fill(0);
        scratch.write(name, bytes);
        scratch.run(&format!("model {name}")).fails(1, cause);
    }
}
