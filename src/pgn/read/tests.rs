use std::fmt::Write;

use proptest::prelude::*;

use super::*;
use crate::chess::{Game, testing::*};

/// Each game's numeric moves, or its warning.
fn read(bytes: &[u8]) -> Vec<String> {
    let show = |found| match found {
        Found::Game(record) => numeric(&record.game),
        Found::Skipped(skipped) => skipped.to_string(),
        other => panic!("{other:?}"),
    };
    read_all(bytes, Reading::default())
        .map_or_else(|error| vec![error.to_string()], |all| all.into_iter().map(show).collect())
}

fn numeric(game: &Game) -> String {
    game.moves().iter().map(|&played| game.numeric(played).to_string()).collect::<Vec<_>>().join(" ")
}

const OPENING: &str = "5254 5755 7163 2836";
const NEXT_GAME: &str = "\n\n[Event \"Next\"]\n[Result \"0-1\"]\n\n1. f3 {fine} e6 2. g4 Qh4# 0-1\n";
const NEXT_MOVES: &str = "6263 5756 7274 4884";

#[test]
fn untidy_games_are_read_whole() {
    for text in [
        "1.e4 e5 2.Nf3 Nc6",
        "1 e4 e5 2 Nf3 Nc6 ½-½",
        "1) e4, e5 2) Nf3, Nc6 1 - 0",
        "1. e4 e5; 2. Nf3 Nc6 1:0 White won",
        "e4 e5 Nf3 Nc6 *",
        "1.e4;e5;2.Nf3;Nc6 Draw agreed",
        "5254 5755 7163 2836",
        "1. e2e4 1… e7e5 2. g1f3 2. ... b8c6 0.5-0.5",
        "1. e4!$1 e5 = 2. Nf3 N +/- (2. f4 {a (b} (2. d4 1-0)) Nc6 ∞ [#] 0–1",
        "1. e4 ; not 1. d4 {\ne5\n% 2. Bc4\n2. Nf3 {outer {inner} 2. Bc4} Nc6 White resigns 0-1",
        "[Event \"a\"]\r[White \"b\"]\r\r1. e4 e5\r2. Nf3 Nc6\r",
        "[Event \"a\"][Site \"[b]\"] 1. e4 e5 2. Nf3 Nc6*",
        "[event “a”]\n[White Smith]\n[Black \"cut off\n\nNotes by the winner\n1. e4 e5\nPage 2 of 3\n2. Nf3 Nc6 1-0",
        "1. Round one\n=====\n[Event \"a\"]\n{before} 1. e4 {see\n[Event \"quoted\"]\n1. d4 1-0} e5 2. Nf3 Nc6 1-0",
        "[Result \"0-0\"]\n1. e4 e5 2. Nf3 Nc6 0-0",
        "1. e4 e5 22. Nf3 Nc6",
        "1. e4 e5 (1... c5 2. Nf3) 1. Nf3 7... Nc6 3.",
        "[PGN]1. e4 e5 2. nf3 nc6 +:-[/PGN]",
        "1. e4 e5 2. Nf3) Nc6}",
        "1. e4 e5 2. Nf3 Nc6;Bb5\n*",
        "[Event \"a long\nname\"]\n[ ]\n[Site\n\"b\"\n]\n[Variant \"Odds Chess\"]\n1. e4 e5 2. Nf3 Nc6",
        "1. e4 e5 2. Cf3 Cc6",
        "[White \"a\"] from the club\n[Black \"b\"] (captain), 2nd board, plays 1...e5\n[Round \"3\"] 3 of 5\n1. e4 e5 2. Nf3 Nc6",
        "[White \"a\"] e4 e5 Nf3 Nc6",
        "1. Pe4 Pe5 2. Nf3 Nc6",
        "1. е4 е5 2. Кf3 Кс6",
    ] {
        assert_eq!(read(format!("{text}{NEXT_GAME}").as_bytes()), [OPENING, NEXT_MOVES], "{text}");
    }
}

