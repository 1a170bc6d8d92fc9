use crate::Scratch;

const GAME: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn review(pgn: &str) -> String {
    Scratch::new().run_with_input("review - --depth 7", pgn.as_bytes()).ok()
}

/// On one line, without the signatures.
fn flat(pgn: &str) -> String {
    let unsigned = pgn
        .split("[%touchmove ")
        .enumerate()
        .map(|(index, part)| if index == 0 { part } else { part.split_once(']').unwrap().1 });
    unsigned.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_review_marks_mistakes_and_keeps_the_files_text_as_text() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", format!("[White \"</script><b>\u{1b}[31m \\\"W\\\"\"]\n[ECO \"C20\"]\n\n{{<i>}} {GAME}"));
    let review = scratch.run("review a.pgn --depth 7 --html a.html").ok();
    for expected in [
        "[White \"</script><b> [31m \\\"W\\\"\"]",
        "[Result \"1-0\"] [Annotator \"Touchmove\"] [ECO \"C20\"] { <i> } 1. e4",
        "3... Nf6 $4 { [%eval #1] Blunder: it allows Qxf7#. Better was ",
        "This is the turning point.",
        "This leaves the book: Bishop's Opening (C23).",
        "% accuracy, 0 inaccuracies, 0 mistakes, 1 blunder.",
    ] {
        assert!(flat(&review).contains(expected), "{expected}: {review}");
    }
    assert!(review.matches('$').count() <= 2 && review.lines().all(|line| line.len() < 80), "{review}");
    assert_eq!(scratch.run_with_input("encode -", review.as_bytes()).ok(), scratch.run("encode a.pgn").ok());
    let page = scratch.text("a.html");
    assert!(page.contains("\\u003c/script\\u003e\\u003cb\\u003e") && !page.contains("<b>"));
}

#[test]
fn a_review_adds_to_the_users_work_and_twice_is_once() {
    let once =
        review("1. e4! {[%eval 9.9] [%cal Ge2e4]} (1. d4 {solid} d5) e5 ; mine\n2. Bc4 Nc6 3. Qh5 Nf6? 4. Qxf7# 1-0");
    let shown = flat(&once);
    assert!(
        shown.contains("1. e4 $1 { [%eval 9.9] [%cal Ge2e4] } ( 1. d4 { solid } 1... d5 ) 1... e5 { mine } { [%eval "),
        "{once}"
    );
    assert!(shown.contains("Nf6 $2 { [%eval #1] Blunder"), "{once}");
    assert_eq!(review(&once), once);
}

#[test]
fn what_the_user_adds_to_a_review_outlives_the_next() {
    let edited = review(GAME)
        .replace('\n', " ")
        .replace("Nf6 $4 { ", "Nf6 $4 $18 { Ouch. ")
        .replace("] } ( 3... ", "] Remember! } ( { Try } 3... ");
    let again = review(&edited);
    let shown = flat(&again);
    assert!(
        shown.contains("Nf6 $18 $4 { Ouch. Remember! } { [%eval #1] Blunder") && shown.contains("( { Try } 3... "),
        "{again}"
    );
    assert_eq!([shown.matches("Blunder: it allows").count(), shown.matches("3... ").count()], [1, 2], "{again}");
    assert_eq!(review(&again), again);
}

