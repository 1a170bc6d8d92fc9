use std::fs;

use touchmove::{HintModel, read_pgn};

use crate::{Scratch, repository};

/// The first games of `data/`, as PGN.
fn some_games(count: usize) -> String {
    let text = zstd::decode_all(fs::File::open(repository("data/world-champions.pgn.zst")).unwrap()).unwrap();
    let text = String::from_utf8_lossy(&text);
    text[..text.match_indices("[Event ").nth(count).unwrap().0].into()
}

#[test]
fn the_papers_table_4_is_reproduced() {
    let scratch = Scratch::new();
    scratch.fixture("paper-table-4.pgn");
    scratch.run("train paper-table-4.pgn --arch paper --holdout 0 --epochs 2000 --out net").ok();
    let model = HintModel::load(scratch.path("net")).unwrap();
    let mut replies = 0;
    read_pgn("table 4", &scratch.read("paper-table-4.pgn")[..], |game| {
        let game = game.unwrap();
        for (ply, reply) in game.moves().iter().enumerate().skip(1).step_by(2) {
            assert_eq!(model.hint(&game.truncated(ply)).pieces()[0].square, reply.from(), "ply {ply}");
            replies += 1;
        }
    })
    .unwrap();
    assert_eq!(replies, 16);
}

#[test]
fn a_board_net_learns_and_says_how_it_was_trained() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", some_games(40).repeat(2));
    let finished = scratch.run("train games.pgn --out net --epochs 1 --holdout 0.2 --plot curves.svg");
    assert!(finished.stderr.contains("games: 40 used, 40 skipped (duplicate: 40)"), "{finished:?}");
    assert!(
        finished.stderr.contains("epoch 1.00/1: training loss") && finished.stdout.contains("held out: "),
        "{finished:?}"
    );
    let figures = scratch.run("accuracy games.pgn --model net --json").json();
    let moves = |name: &str| figures[name]["overall"]["move"].as_f64().unwrap();
    assert!(moves("model") > 2.0 * moves("random"), "{figures}");
    assert!(scratch.run("model net").ok().contains("data:             games.pgn\n"));
    assert!(String::from_utf8(scratch.read("curves.svg")).unwrap().contains("Held-out accuracy"));
}

#[test]
fn a_net_takes_after_its_teachers_and_its_usual_rating() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", "1. a4 h5 2. Ra3 Rh6 *");
    let first_move = |flags: &str| {
        scratch.run(&format!("train games.pgn --holdout 0 --epochs 150 --widths 32,32,32 --out net {flags}")).ok();
        scratch.run("predict games.pgn --model net --nodes 0").json_lines()[0]["moves"][0]["probability"].as_f64()
    };
    assert!(first_move("") > Some(0.9) && first_move("--teacher board --teacher board") < Some(0.5));

    scratch.run("train games.pgn --from builtin --holdout 0 --epochs 1 --usual-elo 1200 --out club").ok();
    let forecast = |elo: &str| scratch.run(&format!("predict games.pgn --model club --nodes 0 --elo {elo}")).ok();
    assert!(forecast("none") == forecast("1200") && forecast("none") != forecast("2000"));
}

#[test]
fn a_run_tells_its_device_and_disk_and_stops_reading_at_its_limit() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", some_games(20));
    let train = |flags| scratch.run(&format!("train games.pgn --limit 3 --holdout 0 --device cpu --force {flags}"));
    let advice = "starting from the shipped net does far better";
    train("--epochs 1 --out net").says("device: the CPU").says("disk: ").says(advice).ok();
    assert!(scratch.run("model net").ok().contains("games:            3\n"));
    for flags in ["--from net --epochs 1 --out tuned", "--arch paper --out paper"] {
        assert!(!train(flags).says("positions: ").stderr.contains(advice));
    }
}

#[cfg(not(feature = "gpu"))]
#[test]
fn a_build_that_has_no_gpu_says_so_before_it_reads() {
    let scratch = Scratch::new();
    scratch.write("data", "");
    for command in ["train", "train-eval", "train-forecast"] {
        scratch.run(&format!("{command} data --device gpu --out net")).fails(1, "--features gpu");
    }
}

#[test]
fn with_balance_a_rating_that_has_few_games_counts_as_much_as_a_common_one() {
    let scratch = Scratch::new();
    let game = |(number, (rating, first))| {
        format!("[White \"{number}\"]\n[WhiteElo \"{rating}\"]\n[BlackElo \"{rating}\"]\n1. {first} *\n\n")
    };
    // `paper` is told no rating, so it can only follow the majority.
    let players = [("1000", "h3"), ("1000", "h3"), ("1000", "a3"), ("2000", "a3")].into_iter();
    let players = players.clone().take(3).cycle().take(33).chain(players.skip(3).cycle().take(7));
    scratch.write("games.pgn", (0..).zip(players).map(game).collect::<String>());
    let first_piece = |flags, table| {
        let settings = "--arch paper --holdout 0 --epochs 200 --learning-rate 0.02 --force";
        scratch.run(&format!("train games.pgn {settings} --out net {flags}")).says(table).ok();
        scratch.run("hint --model net --depth 1 --mode strict --json").json()["pieces"][0]["square"].clone()
    };
    assert_eq!([first_piece("", "positions: 40"), first_piece("--balance", "2000 to 2199")], ["h2", "a2"]);
}

#[test]
fn fine_tuning_reports_before_and_after() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", some_games(60));
    let finished = scratch.run("train games.pgn --from builtin --arch paper --player steinitz --out net");
    assert!(finished.stderr.contains("\"Steinitz Wilhelm\" (57)"), "{finished:?}");
    assert!(
        finished.stdout.contains("held out before: ") && finished.stdout.contains("held out after: "),
        "{finished:?}"
    );
    assert!(scratch.run("model net").ok().contains("started from:     paper\n"));
}

