//! What users stored must open in every later release. These fixtures are never regenerated.

use crate::{Scratch, gui::Gui};

#[test]
fn hint_nets_of_every_version_give_the_hints_that_they_always_gave() {
    let scratch = Scratch::new();
    for (architecture, version, square, probability) in [
        ("board", 1, "d4", 0.184_618),
        ("paper", 1, "h2", 0.108_460),
        ("board", 2, "d1", 0.184_602),
        ("board", 3, "d4", 0.178_390),
    ] {
        let name = &format!("{architecture}-v{version}.safetensors");
        scratch.fixture(name);
        let answer = scratch
            .run(&format!(
                "hint e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Bg5 e6 f4 Qb6 --json --depth 1 --mode strict --model {name}"
            ))
            .json();
        let first = &answer["pieces"][0];
        assert!(
            first["square"] == square && (first["probability"].as_f64().unwrap() - probability).abs() < 1e-6,
            "{name}: {first}"
        );
        assert!(scratch.run(&format!("model {name}")).ok().contains(&format!("format version:   {version}")));
    }
}

#[test]
fn a_version_1_evaluation_gives_the_value_that_it_always_gave() {
    let scratch = Scratch::new();
    scratch.fixture("eval-v1.safetensors");
    let mut engine = touchmove::Engine::new();
    engine.load_eval(scratch.path("eval-v1.safetensors")).unwrap();
    let game = touchmove::Game::from_fen("2r3k1/pp3ppp/4b3/3p4/3P4/2N5/PP3PPP/1K2R3 b - -").unwrap();
    assert_eq!(engine.evaluate(&game).centipawns(), Some(-57));

    let mut gui = Gui::start();
    let builtin = gui.search("go depth 1").field("cp");
    gui.send(&format!("setoption name EvalFile value {}", scratch.path("eval-v1.safetensors").display()));
    assert_ne!(gui.search("go depth 1").field("cp"), builtin);
}

#[cfg(feature = "train")]
fn unfinished_version_1_run() -> Scratch {
    let scratch = Scratch::new();
    for name in ["eval-v1.safetensors", "v1.labels", "v1.checkpoint"] {
        scratch.fixture(name);
    }
    scratch
}

#[test]
#[cfg(feature = "train")]
fn a_version_1_checkpoint_resumes_on_version_1_labels() {
    let scratch = unfinished_version_1_run();
    scratch.run("model v1.checkpoint").fails(1, "--resume");
    scratch
        .run("train-eval v1.labels --from eval-v1.safetensors --epochs 300 --learning-rate 0.001 --out v1 --resume")
        .ok();
    assert!(scratch.run("model v1").ok().contains("positions:        8\n"));
}

#[test]
#[cfg(feature = "train")]
fn a_version_3_evaluation_has_the_loss_that_it_always_had_on_version_2_labels() {
    let scratch = Scratch::new();
    scratch.fixture("eval-v3.safetensors");
    scratch.fixture("v2.labels");
    let finished = scratch.run("train-eval v2.labels --from eval-v3.safetensors --lambda 0.5 --epochs 1 --out net");
    assert!(finished.code == 0 && finished.stderr.contains("1.00/1: training loss 0.00237"), "{finished:?}");
}

/// The checkpoint as it would be if its run had started from a net of another name.
#[cfg(feature = "train")]
fn with_first_net(checkpoint: &[u8], old: &str, new: &str) -> Vec<u8> {
    let (length, rest) = checkpoint.split_first_chunk().unwrap();
    let (header, tensors) = rest.split_at(u64::from_le_bytes(*length) as usize);
    let renamed = str::from_utf8(header).unwrap().replace(old, new);
    assert_ne!(renamed.as_bytes(), header);
    [&(renamed.len() as u64).to_le_bytes(), renamed.as_bytes(), tensors].concat()
}

#[test]
#[cfg(feature = "train")]
fn a_checkpoint_that_names_its_first_net_by_path_resumes() {
    let scratch = unfinished_version_1_run();
    let stored = scratch.read("v1.checkpoint");
    scratch.write("v1.checkpoint", with_first_net(&stored, "eval-v1.safetensors", "my/nets/eval-v1.safetensors"));
    scratch.write("my/nets/eval-v1.safetensors", scratch.read("eval-v1.safetensors"));
    let settings = "--from my/nets/eval-v1.safetensors --epochs 300 --learning-rate 0.001";
    scratch.run(&format!("train-eval v1.labels {settings} --out v1 --resume")).ok();
}

#[test]
#[cfg(feature = "train")]
fn board_checkpoints_of_every_version_go_on_where_they_stopped() {
    let rated = "[WhiteElo \"1200\"]\n[BlackElo \"2500\"]\n\n";
    for (name, tags, rate, next_epoch) in [
        ("board-v1", "", 0.01, "epoch 11.00/12"),
        ("board-v2", "", 0.01, "epoch 10.00/12"),
        ("board-v3", rated, 0.001, "epoch 9.00/12"),
    ] {
        let scratch = Scratch::new();
        scratch.fixture("board-v1.safetensors");
        scratch.fixture(&format!("{name}.checkpoint"));
        scratch.write("game.pgn", format!("{tags}1. e4 e5 *\n"));
        let settings = format!("--from board-v1.safetensors --holdout 0 --epochs 12 --learning-rate {rate}");
        let finished = scratch.run(&format!("train game.pgn {settings} --out {name} --resume"));
        let first = finished.stderr.lines().find(|line| line.starts_with("epoch "));
        assert!(finished.code == 0 && first.is_some_and(|line| line.starts_with(next_epoch)), "{finished:?}");
    }
}

