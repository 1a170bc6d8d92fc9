//! What stands behind the app's pages, on a real folder.

use std::{
    any::Any,
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use serde_json::{Value, json};
use touchmove::{
    Control, Folder, Nets,
    app::{Arrival, Collection, Storage, StoredFile, Workspace},
};

use crate::Scratch;

const MATED: &str = "[White \"Bo\"] [Black \"Ann\"] [BlackElo \"1200\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

/// A folder whose disk can be made full.
#[derive(derive_more::Display)]
#[display("{folder}")]
struct Disk {
    folder: Folder,
    is_full: Arc<AtomicBool>,
}

impl Storage for Disk {
    fn list(&self, folder: &str) -> io::Result<Vec<StoredFile>> {
        self.folder.list(folder)
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.folder.read(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        if self.is_full.load(Relaxed) { Err(io::ErrorKind::StorageFull.into()) } else { self.folder.write(name, bytes) }
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.folder.remove(name)
    }

    fn lock(&self, name: &str) -> io::Result<Box<dyn Any>> {
        self.folder.lock(name)
    }
}

struct Run {
    workspace: Workspace,
    is_full: Arc<AtomicBool>,
}

impl Run {
    fn on(scratch: &Scratch) -> Self {
        let (folder, is_full) = (Folder::create(&scratch.path("")).unwrap(), Arc::<AtomicBool>::default());
        Self { workspace: Workspace::new(&Nets::default(), Disk { folder, is_full: is_full.clone() }), is_full }
    }

    fn try_to(&self, kind: &str, mut fields: Value) -> Result<Value, String> {
        fields["type"] = kind.into();
        let answer = self.workspace.answer(fields.to_string().as_bytes(), &Control::new());
        answer.map(|answer| serde_json::from_str(&answer).unwrap()).map_err(|error| error.to_string())
    }

    #[track_caller]
    fn ask(&self, kind: &str, fields: Value) -> Value {
        self.try_to(kind, fields).unwrap()
    }

    fn add(&self, arrival: Arrival, pgn: &str) -> usize {
        self.workspace.add_games(arrival, Collection::from_bytes("a.pgn", pgn.as_bytes())).unwrap().added
    }

    fn first_game(&self) -> Value {
        json!({"id": self.ask("games", json!({}))["rows"][0]["id"]})
    }

    fn begin(&self, clock: &str) -> Value {
        let terms = json!({"side": "white", "rating": {"rating": 1200}, "start": {}, "clock": clock, "warns": false,
            "date": "2025.03.01", "time": "17:30:00"});
        self.ask("newGame", json!({"terms": terms}))
    }

    fn act(&self, seen: &Value, act: &Value) -> Value {
        self.ask("act", json!({"revision": seen["revision"], "act": act, "thought": 1500}))
    }
}

#[test]
fn a_game_goes_on_in_another_run_and_a_tab_that_is_behind_changes_nothing() {
    let scratch = Scratch::new();
    let (one, other) = (Run::on(&scratch), Run::on(&scratch));
    let start = one.begin("5+3");
    let moved = one.act(&start, &json!({"move": "e4"}));
    assert_eq!(moved["premoves"]["g1"], json!(["e2", "f3", "h3"]));
    assert_eq!(moved["premoves"]["e1"], json!(["a1", "c1", "d1", "f1", "g1", "h1", "d2", "e2", "f2"]));
    let behind = other.act(&start, &json!({"move": "d4"}));
    assert_eq!((&behind["game"]["moves"], &behind["clocks"]["white"]), (&json!(["e2e4"]), &json!(301_500)));
    let answered = other.act(&behind, &json!("engineMove"));
    assert_eq!(one.act(&answered, &json!("resign"))["result"], "0-1");

    let later = Run::on(&scratch);
    assert_eq!(later.ask("currentGame", json!({}))["conclusion"], "The game is over: White has resigned.");
    let again = later.begin("5+3");
    later.act(&again, &json!({"move": "d4"}));
    assert_eq!(scratch.run("encode games").ok().lines().count(), 2);
}

#[test]
fn a_full_disk_loses_no_move_and_no_stored_game() {
    let scratch = Scratch::new();
    let run = Run::on(&scratch);
    run.add(Arrival::File("a.pgn"), MATED);
    run.ask("claim", json!({"name": "Ann", "isMine": true}));
    let start = run.begin("5");
    run.is_full.store(true, Relaxed);
    let moved = run.act(&start, &json!({"move": "e4"}));
    assert!(
        moved["unsaved"].as_str().unwrap().contains("cannot be written") && moved["pgn"].to_string().contains("e4")
    );
    assert!(run.try_to("newGame", json!({"terms": start["terms"]})).unwrap_err().contains("no storage space"));
    assert!(run.workspace.add_games(Arrival::File("b"), Collection::from_bytes("b", b"1. d4 *")).is_err());

    let study = json!({"subject": {"names": ["Ann"], "latest": 9}, "id": run.first_game()["id"]});
    run.ask("studyGame", study.clone());
    assert_eq!(run.ask("study", study)["study"]["form"]["count"], 1);

    run.is_full.store(false, Relaxed);
    assert!(run.act(&moved, &json!("engineMove"))["unsaved"].is_null());
    let later = Run::on(&scratch);
    assert_eq!(later.ask("currentGame", json!({}))["frames"].as_array().unwrap().len(), 3);
    assert_eq!(later.ask("games", json!({}))["total"], 2);
}

#[test]
fn a_review_fills_in_as_the_command_makes_it_and_is_kept() {
    let scratch = Scratch::new();
    let run = Run::on(&scratch);
    run.add(Arrival::File("a.pgn"), MATED);
    let ask = || run.ask("review", run.first_game());
    let [bare, sketched] = [ask(), ask()].map(|answer| answer["review"].clone());
    assert!(bare["positions"][7]["evaluation"].is_null() && sketched["pending"] == 8);
    assert_eq!(sketched["positions"][6]["evaluation"]["text"], "#1");
    let done = std::iter::repeat_with(ask).find(|answer| answer["review"]["pending"] == 0).unwrap();
    assert_eq!(done["pgn"], scratch.run("review games").ok());
    assert_eq!(Run::on(&scratch).ask("review", run.first_game()), done);

    // A try gets the verdict that the review gave that move.
    let game = json!({"moves": ["e4", "e5", "Bc4", "Nc6", "Qh5"]});
    let verdicts = run.ask("judge", json!({"game": game, "moves": ["3...Ng8-f6"]}));
    assert_eq!(verdicts[0], done["review"]["positions"][6]["lesson"]["played"]);
}

#[test]
fn a_game_is_listed_once_with_the_users_latest_notes() {
    let scratch = Scratch::new();
    let run = Run::on(&scratch);
    assert_eq!(run.add(Arrival::File("notes.pgn"), &MATED.replace("e5", "e5 {mine [%clk 0:01:00]} (1... c5)")), 1);
    assert_eq!(
        [run.add(Arrival::Download("lichess-ann"), MATED), run.add(Arrival::Download("lichess-ann"), MATED)],
        [0; 2]
    );
    assert_eq!(run.add(Arrival::File("bare.2025.PGN.gz"), MATED), 0);
    let one = json!({"games": 1, "isRemovable": true});
    let sources = json!({"file-bare-2025": one, "file-notes": one, "lichess-ann": one});
    assert_eq!(run.ask("library", json!({}))["sources"], sources);
    let nodes = &run.ask("tree", run.first_game())["nodes"];
    assert_eq!((&nodes[1]["comment"], &nodes[2]["parent"]), (&json!("mine"), &json!(0)));
    run.ask("removeSource", json!({"source": "file-notes"}));
    assert_eq!(run.ask("games", json!({}))["total"], 1);

    scratch.write("games/by-hand.PGN", "[White \"Cy\"] 1. d4 *\n\n[White \"Di\"] 1. e5 *");
    assert_eq!(run.ask("games", json!({"name": "cy"}))["total"], 1);
    assert!(run.ask("library", json!({}))["faults"][0].as_str().unwrap().contains("by-hand.PGN:3"));
    run.ask("removeSource", json!({"source": "by-hand.PGN"}));
    assert_eq!(run.ask("library", json!({}))["sources"]["by-hand.PGN"], json!({"games": 1, "isRemovable": false}));
}

#[test]
fn games_are_told_apart_as_the_commands_do() {
    let scratch = Scratch::new();
    let run = Run::on(&scratch);
    let rounds = format!("[Round \"1\"] {MATED}\n\n[Round \"2\"] {MATED}");
    assert_eq!(run.add(Arrival::File("match"), &rounds), 2);
    let long = format!("{} *", "Nf3 Nf6 Ng1 Ng8 ".repeat(15));
    assert_eq!(run.add(Arrival::File("site"), &format!("[White \"ann_b\"] [UTCTime \"10:00:00\"] {long}")), 1);
    assert_eq!(run.add(Arrival::File("base"), &format!("[White \"Bell, Ann\"] {long}")), 0);
}

#[test]
fn two_tabs_charge_the_clock_once() {
    let scratch = Scratch::new();
    let run = Run::on(&scratch);
    let start = run.begin("5");
    run.act(&start, &json!("wait"));
    assert_eq!(run.act(&start, &json!({"move": "e4"}))["clocks"]["white"], 298_500);
}

#[test]
fn a_tab_that_is_behind_is_given_the_newer_card() {
    let scratch = Scratch::new();
    let run = Run::on(&scratch);
    let [first, second] = [1, 2].map(|streak| json!({"game": "a", "streak": streak, "due": 9}));
    assert!(run.ask("card", json!({"id": "d", "card": first})).is_null());
    assert_eq!(run.ask("card", json!({"id": "d", "card": second})), first);
    assert!(run.ask("card", json!({"id": "d", "was": first, "card": second})).is_null());
}

#[test]
fn a_damaged_double_is_named_and_holds_up_no_other_game() {
    let scratch = Scratch::new();
    scratch.fixture("play-v1.json");
    let mut saved: Value = serde_json::from_slice(&scratch.read("play-v1.json")).unwrap();
    saved["game"]["terms"]["double"] = "ann.safetensors".into();
    scratch.write("play.json", saved.to_string());
    scratch.write("doubles/ann.safetensors", "cut");
    let run = Run::on(&scratch);
    assert!(run.ask("doubles", json!({}))["faults"][0].as_str().unwrap().contains("ann.safetensors"));
    assert_eq!(run.begin("5")["mover"], "human");
}

#[test]
fn a_backup_is_added_to_what_is_there() {
    let (here, there) = (Scratch::new(), Scratch::new());
    let (run, other) = (Run::on(&here), Run::on(&there));
    for (run, name, due) in [(&run, "Ann", 9), (&other, "AnnPlays", 5)] {
        run.add(Arrival::File("club.pgn"), MATED);
        if name != "Ann" {
            run.ask("claim", json!({"name": name, "isMine": true}));
        }
        for id in ["shared", name] {
            run.ask("card", json!({"id": id, "card": {"game": "a", "streak": 1, "due": due}}));
        }
    }
    here.write("games/mine.pgn", "[White \"Ann\"] 1. a3 *");
    there.write("games/mine.pgn", "1. b3 *");
    other.act(&other.begin("5"), &json!({"move": "e4"}));
    other.ask("makeDouble", json!({"names": ["Ann"]}));

    let backup = other.workspace.backup().unwrap();
    assert_eq!(run.workspace.restore(&backup).unwrap(), r#"{"games":2,"doubles":1,"drills":1}"#);
    assert_eq!(run.workspace.restore(&backup).unwrap(), r#"{"games":0,"doubles":0,"drills":0}"#);
    let library = run.ask("library", json!({}));
    assert_eq!((&library["games"], &library["names"]), (&json!(4), &json!(["Ann", "AnnPlays"])));
    assert_eq!(run.ask("study", json!({"subject": {"names": ["Ann"], "latest": 1}}))["cards"]["shared"]["due"], 9);
    assert_eq!(run.ask("currentGame", json!({}))["game"]["moves"], json!(["e2e4"]));
    assert_eq!(library["sources"]["file-mine"]["isRemovable"], true);
}

#[test]
fn a_game_that_went_on_elsewhere_comes_back_once_and_writes_over_no_other() {
    let (here, there) = (Scratch::new(), Scratch::new());
    let (run, other) = (Run::on(&here), Run::on(&there));
    let copy = |from: &Run, to: &Run| to.workspace.restore(&from.workspace.backup().unwrap()).unwrap();
    let act = |run: &Run, act: Value| run.act(&run.ask("currentGame", json!({})), &act);
    run.act(&run.begin("5"), &json!({"move": "e4"}));
    copy(&run, &other);
    let answered = act(&other, json!("engineMove"));
    copy(&other, &run);
    assert_eq!(run.ask("currentGame", json!({}))["game"], answered["game"]);
    assert_eq!(run.ask("games", json!({}))["total"], 1);

    act(&run, json!({"move": "a3"}));
    act(&other, json!({"move": "h3"}));
    act(&other, json!("engineMove"));
    copy(&other, &run);
    assert_eq!(act(&run, json!("engineMove"))["game"]["moves"][2], "a2a3");
    assert_eq!(run.ask("games", json!({}))["total"], 2);
}

#[test]
fn only_what_belongs_in_the_folder_comes_out_of_a_backup() {
    let scratch = Scratch::new();
    let workspace = Workspace::new(&Nets::default(), Folder::create(&scratch.path("data")).unwrap());
    let restore = |names: &[&str]| {
        let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
        for name in names {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            io::Write::write_all(&mut zip, MATED.as_bytes()).unwrap();
        }
        workspace.restore(&zip.finish().unwrap().into_inner()).unwrap_or_else(|error| error.to_string())
    };
    assert!(restore(&["games/../../a.pgn", "/games/a.pgn", "games/a.sh", "a.pgn"]).contains("no whole backup"));
    assert!(restore(&["touchmove\\games\\a.pgn"]).contains(r#""games":1"#));
    assert!(restore(&["drills.json"]).starts_with("drills.json in the backup is damaged"));
    assert!(workspace.restore(b"1. e4 *").unwrap_err().to_string().contains("add it as games"));
}

#[test]
fn a_repertoire_is_kept_once_goes_into_a_backup_and_may_have_no_flaw() {
    let (here, there) = (Scratch::new(), Scratch::new());
    let (run, other) = (Run::on(&here), Run::on(&there));
    let add = |side, pgn| {
        run.try_to("addRepertoire", json!({"name": "Mine", "side": side, "rating": {"rating": 1500}, "pgn": pgn}))
    };
    assert_eq!(add("white", "1. e4 *"), add("white", "1. e4 *"));
    assert!(add("black", "1. e4 *").unwrap_err().contains("no move for that colour"));
    assert!(add("white", "1. e4 e5 (1... Ke3) *").unwrap_err().contains("Ke3"));
    other.workspace.restore(&run.workspace.backup().unwrap()).unwrap();
    assert_eq!(other.ask("repertoires", json!({})).as_array().unwrap().len(), 1);
    add("white", "[WhiteElo \"abc\"] [Result \"1-0\"] 1. d4 0-1").unwrap();
}

#[test]
fn the_user_stays_who_they_were_among_a_rivals_games() {
    let scratch = Scratch::new();
    let run = Run::on(&scratch);
    let games = |name: &str, count| {
        (0..count)
            .map(|other| format!("[White \"{name}\"] [Black \"P{other}\"] 1. e4 *\n\n"))
            .collect::<Vec<_>>()
            .concat()
    };
    run.add(Arrival::File("a.pgn"), &games("Ann", 3));
    run.add(Arrival::File("b.pgn"), &games("Bo", 90));
    assert_eq!(run.ask("library", json!({}))["names"], json!(["Ann"]));
}

#[test]
fn a_stale_search_stops() {
    let (scratch, control) = (Scratch::new(), Control::new());
    control.stop();
    let answer = Run::on(&scratch).workspace.answer(br#"{"type": "lines", "game": {}, "millis": 30000}"#, &control);
    assert!(answer.unwrap().contains(r#""lines":[]"#));
}

#[test]
fn files_of_version_1_open_whole() {
    let scratch = Scratch::new();
    for name in ["players", "drills", "play", "repertoires"] {
        scratch.fixture(&format!("{name}-v1.json"));
        scratch.write(&format!("{name}.json"), scratch.read(&format!("{name}-v1.json")));
    }
    let run = Run::on(&scratch);
    let stored = |name: &str| serde_json::from_slice::<Value>(&scratch.read(&format!("{name}-v1.json"))).unwrap();
    for account in ["lichess-ann", "chesscom-annplays"] {
        run.add(Arrival::Download(account), MATED);
    }
    let library = run.ask("library", json!({}));
    assert!(["names", "accounts"].iter().all(|field| library[field] == stored("players")[field]), "{library}");
    assert_eq!(
        run.ask("study", json!({"subject": {"names": ["Ann"], "latest": 1}}))["cards"],
        stored("drills")["cards"]
    );
    let kept = &stored("repertoires")["repertoires"][0];
    let repertoire = run.ask("repertoire", json!({"id": kept["id"]}));
    assert!(kept.as_object().unwrap().iter().all(|(field, value)| repertoire[field] == *value), "{repertoire}");
    assert_eq!(repertoire["positions"].as_array().unwrap().len(), 6);
    let play = run.ask("currentGame", json!({}));
    assert_eq!(
        (&play["terms"], &play["game"]["moves"]),
        (&stored("play")["game"]["terms"], &json!(["e2e4", "c7c5", "g1f3"]))
    );
    assert_eq!(play["clocks"], json!({"white": 302_400, "black": 290_000}));
}

#[test]
fn a_file_that_cannot_be_understood_is_named_and_left_alone() {
    let scratch = Scratch::new();
    let run = Run::on(&scratch);
    for (text, cause) in [("{\"version\": 1, \"na", "is damaged"), ("{\"version\": 2}", "is from a later Touchmove")] {
        scratch.write("players.json", text);
        let error = run.try_to("claim", json!({"name": "Ann", "isMine": true})).unwrap_err();
        assert!(error.starts_with("players.json in ") && error.contains(cause), "{error}");
        assert_eq!(scratch.text("players.json"), text);
    }
}

#[test]
fn odd_requests_get_an_answer_or_a_reason() {
    let scratch = Scratch::new();
    scratch.write("secret.safetensors", "");
    let run = Run::on(&scratch);
    let mated = json!({"moves": ["f3", "e5", "g4", "Qh4"]});
    for (kind, fields, expected) in [
        ("position", json!({"game": {"fen": "8/8 w"}}), "bad FEN"),
        ("position", json!({"game": {"moves": ["e5"]}}), "illegal move"),
        ("forecast", json!({"game": {}, "rating": {"rating": 9}}), "from 100 to 3500"),
        ("forecast", json!({"game": mated, "rating": {"rating": 900}}), r#""moves":[]"#),
        ("byRating", json!({"game": mated}), r#""curves":[]"#),
        ("lines", json!({"game": mated, "millis": 0}), r#""lines":[]"#),
        ("lines", json!({"game": {}, "millis": 0}), "is best"),
        ("judge", json!({"game": mated, "moves": []}), "no legal move"),
        ("tree", json!({"text": "hello"}), "neither a FEN nor"),
        ("tree", json!({"text": "1. e4 e5 2. Ke3"}), r#""current":1"#),
        ("tree", json!({"text": "1. e4 e5 2. Ke3"}), r#""flaw":"line 1: illegal"#),
        ("review", json!({"id": "../a"}), "no longer among yours"),
        ("study", json!({"subject": {"names": [], "latest": 0}}), "none of the games"),
        ("makeDouble", json!({"names": ["Ann"]}), "none of the games"),
        ("removeDouble", json!({"id": "../secret.safetensors"}), "no longer there"),
        ("act", json!({"revision": 0, "act": "hint", "thought": u64::MAX}), "null"),
    ] {
        let answer = run.try_to(kind, fields).map_or_else(|error| error, |answer| answer.to_string());
        assert!(answer.contains(expected), "{kind}: {answer}");
    }
    assert!(scratch.path("secret.safetensors").exists());
}
