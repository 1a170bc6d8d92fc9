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
