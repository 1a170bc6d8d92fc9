use touchmove::{Game, HintModel};

use crate::{Scratch, gui::Gui};

const TABLE_5: &str = "5254 5755 2133 7866 7163 2836 6134 6835 4243 3644 4142 2726 6344 3544 *";

/// Ann always has Black, and always meets 1. e4 with b6.
fn anns_games(count: usize, rating: &str) -> String {
    let game = |number| {
        let second = ["d4", "Nf3", "Nc3"][number % 3];
        format!(
            "[Site \"lichess.org\"]\n[White \"guest{number}\"]\n[Black \"Ann\"]\n{rating}\n1. e4 b6 2. {second} Bb7 0-1\n\n"
        )
    };
    (0..count).map(game).collect()
}

#[test]
fn a_profile_finds_its_player_and_is_enough_to_play_them() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", anns_games(20, "[BlackElo \"1350\"]\n"));
    let made = scratch.run("profile games.pgn --out ann").ok();
    let shown = scratch.run("model ann").ok();
    for fact in [
        "player:           Ann\n",
        "rating:           1350 (online)\n",
        "100.0% of their moves in the latest 4 games",
        "  1. e4 b6           20   100%",
    ] {
        assert!(made.contains(fact) && shown.contains(fact), "{fact}: {made}{shown}");
    }
    assert_eq!(scratch.run("hint e4 --depth 1 --json --model ann").json()["moves"][0]["san"], "b6");
    for (flags, heading) in [
        ("--depth 1", "Ann would touch"),
        ("--depth 1 --elo 2000", "Ann, if rated 2000, would touch"),
        ("--by-rating --nodes 0", "What Ann would play at each rating"),
    ] {
        assert!(scratch.run(&format!("hint e4 --model ann {flags}")).ok().contains(heading), "{flags}");
    }

    let mut gui = Gui::start();
    gui.send(&format!("setoption name HintModel value {}", scratch.path("ann").display()));
    gui.send("setoption name Seed value 1\nsetoption name UCI_LimitStrength value false\nposition startpos moves e2e4");
    let answer = gui.search("go nodes 9000");
    assert!(answer.best() == "b7b6" && answer.field("nodes") != "9000", "{answer:?}");
    assert_eq!(gui.search("setoption name FullStrength value true\ngo nodes 9000").field("nodes"), "9000");

    let played = scratch.run_with_input("play --model ann --seed 1", b"e4\nresign\n").ok();
    assert!(played.contains("the double of Ann, rated 1350") && played.contains("Ann plays 1... b6"), "{played}");
    let saved = scratch.text("touchmove-games.pgn");
    assert!(saved.contains("[Black \"Ann (Touchmove)\"]") && saved.contains("[BlackElo \"1350\"]"), "{saved}");
}

#[test]
fn a_profile_asks_whose_it_is_to_be_and_copes_without_ratings() {
    let scratch = Scratch::new();
    scratch.write("game.pgn", anns_games(1, ""));
    scratch.run("profile game.pgn --out net").fails(1, "with --player. The most games have\n      1  \"Ann\"");
    scratch.run("profile game.pgn --out game.pgn --player ann").fails(1, "one of the inputs");
    let made = scratch.run("profile game.pgn --out net --player ann").ok();
    assert!(made.contains("(estimated from the moves)") && made.contains("too few games"), "{made}");
}

#[test]
fn relearning_corrects_every_poor_hint_of_table_5_and_forgets_little() {
    let scratch = Scratch::new();
    scratch.write("game.pgn", TABLE_5);
    let relearn = |from: &str| scratch.run(&format!("relearn game.pgn --from {from} --nodes 3000 --out {from}-2"));
    let finished = relearn("paper");
    assert!(
        finished.stderr.contains("is corrected to") && finished.stdout.contains("last round:  0.0% of hints"),
        "{finished:?}"
    );
    assert!(relearn("paper-2").ok().starts_with("before: 0.0% of hints are poor"));

    let mut game = Game::new();
    game.play("d4").unwrap();
    let [before, after] = [HintModel::paper(), HintModel::load(scratch.path("paper-2")).unwrap()];
    let shifts = before.hint(&game).probabilities().into_iter().zip(after.hint(&game).probabilities());
    assert!(shifts.map(|(before, after)| (before - after).abs()).sum::<f64>() < 0.3);
}

#[test]
fn self_play_relearns_a_board_net_and_a_profile_stays_one() {
    let scratch = Scratch::new();
    scratch.fixture("profile-v3.safetensors");
    let finished = scratch.run("relearn --self-play 2 --nodes 50 --from profile-v3.safetensors --out net");
    assert!(finished.code == 0 && finished.stderr.contains("epoch 1.00/1: training loss"), "{finished:?}");
    let shown = scratch.run("model net").ok();
    assert!(shown.contains("player:           Ann\n") && shown.contains("1. e4 b6"), "{shown}");
    scratch.run("relearn --from board --out net").fails(2, "INPUT");
}