#[test]
#[cfg(feature = "train")]
fn a_checkpoint_resumes_though_the_built_in_net_has_grown() {
    for (name, parent, builtin, command) in [
        ("board-v2", "board-v1.safetensors", "board", "train game.pgn --holdout 0 --epochs 12 --learning-rate 0.01"),
        ("v1", "eval-v1.safetensors", "builtin", "train-eval v1.labels --epochs 300 --learning-rate 0.001"),
    ] {
        let scratch = Scratch::new();
        let checkpoint = format!("{name}.checkpoint");
        scratch.fixture(&checkpoint);
        scratch.fixture("v1.labels");
        scratch.write("game.pgn", "1. e4 e5 *\n");
        scratch.write(&checkpoint, with_first_net(&scratch.read(&checkpoint), parent, builtin));
        scratch.run(&format!("{command} --from builtin --out {name} --resume")).ok();
    }
}

#[test]
#[cfg(feature = "train")]
fn a_version_3_second_stage_has_the_loss_that_it_always_had_on_version_1_surveys() {
    let scratch = Scratch::new();
    scratch.fixture("forecast-v3.safetensors");
    scratch.fixture("v1.surveys");
    let finished = scratch.run("train-forecast v1.surveys --from forecast-v3.safetensors --epochs 1 --out net");
    assert!(finished.code == 0 && finished.stderr.contains("1.00/1: training loss 0.344"), "{finished:?}");
}

#[test]
#[cfg(feature = "train")]
fn a_version_3_checkpoint_resumes_though_its_games_are_now_chosen_otherwise() {
    let scratch = Scratch::new();
    scratch.fixture("board-v1.safetensors");
    scratch.fixture("board-v3.checkpoint");
    scratch.write("game.pgn", "[WhiteElo \"1200\"]\n[BlackElo \"2500\"]\n[BlackTitle \"BOT\"]\n\n1. e4 e5 *\n");
    let command = "train game.pgn --from board-v1.safetensors --holdout 0 --epochs 12 --learning-rate 0.001";
    scratch.run(&format!("{command} --out board-v3 --resume")).says("by other rules: positions was \"2\"").ok();
}

#[test]
#[cfg(feature = "train")]
fn a_version_4_checkpoint_resumes_unless_it_is_damaged() {
    let scratch = Scratch::new();
    scratch.fixture("board-v1.safetensors");
    scratch.fixture("board-v4.checkpoint");
    scratch.write("game.pgn", "1. e4 e5 *\n");
    let whole = scratch.read("board-v4.checkpoint");
    let mut damaged = whole.clone();
    damaged[whole.len() / 2] ^= 1;
    let resume = |bytes: &[u8]| {
        scratch.write("board-v4.checkpoint", bytes);
        scratch.run("train game.pgn --from board-v1.safetensors --holdout 0 --epochs 12 --out board-v4 --resume")
    };
    resume(&damaged).fails(1, "damaged");
    assert!(!resume(&whole).says("12.00/12").stderr.contains("epoch 1.00/12"));
}

#[test]
#[cfg(feature = "train")]
fn version_5_small_nets_have_the_losses_that_they_always_had_on_version_2_surveys() {
    for (target, name, loss) in
        [("moves", "forecast", "1.200"), ("time", "time", "1.485"), ("outcome", "outcome", "1.045")]
    {
        let scratch = Scratch::new();
        scratch.fixture(&format!("{name}-v5.safetensors"));
        scratch.fixture("v2.surveys");
        let command =
            format!("train-forecast v2.surveys --target {target} --from {name}-v5.safetensors --epochs 1 --out net");
        scratch.run(&command).says(&format!("1.00/1: training loss {loss}")).ok();
    }
}

#[test]
fn a_version_5_profile_keeps_its_pace() {
    let scratch = Scratch::new();
    scratch.fixture("profile-v5.safetensors");
    let seconds = |model: &str| {
        let command = format!("hint e4 e5 Nf3 Nc6 --clock 300 --elo 1500 --depth 1 --json {model}");
        scratch.run(&command).json()["moves"][0]["seconds"].as_f64().unwrap()
    };
    assert!(seconds("--model profile-v5.safetensors") > 3.0 * seconds(""));
}

#[test]
fn a_version_4_profile_keeps_its_rating_in_its_pool() {
    let scratch = Scratch::new();
    scratch.fixture("profile-v4.safetensors");
    let shown = scratch.run("play --model profile-v4.safetensors").ok();
    assert!(shown.contains("the double of Ann, rated 1350 in Chess.com rapid."), "{shown}");
}

#[test]
fn a_version_3_profile_keeps_its_player_and_their_openings() {
    let scratch = Scratch::new();
    scratch.fixture("profile-v3.safetensors");
    let first = &scratch.run("hint e4 --json --depth 1 --model profile-v3.safetensors").json()["pieces"][0];
    assert!(first["square"] == "b7" && first["probability"].as_f64().unwrap() > 0.89, "{first}");
    let shown = scratch.run("model profile-v3.safetensors").ok();
    assert!(shown.contains("player:           Ann\n") && shown.contains("1. e4 b6           20   100%"), "{shown}");
}