#[test]
fn a_faulty_game_is_reported_and_the_next_is_unharmed() {
    let long_comment = "x".repeat(3 << 20);
    let deep = "(".repeat(2000);
    let long_game = "Nf3 Nf6 Ng1 Ng8 ".repeat(6000);
    for (text, warning) in [
        ("[Event \"a\"]\n\n1. e4 e5\n2. Nc4 1-0", "f:4: game skipped: illegal move \"Nc4\""),
        ("1. e4 e5 2. Sf3 Sc6 3. Lh8", "illegal move \"Lh8\""),
        ("1. e4 e5 2. Nc3 Nc6 3. Ne2", "ambiguous move \"Ne2\""),
        ("1. 5254 5755 2. 7163 283", "unreadable move \"283\""),
        ("1. e4 e5 2. Nf3 Nc6 2. Bc4 Nf6) 3. Nc3", "unreadable move \")\""),
        ("1. e4 e5 {oops 2. d3 d6 {fine} 1-0", "unclosed comment \"{oops"),
        ("1. e4 e5 3. Bc4 Bc5 44. d3 d6 5. a3", "missing before move 3"),
        ("1. d4 e6 2. nc3 bb4 3. bd2 bxc3 4. bxc3", "ambiguous move \"bxc3\""),
        (&format!("[Event \"a\"]\n[Site \"{long_comment}\"]\n[White \"b\"]\n\n1. e4 *"), "longer than 64 KiB"),
        (&format!("[Event \"{}\"] [White \"b\"] 1. e4 *", &long_comment[..70_000]), "longer than 64 KiB"),
        ("1. e4 e5 2. Nf3 better Bc4", "unreadable move \"better\""),
        ("1. e4 e5 2. N f3 N c6", "unreadable move \"N\""),
        ("1. e4 e5\n3. Bc4 Bc5", "missing before move 3"),
        ("1. e4 e5 2. ?? ?? 3. Bc4 Bc5", "missing before move 3"),
        ("[Annotator \"x\"]\n2. Nf3 Nc6", "missing before move 2"),
        ("Game 1: 1. e4 e5 2. Nf3 Nc6 1-0", "moves outside a game"),
        ("White: e4 e5\nNf3 Nc6 *", "moves outside a game"),
        ("1. e4 e5 2. Pf3 Pc6", "another in Dutch"),
        ("1. e4 Z0 2. d4", "null move \"Z0\""),
        ("1. e4 e5 (1... c5 2. Nf3 1-0", "unclosed variation \"(1... c5"),
        ("1. e4 e5 {oops 2. d3 d6 {fine} 3. Nf3 Nc6 1-0", "unclosed comment \"{oops"),
        ("1. e4 e5 2. Sd4 Sd6", "illegal move \"Sd4\""),
        (
            "[FEN \"4k3/8/8/8/8/8/8/1NB1K3 w - - 0 1\"]\n1. Sd2 Kd7",
            "one legal game in German or Scandinavian and another in Czech",
        ),
        ("12. Qe1 Kh8 13. f4 1-0", "moves outside a game"),
        ("[Variant \"Crazyhouse\"]\n1. e4", "\"Crazyhouse\""),
        ("[White \"a\"]\n[Result \"1-0\"]", "no moves"),
        (&format!("1. e4 {{{long_comment}}} e5 1-0"), "longer than 1 MiB"),
        (&format!("1. e4 {deep}"), "nested more than 1,000 deep"),
        (&long_game, "longer than 20,000 plies"),
    ] {
        let found = read(format!("{text}{NEXT_GAME}").as_bytes());
        assert!(found.len() == 2 && found[0].contains(warning) && found[1] == NEXT_MOVES, "{warning}: {found:?}");
    }
}

#[test]
fn games_without_tags_or_results_are_told_apart() {
    assert_eq!(
        read(b"1. e4 e5 2. Nf3 Nc6\n1. f3 e6 2. g4 Qh4#0-1 1. e4 e5 2. Nf3 Nc6"),
        [OPENING, NEXT_MOVES, OPENING]
    );
}