#[test]
fn a_net_names_its_inputs_without_their_folders() {
    let scratch = Scratch::new();
    scratch.write("private/games.pgn", "1. e4 e5 *");
    scratch.run("train private/games.pgn --arch board --widths 32,32,32 --holdout 0 --out private/first").ok();
    scratch.run("train private/games.pgn --from private/first --holdout 0 --out net").ok();
    let shown = scratch.run("model net").ok();
    assert!(shown.contains("started from:     first\n") && !shown.contains("private"), "{shown}");
}

#[test]
fn hopeless_runs_are_refused_before_the_work() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", "1. e4 e5 *");
    scratch.write("left.checkpoint", "rubbish");
    scratch.write("odd.labels", [7; 33]);
    scratch.write("foreign.labels", [7; 64]);
    scratch.write("kingless.labels", [&[3, 0, 0, 0, 0, 0, 0, 0, 0x95][..], &[0; 19], b"TML\x02"].concat());
    for (arguments, message) in [
        ("train absent.pgn --out no/such/folder", "cannot write no/such/folder"),
        ("train games.pgn --out .", "not a plain file"),
        ("train games.pgn --out games.pgn", "would be overwritten"),
        ("train games.pgn --out net --plot ./net", "would overwrite the net"),
        ("train games.pgn --out net --plot net.checkpoint", "or its checkpoint"),
        ("train games.pgn --out left", "add --resume"),
        ("train games.pgn --out left --resume", "damaged"),
        ("train games.pgn --out net --resume", "cannot resume"),
        ("train games.pgn --out net --from paper --arch board", "is a paper net"),
        ("train games.pgn --out net --min-elo 2000", "unrated: 1"),
        ("train-eval odd.labels --out net", "truncated"),
        ("train-eval foreign.labels --out net", "not training data"),
        ("train-eval kingless.labels --out net", "damaged"),
    ] {
        scratch.run(arguments).fails(1, message);
    }
    scratch.run("train games.pgn --out net --arch paper --widths 32,32,32").fails(2, "--widths");
    scratch.run("datagen --games 0 --out net").fails(2, "--games");
    assert!(!scratch.path("net").exists());
}

#[test]
fn an_evaluation_trains_on_concatenated_labels() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", some_games(60));
    scratch.run("datagen games.pgn --nodes 1 --out labels").ok();
    scratch.run("datagen --games 10 --nodes 1 --out labels").ok();
    let files =
        ["games", "selfplay"].map(|source| scratch.read(&format!("labels/{source}-seed1-nodes1-000000.labels")));
    scratch.write("joined", files.concat());
    let finished = scratch.run("train-eval joined --width 64 --epochs 6 --out net");
    let losses: Vec<f64> =
        finished.stderr.split("training loss ").skip(1).map(|rest| rest[..7].parse().unwrap()).collect();
    assert!(losses[losses.len() - 1] < 0.8 * losses[0], "{finished:?}");
    assert!(scratch.run("model net").ok().contains("hidden 769x64"));

    scratch.run("train-eval joined --from net --width 128 --king-buckets 2 --epochs 1 --out grown").ok();
    let shown = scratch.run("model grown").ok();
    assert!(shown.contains("hidden 1537x128") && shown.contains("policy 768x64"), "{shown}");
    scratch.run("train-eval joined --from grown --king-buckets 1 --out shrunk").fails(1, "--king-buckets 2");
}

#[test]
fn a_net_learns_what_each_rating_plays_and_takes_after_the_strongest() {
    let scratch = Scratch::new();
    let game = |(number, (rating, first))| {
        format!("[White \"{number}\"]\n[WhiteElo \"{rating}\"]\n[BlackElo \"{rating}\"]\n1. {first} d5 *\n\n")
    };
    let players = [("1000", "h3"), ("1000", "h3"), ("2000", "c3"), ("?", "a3")].into_iter().cycle();
    scratch.write("games.pgn", (0..40).zip(players).map(game).collect::<String>());
    scratch.run("train games.pgn --widths 32,32,32 --holdout 0 --epochs 80 --learning-rate 0.02 --out net").ok();
    let first_move =
        |elo| scratch.run(&format!("hint --model net --depth 1 --json {elo}")).json()["pieces"][0]["square"].clone();
    assert_eq!([first_move("--elo 1000"), first_move("")], ["h2", "c2"]);
}

#[test]
fn a_second_stage_trains_on_the_games_that_its_first_never_saw() {
    let scratch = Scratch::new();
    scratch.write("games.pgn", some_games(40));
    let first = scratch.run("train games.pgn --arch paper --holdout 0.5 --epochs 1 --out first").stderr;
    let held_out: f64 = first.split(" to train on, ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    scratch.run("datagen games.pgn --forecast --model first --held-out --nodes 100 --out surveys").ok();
    let surveyed = scratch.read("surveys/games-seed1-nodes100-000000.surveys").len() as f64 / 752.0;
    assert!((0.95 * held_out..=held_out).contains(&surveyed), "{surveyed} of {held_out}");
    scratch.run("train-forecast surveys --epochs 8 --out second").ok();
    let figures =
        scratch.run("accuracy games.pgn --model first --forecast --second-stage second --nodes 100 --json").json();
    let moves = |name: &str| figures[name]["overall"]["move"].as_f64().unwrap();
    assert!(moves("forecast") > 2.0 * moves("model"), "{figures}");
    scratch.run("train-forecast surveys --from first --out net").fails(1, "not a forecast's second stage");
}
