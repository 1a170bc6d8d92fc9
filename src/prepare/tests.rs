use fastrand::Rng;
use shakmaty::Color::{Black, White};

use super::{
    examiner::{Answers, Examined, Pairing, Question},
    weak_spots::poor_lines,
    *,
};
use crate::{
    chess::{Game, testing::game_of},
    coach::Comparison,
    eval::Score,
    games::{Filter, GameCount, GameRecord, PlayerGamesBuilder, PlayerRating, RatingOrigin, Selector},
    hint::HintModel,
    pgn::{self, Reading, Stream},
    search::{Bound, Line},
};

fn records(text: &str) -> Vec<GameRecord> {
    let (filter, mut records) = (Filter::default(), Vec::new());
    let mut keep = |record| {
        records.push(record);
        std::ops::ControlFlow::Continue(())
    };
    let mut selector = Selector::new(&filter, &|warning| panic!("{warning}"), &mut keep);
    let stream = Stream { name: "", bytes: &mut text.as_bytes(), is_meant_as_pgn: true };
    let _ = pgn::read_stream(stream, Reading::LOSSLESS, &mut |found| selector.offer(found)).unwrap();
    selector.finish();
    records
}

/// Of somebody who had Black in these games, oldest first.
fn habits(games: impl IntoIterator<Item = String>) -> Habits {
    let text: String =
        games.into_iter().map(|moves| ["[Black \"Ann\"] [BlackElo \"1500\"] ", &moves, "\n\n"].concat()).collect();
    let mut builder = PlayerGamesBuilder::new();
    for record in records(&text) {
        let _ = builder.add(record);
    }
    Habits::of(builder.finish(false, usize::MAX, &mut GameCount::default()).unwrap(), None, None)
}

#[test]
fn games_are_counted_by_position_and_once_each() {
    let habits =
        habits(["1. d4 e6 2. c4 d5 1-0", "1. c4 e6 2. d4 d5 0-1", "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 *"].map(String::from));
    let Results { games, won, lost, .. } = habits.branches(Black, &game_of("c4 e6 d4"))[0].results;
    assert_eq!((games, won, lost), (2, 1, 1));
    assert!(habits.branches(Black, &Game::new()).iter().all(|branch| branch.results.games == 1));
    assert_eq!((habits.lines(Black, 1).len(), habits.lines(White, 1).len()), (11, 0));
}

#[test]
fn a_poor_score_is_seldom_found_in_chance_and_mostly_where_it_is_real() {
    let mut rng = Rng::with_seed(1);
    let mut flagged = |share_won_against_d4: f64| {
        let mut game = |_| {
            let moves = [&["e4", "d4", "c4"][..], &["e6", "c6", "g6", "d6"], &["Nf3", "Nc3", "g3"], &["Nf6", "a6"]];
            let moves = moves.map(|choices| choices[rng.usize(..choices.len())]);
            let is_won = rng.f64() < if moves[0] == "d4" { share_won_against_d4 } else { 0.5 };
            format!("{} {}", moves.join(" "), if is_won { "0-1" } else { "1-0" })
        };
        (0..40).filter(|_| !poor_lines(&habits((0..500).map(&mut game)), Black).is_empty()).count()
    };
    let [by_chance, real] = [0.5, 0.25].map(&mut flagged);
    assert!(by_chance <= 4 && real >= 32, "{by_chance} {real}");
}

#[test]
fn a_move_risks_what_the_searches_after_a_reply_find_it_to_lose() {
    let best = |game: &Game, text, centipawns| {
        let line = Line {
            moves: vec![game.parse_move(text).unwrap()],
            score: Score::estimate(centipawns),
            bound: Bound::Exact,
        };
        Comparison { best: line.clone(), played: line, fault: None }
    };
    let (start, opponent) = (Game::new(), habits(["1. e4 e5 *".into()]));
    let risk_if_left_with = |centipawns| {
        let mut answers = Answers::default();
        for (game, text, centipawns) in [(game_of("e4"), "e5", -30), (game_of("e4 e5"), "Nf3", centipawns)] {
            let comparison = best(&game, text, centipawns);
            answers.add(&Question::Position(game), vec![Examined { probability: 1.0, comparison }]);
        }
        let pairing = Pairing { side: White, opponent: &opponent, user: None };
        plan_tree::risk(pairing, &answers, &start, &best(&start, "e4", 30))
    };
    assert_eq!([90, 20, -40].map(risk_if_left_with), [0, 0, 55]);
}

#[test]
fn a_book_joins_transpositions_leaves_out_warnings_and_names_its_gaps() {
    let pgn =
        "1. d4 (1. f3? e5) d5 (1... e6 2. c4 Nf6 3. Nc3) 2. c4 e6 3. Nc3 { The main line. } *\n\n1. d4 Nf6 2. c4 *";
    let book = book_of(pgn, White);
    let after = |moves| book.positions.iter().find(|own| own.game.position() == game_of(moves).position()).unwrap();
    assert_eq!((after("").moves.len(), book.positions.iter().filter(|own| own.is_start).count()), (1, 1));
    let transposed = after("d4 e6 c4").moves.iter().find(|own| own.mv == game_of("d4 e6 c4 d5").moves()[3]).unwrap();
    assert_eq!(book.positions[transposed.to].moves[0].comment, "The main line.");
    assert!(book.gaps.is_sorted_by(|one, other| one.chance >= other.chance));
    assert!(book.gaps[..3].iter().any(|gap| gap.game == game_of("d4 d5 c4 dxc4")));
}

fn book_of(pgn: &str, side: shakmaty::Color) -> Book {
    let anybody = Habits::of_anybody(PlayerRating { rating: 1500.into(), origin: RatingOrigin::Given });
    Book::new(&records(pgn), side, &anybody, &HintModel::board()).unwrap()
}

fn chance_of_gap(book: &Book, moves: &str) -> Option<f64> {
    book.gaps.iter().find(|gap| gap.game.position() == game_of(moves).position()).map(|gap| gap.chance)
}

#[test]
fn a_reply_with_no_answer_is_a_gap() {
    let book = book_of("1. e4 e5 (1... c5) 2. Nf3 *", White);
    assert!(chance_of_gap(&book, "e4 c5").is_some() && chance_of_gap(&book, "e4 e5").is_none());
}

#[test]
fn a_gap_counts_every_way_to_it() {
    let [main, other] = ["1. e4 c5 2. Nf3 d6 3. d4 cxd4 *\n\n", "1. Nf3 c5 2. e4 d6 *\n\n"];
    let chance = |pgn: &str| chance_of_gap(&book_of(pgn, Black), "e4 c5 Nf3 d6 Bc4").unwrap();
    assert!(chance(&[main, other].concat()) > chance(main));
}

#[test]
fn a_book_leaves_out_the_chapters_for_the_other_colour() {
    let [white, black] = ["[Orientation \"white\"] 1. e4 f6 2. d4 *\n\n", "[Orientation \"black\"] 1. e4 c5 *\n\n"];
    let answers = |pgn: &str| {
        book_of(pgn, Black).positions[1].moves.iter().map(|own| game_of("e4").san(own.mv)).collect::<Vec<_>>()
    };
    assert_eq!([answers(&[white, black].concat()), answers(white)], [["c5"], ["f6"]]);
}