#[test]
fn a_fen_counts_however_it_is_given_and_encoded_games_read_back() {
    const FEN: &str = "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1";
    let broken = [" ", "/8/8/R"]
        .map(|before| format!("[FEN \"{}\"]\n1. O-O-O", FEN.replacen(before, &format!("{}\n", before.trim()), 1)));
    for text in
        broken.into_iter().chain([format!("[FEN\n\"{}; id \\\"x\\\";\"]\n1. O-O-O", FEN.replace("0 1", "bm O-O-O"))])
    {
        assert_eq!(read(text.as_bytes()), ["5131"], "{text}");
    }
    for text in [format!("[FEN: \"{FEN}\"]\n1. O-O-O"), format!("FEN: {FEN}\n1. O-O-O"), format!("{FEN} | 5131")] {
        assert_eq!(read(text.as_bytes()), ["5131"], "{text}");
    }
    assert_eq!(
        read(format!("{OPENING}\n{FEN} | 5131\n{NEXT_MOVES}\n{OPENING}\n").as_bytes()),
        [OPENING, "5131", NEXT_MOVES, OPENING]
    );
}

#[test]
fn move_numbers_from_1111_on_are_not_numeric_moves() {
    let mut text = String::new();
    for number in 1..=1200 {
        write!(text, "{number}. {} {number}... {} ", ["Ng1", "Nf3"][number % 2], ["Ng8", "Nf6"][number % 2]).unwrap();
    }
    for text in [text.clone(), text.replace(". ", ".")] {
        assert_eq!(read(text.as_bytes())[0].split(' ').count(), 2400);
    }
}

#[test]
fn a_game_is_chess960_if_it_castles_so() {
    let fen = "[FEN \"4k3/8/8/8/8/8/8/1R2K2R w KQ - 0 1\"]";
    assert_eq!(read(format!("{fen}\n1. O-O *\n\n{fen}\n1. O-O-O *").as_bytes()), ["5171", "5121"]);
}

/// The movetext as it is written back, on one line, and any warning.
fn rewritten(text: &str) -> String {
    let mut written = String::new();
    for found in read_all(text.as_bytes(), Reading::LOSSLESS).unwrap() {
        let Found::Game(record) = found else { panic!("{found:?}") };
        let transcript = crate::pgn::Transcript {
            tags: Vec::new(),
            game: &record.game,
            tree: &record.tree,
            outcome: record.tags.outcome,
        };
        written += &transcript.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ");
        written.extend(record.warnings.iter().map(|warning| format!(" | {warning}")));
    }
    written
}

#[test]
fn the_tree_keeps_every_comment_sign_and_variation() {
    for (text, expected) in [
        (
            "{a} 1. e4!? $14 {b} (1. d4?! {c} d5 (1... f5 +-) 2. c4) {d} e5± ; e\n2. Nf3 N 1-0 {f}",
            "{ a } 1. e4 $5 $14 { b } ( 1. d4 $6 { c } 1... d5 ( 1... f5 $18 ) 2. c4 ) { d } 1... e5 $16 { e } 2. Nf3 $146 { f } 1-0",
        ),
        ("1. e4 [%cal Ge2e4] d5 2. Bb5+!+- c6+= *", "1. e4 { [%cal Ge2e4] } 1... d5 2. Bb5+ $1 $18 c6 $14 *"),
        (
            "1. e4 e5 2. Sf3 (2. Lc4 -- 3. Dh5) White resigns",
            "1. e4 e5 2. Nf3 ( 2. Bc4 -- 3. Qh5 ) { White } { resigns } *",
        ),
        (
            "1. e4 (the best) e5 (1... c5 2. Ke3 {odd} (2. c3) d6) *",
            "1. e4 { the best } 1... e5 ( 1... c5 { Ke3 odd (2. c3) d6 } ) *",
        ),
        ("1. e4 * ; a\n{b}\n\n{c}\n", "1. e4 { a } { b } { c } *"),
        ("[Black \"b\"] from the club\n\n1. e4 *", "{ from the club } 1. e4 *"),
        ("{a} 1. -- {b} e5 *", "{ a } { -- b e5 } * | f:1: null move \"--\": the game is taken up to there"),
        ("[Event \"a\"]\n{only words} *", "{ only words } *"),
        (
            "1. e4 e5 2. Ke5 {flag} 1-0",
            "1. e4 e5 { Ke5 flag } 1-0 | f:1: illegal move \"Ke5\": the game is taken up to there",
        ),
    ] {
        assert_eq!(rewritten(text), expected);
    }
}