#[test]
fn a_review_by_version_0_1_is_replaced_too() {
    let earlier = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 $4 { [%eval #1] Blunder: it allows Qxf7#. Better was g6. A grandmaster's \
                   likeliest move is g6 (70%). My note. } (3... g6 4. Qf3) 4. Qxf7# 1-0";
    assert_eq!(review(earlier), review(&GAME.replace("Nf6", "Nf6 {My note.}")));
    assert!(flat(&review(&earlier.replace("Better was", "No time left. Better was"))).contains("No time left."));
}

#[test]
fn a_game_is_reviewed_up_to_an_illegal_move() {
    let finished = Scratch::new().run_with_input("review - --depth 1", b"1. e4 e5 2. Nf3 Ke4 1-0");
    assert!(finished.stderr.contains("illegal move \"Ke4\": the game is taken up to there"), "{finished:?}");
    assert!(flat(&finished.ok()).contains("2. Nf3 { Ke4 } { [%eval "));
}

#[test]
fn a_review_as_json_has_the_fault_its_line_and_what_peers_would_do() {
    let pgn = format!("[BlackElo \"900\"]\n\n{GAME}");
    let object = Scratch::new().run_with_input("review - --depth 7 --json", pgn.as_bytes()).json();
    assert_eq!([&object["tags"]["BlackElo"], &object["opening"]], ["900", "Bishop's Opening"]);
    assert_eq!([&object["turning_point"], &object["black"]["blunders"], &object["white"]["blunders"]], [6, 1, 0]);
    assert!(object["white"]["accuracy"].as_f64() > object["black"]["accuracy"].as_f64());
    let (sound, blunder) = (&object["moves"][0], &object["moves"][5]);
    assert!(sound["severity"].is_null() && sound["fault"].is_null() && sound["odds"].is_null(), "{sound}");
    assert_eq!([&blunder["severity"], &blunder["fault"]], ["blunder", "allows Qxf7#"]);
    assert_eq!([&blunder["refutation"][0], &blunder["motifs"][0]], ["h5f7", "mate"]);
    assert!(blunder["score"]["mate"] == -1 && blunder["odds"]["rating"] == 900, "{blunder}");
}

#[test]
fn the_last_move_is_given_its_true_fault() {
    let repeated = "e4 e5 Nf3 Qg5 Nxg5 Nc6 Nf3 Nb8 Ng5 Nc6 Nf3 Nb8 Ng5";
    for (fen, moves, expected) in [
        ("3b2k1/5ppp/1qp5/p1p1P3/4N3/1PP3QP/P4PP1/6K1 b - - 1 25", "Bc7", " Nf6+"),
        ("5rk1/2q5/p3p2Q/4npp1/3R4/2p1P2P/P1B3P1/R5K1 b - - 0 26", "Qd7", "it loses the queen"),
        ("", "e4 e5 Bc4 Nc6 Qh5 Nf6 Qf3", "it misses Qxf7#"),
        ("", repeated, "it repeats the position a third time"),
        ("", &format!("{repeated} Nc6"), "claim"),
        ("", &format!("{repeated} Nc6 Nf3 Nf6"), ""),
        ("8/4k3/8/3p4/8/8/6B1/K7 w - - 0 1", "Bxd5", ""),
    ] {
        let pgn = format!("[FEN \"{fen}\"]\n\n{moves} *");
        let object = Scratch::new().run_with_input("review - --nodes 60000 --json", pgn.as_bytes()).json();
        let remark = object["moves"].as_array().unwrap().last().unwrap()["remark"].as_str().unwrap();
        assert!(remark.contains(expected) && remark.is_empty() == expected.is_empty(), "{moves}: {remark}");
        assert!(!remark.contains("recaptures") && !remark.contains("which wins a bishop"), "{remark}");
    }
}

#[test]
fn the_main_thing_is_said_first_and_no_trifle_at_all() {
    // Several moves of the bishop mate equally fast.
    const MATE_IN_THREE: &str = "5r2/p1k5/2B1Qn1r/5P1p/1q3p2/7P/PP3P2/1KRR4 w";
    for (fen, moves, expected) in [
        (MATE_IN_THREE, "Qe7+", "it loses the queen after Qxe7. Better was B"),
        (MATE_IN_THREE, "Qe7+", "+, which forces mate in 3."),
        ("", "d4 d5 c4 e6 Qa4+ Qd7 Qxa7", "it loses the queen for a pawn after Rxa7."),
        (
            "r1bq1rk1/ppp2p2/5P1p/n1bN4/2B1p3/3P1N2/PPP2PPP/R2Q1RK1 w",
            "Ne7+",
            "Bxe7, which takes the knight, and the attack is over",
        ),
        ("1k2r3/pbb2p2/2p2B2/1p1p4/4P3/1BP1qPQ1/PP4PP/RN1K3R w - - 7 21", "Qg5", "throws the win away"),
        ("r2r2k1/p4ppp/1pq1p3/2n5/1P1B4/5P2/P5PP/R2QR1K1 b", "Nb3", "it loses a knight after axb3."),
        ("rn3rk1/1p1bbpp1/p3pn1p/qBPp4/3P4/2N1PP2/P2B2PP/1R1QK1NR w K -", "Qa4", "it loses a bishop after axb5."),
        ("r4rk1/5ppp/p3p1n1/n2p4/P1pP4/1P3BB1/5PPP/2R2RK1 w", "bxc4 Rac8", "Nxc4"),
        ("1k1r1b1r/ppp1q2p/2n5/6p1/3P1pQ1/2P1p2N/PP1B1PPP/R3K2R w KQ -", "Bc1", ""),
    ] {
        let pgn = format!("[FEN \"{fen}\"]\n\n{moves} *");
        let object = Scratch::new().run_with_input("review - --json", pgn.as_bytes()).json();
        let remark = object["moves"].as_array().unwrap().last().unwrap()["remark"].as_str().unwrap();
        assert!(
            remark.contains(expected) && !remark.contains("isolated") && !remark.contains("a rook"),
            "{moves}: {remark}"
        );
    }
}

#[test]
fn the_least_budget_sees_a_stalemate() {
    for limit in ["--depth 1", "--nodes 1"] {
        let finished =
            Scratch::new().run_with_input(&format!("review - {limit}"), b"[FEN \"k7/2Q5/8/8/8/8/8/7K w\"] Kg2 *");
        assert!(flat(&finished.ok()).contains("Blunder: it leaves the game drawn by stalemate"), "{limit}");
    }
}

#[test]
fn a_result_stays_as_it_was_written_and_a_game_that_opens_with_a_null_move_is_kept() {
    let scratch = Scratch::with_case("results.pgn");
    let finished =
        scratch.run("review results.pgn --depth 1").says("the Result tag says 1-0, but the moves end in 0-1");
    let once = finished.says("games: 3 used").ok();
    let results: Vec<_> = once.lines().filter(|line| line.starts_with("[Result")).collect();
    assert_eq!(results, ["[Result \"1-0\"]", "[Result \"0-0\"]", "[Result \"*\"]"]);
    assert!(
        flat(&once).contains("} 0-1 [Event \"y\"]") && flat(&once).ends_with("{ my intro } { -- my note e5 } *"),
        "{once}"
    );
    assert_eq!(scratch.run_with_input("review - --depth 1", once.as_bytes()).ok(), once);
}

#[test]
fn text_after_a_tag_costs_no_tag() {
    let finished = Scratch::with_case("text-after-tag.pgn").run("review text-after-tag.pgn --depth 1");
    let shown = flat(&finished.says("games: 1 used, 0 skipped").ok());
    assert!(shown.contains("[White \"Ann\"] [Black \"Bob\"]") && shown.contains("{ from the club } 1. e4"), "{shown}");
}