#[test]
fn what_is_not_in_a_usual_encoding_gets_a_message_that_names_the_flag() {
    let game = "[White \"Таль, Михаил\"]\n1. e4 e5 2. Nf3 Nc6 *\n";
    let unmarked: Vec<u8> = game.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let zeroed = [game.as_bytes(), &[0; 100], game.as_bytes()].concat();
    assert!([unmarked, zeroed].iter().all(|bytes| read(bytes)[0].contains("damaged or needs --encoding")));
    let found = read_all(&encoding_rs::WINDOWS_1251.encode(game).0, Reading::default()).unwrap();
    assert!(matches!(&found[..], [Found::Warning(text), Found::Game(_)] if text.contains("--encoding windows-1251")));
    for text in
        ["[White \"Réti\"] 1. e4 *", "1. e4 ½-½", "1.\u{a0}e4± {«Müller», Åström} *", "[Black \"Núñez, José\"] 1. e4 *"]
    {
        assert_eq!(read(&encoding_rs::WINDOWS_1252.encode(text).0), ["5254"], "{text}");
    }
}

#[test]
fn one_line_may_mix_utf_8_and_latin_1() {
    let line = ["[White \"Müller\"] ".as_bytes(), b"[Black \"G\xf6\xdfl\"] 1. e4 *"].concat();
    let found = read_all(&line, Reading::default()).unwrap();
    let [Found::Game(record)] = &found[..] else { panic!("{found:?}") };
    assert_eq!([&record.tags.players.white, &record.tags.players.black], ["Müller", "Gößl"]);
}

#[test]
fn a_rating_is_read_as_spreadsheets_write_it_and_anything_else_is_warned_of() {
    let rating = |value: &str| {
        let found = read_all(format!("[WhiteElo \"{value}\"]\n1. e4").as_bytes(), Reading::default()).unwrap();
        let [Found::Game(record)] = &found[..] else { panic!("{found:?}") };
        (record.tags.elos.white, record.warnings.len())
    };
    assert_eq!(["1500", "1500.0", "1499,6", "1500?", " 1500 "].map(rating), [(Some(1500), 0); 5]);
    assert_eq!(["", "?", "-", "0", "0.0", "Unrated", "NaN"].map(rating), [(None, 0); 7]);
    assert_eq!(["15OO", "1,500", "-1500", "99999", "inf"].map(rating), [(None, 1); 5]);
}

#[test]
fn a_character_may_straddle_two_reads() {
    let before_knight = "1. e4 e5 2. ";
    for bytes_in_first_read in 1.."♘".len() {
        let padding = " ".repeat(text::READ_SIZE as usize - before_knight.len() - bytes_in_first_read);
        assert_eq!(read(format!("{padding}{before_knight}♘f3 ♞c6").as_bytes()), [OPENING]);
    }
}

/// One of the ways in which people write `game`, chosen by `rng`.
fn write_up(game: &Game, rng: &mut fastrand::Rng) -> String {
    let mut text = String::from(*rng.choice(&["", "Club night, board 2\n\n", "\u{feff}"]).unwrap());
    text += "[Event \"The \"Big\" Open\"]\n[White \"Réti\"]\n";
    if game.castling_mode().is_chess960() {
        writeln!(text, "[Variant \"Chess960\"]\n[FEN \"{}\"]", game.truncated(0).fen()).unwrap();
    }
    let style = rng.usize(..6);
    let blank = *rng.choice(&[" ", "\n", "\u{a0}", "\t", "  "]).unwrap();
    for (stage, &played) in replay(game).zip(game.moves()) {
        let san = stage.san(played);
        let letters = |to: [&str; 5]| {
            ["K", "Q", "R", "B", "N"].iter().zip(to).fold(san.clone(), |san, (from, to)| san.replace(from, to))
        };
        let word = match style {
            0 => stage.uci(played),
            1 => stage.numeric(played).to_string(),
            2 => letters(["♔", "♕", "♖", "♗", "♘"]),
            3 => san.replace('O', "0").replace('x', ":").replace(['=', '+'], ""),
            4 if !played.is_castle() => {
                let letter: String = san.chars().take(1).filter(char::is_ascii_uppercase).collect();
                format!("{letter}{}-{}", played.from(), &stage.uci(played)[2..])
            }
            _ => san,
        };
        if stage.turn().is_white() {
            write!(text, "{}{}", stage.fullmoves(), rng.choice([".", ". ", " "]).unwrap()).unwrap();
        }
        text += &word;
        text += rng
            .choice(["", "", "", "!?", " $14", " +-", " {1-0 [x] (y}", " (1. a3 {}\n(1. h3))", " ; 2. e4\n"])
            .unwrap();
        text += blank;
    }
    text + rng.choice(["1-0", "*", "1/2-1/2", ""]).unwrap() + "\n"
}

/// Games enough for several pieces, with one of the `traps` in place of a game now and then.
fn long_text(traps: &[&str], odds: u32, rng: &mut fastrand::Rng) -> String {
    let padded = NEXT_GAME.replace("fine", &"fine ".repeat(400));
    (0..400).map(|_| rng.choice(traps).copied().filter(|_| rng.u32(..odds) == 0).unwrap_or(&padded)).collect()
}

#[test]
fn all_cores_find_just_what_one_finds() {
    let quoted = format!("\n[Event \"Quoting\"]\n1. e4 {{{}}} e5 *\n", "\n\n[Event \"Quoted\"] 1. d4 *".repeat(2000));
    let traps = [
        &quoted[..],
        "\n[Event \"Illegal\"]\n1. e5 *\n",
        "\n[Event \"Unclosed\"]\n1. e4 { e5 *\n",
        "\n[Event \"No result\"]\n1. e4 e5\n",
        "\n[Event \"Only tags\"]\n",
        "\n[White \"First\"]\n[Event \"Second\"]\n1. c4 (1. d4\n",
        "\nA heading\n",
        "\n\n[Site \"Gap\"]\n\n[White \"in tags\"]\n1. d4\n\n[#] d5 *\n",
    ];
    for (seed, odds) in (0..).zip([u32::MAX, 200, 100, 30, 10, 5]) {
        let text = long_text(&traps, odds, &mut fastrand::Rng::with_seed(seed));
        let [serial, parallel] = [false, true].map(|is_parallel| {
            let all = read_all(text.as_bytes(), Reading { is_parallel, ..Reading::default() }).unwrap();
            let show = |found| match found {
                Found::Game(record) => format!("{:?} {}", record.tags, numeric(&record.game)),
                other => format!("{other:?}"),
            };
            all.into_iter().map(show).collect::<Vec<_>>()
        });
        assert!(serial.len() > 300 && serial == parallel, "seed {seed}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn random_games_in_random_forms_read_back(games in prop::collection::vec(any_game(150), 1..4), seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let games: Vec<_> = games.into_iter().filter(|game| !game.moves().is_empty()).collect();
        let text: String = games.iter().map(|game| write_up(game, &mut rng)).collect();
        let text = text.replace('\n', rng.choice(["\n", "\r\n", "\r"]).unwrap());
        let bytes = match rng.usize(..4) {
            0 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            2 if text.chars().all(|character| character < 'Ā') => text.chars().map(|character| character as u8).collect(),
            _ => text.into_bytes(),
        };
        prop_assert_eq!(read(&bytes), games.iter().map(numeric).collect::<Vec<_>>());
    }

    #[test]
    fn rubbish_never_harms_the_game_after_it(text in "([\\[\\]{}();%$*\"\n .é½♘-]|1-0|1\\.|e4|e5|O|Event|0){0,40}") {
        let found = read(format!("{text}{NEXT_GAME}").as_bytes());
        prop_assert_eq!(found.last().map(String::as_str), Some(NEXT_MOVES));
    }
}
